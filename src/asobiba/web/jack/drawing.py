"""The office as pieces of HTML. Each is rendered again only when what it shows changes."""

from typing import NamedTuple

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from asobiba.render.jack import drawing, words
from asobiba.web.jack import JackScene, choices, desks
from asobiba.web.jack.desks import Desk
from asobiba.web.pages.lean_jinja import Pieces
from asobiba.web.pages.templating import Fragments, with_fragments

HELPERS = with_fragments(
    "jack",
    ["pieces", "office", "recap", "controls"],
    draw=drawing,
    words=words,
    choices=choices,
    rung_names=desks.rung_names,
    as_json=htmlsafe_json_dumps,
)
_office: Fragments = HELPERS["office"]


class Fittings(NamedTuple):
    """What looks the same from every seat."""

    signs: Markup
    pile: Markup
    ladder: Markup
    joker: Markup | None


class OfficeDrawing(NamedTuple):
    """What `board.html` lays out for one viewer."""

    fittings: Fittings
    boss: Pieces
    staff: Pieces
    mine: Pieces | None
    """The viewer's desk, unless it is the boss's."""
    white_companies: Pieces


def office_drawing(scene: JackScene) -> OfficeDrawing:
    fittings, common = scene.shared(_as_all_see_it, scene.fresh)
    drawn, whites = {}, []
    for desk, pieces in common:
        seat, seen = desk.player.seat, desks.as_seen_by(scene, desk)
        is_different = seat == scene.seat or seen is not desk
        drawn[seat] = _desk(scene, seen, is_own_view=seen is not desk) if is_different else pieces
        if desk.hand.white and (desk.is_boss or scene.seat in (seat, None)):
            whites.append(_office.white_moment(desk))
    boss = drawn.pop(scene.view["round"]["boss"])
    mine = None if scene.seat is None else drawn.pop(scene.seat, None)
    return OfficeDrawing(fittings, boss, Pieces(sum(drawn.values(), ())), mine, Pieces(whites))


def _as_all_see_it(scene: JackScene, fresh: int) -> tuple[Fittings, list[tuple[Desk, Pieces]]]:
    office, view, played = scene.shared(desks.office_of, fresh), scene.view, scene.view["round"]
    number, jokers = played["number"], played["jokers"]
    delay = office.cues[number].get("joker", 0)
    fittings = Fittings(
        signs=_office.signs(number, jokers, view["rounds"], scene.options.target_wins),
        pile=_office.pile(view["pile"]),
        ladder=scene.memory.keep(None, _office.ladder, office.ladder, played["overtime"]),
        joker=_office.joker_moment(number, jokers, delay) if jokers else None,
    )
    return fittings, [(desk, _desk(scene, desk, is_own_view=False)) for desk in office.desks]


def _desk(scene: JackScene, desk: Desk, *, is_own_view: bool) -> Pieces:
    keep, seat, status = scene.memory.keep, desk.player.seat, desk.hand.status
    start = _office.desk_start(seat, status, seat in scene.to_move, desk.is_boss, desk.hand.white)
    is_mine = seat == scene.seat
    about = desk.player, status, is_mine, desk.is_boss, desk.score, desk.mode
    summary, end = keep((seat, is_own_view), _summary_and_end, desk)
    return Pieces((start, summary, keep((seat, is_mine), _office.plate, *about), end))


def _summary_and_end(desk: Desk) -> tuple[Markup, Markup]:
    summary = desk.summary
    return _office.summary(summary), _office.desk_end(desk, summary)
