"""A round until it is settled: bets, the deal, then hits, stands and jokers."""

from asobiba.core.jit import rule
from asobiba.core.structs import clear
from asobiba.games.jack.rules.cards import LAST_TRAIN, NO_CARD, without
from asobiba.games.jack.rules.log import Happening, Log, note
from asobiba.games.jack.rules.state import (
    Mode,
    Phase,
    Rules,
    State,
    Status,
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


@rule
def stand(state: State, log: Log) -> None:
    hand = state.round.hands[state.turn]
    hand.status = Status.HOME
    note(log, Happening.STOOD, state.turn, total=total(hand))


@rule
def draw(state: State, log: Log, card: int) -> None:
    hand = state.round.hands[state.turn]
    state.unseen = without(state.unseen, card)
    add_card(hand, card)
    note(log, Happening.DREW, state.turn, card=card, total=total(hand))
    if total(hand) > LAST_TRAIN:
        hand.status = Status.BUST
        note(log, Happening.BUST, state.turn, total=total(hand))


@rule
def start_overtime(state: State, rules: Rules, log: Log) -> None:
    """A joker calls back everyone who has gone home. The next card replaces it."""
    state.round.jokers += 1
    note(log, Happening.JOKER, state.turn)
    seat = state.round.boss
    for _ in range(rules.seats - 1):
        seat = left_of(rules, seat)
        if state.round.hands[seat].status == Status.HOME:
            state.round.hands[seat].status = Status.WORKING
            note(log, Happening.BACK_TO_WORK, seat)


@rule
def pass_turn(state: State, rules: Rules, log: Log) -> bool:
    """Give the turn to whoever is due, clockwise from its holder. False when the round is done."""
    boss = state.round.boss
    if state.round.hands[boss].status != Status.WORKING:
        return False
    seat = state.turn
    for _ in range(rules.seats):
        if seat != boss and state.round.hands[seat].status == Status.WORKING:
            state.turn = seat
            state.phase = Phase.CHOOSING
            return True
        seat = left_of(rules, seat)
    return _start_boss_turn(state, rules, log)


@rule
def _start_boss_turn(state: State, rules: Rules, log: Log) -> bool:
    state.turn = state.round.boss
    hand = state.round.hands[state.turn]
    if state.face_down != NO_CARD:
        card, state.face_down = state.face_down, NO_CARD
        state.unseen = without(state.unseen, card)
        add_card(hand, card)
        note(log, Happening.TURNED_UP, state.turn, card=card, total=total(hand))
    if _every_employee_is_bust(state, rules):
        return False
    if total(hand) < rules.boss_min:
        state.phase = Phase.DRAWING
    elif rules.boss_chooses:
        state.phase = Phase.CHOOSING
    else:
        stand(state, log)
        return False
    return True


@rule
def _every_employee_is_bust(state: State, rules: Rules) -> bool:
    for seat in range(rules.seats):
        if seat != state.round.boss and state.round.hands[seat].status != Status.BUST:
            return False
    return True
