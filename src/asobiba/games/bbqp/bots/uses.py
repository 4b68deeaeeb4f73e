"""What using a card would do for the seat, found by using it on a copy."""

from asobiba.core.jit import large_rule, rule
from asobiba.core.structs import Array, Struct, clear
from asobiba.games.bbqp.bots.board import Roll, Turn, plain_estimate, read_roll
from asobiba.games.bbqp.bots.contest import Wants
from asobiba.games.bbqp.bots.gains import PIP_POINTS, Gains, plain_worth, try_use
from asobiba.games.bbqp.bots.network import Feature
from asobiba.games.bbqp.rules.facts import Rules
from asobiba.games.bbqp.rules.skills.run import times_left
from asobiba.games.bbqp.rules.state import UNPLACED, UNROLLED, Die, State


class Trick(Struct):
    """One `use`, against placing or keeping the die as it is."""

    one: Feature
    gain: Feature
    """The plain estimate, which the network corrects."""
    placing: Feature
    """What it adds to the plain estimate of the die's best area."""
    tending: Feature
    gains: Gains
    is_a_gamble: Feature
    left: Feature
    renews: Feature
    to_spare: Feature
    """Its uses left, for each die that the seat has yet to roll before they lapse."""


@large_rule
def read_use(
    state: State,
    rules: Rules,
    card: int,
    turn: Turn,
    own: Wants,
    wants: Array[Wants],
    roll: Roll,
    trial: State,
    trick: Trick,
) -> None:
    clear(trick)
    trick.one = 1
    try_use(state, rules, card, trial, trick.gains)
    die, after = trial.dice[state.die], Roll()
    trick.is_a_gamble = die.shows == UNROLLED
    lowest, highest = (1, die.sides) if die.shows == UNROLLED else (die.shows, die.shows)
    share = 1 / (highest - lowest + 1)
    for face in range(lowest, highest + 1):
        die.shows = face
        read_roll(trial, rules, turn, own, wants, after)
        for area in range(len(roll.fired)):
            after.fired[area] = roll.fired[area]
        trick.placing += share * (_best_estimate(die, after) - _best_estimate(die, roll))
        trick.tending += share * (after.tending_gain - roll.tending_gain)
    trick.gain = (
        trick.placing + plain_worth(state, rules, trick.gains) - PIP_POINTS * trick.gains.pips
    )

    first = rules.cards[card].use
    trick.left = min(times_left(state, rules, first), 6)
    trick.renews = rules.skills[first].limit_each_round
    dice = 1.0 if trick.renews else 1.0 + rules.worker_count * (rules.rounds - state.round)
    for size in range(len(turn.unplaced)):
        dice += turn.unplaced[size]
    trick.to_spare = min(times_left(state, rules, first) / dice, 1.0)


@rule
def _best_estimate(die: Die, roll: Roll) -> float:
    if die.area != UNPLACED:
        return plain_estimate(roll, die.area)
    best = 0.0
    for area in range(len(roll.fired)):
        best = max(best, plain_estimate(roll, area))
    return best
