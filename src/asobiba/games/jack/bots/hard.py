"""The strongest level: exact with two seats, and with more, working from the cards it has seen."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from asobiba.core.moves import Moves, any_of, move_of
from asobiba.core.rng import Rng
from asobiba.games.jack.bots.counting import estimate
from asobiba.games.jack.bots.forecast import Stock, chances_of_choices, stock_for, win_chances
from asobiba.games.jack.bots.two_seats import BetTable, bet_table, exact_chance
from asobiba.games.jack.rules.referee import list_moves
from asobiba.games.jack.rules.state import Phase, Rules, State, Verb
from asobiba.games.jack.solver.search import Solver, prefers_hit
from asobiba.games.jack.solver.solution import is_solved_later, summary_of

DEFAULT_BUDGET = 1000


class HardBot:
    """Plays any seat of any match under `rules`. Each thread needs its own."""

    def __init__(self, rules: Rules, budget: int | None = None) -> None:
        self._rules = rules
        self._budget = budget or DEFAULT_BUDGET
        self._legal = Moves()

    def choose(self, state: State, seat: int, rng: Rng) -> int:
        if state.phase == Phase.CHOOSING:
            hits = prefers_hit(*self.choices(state, rng))
            return move_of(seat, Verb.HIT if hits else Verb.STAND, 0)
        if state.phase == Phase.PICKING:  # picking evenly is the equilibrium: see `solve_duel`
            list_moves(state, self._rules, seat, self._legal)
            return any_of(self._legal, rng)
        if self._rules.max_bet == 2:
            return move_of(seat, Verb.BET, 2)
        return move_of(seat, Verb.BET, self.best_bet(self.win_chances(state, seat, rng)))

    def choices(self, state: State, rng: Rng) -> tuple[float, float]:
        """What hitting and standing add to the score of the seat that must choose."""
        if self._rules.seats == 2 and self._solver.is_solved_in_time(state):
            hit, stand = self._solver.choices(state)
            bet = state.round.hands[1 - state.round.boss].bet
        else:
            hit, stand = estimate(state, self._rules, self._budget, rng)
            bet = state.round.hands[state.turn].bet
        return hit * max(bet, 1), stand * max(bet, 1)

    def win_chances(self, state: State, seat: int, rng: Rng) -> NDArray[np.float64]:
        """The seat's chance of winning the match after each bet, the least first."""
        if self._bets_exactly:
            return self._bet_table.win_chances(state)
        return win_chances(state, self._rules, seat, self._stock, self._budget, rng)

    def chances_of_choices(self, state: State, rng: Rng) -> list[float]:
        """The chooser's chance of winning the match after a hit, and after a stand."""
        if self._rules.seats == 2:
            choices = self._solver.odds_of_choices(state)
            return [exact_chance(state, self._rules, state.turn, odds) for odds in choices]
        return chances_of_choices(state, self._rules, self._stock, 2 * self._budget, rng)

    def best_bet(self, chances: NDArray[np.float64]) -> int:
        """Of bets that are as good for the match, the one that is best for the chips."""
        best = np.flatnonzero(chances >= chances.max() - 1e-12)
        return 2 + 2 * int(best[-1] if self._bets_pay else best[0])

    @cached_property
    def _bets_exactly(self) -> bool:
        """A live table does not wait for new rules to be solved: until then it samples bets."""
        return self._rules.seats == 2 and not is_solved_later(self._rules)

    @cached_property
    def _bets_pay(self) -> bool:
        if self._bets_exactly:
            return summary_of(self._rules).employee_value > 0
        return bool(self._stock[:, 1:].sum() > 0)

    @cached_property
    def _solver(self) -> Solver:
        return Solver(self._rules)

    @cached_property
    def _bet_table(self) -> BetTable:
        return bet_table(self._rules)

    @cached_property
    def _stock(self) -> Stock:
        return stock_for(self._rules)
