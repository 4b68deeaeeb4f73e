"""The start of a round: workers come back, and cards are turned up."""

from asobiba.core.jit import rule
from asobiba.games.bbqp.cards.model import Kind
from asobiba.games.bbqp.log import Happening, Log, note
from asobiba.games.bbqp.state import (
    DICE_A_SEAT,
    ITEM_DECK,
    NO_DIE,
    SIDE_DECK,
    UNPLACED,
    UNROLLED,
    Due,
    Phase,
    Rules,
    State,
    add,
)


@rule
def clear_table(state: State, rules: Rules) -> None:
    """Workers come back, and the cards left in the markets leave the game."""
    for kind in range(len(state.markets)):
        state.markets[kind].count = 0
    for area in range(len(state.areas)):
        state.areas[area].count = 0
    for die in range(rules.seats * DICE_A_SEAT):
        state.dice[die].area = UNPLACED
        state.dice[die].shows = state.dice[die].value = UNROLLED
    state.die = NO_DIE


@rule
def begin(state: State, log: Log) -> None:
    state.round += 1
    state.phase = Phase.MARKETS
    state.filling = Kind.MAIN
    note(log, Happening.ROUND_STARTED, state.start_player, value=state.round)


@rule
def carry_on(state: State, rules: Rules) -> bool:
    """Find a market that wants a card. False when all are as full as they will get."""
    while state.filling <= Kind.ITEM:
        has_room = state.markets[state.filling].count < rules.market_sizes[state.filling]
        if has_room and state.left[deck_due(state)] > 0:
            state.due = Due.CARD
            return True
        state.filling += 1
    return False


@rule
def deck_due(state: State) -> int:
    if state.filling == Kind.MAIN:
        return state.round - 1
    return SIDE_DECK if state.filling == Kind.SIDE else ITEM_DECK


@rule
def turn_up(state: State, log: Log, card: int) -> None:
    state.drawn[card] = True
    state.left[deck_due(state)] -= 1
    add(state.markets[state.filling], card)
    note(log, Happening.TURNED_UP, state.start_player, card=card)
