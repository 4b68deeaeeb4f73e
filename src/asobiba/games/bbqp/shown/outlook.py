"""How things stand, as anyone could work out from the table. Nothing here reads a plate."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from asobiba.core.wording import word_for
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.rules import ideas
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.plate_search import best_plate
from asobiba.games.bbqp.rules.resolving import quality_untended, rank
from asobiba.games.bbqp.rules.scoring import hot_points
from asobiba.games.bbqp.rules.state import Phase, Plate, State, judging_place
from asobiba.games.bbqp.shown.events import AreaWord
from asobiba.games.bbqp.shown.view import served


class SeatOutlook(TypedDict):
    """A seat's best plate, its points with quality but before clashes, and its place in judging.

    `untended` is what a round with food and no tending die does to its quality.
    """

    plate: list[str]
    points: int
    place: int
    untended: int


class Ranked(TypedDict):
    """`priority` is what the die is ranked by against other seats' dice."""

    die: int
    value: int
    priority: int


class Outlook(TypedDict):
    """`rankings` has the order as things stand, for the areas that are yet to be ranked.

    `first_pick` is the quality that comes with the next main, and `hot` each place's bonus.
    """

    seats: list[SeatOutlook]
    rankings: dict[AreaWord, list[Ranked]]
    first_pick: int
    hot: list[int]


def outlook(state: State, rules: Rules, ids: Sequence[str]) -> Outlook:
    return Outlook(
        seats=[_seat(state, rules, seat, ids) for seat in range(rules.seats)],
        rankings=_rankings(state, rules),
        first_pick=ideas.first_pick_bonus(state, rules),
        hot=[hot_points(rules, place) for place in range(rules.seats)],
    )


def _seat(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> SeatOutlook:
    held, plate = state.holdings[seat], Plate()
    points = best_plate(state, rules, seat, plate)
    return SeatOutlook(
        plate=served(held, ids, plate),
        points=points + held.quality,
        place=judging_place(state, rules, seat),
        untended=quality_untended(state, rules, seat),
    )


def _rankings(state: State, rules: Rules) -> dict[AreaWord, list[Ranked]]:
    trial, rankings = state.copy(), {}
    for area in range(state.step + 1 if state.phase == Phase.RESOLVING else 0, Area.APPEAL):
        there = trial.areas[area]
        if there.count:
            rank(trial, rules, Log(), area)
        dice = there.dice[: there.count]
        rankings[word_for(Area, area)] = [
            Ranked(die=die, value=trial.dice[die].value, priority=trial.dice[die].priority)
            for die in dice
        ]
    return rankings
