"""The middle of a round: hitting, standing and jokers, until the boss is done."""

from asobiba.core.jit import rule
from asobiba.games.jack.cards import NO_CARD, without
from asobiba.games.jack.hands import LAST_TRAIN
from asobiba.games.jack.log import Happening, Log, note
from asobiba.games.jack.state import (
    Phase,
    Rules,
    State,
    Status,
    add_card,
    left_of,
    total,
)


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
