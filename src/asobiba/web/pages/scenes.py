"""From a match to what one viewer is shown of it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from markupsafe import Markup

from asobiba.core.language import _
from asobiba.core.wording import listed
from asobiba.match import Match
from asobiba.web.board import Player, Scene
from asobiba.web.games import BOARDS
from asobiba.web.pages.templating import render

_EVENTS_IN_THE_LOG = 1500


@dataclass(frozen=True)
class Setup:
    """The part of a match that never changes, read once."""

    rules: Mapping[str, Any]
    cards: Sequence[Mapping[str, str]] | None

    @classmethod
    def of(cls, match: Match) -> "Setup":
        return cls(match.rules, match.record(public=True).get("cards"))


@dataclass
class Eyes:
    """Follows a match from one seat, or from none, and reads each event once."""

    setup: Setup
    seat: int | None
    events: list[Mapping[str, Any]] = field(default_factory=list)
    has_looked: bool = False

    def look(self, match: Match, players: Sequence[Player]) -> Scene:
        new = match.events(self.seat, since=len(self.events))
        fresh = len(new) if self.has_looked else 0
        self.events = self.events + new
        self.has_looked = True
        return Scene(
            game=match.game,
            rules=self.setup.rules,
            cards=self.setup.cards,
            players=players,
            seat=self.seat,
            view=match.view(self.seat),
            events=self.events,
            fresh=fresh,
            legal=() if self.seat is None else match.legal_moves(self.seat),
            to_move=match.to_move,
            over=match.is_over,
            scores=match.scores,
            winners=match.winners,
            foresee=partial(match.previews, self.seat),
        )


def render_scene(template: str, scene: Scene, /, **frame: object) -> Markup:
    """The part of a table's page that updates: `template`, with the game's board inside."""
    board = BOARDS[scene.game]
    context = {**board.context(scene), "scene": scene}
    return render(
        template,
        scene=scene,
        game=scene.game,
        title=board.title,
        prompt=_result(scene) if scene.over else board.prompt(scene),
        board=render(f"{scene.game}/board.html", **context),
        dock="" if scene.over or scene.replay else render(f"{scene.game}/dock.html", **context),
        **frame,
    )


def render_log(scene: Scene, since: int = 0) -> Markup:
    since = max(since, len(scene.events) - _EVENTS_IN_THE_LOG)
    if since == len(scene.events):
        return Markup()
    return render("table/lines.html", lines=BOARDS[scene.game].narrate(scene, since))


def render_page(
    game: str, scene: Scene | None, table: Markup, log: Markup, *, script: str, address: str
) -> Markup:
    """A table's whole page, around the parts that update. A lobby has no scene."""
    board = BOARDS[game]
    once = scene and render(f"{game}/once.html", **{**board.context(scene), "scene": scene})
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
