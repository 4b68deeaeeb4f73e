"""A scene as HTML."""

from markupsafe import Markup

from asobiba.core.language import _
from asobiba.core.wording import listed
from asobiba.web.board import Scene
from asobiba.web.games import BOARDS
from asobiba.web.pages.templating import joined, pieces_of, render

_EVENTS_IN_THE_LOG = 1500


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
    return render("table/lines.html", lines=BOARDS[scene.game].narrate(scene, since))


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
