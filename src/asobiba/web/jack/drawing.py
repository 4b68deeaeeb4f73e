"""The board as pieces of HTML. Each is rendered again only when what it shows changes."""

from collections.abc import Mapping
from typing import NamedTuple

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from asobiba.render.jack import drawing, words
from asobiba.render.jack.narration import RoundSoFar
from asobiba.web.board import Drawing, Pieces
from asobiba.web.jack import JackScene, choices, desks, results
from asobiba.web.jack.desks import Desk
from asobiba.web.pages.templating import Fragments, Outline, render, with_fragments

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
_recap: Fragments = HELPERS["recap"]


class _CommonView(NamedTuple):
    """The office as a spectator sees it."""

    fittings: Mapping[str, Pieces]
    desks: list[tuple[Desk, Pieces]]
    joker: Pieces


def draw(scene: JackScene) -> Drawing:
    last_round = scene.shared(results.settled_round, 0)
    parts: dict[str, Pieces]
    if scene.over:
        parts = {"finish": [_render("finish", scene, standings=scene.shared(results.standings))]}
    else:
        parts = _office_parts(scene)
    parts["results"] = _results(scene, last_round)
    is_employee = scene.seat not in (None, scene.view["round"]["boss"])
    facts = {"is_over": scene.over, "is_employee": is_employee}
    outline = scene.memory.keep(is_employee, Outline, "jack/board.html", tuple(parts), facts)
    return Drawing(outline.filled(parts), "" if scene.over else _dock(scene, last_round))


def _render(name: str, scene: JackScene, **context: object) -> Markup:
    return render(f"jack/{name}.html", **HELPERS, scene=scene, view=scene.view, **context)


def _dock(scene: JackScene, last_round: RoundSoFar | None) -> str:
    keep, lessons = scene.memory.keep, choices.lessons(scene)
    waiting = keep(None, HELPERS["controls"].afresh.waiting, last_round, scene.players)
    if not (scene.legal or lessons):
        return keep(None, _idle_dock, waiting)
    previews = scene.previews if scene.legal else {}
    return _render("dock", scene, keep=keep, lessons=lessons, previews=previews, waiting=waiting)


def _idle_dock(waiting: Markup) -> Markup:
    return render("jack/dock.html", lessons=[], previews={}, waiting=waiting)


def _results(scene: JackScene, last_round: RoundSoFar | None) -> list[str]:
    """The rounds that the viewer has not read yet, and how the match stands."""
    keep, recap, seat, view = scene.memory.keep, _recap.afresh, scene.seat, scene.view
    reader = results.Reader(scene.players, seat, scene.replay)
    cues = scene.shared(desks.office_of, scene.fresh).cues
    sheets = [
        keep(
            (seat, settled == last_round),
            recap.sheet,
            settled,
            tuple(cues[settled.number].items()),
            scene.over and settled == last_round,
            reader,
        )
        for settled in results.unread(scene)
    ]
    match = view["mode"], view["rounds"], scene.options.target_wins
    return [*sheets, keep(seat, recap.scores, tuple(scene.scores), *match, last_round, reader)]


def _office_parts(scene: JackScene) -> dict[str, Pieces]:
    common, played = scene.shared(_common_view, scene.fresh), scene.view["round"]
    drawn, moments = {}, [*common.joker]
    for desk, pieces in common.desks:
        seat, seen = desk.player.seat, desks.as_seen_by(scene, desk)
        is_different = seat == scene.seat or seen is not desk
        drawn[seat] = _desk(scene, seen, is_own_view=seen is not desk) if is_different else pieces
        if desk.hand.white and (desk.is_boss or scene.seat in (seat, None)):
            moments.append(_office.white_moment(desk))
    viewpoint = len(drawn), scene.seat, played["boss"], played["overtime"]
    return {
        **common.fittings,
        "viewpoint": [_office.viewpoint(*viewpoint)],
        "boss": drawn.pop(played["boss"]),
        "mine": [] if scene.seat is None else drawn.pop(scene.seat, []),
        "staff": [piece for pieces in drawn.values() for piece in pieces],
        "moments": moments,
    }


def _common_view(scene: JackScene, fresh: int) -> _CommonView:
    office, view, played = scene.shared(desks.office_of, fresh), scene.view, scene.view["round"]
    number, jokers = played["number"], played["jokers"]
    delay = office.cues[number].get("joker", 0)
    ladder = scene.memory.keep(None, _office.afresh.ladder, office.ladder, played["overtime"])
    return _CommonView(
        fittings={
            "signs": [_office.signs(number, jokers, view["rounds"], scene.options.target_wins)],
            "pile": [_office.pile(view["pile"])],
            "ladder": [ladder],
        },
        desks=[(desk, _desk(scene, desk, is_own_view=False)) for desk in office.desks],
        joker=[_office.joker_moment(number, jokers, delay)] if jokers else [],
    )


def _desk(scene: JackScene, desk: Desk, *, is_own_view: bool) -> Pieces:
    keep, seat, status = scene.memory.keep, desk.player.seat, desk.hand.status
    start = _office.desk_start(seat, status, seat in scene.to_move, desk.is_boss, desk.hand.white)
    is_mine = seat == scene.seat
    about = desk.player, status, is_mine, desk.is_boss, desk.score, desk.mode
    summary, end = keep((seat, is_own_view), _summary_and_end, desk)
    return start, summary, keep((seat, is_mine), _office.afresh.plate, *about), end


def _summary_and_end(desk: Desk) -> tuple[Markup, Markup]:
    summary = desk.summary
    return _office.afresh.summary(summary), _office.afresh.desk_end(desk, summary)
