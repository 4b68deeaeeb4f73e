"""Exact bets for two seats: the chance of winning the match, worked back from its last round."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from asobiba.games.jack.solver.solution import summary_of
from asobiba.games.jack.solver.table import Odds
from asobiba.games.jack.state import Rules, State

Chances = NDArray[np.float64]


class BetTable:
    """The chance that seat 0 wins, by round and by the chips that it has won. A tie is half."""

    def __init__(
        self, odds: Odds, white_halves: int, max_bet: int, rounds: int, rotates: bool
    ) -> None:
        self._results = (
            (2, odds.plain_win),
            (white_halves, odds.white_win),
            (-2, odds.loss),
            (0, 1 - sum(odds)),
        )
        self._halves = np.arange(1, max_bet // 2 + 1)
        self._rotates = rotates
        self._after = {rounds: np.array([0.0, 0.5, 1.0])}
        for number in range(rounds, 1, -1):
            # Past this lead the match is decided, so a table's ends stand for all beyond them.
            widest = len(self._after[number]) // 2 + white_halves * max_bet // 2
            chances = self._for_each_bet(number, np.arange(-widest, widest + 1))
            self._after[number - 1] = (
                chances.max(0) if self._bettor(number) == 0 else chances.min(0)
            )

    def win_chances(self, state: State) -> Chances:
        """The employee's chance of winning the match after each bet, the least first."""
        won = np.array([(state.scores[0] - state.scores[1]) // 2])
        chances = self._for_each_bet(state.round.number, won)[:, 0]
        return chances if self._bettor(state.round.number) == 0 else 1 - chances

    def _bettor(self, number: int) -> int:
        return number % 2 if self._rotates else 1

    def _for_each_bet(self, number: int, won: NDArray[np.int64]) -> Chances:
        after = self._after[number]
        stakes = self._halves[:, None] * (1 if self._bettor(number) == 0 else -1)
        chances = np.zeros((len(stakes), len(won)))
        for halves, chance in self._results:
            chances += chance * after.take(len(after) // 2 + won + stakes * halves, mode="clip")
        return chances


def bet_table(rules: Rules) -> BetTable:
    odds = summary_of(rules).odds
    return _table(odds, rules.white_payout_halves, rules.max_bet, rules.rounds, rules.boss_rotates)


_table = lru_cache(maxsize=4)(BetTable)
