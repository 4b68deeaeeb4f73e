"""Resolving: area by area, in the order of the table, down to Appeal."""

from asobiba.core.jit import rule
from asobiba.core.moves import Moves, offer
from asobiba.games.bbqp import ideas, items, taking, tending
from asobiba.games.bbqp.cards.model import Area
from asobiba.games.bbqp.gains import gain_appeal, grow
from asobiba.games.bbqp.log import Log
from asobiba.games.bbqp.ranking import rank
from asobiba.games.bbqp.state import Cause, Due, Phase, Rules, State, Verb, seat_at

_BEFORE_STOCK = -1


@rule
def begin(state: State) -> None:
    state.phase = Phase.RESOLVING
    state.due = Due.EFFECT
    state.step = _BEFORE_STOCK
    state.pit_turns = 0


@rule
def carry_on(state: State, rules: Rules, log: Log) -> bool:
    """Resolve up to the next choice. False when the Appeal step is done."""
    while not _find_choice(state, rules, log):
        state.step += 1
        state.cursor = 0
        if state.step == Area.APPEAL:
            _appeal_step(state, rules, log)
            return False
        rank(state, rules, log, state.step)
    return True


@rule
def _find_choice(state: State, rules: Rules, log: Log) -> bool:
    if state.step == Area.PIT:
        return tending.find_choice(state, rules, log)
    return state.step != _BEFORE_STOCK and taking.find_choice(state, rules, log)


@rule
def offer_effects(state: State, rules: Rules, legal: Moves) -> None:
    if state.step == Area.PIT:
        offer(legal, state.turn, Verb.TEND, 0)
    else:
        taking.offer_takes(state, rules, legal)
    offer(legal, state.turn, Verb.APPEAL, 0)


@rule
def _appeal_step(state: State, rules: Rules, log: Log) -> None:
    there = state.areas[Area.APPEAL]
    for index in range(there.count):
        die = there.dice[index]
        gain_appeal(state, log, state.dice[die].seat, 1, Cause.DICE)
        if ideas.grows_on_appeal(rules, die):
            grow(state, log, die, Cause.DICE)
    for place in range(rules.seats):
        seat = seat_at(state, rules, place)
        gain_appeal(state, log, seat, state.pitmasters[seat].appeal_each_round, Cause.ITEM)
        items.upgrade_dice(state, rules, log, seat)
