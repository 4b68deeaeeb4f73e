"""From a match to the scene that each viewer may be shown, and from a scene to HTML."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from markupsafe import Markup

from asobiba.core.language import _, current_language
from asobiba.core.wording import listed
from asobiba.match import Match
from asobiba.store.albums import NO_ALBUM, Album
from asobiba.web.board import Nameplate, Scene
from asobiba.web.games import BOARDS
from asobiba.web.pages.pictures import addresses
from asobiba.web.pages.templating import joined, pieces_of, render

_MOST_VERSIONS = 8
_EVENTS_IN_THE_LOG = 1500


class SceneMaker:
    """Makes one match's scenes, move after move. What its viewers share is worked out once."""

    def __init__(self, match: Match, album: Album = NO_ALBUM) -> None:
        self._match = match
        self._pictures = addresses(album)
        self._cards = BOARDS[match.game].illustrated(match.cards, self._pictures)
        self._events: dict[int | None, list[Mapping[str, Any]]] = {}
        self._common: dict[object, Scene] = {}

    def scene(
        self,
        match: Match,
        players: tuple[Nameplate, ...],
        seat: int | None,
        shown: int | None = None,
    ) -> Scene:
        """`shown` is how many events the viewer has been shown already, if it has a page."""
        common = self._common_scene(match, players)
        if seat is None:
            view, events = common.view, common.events
        else:
            view = match.seen_from(seat, common.view)
            events = self._events_of(seat)
        return replace(
            common,
            common=common,
            seat=seat,
            view=view,
            events=events,
            fresh=0 if shown is None else len(events) - shown,
            legal=match.legal_moves(seat) if seat in common.to_move else (),
            foresee=partial(match.previews, seat),
        )

    def _with_faces(self, match: Match, players: tuple[Nameplate, ...]) -> tuple[Nameplate, ...]:
        faces = {seat: self._pictures.get(it.image, "") for seat, it in match.characters.items()}
        return tuple(player._replace(face=faces.get(player.seat, "")) for player in players)

    def _common_scene(self, match: Match, players: tuple[Nameplate, ...]) -> Scene:
        if match is not self._match:
            self._match, self._common = match, {}
        key = current_language(), players
        if key not in self._common:
            if len(self._common) == _MOST_VERSIONS:  # names can change between moves
                self._common.clear()
            self._common[key] = Scene(
                game=match.game,
                options=match.options,
                cards=self._cards,
                players=self._with_faces(match, players),
                seat=None,
                view=match.view(None),
                events=self._events_of(None),
                fresh=0,
                legal=(),
                to_move=match.to_move,
                over=match.is_over,
                scores=match.scores,
                winners=match.winners,
                foresee=partial(match.previews, None),
                pictures=self._pictures,
            )
        return self._common[key]

    def _events_of(self, seat: int | None) -> list[Mapping[str, Any]]:
        known = self._events.get(seat, [])
        self._events[seat] = known + self._match.events(seat, since=len(known))
        return self._events[seat]


def scene_pieces(template: str, scene: Scene, /, **frame: object) -> list[str]:
    """The part of a table's page that updates: `template`, with the game's board inside."""
    board = BOARDS[scene.game]
    return pieces_of(
        template,
        scene=scene,
        title=board.title,
        prompt=_result(scene) if scene.over else board.prompt(scene),
        **board.context(scene),
        **frame,
    )


def render_scene(template: str, scene: Scene, /, **frame: object) -> Markup:
    return joined(scene_pieces(template, scene, **frame))


def render_log(scene: Scene, since: int = 0) -> Markup:
    since = max(since, len(scene.events) - _EVENTS_IN_THE_LOG)
    if since == len(scene.events):
        return Markup()
    if scene.common and len(scene.common.events) == len(scene.events):  # none is the seat's own
        return scene.shared(render_log, since)
    lines = BOARDS[scene.game].narrate(scene, since)
    return render("table/lines.html", lines=lines, players=scene.players)


def render_page(
    game: str, scene: Scene | None, table: Markup, log: Markup, *, script: str, address: str
) -> Markup:
    """A table's whole page, around the parts that update. A lobby has no scene."""
    board = BOARDS[game]
    once = scene and render(f"{game}/once.html", scene=scene, **board.context(scene))
    return render(
        "table/page.html",
        game=game,
        title=board.title,
        table=table,
        log=log,
        once=once or "",
        script=script,
        address=address,
    )


def _result(scene: Scene) -> str:
    names = listed(scene.names[seat] for seat in scene.winners)
    if len(scene.winners) > 1:
        return _("{names} share the win.", names=names)
    return _("{name} wins the game!", name=names)
