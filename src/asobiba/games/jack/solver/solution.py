"""A whole round solved: its value, each pairing of start cards, how to play it, and a duel."""

import hashlib
import json
import threading
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import permutations, product
from statistics import fmean
from typing import NamedTuple

import numpy as np

from asobiba.core.cache import folder_for, keep, recall
from asobiba.games.jack.options import JackOptions, rules_for
from asobiba.games.jack.rules.cards import hours_of
from asobiba.games.jack.rules.state import Mode, Rules
from asobiba.games.jack.solver.charts import Chart, charts_from
from asobiba.games.jack.solver.positions import opening
from asobiba.games.jack.solver.search import Odds, Solver, value_of

_SLOTS = 1 << 21
"""Enough for the default rules, which then need no move to a larger table."""

_solving = threading.Lock()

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
    positions: int


def solve(rules: object = None) -> Solution:
    """Solve a round for two seats under `rules`, a mapping of options."""
    options = JackOptions.parse(rules, 2)
    solver = Solver(rules_for(2, options), _SLOTS)
    summary = _summarise(solver)
    openings = {opening(solver.rules, p.employee, p.boss): p.chance for p in summary.pairings}
    duel = solve_duel(summary.values) if options.mode == "duel" else None
    return Solution(options, summary, charts_from(solver, openings), duel, solver.positions)


def summary_of(rules: Rules) -> Summary:
    """What bets and picks need of the solution. It is solved once, and kept between runs."""
    with _solving:  # threads that all need it at once share one table
        return _summary_of(bytes(one_round(rules)))  # type: ignore[call-overload]  # a buffer


def one_round(rules: Rules) -> Rules:
    """The rules of a match of one round and the least bet, which all longer matches share."""
    short = rules.copy()
    short.rounds = short.target_wins = 1
    short.chips, short.max_bet, short.boss_rotates = 0, 2, False
    return short


@lru_cache(maxsize=256)
def _summary_of(rules: bytes) -> Summary:
    file = folder_for(__name__) / f"{hashlib.sha256(rules).hexdigest()[:16]}.json"
    if kept := recall(file):
        value, odds, pairings, pairing_odds = json.loads(kept)
        pairings = tuple(map(Pairing._make, pairings))
        return Summary(value, Odds(*odds), pairings, tuple(map(Odds._make, pairing_odds)))
    summary = _summarise(Solver(Rules.from_buffer_copy(rules), _SLOTS))
    keep(file, json.dumps(summary).encode())
    return summary


def _summarise(solver: Solver) -> Summary:
    rules = solver.rules
    deals = _deals(rules)
    odds = {deal: solver.odds(opening(rules, *deal)) for deal in deals}
    overall = Odds(*map(float, np.average(list(odds.values()), 0, list(deals.values()))))
    pairings = (Pairing(*deal, deals[deal], value_of(rules, odds[deal])) for deal in deals)
    return Summary(value_of(rules, overall), overall, tuple(pairings), tuple(odds.values()))


def _deals(rules: Rules) -> dict[tuple[int, int], float]:
    """The chance of each pair of start cards. In a duel each seat has its own, picked evenly."""
    hours = [hours_of(card) for card in rules.start_cards[: rules.start_count]]
    if rules.mode == Mode.DUEL:
        deals = Counter(product(hours[3:], hours[:3]))
    else:
        deals = Counter(permutations(hours, 2))
    return {deal: deals[deal] / deals.total() for deal in sorted(deals)}
