"""How things stand, as anyone could work out from the table. Nothing here reads a plate."""

from collections.abc import Sequence

from typing_extensions import TypedDict

from asobiba.core.wording import word_for
from asobiba.games.bbqp import ideas, tending
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.events import AreaWord
from asobiba.games.bbqp.judging import judging_place
from asobiba.games.bbqp.log import Log
from asobiba.games.bbqp.ranking import rank
from asobiba.games.bbqp.score_sheet import cards_on_plate
from asobiba.games.bbqp.scoring import best_plate
from asobiba.games.bbqp.state import (
    Phase,
    Rules,
    State,
)


class Standing(TypedDict):
    """A seat's best plate, its points with quality but before clashes, and its place in judging.

    `untended` is what a round with food and no tending die does to its quality.
    """

    plate: list[str]
    points: int
    place: int
    untended: int


class Ranked(TypedDict):
    """`standing` is what the die is ranked by against other seats' dice."""

    die: int
    value: int
    standing: int


class Outlook(TypedDict):
    """`rankings` has the order as things stand, for the areas that are yet to be ranked.

    `first_pick` is the quality that comes with the next main, and `hot` each place's bonus.
    """

    standings: list[Standing]
    rankings: dict[AreaWord, list[Ranked]]
    first_pick: int
    hot: list[int]


def outlook(state: State, rules: Rules, ids: Sequence[str]) -> Outlook:
    return Outlook(
        standings=[_standing(state, rules, seat, ids) for seat in range(rules.seats)],
        rankings=_rankings(state, rules),
        first_pick=ideas.first_pick_bonus(state, rules),
        hot=[ideas.hot_points(rules, place) for place in range(rules.seats)],
    )


def _standing(state: State, rules: Rules, seat: int, ids: Sequence[str]) -> Standing:
    pitmaster = state.pitmasters[seat].copy()
    points, pitmaster.plate.mains, pitmaster.plate.sides = best_plate(rules, pitmaster)
    return Standing(
        plate=[ids[card] for card in cards_on_plate(pitmaster)],
        points=points + pitmaster.quality,
        place=judging_place(state, rules, seat),
        untended=tending.quality_untended(rules, pitmaster),
    )


def _rankings(state: State, rules: Rules) -> dict[AreaWord, list[Ranked]]:
    trial, rankings = state.copy(), {}
    for area in range(state.step + 1 if state.phase == Phase.RESOLVING else 0, Area.APPEAL):
        rank(trial, rules, Log(), area)
        dice = trial.areas[area].dice[: trial.areas[area].count]
        rankings[word_for(Area, area)] = [
            Ranked(die=die, value=trial.dice[die].value, standing=trial.dice[die].standing)
            for die in dice
        ]
    return rankings
