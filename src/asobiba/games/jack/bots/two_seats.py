"""Two seats' exact chances of winning the match, worked back from its last round."""

from functools import lru_cache
from itertools import permutations
from statistics import fmean

import numpy as np
from numpy.typing import NDArray

from asobiba.games.jack.rules.cards import holds, hours_of
from asobiba.games.jack.rules.state import Mode, Rules, State
from asobiba.games.jack.solver.search import Odds
from asobiba.games.jack.solver.solution import summary_of

Chances = NDArray[np.float64]


class BetTable:
    """The chance that seat 0 wins, by round and by the chips that it has won. A tie is half."""

    def __init__(
        self, odds: Odds, white_halves: int, max_bet: int, rounds: int, rotates: bool
    ) -> None:
        self._odds, self._white_halves = odds, white_halves
        self._halves = np.arange(1, max_bet // 2 + 1)
        self._rotates = rotates
        self._after = {rounds: np.array([0.0, 0.5, 1.0])}
        for number in range(rounds, 1, -1):
            # Past this lead the match is decided, so a table's ends stand for all beyond them.
            widest = len(self._after[number]) // 2 + white_halves * max_bet // 2
            chances = self._for_each_bet(number, np.arange(-widest, widest + 1), odds)
            self._after[number - 1] = (
                chances.max(0) if self._bettor(number) == 0 else chances.min(0)
            )

    def win_chances(self, state: State, odds: Odds | None = None) -> Chances:
        """The employee's chance of winning the match after each bet, the least first.

        `odds` are this round's, once its cards are dealt.
        """
        won = np.array([(state.scores[0] - state.scores[1]) // 2])
        chances = self._for_each_bet(state.round.number, won, odds or self._odds)[:, 0]
        return chances if self._bettor(state.round.number) == 0 else 1 - chances

    def _bettor(self, number: int) -> int:
        return number % 2 if self._rotates else 1

    def _for_each_bet(self, number: int, won: NDArray[np.int64], odds: Odds) -> Chances:
        after = self._after[number]
        stakes = self._halves[:, None] * (1 if self._bettor(number) == 0 else -1)
        chances = np.zeros((len(stakes), len(won)))
        for halves, chance in zip(
            (2, self._white_halves, -2, 0), (*odds, 1 - sum(odds)), strict=True
        ):
            chances += chance * after.take(len(after) // 2 + won + stakes * halves, mode="clip")
        return chances


def bet_table(rules: Rules) -> BetTable:
    odds = summary_of(rules).odds
    return _table(odds, rules.white_payout_halves, rules.max_bet, rules.rounds, rules.boss_rotates)


_table = lru_cache(maxsize=4)(BetTable)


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
