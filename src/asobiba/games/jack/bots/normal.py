"""A good regular, who knows the rules of thumb for these options but counts no cards."""

import math
from typing import NamedTuple

from asobiba.core.jit import rule
from asobiba.core.moves import move_of
from asobiba.games.jack.rules.cards import hours_of
from asobiba.games.jack.rules.state import Mode, Phase, Rules, State, Verb
from asobiba.games.jack.solver.holdings import (
    AFTER,
    OUTCOME,
    SOFT,
    TEN,
    TOTAL,
    WHITE,
    count_of,
    holding_of,
    win_payout,
)


class Weights(NamedTuple):
    """What `benchmarks/tune_jack.py` tunes by self-play."""

    soft_again: float
    """Without overtime, a soft total past this is worth another card, which cannot bust it."""
    # An employee works until the hour for the kind of hand, moved by each term that follows.
    hard: float
    soft: float
    hard_overtime: float
    soft_overtime: float
    per_boss_start: float
    per_boss_min: float
    bound_boss: float
    per_seat: float
    per_ten: float
    no_bets: float
    # Called back to face a boss who could stand, the hours added when behind and when ahead.
    behind: float
    ahead: float
    # How much better than standing the boss rates a card, beyond what that one card brings.
    boss_hard: float
    boss_soft: float
    # A bet's share of the largest: a base, moved by the odds and by the gap to the best rival.
    bet: float
    bet_per_seat: float
    bet_bound_boss: float
    bet_per_boss_min: float
    bet_behind: float
    bet_ahead: float


TUNED = Weights(
    hard=17.5,
    soft=17.5,
    hard_overtime=17.5,
    soft_overtime=19.5,
    soft_again=21.5,
    per_boss_start=0.0,
    per_boss_min=0.0,
    bound_boss=-1.0,
    per_seat=0.0,
    per_ten=0.0,
    no_bets=0.0,
    behind=5.0,
    ahead=-1.0,
    boss_hard=0.05,
    boss_soft=0.15,
    bet=0.4,
    bet_per_seat=0.3,
    bet_bound_boss=1.1,
    bet_per_boss_min=0.0,
    bet_behind=0.4,
    bet_ahead=1.4,
)


@rule
def normal_move(state: State, rules: Rules, seat: int, weights: Weights) -> int:
    """A bet, or a choice to hit or stand."""
    if state.phase == Phase.BETTING:
        rival = state.scores[1 if seat == 0 else 0]
        for other in range(rules.seats):
            if other != seat:
                rival = max(rival, state.scores[other])
        rounds_left = rules.rounds - state.round.number + 1
        chips = bet_for(rules, state.scores[seat] - rival, rounds_left, weights)
        return move_of(seat, Verb.BET, chips)
    if seat == state.round.boss:
        hits = _boss_hits(state, rules, weights)
    else:
        holding = holding_of(state.round.hands[seat])
        hits = employee_hits(state, rules, holding, state.round.jokers > 0, weights)
    return move_of(seat, Verb.HIT if hits else Verb.STAND, 0)


@rule
def bet_for(rules: Rules, lead: int, rounds_left: int, weights: Weights) -> int:
    """Bold when the odds are good or time is short to catch up, and careful with a lead."""
    urgency = lead / (rules.max_bet * math.sqrt(rounds_left))
    share = (
        weights.bet
        + weights.bet_per_seat * (rules.seats - 2)
        + weights.bet_bound_boss * (not rules.boss_chooses)
        + weights.bet_per_boss_min * (rules.boss_min - 16)
        - urgency * (weights.bet_ahead if lead > 0 else weights.bet_behind)
    )
    return min(max(2 * int(share * rules.max_bet / 2 + 1), 2), rules.max_bet)


@rule
def employee_hits(
    state: State, rules: Rules, holding: int, overtime: bool, weights: Weights
) -> bool:
    if WHITE[holding] and not overtime:
        return False
    if SOFT[holding] and not overtime and TOTAL[holding] > weights.soft_again:
        return True
    if overtime:
        goal = weights.soft_overtime if SOFT[holding] else weights.hard_overtime
    else:
        goal = weights.soft if SOFT[holding] else weights.hard
    boss = state.round.hands[state.round.boss]
    goal += (
        weights.per_boss_start * (hours_of(boss.cards[0]) - 7)
        + weights.per_boss_min * (rules.boss_min - 16)
        + weights.bound_boss * (not rules.boss_chooses)
        + weights.per_seat * (rules.seats - 4)
        + weights.per_ten * (count_of(rules.pile, TEN) - 12)
        + weights.no_bets * (rules.mode != Mode.CHIPS)
    )
    shown = holding_of(boss)
    if TOTAL[shown] >= rules.boss_min:
        outcome = OUTCOME[int(overtime), holding, shown]
        if outcome != 0:
            goal += weights.ahead if outcome > 0 else weights.behind
    return bool(TOTAL[holding] < goal)


@rule
def _boss_hits(state: State, rules: Rules, weights: Weights) -> bool:
    """Whether one more card from a fresh pile would, on average, pay better than standing."""
    boss = holding_of(state.round.hands[state.round.boss])
    overtime = int(state.round.jokers > 0)
    gain = at_stake = 0.0
    for seat in range(rules.seats):
        hand = state.round.hands[seat]
        if seat == state.round.boss:
            continue
        theirs = holding_of(hand)
        now = _owed(rules, theirs, OUTCOME[overtime, theirs, boss])
        for hours in range(1, TEN + 1):
            then = _owed(rules, theirs, OUTCOME[overtime, theirs, AFTER[boss, hours]])
            share = max(hand.bet, 1) * count_of(rules.pile, hours)
            gain += share * (now - then)
            at_stake += share * (now > -1)
    return gain + at_stake * (weights.boss_soft if SOFT[boss] else weights.boss_hard) > 0


@rule
def _owed(rules: Rules, employee: int, outcome: int) -> float:
    return win_payout(rules, WHITE[employee]) if outcome > 0 else float(outcome)
