"""The real table page for any position, with no server and no table."""

from dataclasses import replace

from asobiba.core.language import speaking
from asobiba.web.board import Nameplate
from asobiba.web.pages.scenes import SceneMaker, render_log, render_page, render_scene

NAMES = ["Aoi", "Ben", "Chika", "Dmitri", "Emi", "Fumiya"]


def scene_of(match, seat, *, names=NAMES, **changes):
    """`changes` sets any field of the scene: `guided=True`, `fresh=3`, `draft=[…]`."""
    players = tuple(Nameplate(each, names[each], bot=each != seat) for each in range(match.seats))
    return replace(SceneMaker(match).scene(match, players, seat), **changes)


def table_page(match, seat, *, language="en", **changes):
    with speaking(language):
        scene = scene_of(match, seat, **changes)
        table = render_scene("table/frame.html", scene)
        log = render_log(scene)
        return str(render_page(match.game, scene, table, log, script="screen.js", address="/"))
