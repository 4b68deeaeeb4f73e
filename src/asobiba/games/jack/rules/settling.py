"""The end of a round: who beat whom, what that pays, and whether the match is over."""

from asobiba.core.jit import rule
from asobiba.core.structs import copy_into
from asobiba.games.jack.rules.cards import ON_TIME, strength
from asobiba.games.jack.rules.log import Happening, Log, note
from asobiba.games.jack.rules.state import (
    Hand,
    Mode,
    Reason,
    Rules,
    State,
    Status,
    is_white,
    left_of,
    total,
)


@rule
def settle(state: State, rules: Rules, log: Log) -> None:
    seat = state.round.boss
    boss = state.round.hands[seat]
    overtime = state.round.jokers > 0
    employees_lead = 0
    for _ in range(rules.seats - 1):
        seat = left_of(rules, seat)
        hand = state.round.hands[seat]
        hand.outcome = outcome(hand, boss, overtime)
        hand.reason = _reason(hand, boss, overtime)
        hand.gain = payout(rules, hand, hand.outcome)
        state.scores[seat] += hand.gain
        boss.gain -= hand.gain
        employees_lead += hand.outcome
        note(
            log,
            Happening.RESULT,
            seat,
            total=total(hand),
            gain=hand.gain,
            outcome=hand.outcome,
            reason=hand.reason,
        )
    if rules.mode != Mode.CHIPS:
        boss.gain = 1 if employees_lead < 0 else 0
    state.scores[state.round.boss] += boss.gain
    note(
        log,
        Happening.SETTLED,
        state.round.boss,
        number=state.round.number,
        total=total(boss),
        gain=boss.gain,
        overtime=overtime,
    )
    copy_into(state.previous, state.round)


@rule
def outcome(employee: Hand, boss: Hand, overtime: bool) -> int:
    """1 if the employee wins, -1 if the boss does, and 0 for a draw."""
    if employee.status == Status.BUST:
        return -1
    if boss.status == Status.BUST:
        return 1
    ours = strength(total(employee), is_white(employee), overtime)
    theirs = strength(total(boss), is_white(boss), overtime)
    return (ours > theirs) - (ours < theirs)


@rule
def payout(rules: Rules, employee: Hand, outcome: int) -> int:
    """What an outcome adds to the employee's score."""
    if rules.mode != Mode.CHIPS:
        return max(outcome, 0)
    if outcome > 0 and is_white(employee):
        return employee.bet * rules.white_payout_halves // 2
    return employee.bet * outcome


@rule
def _reason(employee: Hand, boss: Hand, overtime: bool) -> Reason:
    if employee.status == Status.BUST:
        return Reason.BUST
    if boss.status == Status.BUST:
        return Reason.BOSS_BUST
    if employee.outcome == 0:
        return Reason.EQUAL
    winner, loser = (employee, boss) if employee.outcome > 0 else (boss, employee)
    if is_white(winner) and total(loser) >= ON_TIME:
        return Reason.WHITE_COMPANY
    if overtime:
        return Reason.MORE_OVERTIME
    return Reason.LEFT_EARLY if total(loser) < ON_TIME else Reason.LESS_OVERTIME


@rule
def is_decided(state: State, rules: Rules) -> bool:
    """Whether the round just settled was the last."""
    if state.round.number == rules.rounds:
        return True
    if rules.mode != Mode.WINS:
        return False
    best = top_score(state, rules)
    leaders = 0
    for seat in range(rules.seats):
        leaders += state.scores[seat] == best
    return leaders == 1 and best >= rules.target_wins


@rule
def top_score(state: State, rules: Rules) -> int:
    best = state.scores[0]
    for seat in range(1, rules.seats):
        best = max(best, state.scores[seat])
    return best
