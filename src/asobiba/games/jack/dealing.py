"""The start of a round: bets, start cards and second cards."""

from asobiba.core.jit import rule
from asobiba.core.structs import clear
from asobiba.games.jack.cards import NO_CARD, without
from asobiba.games.jack.log import Happening, Log, note
from asobiba.games.jack.state import (
    Mode,
    Phase,
    Rules,
    State,
    add_card,
    left_of,
    total,
)


@rule
def start_round(state: State, rules: Rules, log: Log, number: int, boss: int) -> None:
    clear(state.round)
    state.round.number = number
    state.round.boss = boss
    state.unseen = rules.pile
    state.face_down = state.picks[0] = state.picks[1] = NO_CARD
    state.turn = left_of(rules, boss)
    if rules.mode == Mode.DUEL:
        state.phase = Phase.PICKING
    else:
        state.starts_gone = 0
        state.phase = Phase.BETTING if rules.mode == Mode.CHIPS else Phase.START_CARDS
    note(log, Happening.ROUND_STARTED, boss, number=number)


@rule
def has_to_bet(state: State, seat: int) -> bool:
    return seat != state.round.boss and state.round.hands[seat].bet == 0


@rule
def bet(state: State, rules: Rules, log: Log, seat: int, chips: int) -> None:
    state.round.hands[seat].bet = chips
    note(log, Happening.BET, seat, bet=chips)
    for other in range(rules.seats):
        if has_to_bet(state, other):
            return
    state.phase = Phase.START_CARDS


@rule
def duel_card(rules: Rules, seat: int, hour: int) -> int:
    """Each seat holds a 6, a 7 and an 8."""
    return rules.start_cards[3 * seat + hour - 6]


@rule
def pick(state: State, rules: Rules, log: Log, seat: int, card: int) -> None:
    """A duel's secret start card. Both are shown once both are picked."""
    state.picks[seat] = card
    note(log, Happening.PICKED, seat)
    if state.picks[1 - seat] != NO_CARD:
        for _ in range(2):
            deal_start_card(state, rules, log, state.picks[state.turn])
        state.picks[0] = state.picks[1] = NO_CARD


@rule
def deal_start_card(state: State, rules: Rules, log: Log, card: int) -> None:
    state.starts_gone |= 1 << card
    _deal_face_up(state, log, card)
    if state.turn == state.round.boss:
        state.phase = Phase.SECOND_CARDS
    state.turn = left_of(rules, state.turn)


@rule
def deal_second_card(state: State, rules: Rules, log: Log, card: int) -> None:
    if state.turn == state.round.boss:
        state.face_down = card
        note(log, Happening.DEALT_FACE_DOWN, state.turn)
        state.phase = Phase.CHOOSING
    else:
        state.unseen = without(state.unseen, card)
        _deal_face_up(state, log, card)
    state.turn = left_of(rules, state.turn)


@rule
def _deal_face_up(state: State, log: Log, card: int) -> None:
    hand = state.round.hands[state.turn]
    add_card(hand, card)
    note(log, Happening.DEALT, state.turn, card=card, total=total(hand))
