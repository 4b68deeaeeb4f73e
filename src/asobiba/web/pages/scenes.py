"""From a match to the scene that each viewer may be shown, and from a scene to HTML."""

from collections.abc import Hashable, Mapping
from functools import lru_cache, partial
from typing import Any

from markupsafe import Markup

from asobiba.core.game import Character
from asobiba.core.language import LANGUAGES, _, current_language
from asobiba.core.options import Options
from asobiba.core.wording import listed
from asobiba.match import Match
from asobiba.store.albums import NO_ALBUM, Album
from asobiba.web.board import Memory, Nameplate, Pieces, Scene
from asobiba.web.games import BOARDS
from asobiba.web.pages.pictures import addresses
from asobiba.web.pages.templating import Fragments, Outline, joined, render, ui, with_fragments

_MOST_VERSIONS = 8
_EVENTS_IN_THE_LOG = 1500
_lines: Fragments = with_fragments("table", ["lines"])["lines"]


class SceneMaker:
    """Makes one match's scenes, move after move. What its viewers share is worked out once."""

    def __init__(self, match: Match, album: Album = NO_ALBUM) -> None:
        self._match = match
        self._pictures = addresses(album)
        self._cards = BOARDS[match.game].illustrated(match.cards, self._pictures)
        self._memories = {language: Memory() for language in LANGUAGES}
        self._events: dict[int | None, list[Mapping[str, Any]]] = {}
        self._common: dict[object, Scene] = {}

    def scene(
        self,
        match: Match,
        players: tuple[Nameplate, ...],
        seat: int | None,
        shown: int | None = None,
        *,
        guided: bool = False,
    ) -> Scene:
        """`shown` is how many events the viewer has been shown already, if it has a page."""
        common = self._common_scene(match, players)
        has_own_events = match.event_count(seat) > len(common.events)
        events = self._events_of(seat) if has_own_events else common.events
        return Scene(
            game=common.game,
            options=common.options,
            cards=common.cards,
            players=common.players,
            seat=seat,
            view=common.view if seat is None else match.seen_from(seat, common.view),
            events=events,
            fresh=0 if shown is None else len(events) - shown,
            legal=match.legal_moves(seat) if seat in common.to_move else (),
            to_move=common.to_move,
            over=common.over,
            scores=common.scores,
            winners=common.winners,
            foresee=partial(match.previews, seat),
            pictures=common.pictures,
            guided=guided and seat is not None,
            memory=common.memory,
            common=common,
        )

    def _common_scene(self, match: Match, players: tuple[Nameplate, ...]) -> Scene:
        if match is not self._match:
            self._match, self._common = match, {}
        key = current_language(), players
        if common := self._common.get(key):
            return common
        if len(self._common) == _MOST_VERSIONS:  # names can change between moves
            self._common.clear()
        memory, to_move = self._memories[current_language()], match.to_move
        is_over = not to_move and match.is_over
        self._common[key] = Scene(
            game=match.game,
            options=match.options,
            cards=self._cards,
            players=memory.keep(None, _with_faces, players, match.characters, self._pictures),
            seat=None,
            view=match.view(None),
            events=self._events_of(None),
            fresh=0,
            legal=(),
            to_move=to_move,
            over=is_over,
            scores=match.scores,
            winners=match.winners if is_over else [],
            foresee=partial(match.previews, None),
            pictures=self._pictures,
            memory=memory,
        )
        return self._common[key]

    def _events_of(self, seat: int | None) -> list[Mapping[str, Any]]:
        """Each is read once, and stays the same object, which is quick to compare."""
        known = self._events.get(seat, [])
        self._events[seat] = known + self._match.events(seat, since=len(known))
        return self._events[seat]


def _with_faces(
    players: tuple[Nameplate, ...], characters: Mapping[int, Character], pictures: Mapping[str, str]
) -> tuple[Nameplate, ...]:
    faces = {seat: pictures.get(character.image, "") for seat, character in characters.items()}
    return tuple(player._replace(face=faces.get(player.seat, "")) for player in players)


def scene_parts(scene: Scene) -> dict[str, Pieces]:
    """What a game puts into the frame, as pieces of HTML."""
    board = BOARDS[scene.game]
    prompt, drawing = _result(scene) if scene.over else board.prompt(scene), board.draw(scene)
    return {"prompt": [ui.prompt(prompt)], "board": drawing.board, "dock": [drawing.dock]}


def render_scene(template: str, scene: Scene, /, **frame: object) -> Markup:
    """The part of a table's page that updates: `template`, with the game's board inside."""
    parts, title = scene_parts(scene), BOARDS[scene.game].title
    return joined(Outline(template, parts, {"scene": scene, "title": title, **frame}).filled(parts))


def render_log(scene: Scene, since: int = 0) -> Markup:
    since = max(since, len(scene.events) - _EVENTS_IN_THE_LOG)
    if since == len(scene.events):
        return Markup()
    # Not a whole log, which is large, and would be held until the next move.
    if since and scene.common and scene.common.events is scene.events:
        return scene.shared(render_log, since)
    lines = BOARDS[scene.game].narrate(scene, since)
    return _lines.afresh.log(lines, scene.players)


def render_page(
    game: str, scene: Scene | None, table: Markup, log: Markup, *, script: str, address: str
) -> Markup:
    """A table's whole page, around the parts that update. A lobby has no scene."""
    pictures = tuple(scene.pictures.items()) if scene else ()
    return render(
        "table/page.html",
        game=game,
        title=BOARDS[game].title,
        table=table,
        log=log,
        once=_once(game, scene.options, scene.cards, pictures, current_language()) if scene else "",
        script=script,
        address=address,
    )


@lru_cache(maxsize=8)
def _once(
    game: str,
    options: Options,
    cards: Hashable,
    pictures: tuple[tuple[str, str], ...],
    _language: str,
) -> Markup:
    return BOARDS[game].once(options, cards, dict(pictures))


def _result(scene: Scene) -> str:
    names = listed(scene.names[seat] for seat in scene.winners)
    if len(scene.winners) > 1:
        return _("{names} share the win.", names=names)
    return _("{name} wins the game!", name=names)
