"""A hand boiled down to what decides its future, as one small number.

A holding is 4 × the hard total, + 2 with an ace that counts 11, + 1 for White Company or the lone
start card that could become one. So a card always makes a holding greater. The tables are made
from `hands.py`, which keeps the solver and the bots to the rules' own totals and ranking.
"""

import numpy as np

from asobiba.core.jit import rule
from asobiba.games.jack.rules.cards import (
    LAST_TRAIN,
    hours_of,
    is_white_company,
    strength,
    total_of,
)
from asobiba.games.jack.rules.state import Hand, Mode, Rules

BUST = 4 * (LAST_TRAIN + 1)
EMPTY = 0
TEN = 10
"""Cards count from 1 to this."""


def _after(holding: int, hours: int) -> int:
    before, has_ace, is_eight = holding // 4, bool(holding & 2) or hours == 1, bool(holding & 1)
    hard = before + hours
    if hard > LAST_TRAIN:
        return BUST
    if holding == EMPTY:
        white = is_white_company(2, hours, hours + TEN)
    else:
        white = is_eight and is_white_company(2, before, hard)
    return 4 * hard + 2 * (total_of(hard, has_ace) != hard) + white


def _outcomes(overtime: bool) -> np.ndarray:
    places = np.array([strength(TOTAL[each], WHITE[each], overtime) for each in range(BUST + 1)])
    outcomes: np.ndarray = np.sign(places[:, None] - places[None, :])
    outcomes[:, BUST] = 1
    outcomes[BUST, :] = -1
    return outcomes


AFTER = np.array([[_after(each, hours) for hours in range(TEN + 1)] for each in range(BUST + 1)])
"""By holding and the hours of the next card."""

TOTAL = np.array([total_of(each // 4, bool(each & 2)) for each in range(BUST + 1)])
SOFT = np.array([bool(each & 2) for each in range(BUST + 1)])
WHITE = np.array([bool(each & 1) and each // 4 > TEN for each in range(BUST + 1)])

OUTCOME = np.array([_outcomes(False), _outcomes(True)], np.int8)
"""By overtime, the employee's holding and the boss's: 1 if the employee wins, -1 if the boss."""


@rule
def holding_of(hand: Hand) -> int:
    holding = EMPTY
    for index in range(hand.count):
        holding = AFTER[holding, hours_of(hand.cards[index])]
    return holding


@rule
def least_to_bust(holding: int) -> int:
    """The fewest hours on a card that would bust it, which may be more than any card has."""
    return LAST_TRAIN + 1 - holding // 4


@rule
def count_of(cards: int, hours: int) -> int:
    """How many of a set of cards count `hours`."""
    count = 0
    for rank in range(hours - 1, 13 if hours == TEN else hours):
        suits = cards >> 4 * rank
        count += (suits & 1) + (suits >> 1 & 1) + (suits >> 2 & 1) + (suits >> 3 & 1)
    return count


@rule
def win_payout(rules: Rules, white: bool) -> float:
    """What an employee's win pays per chip bet. Without bets, it is one win."""
    return rules.white_payout_halves / 2 if white and rules.mode == Mode.CHIPS else 1.0
