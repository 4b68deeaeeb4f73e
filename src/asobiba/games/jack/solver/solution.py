"""A whole round solved: its value, each pairing of start cards, and how to play it."""

import hashlib
import json
import threading
from collections import Counter
from functools import lru_cache
from itertools import permutations, product
from typing import NamedTuple

import numpy as np

from asobiba.core.cache import folder_for, keep, recall
from asobiba.games.jack.cards import hours_of
from asobiba.games.jack.options import JackOptions
from asobiba.games.jack.setup import rules_for
from asobiba.games.jack.solver.charts import Chart, charts_from
from asobiba.games.jack.solver.duel import Duel, solve_duel
from asobiba.games.jack.solver.positions import opening
from asobiba.games.jack.solver.search import Solver, value_of
from asobiba.games.jack.solver.table import Odds
from asobiba.games.jack.state import Mode, Rules

_SLOTS = 1 << 21
"""Enough for the default rules, which then need no move to a larger table."""

_solving = threading.Lock()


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
