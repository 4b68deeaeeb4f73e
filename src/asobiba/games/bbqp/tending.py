"""The Pit step: seat by seat, one die tends all of a seat's food, or the food suffers."""

from asobiba.core.jit import rule
from asobiba.games.bbqp import ideas
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.gains import gain_quality, quality_for, send_to_appeal
from asobiba.games.bbqp.log import Happening, Log, note
from asobiba.games.bbqp.state import Cause, Detour, Pitmaster, Rules, State, seat_at


@rule
def find_choice(state: State, rules: Rules, log: Log) -> bool:
    """Go on to a die that may tend. False when every seat has been through."""
    pit = state.areas[Area.PIT]
    while state.pit_turns < rules.seats:
        state.turn = seat_at(state, rules, state.pit_turns)
        pitmaster = state.pitmasters[state.turn]
        while state.cursor < pit.count and state.dice[pit.dice[state.cursor]].seat == state.turn:
            state.die = pit.dice[state.cursor]
            state.cursor += 1
            if pitmaster.food == 0:
                send_to_appeal(state, log, state.die, Detour.NO_FOOD)
            elif state.tended:
                send_to_appeal(state, log, state.die, Detour.ALREADY_TENDED)
            else:
                return True
        if pitmaster.food > 0 and not state.tended:
            cause = Cause.AUTO_TEND if pitmaster.auto_tend else Cause.UNTENDED
            gain_quality(state, log, state.turn, quality_untended(rules, pitmaster), cause)
        state.tended = False
        state.pit_turns += 1
    return False


@rule
def tend(state: State, rules: Rules, log: Log) -> None:
    die = state.dice[state.die]
    state.tended = True
    note(log, Happening.TENDED, state.turn, die=state.die, sides=die.sides, value=die.value)
    gain_quality(state, log, state.turn, quality_for(rules, die.value), Cause.TENDING)
    ideas.reward_tending(state, rules, log)


@rule
def quality_untended(rules: Rules, pitmaster: Pitmaster) -> int:
    """What a round with food and no tending die does to a seat's quality."""
    if pitmaster.auto_tend:
        return quality_for(rules, pitmaster.auto_tend)
    return -rules.untended_penalty
