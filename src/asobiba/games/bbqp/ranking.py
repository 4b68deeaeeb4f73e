"""The order in which an area's dice act. It is fixed once, when the area's step begins."""

from asobiba.core.jit import rule
from asobiba.core.log import note
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.state import Die, Happening, Rules, State, place_of


@rule
def rank(state: State, rules: Rules, area: int) -> None:
    there = state.areas[area]
    for index in range(there.count):
        die = state.dice[there.dice[index]]
        die.value = die.shows + state.pitmasters[die.seat].die_bonus[area]
    for index in range(1, there.count):  # a stable sort, so that earlier placed wins a full tie
        rising = there.dice[index]
        place = index
        while place > 0 and _acts_before(
            state, rules, area, state.dice[rising], state.dice[there.dice[place - 1]]
        ):
            there.dice[place] = there.dice[place - 1]
            place -= 1
        there.dice[place] = rising
    if state.log.on:
        for index in range(there.count):
            die = state.dice[there.dice[index]]
            note(
                state.log, Happening.RANKED, die.seat, there.dice[index], die.sides, die.value, area
            )


@rule
def _acts_before(state: State, rules: Rules, area: int, die: Die, other: Die) -> bool:
    if die.seat == other.seat:
        return die.value > other.value
    if area != Area.PIT and die.value != other.value:  # the pits go seat by seat
        return die.value > other.value
    return place_of(state, rules, die.seat) < place_of(state, rules, other.seat)
