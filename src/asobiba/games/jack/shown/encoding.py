"""Black Company Jack as fixed-length numbers, for learning agents."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import compiled, inner_rule
from asobiba.core.moves import move_of
from asobiba.games.jack.rules.cards import LAST_TRAIN, NO_CARD, card_named, holds, hours_of
from asobiba.games.jack.rules.state import (
    Mode,
    Phase,
    Rules,
    State,
    Status,
    Verb,
    add_card,
    is_white,
    total,
)

Numbers = NDArray[np.float32]

_STARTS = (6, 7, 8)
_TABLE = (
    *("phase.betting", "phase.picking", "phase.choosing"),
    *("round", "overtime", "jokers", "face_down"),
    *(f"pick.{hour}" for hour in _STARTS),
)
_SEAT = (
    *("boss", "score", "bet", "total", "soft", "white"),
    *(f"status.{status.name.lower()}" for status in Status),
    *(f"cards.{hours}" for hours in range(1, 11)),
    *(f"start.{hour}" for hour in _STARTS),
)
_TABLE_SIZE, _SEAT_SIZE = len(_TABLE), len(_SEAT)


class JackEncoding:
    def __init__(self, rules: Rules, cards: object) -> None:
        self._rules = rules

    def moves(self) -> Iterator[int]:
        yield from (move_of(0, verb, 0) for verb in (Verb.HIT, Verb.STAND))
        if self._rules.mode == Mode.CHIPS:
            yield from (move_of(0, Verb.BET, bet) for bet in range(2, self._rules.max_bet + 1, 2))
        if self._rules.mode == Mode.DUEL:
            yield from (move_of(0, Verb.START, hour) for hour in _STARTS)

    def names(self) -> tuple[list[str], list[str]]:
        return list(_TABLE), list(_SEAT)

    def write(self, view: Any, numbers: Numbers) -> None:
        encode(_as_viewed(view, self._rules), self._rules, view["seat"] or 0, numbers)


def _as_viewed(view: Any, rules: Rules) -> State:
    """A state with all that `encode` reads, from a `JackView`."""
    played, duel = view["round"], view["duel"]
    state = State(phase=Phase[view["phase"].upper()], picks=(NO_CARD, NO_CARD))
    state.face_down = 0 if view["face_down"] else NO_CARD
    state.round.number, state.round.boss = played["number"], played["boss"]
    state.round.jokers = played["jokers"]
    for seat, shown in enumerate(played["hands"]):
        hand, state.scores[seat] = state.round.hands[seat], view["scores"][seat]
        hand.bet, hand.status = shown["bet"] or 0, Status[shown["status"].upper()]
        for card in shown["cards"]:
            add_card(hand, card_named(card))
    if duel:
        left = {card_named(card) for cards in duel["cards"] for card in cards}
        state.starts_gone = sum(1 << card for card in rules.start_cards[:6] if card not in left)
        if duel["pick"]:
            state.picks[view["seat"]] = card_named(duel["pick"])
    return state


@compiled
def encode(state: State, rules: Rules, viewer: int, numbers: Numbers) -> None:
    """Write what `viewer` may know: `_TABLE`, then `_SEAT` for each seat clockwise from its own."""
    for at in range(len(numbers)):
        numbers[at] = 0
    numbers[0] = state.phase == Phase.BETTING
    numbers[1] = state.phase == Phase.PICKING
    numbers[2] = state.phase == Phase.CHOOSING
    numbers[3] = state.round.number / rules.rounds
    numbers[4] = state.round.jokers > 0
    numbers[5] = state.round.jokers / 2
    numbers[6] = state.face_down != NO_CARD
    if rules.mode == Mode.DUEL and state.picks[viewer] != NO_CARD:
        numbers[7 + hours_of(state.picks[viewer]) - _STARTS[0]] = 1
    for step in range(rules.seats):
        _seat(state, rules, (viewer + step) % rules.seats, numbers, _TABLE_SIZE + step * _SEAT_SIZE)


@inner_rule
def _seat(state: State, rules: Rules, seat: int, numbers: Numbers, at: int) -> None:
    hand = state.round.hands[seat]
    length = rules.target_wins if rules.mode == Mode.WINS else rules.rounds
    stake = rules.max_bet if rules.mode == Mode.CHIPS else 1
    numbers[at] = seat == state.round.boss
    numbers[at + 1] = (state.scores[seat] - rules.chips) / (stake * length)
    numbers[at + 2] = hand.bet / rules.max_bet
    numbers[at + 3] = total(hand) / LAST_TRAIN
    numbers[at + 4] = total(hand) != hand.hard
    numbers[at + 5] = is_white(hand)
    statuses, cards, starts = at + 6, at + 9, at + 19
    numbers[statuses + hand.status] = 1
    for index in range(hand.count):
        numbers[cards + hours_of(hand.cards[index]) - 1] += 1 / 4
    if rules.mode == Mode.DUEL:
        for index in range(3 * seat, 3 * seat + 3):
            card = rules.start_cards[index]
            numbers[starts + hours_of(card) - _STARTS[0]] = not holds(state.starts_gone, card)
