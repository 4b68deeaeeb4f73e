"""The order in which an area's dice act. It is fixed once, when the area's step begins."""

from asobiba.core.jit import rule
from asobiba.games.bbqp import ideas
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.log import Happening, Log, note
from asobiba.games.bbqp.state import Rules, State, place_of


@rule
def rank(state: State, rules: Rules, log: Log, area: int) -> None:
    there = state.areas[area]
    for index in range(there.count):
        die = state.dice[there.dice[index]]
        die.value = die.shows + state.pitmasters[die.seat].die_bonus[area]
        die.standing = 0 if area == Area.PIT else die.value
    ideas.revalue(state, rules, area)
    for index in range(1, there.count):  # a stable sort, so that earlier placed wins a full tie
        rising = there.dice[index]
        place = index
        while place > 0 and _acts_before(state, rules, rising, there.dice[place - 1]):
            there.dice[place] = there.dice[place - 1]
            place -= 1
        there.dice[place] = rising
    if log.room:
        for index in range(there.count):
            die = state.dice[there.dice[index]]
            note(
                log,
                Happening.RANKED,
                die.seat,
                die=there.dice[index],
                sides=die.sides,
                value=die.value,
                area=area,
            )


@rule
def _acts_before(state: State, rules: Rules, one: int, another: int) -> bool:
    """Highest first, then seat order. In the Pit all stand equal, so it goes seat by seat."""
    die, other = state.dice[one], state.dice[another]
    if die.seat == other.seat:
        return die.value > other.value
    if die.standing != other.standing:
        return die.standing > other.standing
    return place_of(state, rules, die.seat) < place_of(state, rules, other.seat)
