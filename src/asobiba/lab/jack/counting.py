"""What is counted of Black Company Jack, all of it from the rules' account of a settled round."""

from typing import Annotated

from asobiba.core.jit import rule
from asobiba.core.structs import Array, Struct
from asobiba.games.jack.rules.cards import hours_of
from asobiba.games.jack.rules.state import Hand, Reason, Round, Status, is_white
from asobiba.lab.loop import Outcomes
from asobiba.lab.sums import Ratio, count, count_if

HOURS = 10
"""Start cards are counted under their hour, which is at most 9."""
REASONS = len(Reason)


class ResultSums(Struct):
    """Of one role, for each meeting of an employee and the boss."""

    gain: Ratio
    won: Ratio
    drew: Ratio
    lost: Ratio
    bust: Ratio
    white: Ratio


class RoleSums(Struct):
    overall: ResultSums
    by_start: Annotated[Array[ResultSums], HOURS]


class Pairings(Struct):
    by_boss_start: Annotated[Array[Ratio], HOURS]


class Sums(Struct):
    outcomes: Outcomes
    rounds: int
    employee_gain: Ratio
    employee: RoleSums
    boss: RoleSums
    pairings: Annotated[Array[Pairings], HOURS]
    overtime: Ratio
    in_overtime: ResultSums
    in_normal_time: ResultSums
    bet: Ratio
    reason_shares: Annotated[Array[Ratio], REASONS]
    reason_gains: Annotated[Array[Ratio], REASONS]


@rule
def count_round(sums: Sums, game: int, settled: Round, seats: int) -> None:
    gain = stake = 0
    for seat in range(seats):
        if seat != settled.boss:
            gain += _gain(settled.hands[seat])
            stake += _stake(settled.hands[seat])
    sums.rounds += 1
    count(sums.employee_gain, game, gain, stake)


@rule
def measure_round(sums: Sums, game: int, settled: Round, seats: int) -> None:
    overtime = settled.jokers > 0
    count_if(sums.overtime, game, overtime)
    for seat in range(seats):
        if seat != settled.boss:
            _measure_meeting(sums, game, settled.hands[seat], settled.hands[settled.boss], overtime)


@rule
def _measure_meeting(sums: Sums, game: int, employee: Hand, boss: Hand, overtime: bool) -> None:
    start, boss_start = hours_of(employee.cards[0]), hours_of(boss.cards[0])
    gain, stake = _gain(employee), _stake(employee)
    time = sums.in_overtime if overtime else sums.in_normal_time
    for results in (sums.employee.overall, sums.employee.by_start[start], time):
        _count_result(results, game, employee, employee.outcome, gain, stake)
    for results in (sums.boss.overall, sums.boss.by_start[boss_start]):
        _count_result(results, game, boss, -employee.outcome, -gain, stake)
    count(sums.pairings[start].by_boss_start[boss_start], game, gain, stake)
    count(sums.bet, game, employee.bet, 1)
    for reason in range(REASONS):
        count_if(sums.reason_shares[reason], game, employee.reason == reason)
        count(sums.reason_gains[reason], game, gain if employee.reason == reason else 0, stake)


@rule
def _count_result(
    results: ResultSums, game: int, hand: Hand, outcome: int, gain: int, stake: int
) -> None:
    count(results.gain, game, gain, stake)
    count_if(results.won, game, outcome > 0)
    count_if(results.drew, game, outcome == 0)
    count_if(results.lost, game, outcome < 0)
    count_if(results.bust, game, hand.status == Status.BUST)
    count_if(results.white, game, is_white(hand))


@rule
def _stake(employee: Hand) -> int:
    """With no chips, a round is as if for one."""
    return max(employee.bet, 1)


@rule
def _gain(employee: Hand) -> int:
    return employee.gain if employee.bet else employee.outcome
