"""What a playtest of Black Company Jack found.

A gain is for each chip bet. In a match with no chips it is 1 for a win and -1 for a loss.
An estimate is None where nothing was counted.
"""

from dataclasses import dataclass

from asobiba.core.wording import word_for
from asobiba.games.jack.rules.state import Reason
from asobiba.games.jack.shown.events import ReasonWord
from asobiba.lab.estimates import Estimate, mean, rate
from asobiba.lab.jack import counting


@dataclass(frozen=True)
class Results:
    """For each meeting of an employee and the boss, from one role's side."""

    gain: Estimate | None
    won: Estimate | None
    drew: Estimate | None
    lost: Estimate | None
    bust: Estimate | None
    white_company: Estimate | None


@dataclass(frozen=True)
class Role:
    overall: Results
    by_start: dict[int, Results]
    """By the start card's hour."""


@dataclass(frozen=True)
class Ending:
    share: Estimate | None
    """Of the meetings."""
    gain: Estimate | None
    """What such endings add to the employee's gain. Over all endings, these sum to it."""


@dataclass(frozen=True)
class JackMeasures:
    employee: Role
    boss: Role
    pairings: dict[int, dict[int, Estimate | None]]
    """The employee's gain, by the employee's start hour and then the boss's."""
    overtime: Estimate | None
    """Rounds in which a joker came out."""
    in_overtime: Results
    """The employee's, as is the next."""
    in_normal_time: Results
    mean_bet: Estimate | None
    """None in a match with no chips."""
    endings: dict[ReasonWord, Ending]
    """Where the chips come from."""


def measures(sums: counting.Sums) -> JackMeasures:
    employee, boss = _role(sums.employee), _role(sums.boss)
    return JackMeasures(
        employee=employee,
        boss=boss,
        pairings={
            ours: {hour: mean(sums.pairings[ours].by_boss_start[hour]) for hour in boss.by_start}
            for ours in employee.by_start
        },
        overtime=rate(sums.overtime),
        in_overtime=_results(sums.in_overtime),
        in_normal_time=_results(sums.in_normal_time),
        mean_bet=mean(sums.bet) if sums.bet.top else None,
        endings={
            word_for(Reason, why): Ending(
                rate(sums.reason_shares[why]), mean(sums.reason_gains[why])
            )
            for why in Reason
        },
    )


def _role(role: counting.RoleSums) -> Role:
    by_start = {hour: _results(each) for hour, each in enumerate(role.by_start) if each.gain.games}
    return Role(_results(role.overall), by_start)


def _results(results: counting.ResultSums) -> Results:
    return Results(
        gain=mean(results.gain),
        won=rate(results.won),
        drew=rate(results.drew),
        lost=rate(results.lost),
        bust=rate(results.bust),
        white_company=rate(results.white),
    )
