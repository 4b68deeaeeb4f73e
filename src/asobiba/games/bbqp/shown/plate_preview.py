"""What a plate would score, and the most that the other plates could take from that.

Nothing here reads another seat's plate: each is supposed to be the worst that its cards allow.
"""

from collections.abc import Sequence

from typing_extensions import TypedDict

from asobiba.core.jit import compiled
from asobiba.core.moves import Moves, argument_of, verb_of
from asobiba.core.structs import clear
from asobiba.games.bbqp.rules import judging
from asobiba.games.bbqp.rules.judging import is_judged_before, judge
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import (
    best_plate,
    next_choice,
    put_chosen,
    room_for_sides,
)
from asobiba.games.bbqp.rules.referee import is_due, list_moves
from asobiba.games.bbqp.rules.scoring import (
    appeal_of_combos,
    clash_points,
    combo_points,
    dish_points,
    hot_points,
)
from asobiba.games.bbqp.rules.state import Plate, Rules, Source, State, Verb, put_on_or_off
from asobiba.games.bbqp.shown.notation import notation
from asobiba.games.bbqp.shown.view import ScoreSheet, score_sheet


class PlatePreview(TypedDict):
    """The plate being made, judged against empty ones. `best` is that total for the best plate.

    `worth` is each dish's points beside these mains. `risk` is the most that the total can fall,
    and `clashes` the part of that which is for clashes.
    """

    sheet: ScoreSheet
    place: int
    appeal: int
    worth: dict[str, int]
    best: int
    risk: int
    clashes: int


def plate_preview(
    state: State, rules: Rules, seat: int, ids: Sequence[str], draft: Sequence[str]
) -> PlatePreview:
    """`draft` has the moves that the seat has picked for its plate, but not yet played."""
    trial, legal = state.copy(), Moves()
    for other in range(rules.seats):
        if other != seat:
            clear(trial.holdings[other].plate)
    with_best = trial.copy()
    for text in draft if is_due(state, rules, seat) else []:
        list_moves(trial, rules, seat, legal)
        for move in legal.moves[: legal.count]:
            if verb_of(move) == Verb.PLATE and text == f"{seat} {notation(move, ids)}":
                judging.plate(trial, rules, Log(), seat, argument_of(move))
    best_plate(with_best, rules, seat, with_best.holdings[seat].plate)
    for each in (trial, with_best):
        judge(each, rules, Log())

    held = trial.holdings[seat]
    lost, place = 0, 0
    for rival in set(range(rules.seats)) - {seat}:
        worst = _worst_clash(trial, rules, seat, rival)
        lost, place = lost + max(worst, 0), place + (worst >= 0)
    clashes = max(lost - held.clash_shield, 0)
    dishes = held.mains.cards[: held.mains.count] + held.sides.cards[: held.sides.count]
    return PlatePreview(
        sheet=score_sheet(trial, rules, seat, ids),
        place=held.score.place,
        appeal=held.appeal - state.holdings[seat].appeal,
        worth={ids[dish]: dish_points(rules, dish, held.plate.suits) for dish in dishes},
        best=with_best.holdings[seat].score.total,
        risk=clashes + held.score.parts[Source.HOT] - hot_points(rules, place),
        clashes=clashes,
    )


@compiled
def _worst_clash(state: State, rules: Rules, seat: int, rival: int) -> int:
    """The most that a plate of the rival's could cost the seat; -1 if none could come first."""
    theirs, plate = state.holdings[rival], Plate()
    worst, mains = -1, 0
    while mains < 1 << theirs.mains.count:
        clear(plate)
        put_chosen(rules, plate, theirs.mains, mains)
        for index in range(theirs.sides.count):  # the sides that bring it the most appeal
            side = theirs.sides.cards[index]
            if combo_points(rules, side, plate.suits) > 0:
                put_on_or_off(rules, plate, side)
                if plate.sides > room_for_sides(rules, theirs):
                    put_on_or_off(rules, plate, side)
        appeal = theirs.appeal + appeal_of_combos(rules, plate)
        if is_judged_before(state, rules, rival, appeal, seat):
            worst = max(worst, clash_points(rules, state.holdings[seat].plate.suits, plate.suits))
        mains = next_choice(mains, rules.plate_mains)
    return worst
