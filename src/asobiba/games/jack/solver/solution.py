"""A whole round solved: its value, each pairing of start cards, how to play it, and a duel."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import groupby, permutations, product
from statistics import fmean
from threading import Lock, Thread
from typing import NamedTuple

import numpy as np
from cachetools import LRUCache
from pydantic import TypeAdapter

from asobiba.core.cache import folder_for
from asobiba.core.language import N_
from asobiba.core.shared_work import SharedWork, Steps
from asobiba.core.shelf import Shelf
from asobiba.core.slices import put_off
from asobiba.games.jack.options import JackOptions, rules_for
from asobiba.games.jack.rules.cards import hours_of
from asobiba.games.jack.rules.state import Mode, Rules
from asobiba.games.jack.solver.charts import Chart, Weights, charts_from, new_tally, tally_choices
from asobiba.games.jack.solver.positions import opening
from asobiba.games.jack.solver.search import Odds, Solver, value_of

_SLOTS = 1 << 19
"""They take 16 MB."""

Pairings = Mapping[tuple[int, int], float]
"""A round's value to the employee, by the hours of the employee's start card and the boss's."""


class Duel(NamedTuple):
    value: float
    """The rounds that the employee is expected to win, less those that the boss is."""
    mix: dict[int, float]
    """The chance with which each seat should pick each of its cards first."""
    first_picks: dict[tuple[int, int], float]
    """The value once the first picks are shown: the employee's, then the boss's."""


def solve_duel(pairings: Pairings) -> Duel:
    """Which start card to pick in a duel, to end as many rounds ahead as can be.

    The three rounds pair each seat's cards off with the other's, in an order that does not change
    their sum. A seat that picks evenly at random makes every pairing-off equally likely, whatever
    the other does. So picking evenly is an equilibrium, under any options.
    """
    cards = sorted({employee for employee, _boss in pairings})
    first_picks = _pick_values(pairings, cards, cards)
    return Duel(fmean(first_picks.values()), dict.fromkeys(cards, 1 / len(cards)), first_picks)


def _pick_values(
    pairings: Pairings, employee_cards: Sequence[int], boss_cards: Sequence[int]
) -> dict[tuple[int, int], float]:
    """The value of the rounds that are left, after each pair of picks from these cards."""
    values = {}
    for employee in employee_cards:
        for boss in boss_cards:
            later = _pick_values(
                pairings,
                [card for card in employee_cards if card != employee],
                [card for card in boss_cards if card != boss],
            )
            values[employee, boss] = pairings[employee, boss] + fmean(later.values() or [0.0])
    return values


class Pairing(NamedTuple):
    """The hours of the two start cards, the chance of that deal, and the employee's value."""

    employee: int
    boss: int
    chance: float
    value: float


class Summary(NamedTuple):
    """Values are the employee's: chips per chip bet, or without bets a round's wins less losses."""

    employee_value: float
    odds: Odds
    pairings: tuple[Pairing, ...]
    pairing_odds: tuple[Odds, ...]

    @property
    def odds_by_deal(self) -> dict[tuple[int, int], Odds]:
        return dict(zip(self.values, self.pairing_odds, strict=True))

    @property
    def values(self) -> dict[tuple[int, int], float]:
        return {(each.employee, each.boss): each.value for each in self.pairings}


class Solution(NamedTuple):
    options: JackOptions
    summary: Summary
    charts: list[Chart]
    duel: Duel | None


class _Part(NamedTuple):
    odds: dict[tuple[int, int], Odds]
    """By deal."""
    tally: Weights


class _Solved(NamedTuple):
    summary: Summary
    charts: list[Chart]


def solve(rules: object = None, *, threads: int = 1) -> Solution:
    """Solve a round for two seats under `rules`, a mapping of options."""
    options = JackOptions.parse(rules, 2)
    key = _key_of(rules_for(2, options))
    for _helper in range(threads - 1):
        Thread(target=_solutions.result, args=[key], name="solving", daemon=True).start()
    summary, charts = _solutions.result(key)
    duel = solve_duel(summary.values) if options.mode == "duel" else None
    return Solution(options, summary, charts, duel)


def summary_of(rules: Rules) -> Summary:
    """What bets and picks need of the solution. It is solved once, and kept between runs."""
    return _solutions.result(_key_of(rules)).summary


def is_solved_later(rules: Rules) -> bool:
    """Whether the rules are yet to be solved, and a table that is waiting has put that off."""
    key = _key_of(rules)
    return _solutions.known(key) is None and put_off(key, lambda: _solutions.result(key))


def _key_of(rules: Rules) -> bytes:
    """Rules that differ only in what a round's play does not depend on share a solution."""
    essential = Rules(
        seats=2,
        mode=Mode.DUEL if rules.mode == Mode.DUEL else Mode.CHIPS,
        boss_min=rules.boss_min,
        boss_chooses=rules.boss_chooses,
        white_payout_halves=rules.white_payout_halves if rules.mode == Mode.CHIPS else 2,
        jokers=rules.jokers,
        pile=rules.pile,
        start_count=rules.start_count,
        start_cards=rules.start_cards,
    )
    return bytes(essential)  # type: ignore[call-overload,no-any-return]  # a buffer


class _Solutions(SharedWork[bytes, _Part, _Solved]):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__(N_("Solving the game for these rules…"), most_at_once=3)
        self._shelf = shelf
        self._as_json = TypeAdapter(_Solved)
        # Ready to use. They also spare a server whose disk is full from solving at each bet.
        self._recent: LRUCache[bytes, _Solved] = LRUCache(64)
        self._recent_lock = Lock()

    def known(self, key: bytes) -> _Solved | None:
        with self._recent_lock:
            if key not in self._recent and (kept := self._shelf.get(key)):
                self._recent[key] = self._as_json.validate_json(kept)
            return self._recent.get(key)

    def parts(self, key: bytes) -> list[Steps[_Part]]:
        """Deals whose start cards have different sums lead to no position in common."""
        rules = Rules.from_buffer_copy(key)
        deals = _deals(rules)
        by_sum = groupby(sorted(deals, key=sum), sum)
        return [_solve(rules, {deal: deals[deal] for deal in alike}) for _sum, alike in by_sum]

    def finish(self, key: bytes, parts: Sequence[_Part]) -> _Solved:
        odds = {deal: odds for part in parts for deal, odds in part.odds.items()}
        charts = charts_from(np.sum([part.tally for part in parts], axis=0))
        solved = _Solved(_summarise(Rules.from_buffer_copy(key), odds), charts)
        self._shelf.put(key, self._as_json.dump_json(solved))
        with self._recent_lock:
            self._recent[key] = solved
        return solved


_solutions = _Solutions(Shelf(folder_for(__name__)))


def _solve(rules: Rules, deals: Mapping[tuple[int, int], float]) -> Steps[_Part]:
    """The search is about half of the work, and the charts are the rest."""
    solver, part = Solver(rules, _SLOTS), _Part({}, new_tally())
    for deal in deals:
        while (odds := solver.work_on(opening(rules, *deal))) is None:
            yield len(part.odds) / len(deals) / 2
        part.odds[deal] = odds
    openings = {opening(rules, *deal): chance for deal, chance in deals.items()}
    for fraction in tally_choices(solver, openings, part.tally):
        yield (1 + fraction) / 2
    return part


def _summarise(rules: Rules, odds: Mapping[tuple[int, int], Odds]) -> Summary:
    deals = _deals(rules)
    by_deal = tuple(odds[deal] for deal in deals)
    overall = Odds(*map(float, np.average(by_deal, 0, list(deals.values()))))
    pairings = (Pairing(*deal, deals[deal], value_of(rules, odds[deal])) for deal in deals)
    return Summary(value_of(rules, overall), overall, tuple(pairings), by_deal)


def _deals(rules: Rules) -> dict[tuple[int, int], float]:
    """The chance of each pair of start cards. In a duel each seat has its own, picked evenly."""
    hours = [hours_of(card) for card in rules.start_cards[: rules.start_count]]
    if rules.mode == Mode.DUEL:
        deals = Counter(product(hours[3:], hours[:3]))
    else:
        deals = Counter(permutations(hours, 2))
    return {deal: deals[deal] / deals.total() for deal in sorted(deals)}
