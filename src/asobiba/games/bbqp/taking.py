"""The four areas in which a die takes something: Pit stock, Main, Side and Item."""

from asobiba.core.jit import rule
from asobiba.core.moves import Moves, offer
from asobiba.games.bbqp import ideas, items
from asobiba.games.bbqp.cards.model import Area, Kind
from asobiba.games.bbqp.gains import send_to_appeal
from asobiba.games.bbqp.log import Happening, Log, note
from asobiba.games.bbqp.state import (
    Cards,
    Detour,
    Pitmaster,
    Rules,
    State,
    Verb,
    add,
    has_empty_pit,
    remove,
)


@rule
def market_of(state: State, area: int) -> Cards:
    return state.markets[area - Area.MAIN + Kind.MAIN]


@rule
def may_take(rules: Rules, pitmaster: Pitmaster, card: int) -> bool:
    return not rules.cards[card].needs_pit or has_empty_pit(pitmaster)


@rule
def find_choice(state: State, rules: Rules, log: Log) -> bool:
    """Go down the ranking to a die with something to take. Those with nothing go to Appeal."""
    there = state.areas[state.step]
    while state.cursor < there.count:
        state.die = there.dice[state.cursor]
        state.turn = state.dice[state.die].seat
        state.cursor += 1
        left = state.stock if state.step == Area.STOCK else market_of(state, state.step).count
        if left == 0:
            send_to_appeal(state, log, state.die, Detour.NOTHING_LEFT)
        elif state.step == Area.STOCK or _may_take_a_card(state, rules):
            return True
        else:
            send_to_appeal(state, log, state.die, Detour.NO_EMPTY_PIT)
    return False


@rule
def _may_take_a_card(state: State, rules: Rules) -> bool:
    market = market_of(state, state.step)
    for index in range(market.count):
        if may_take(rules, state.pitmasters[state.turn], market.cards[index]):
            return True
    return False


@rule
def offer_takes(state: State, rules: Rules, legal: Moves) -> None:
    if state.step == Area.STOCK:
        offer(legal, state.turn, Verb.TAKE_PIT, 0)
        return
    market = market_of(state, state.step)
    for index in range(market.count):
        if may_take(rules, state.pitmasters[state.turn], market.cards[index]):
            offer(legal, state.turn, Verb.TAKE, market.cards[index])


@rule
def take_pit(state: State, rules: Rules, log: Log) -> None:
    die = state.dice[state.die]
    state.stock -= 1
    state.pitmasters[state.turn].pits += 1
    note(log, Happening.TOOK_PIT, state.turn, die=state.die, sides=die.sides, value=die.value)
    ideas.reward_taking(state, rules, log)


@rule
def take(state: State, rules: Rules, log: Log, card: int) -> None:
    die = state.dice[state.die]
    pitmaster = state.pitmasters[state.turn]
    note(
        log, Happening.TOOK, state.turn, die=state.die, sides=die.sides, value=die.value, card=card
    )
    ideas.reward_taking(state, rules, log)
    remove(market_of(state, state.step), card)
    pitmaster.food += rules.cards[card].needs_pit
    if state.step == Area.MAIN:
        add(pitmaster.mains, card)
    elif state.step == Area.SIDE:
        add(pitmaster.sides, card)
    else:
        items.acquire(state, rules, log, state.turn, card)
