"""Two seats' exact chances of winning the match, worked back from its last round."""

import sys
from itertools import permutations
from statistics import fmean
from threading import Lock

import numpy as np
from cachetools import LRUCache, cached
from numpy.typing import NDArray

from asobiba.core.slices import pause
from asobiba.games.jack.rules.cards import holds, hours_of
from asobiba.games.jack.rules.state import Mode, Rules, State
from asobiba.games.jack.solver.search import Odds
from asobiba.games.jack.solver.solution import summary_of

Chances = NDArray[np.float64]

_TABLES_BYTES = 48 * 1024 * 1024
"""Room for thousands of usual bet tables, or two of the largest."""


class BetTable:
    """The chance that seat 0 wins, by round and by the chips that it has won. A tie is half."""

    def __init__(
        self, odds: Odds, white_halves: int, max_bet: int, rounds: int, rotates: bool
    ) -> None:
        self._odds, self._white_halves = odds, white_halves
        self._most_halves = max_bet // 2
        self._rotates = rotates
        self._after = {rounds: np.array([0.0, 0.5, 1.0])}
        for number in range(rounds, 1, -1):
            # Past this lead the match is decided, so a table's ends stand for all beyond them.
            widest = len(self._after[number]) // 2 + white_halves * max_bet // 2
            chances = self._for_each_bet(number, range(-widest, widest + 1), odds)
            self._after[number - 1] = (
                chances.max(0) if self._bettor(number) == 0 else chances.min(0)
            )
            pause()

    @property
    def size(self) -> int:
        """In bytes."""
        return sum(sys.getsizeof(chances) for chances in self._after.values())

    def win_chances(self, state: State, odds: Odds | None = None) -> Chances:
        """The employee's chance of winning the match after each bet, the least first.

        `odds` are this round's, once its cards are dealt.
        """
        won = (state.scores[0] - state.scores[1]) // 2
        chances = self._for_each_bet(state.round.number, range(won, won + 1), odds or self._odds)[
            :, 0
        ]
        return chances if self._bettor(state.round.number) == 0 else 1 - chances

    def _bettor(self, number: int) -> int:
        return number % 2 if self._rotates else 1

    def _for_each_bet(self, number: int, won: range, odds: Odds) -> Chances:
        """A row for each bet, and a column for each number of chips that seat 0 has `won`."""
        swing = self._most_halves * self._white_halves
        after = self._after[number]
        reachable = len(after) // 2 + np.arange(won.start - swing, won.stop + swing)
        after = after.take(reachable, mode="clip")
        outcomes = zip((2, self._white_halves, -2, 0), (*odds, 1 - sum(odds)), strict=True)
        weighed = [(gain, chance * after) for gain, chance in outcomes]
        chances = np.zeros((self._most_halves, len(won)))
        for halves, row in enumerate(chances, start=1):
            stake = halves if self._bettor(number) == 0 else -halves
            for gain, chances_after in weighed:
                row += chances_after[swing + stake * gain :][: len(won)]
        return chances


def bet_table(rules: Rules) -> BetTable:
    odds = summary_of(rules).odds
    return _table(odds, rules.white_payout_halves, rules.max_bet, rules.rounds, rules.boss_rotates)


_table = cached(LRUCache(_TABLES_BYTES, lambda table: table.size), lock=Lock())(BetTable)


def exact_chance(state: State, rules: Rules, seat: int, odds: Odds | None) -> float:
    """The seat's chance of winning the match, given this round's odds unless it is undealt."""
    employee = 1 - state.round.boss
    if rules.mode == Mode.CHIPS:
        chances = bet_table(rules).win_chances(state, odds)
        chance = float(chances[state.round.hands[employee].bet // 2 - 1])
    else:
        target = rules.rounds if rules.mode == Mode.DUEL else rules.target_wins
        scores = state.scores[employee], state.scores[1 - employee]
        now = [odds] if odds else []
        chance = fmean(_race(target, now + later)[scores] for later in _later_rounds(state, rules))
    return chance if seat == employee else 1 - chance


def start_hours_left(state: State, rules: Rules, seat: int) -> list[int]:
    """A duellist's start cards that have not been shown."""
    cards = rules.start_cards[3 * seat : 3 * seat + 3]
    return [hours_of(card) for card in cards if not holds(state.starts_gone, card)]


def _later_rounds(state: State, rules: Rules) -> list[list[Odds]]:
    """The equally likely runs of rounds not yet dealt, with the present employee's odds in each."""
    summary = summary_of(rules)
    if rules.mode == Mode.DUEL:
        bosses, employees = (start_hours_left(state, rules, seat) for seat in range(2))
        odds = summary.odds_by_deal
        return [
            [odds[deal] for deal in zip(employees, order, strict=True)]
            for order in permutations(bosses)
        ]
    odds_as_boss = Odds(summary.odds.loss, 0.0, summary.odds.plain_win + summary.odds.white_win)
    pair = [odds_as_boss if rules.boss_rotates else summary.odds, summary.odds]
    return [(pair * rules.rounds)[: rules.rounds - state.round.number]]


def _race(target: int, rounds: list[Odds]) -> Chances:
    """By each side's wins, the first's chance of reaching `target` first or of ending ahead."""
    wins = np.arange(target + 1)
    chances: Chances = (np.sign(wins[:, None] - wins) + 1) / 2
    for odds in reversed(rounds):
        chances[:-1, :-1] = (
            (odds.plain_win + odds.white_win) * chances[1:, :-1]
            + odds.loss * chances[:-1, 1:]
            + (1 - sum(odds)) * chances[:-1, :-1]
        )
    return chances
