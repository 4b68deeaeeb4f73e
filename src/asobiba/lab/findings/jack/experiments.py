"""The set-ups that Black Company Jack's questions compare, and their solutions and games."""

from collections.abc import Iterator, Mapping
from typing import Any

from asobiba.games.jack.bots.normal import TUNED
from asobiba.games.jack.solver.solution import solve
from asobiba.lab.batches import Games
from asobiba.lab.estimates import mean, rate
from asobiba.lab.findings.store import PERFECT, Experiment, Figures, exact
from asobiba.lab.findings.study import counted, digest, plan_for
from asobiba.lab.jack.lab import JackBench
from asobiba.lab.running import Cancelled, Control, completed

BASE = "base"
SEATS = range(2, 7)
USUAL_SEATS = 4
HARD = "hard:100"

SETUPS: Mapping[str, Mapping[str, Any]] = {
    BASE: {},
    "bound_boss": {"boss_chooses": False},
    "kings": {"kings": True},
    "five": {"start_five": True},
    "nine": {"start_nine": True},
    "five_and_nine": {"start_five": True, "start_nine": True},
    "one_joker": {"jokers": 1},
    "no_jokers": {"jokers": 0},
    "plain_payout": {"white_payout": 1},
    "double_payout": {"white_payout": 2},
    "boss_17": {"boss_min": 17},
    "boss_18": {"boss_min": 18},
}
"""Each is solved for two seats, and played at a table of the usual size."""
DUEL = "duel"

_EQUAL_BETS = {"max_bet": 2}
"""So that the gain for each chip is the rules' doing, and not that of when the bots bet high."""
OWN_BETS = "own_bets"
"""The author's rules with the bets left to the bots, as at a real table."""

_MATCHES = 100_000
_HARD_MATCHES = 3_000
"""Each costs about a thousand of `normal`'s, so `hard` plays only the two tables that it checks."""


def at_table(setup: str, seats: int) -> str:
    return f"{setup}@{seats}"


def experiments() -> Iterator[Experiment]:
    for name, rules in {**SETUPS, DUEL: {"mode": "duel"}}.items():
        yield Experiment(name, "solved", PERFECT, 2, rules, games=0)
    for name, rules in SETUPS.items():
        for seats in SEATS if name == BASE else [USUAL_SEATS]:
            table = at_table(name, seats)
            yield Experiment(table, "games", "normal", seats, {**rules, **_EQUAL_BETS}, _MATCHES)
    usual, largest = USUAL_SEATS, SEATS[-1]
    yield Experiment(at_table(BASE, usual), "wins", "normal", usual, _EQUAL_BETS, _MATCHES)
    for seats in SEATS:
        yield Experiment(at_table(OWN_BETS, seats), "wins", "normal", seats, {}, _MATCHES)
    yield Experiment(at_table(OWN_BETS, usual), "wins", HARD, usual, {}, _HARD_MATCHES)
    yield Experiment(at_table(BASE, largest), "games", HARD, largest, _EQUAL_BETS, _HARD_MATCHES)


def measured_on() -> str:
    return digest(tuple(TUNED))


def measure(experiment: Experiment, seed: int, control: Control) -> Figures:
    if experiment.bot == PERFECT:
        if control.cancelled():
            raise Cancelled
        return {key: exact(value) for key, value in _solved(experiment)}
    sums = completed(
        Games(JackBench, plan_for("jack", experiment, seed), measuring=True), control
    ).sums
    if experiment.kind == "wins":
        seats = sums.outcomes.seats[: experiment.seats]
        return counted({f"wins.{seat}": rate(each.wins) for seat, each in enumerate(seats)})
    return counted({"gain": mean(sums.employee_gain), "overtime": rate(sums.overtime)})


def _solved(experiment: Experiment) -> Iterator[tuple[str, float]]:
    solution = solve(experiment.rules)
    summary = solution.summary
    yield "gain", summary.employee_value
    for hour in sorted({pairing.employee for pairing in summary.pairings}):
        deals = [pairing for pairing in summary.pairings if pairing.employee == hour]
        chance = sum(deal.chance for deal in deals)
        yield f"start.{hour}", sum(deal.chance * deal.value for deal in deals) / chance
    if solution.duel:
        yield "duel", solution.duel.value
        for (employee, boss), value in solution.duel.first_picks.items():
            yield f"first_picks.{employee}.{boss}", value
    elif experiment.setup == BASE:
        for (employee, boss), value in summary.values.items():
            yield f"pairing.{employee}.{boss}", value
