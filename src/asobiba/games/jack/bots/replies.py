"""The boss's best reply to a table of hands and bets, if each draw had the odds of the next."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import inner_rule, rule
from asobiba.games.jack.holdings import (
    AFTER,
    BUST,
    EMPTY,
    OUTCOME,
    TEN,
    TOTAL,
    WHITE,
    count_of,
    holding_of,
    win_payout,
)
from asobiba.games.jack.state import MAX_SEATS, Mode, Rules, State

Floats = NDArray[np.float64]
Holdings = NDArray[np.int64]


class Model(NamedTuple):
    draw: Floats
    """The chance of each number of hours, on a card that is no joker."""
    finals: Holdings
    """What each seat holds when the boss's turn comes."""
    boss_holdings: Holdings
    """All that the boss can come to hold, the greatest first."""
    recalled: Floats
    """An employee's value once the boss draws a joker, by the employee's holding and the boss's."""
    boss_gain: Floats
    own_gain: Floats
    """By the boss's holding, what `reply` leaves for the boss and for the seat that is asking."""


@rule
def model_of(state: State, rules: Rules) -> Model:
    boss = holding_of(state.round.hands[state.round.boss])
    model = Model(
        np.zeros(TEN + 1),
        np.zeros(MAX_SEATS, np.int64),
        futures_of(boss),
        np.zeros((BUST + 1, BUST + 1)),
        np.zeros(BUST + 1),
        np.zeros(BUST + 1),
    )
    cards = _count_unseen(state)
    for hours in range(1, TEN + 1):
        model.draw[hours] = count_of(state.unseen, hours) / cards
    if state.round.jokers < rules.jokers:
        _value_recalls(rules, model)
    return model


@rule
def reply(state: State, rules: Rules, model: Model, jokers: int) -> tuple[float, float]:
    """Find the boss's best play against `finals`. Return the gains of the boss's next card."""
    boss_gain, own_gain, draw = model.boss_gain, model.own_gain, model.draw
    boss_gain[BUST], own_gain[BUST] = settled(state, rules, model, jokers > 0, BUST)
    joker = joker_chance(state, rules, jokers)
    is_face_down = state.round.hands[state.round.boss].count == 1
    boss_hit = own_hit = 0.0
    for holding in model.boss_holdings:
        boss_hit = own_hit = 0.0
        for hours in range(1, TEN + 1):
            boss_hit += draw[hours] * boss_gain[AFTER[holding, hours]]
            own_hit += draw[hours] * own_gain[AFTER[holding, hours]]
        if joker > 0 and not (is_face_down and holding == model.boss_holdings[-1]):
            boss_recall, own_recall = _after_joker(state, rules, model, holding)
            boss_hit += joker * (boss_recall - boss_hit)
            own_hit += joker * (own_recall - own_hit)
        boss_gain[holding], own_gain[holding] = boss_hit, own_hit
        if TOTAL[holding] >= rules.boss_min:
            boss_stand, own_stand = settled(state, rules, model, jokers > 0, holding)
            if not rules.boss_chooses or boss_stand >= boss_hit:
                boss_gain[holding], own_gain[holding] = boss_stand, own_stand
    return boss_hit, own_hit


@inner_rule
def settled(
    state: State, rules: Rules, model: Model, overtime: bool, boss: int
) -> tuple[float, float]:
    """The boss's gain and the asking seat's. Without bets, the boss's is net of the employees'."""
    owed = own = 0.0
    lead = 0
    for seat in range(rules.seats):
        if seat != state.round.boss:
            outcome = OUTCOME[int(overtime), model.finals[seat], boss]
            gain = stake(rules, model.finals[seat], outcome)
            owed += gain * max(state.round.hands[seat].bet, 1)
            lead += outcome
            if seat == state.turn:
                own = gain
    return -owed if rules.mode == Mode.CHIPS else (lead < 0) - owed / (rules.seats - 1), own


@inner_rule
def _after_joker(state: State, rules: Rules, model: Model, boss: int) -> tuple[float, float]:
    """As `settled`. Without bets, the boss scores about as often as an employee does not."""
    owed = 0.0
    for seat in range(rules.seats):
        if seat != state.round.boss:
            owed += model.recalled[model.finals[seat], boss] * max(state.round.hands[seat].bet, 1)
    own = model.recalled[model.finals[state.turn], boss]
    return -owed if rules.mode == Mode.CHIPS else 1 - 2 * owed / (rules.seats - 1), own


@rule
def _value_recalls(rules: Rules, model: Model) -> None:
    """Fill `recalled`, by solving overtime for one employee who sees the boss's hand."""
    loss = stake(rules, BUST, -1)
    at_work = np.full((BUST + 1, BUST + 1), loss)
    at_home = np.zeros(BUST + 1)
    draw = model.draw
    for boss in model.boss_holdings:
        model.recalled[BUST, boss] = loss
    for own in futures_of(EMPTY):
        at_home[BUST] = at_work[own, BUST] = stake(rules, own, 1)
        for boss in model.boss_holdings:
            boss_hit = own_hit = replaced = 0.0
            for hours in range(1, TEN + 1):
                boss_hit += draw[hours] * at_home[AFTER[boss, hours]]
                own_hit += draw[hours] * at_work[AFTER[own, hours], boss]
                replaced += draw[hours] * at_work[own, AFTER[boss, hours]]
            at_home[boss] = boss_hit
            if TOTAL[boss] >= rules.boss_min:
                stand = stake(rules, own, OUTCOME[1, own, boss])
                at_home[boss] = min(stand, boss_hit) if rules.boss_chooses else stand
            at_work[own, boss] = max(at_home[boss], own_hit)
            model.recalled[own, boss] = replaced


@inner_rule
def stake(rules: Rules, holding: int, outcome: int) -> float:
    if outcome > 0:
        return win_payout(rules, WHITE[holding])
    return -1.0 if outcome < 0 and rules.mode == Mode.CHIPS else 0.0


@rule
def joker_chance(state: State, rules: Rules, jokers_out: int) -> float:
    jokers = rules.jokers - jokers_out
    return jokers / (jokers + _count_unseen(state) - 1)


@rule
def _count_unseen(state: State) -> int:
    cards = 0
    for hours in range(1, TEN + 1):
        cards += count_of(state.unseen, hours)
    return cards


@rule
def futures_of(holding: int) -> Holdings:
    """All that a holding can become short of bust, the greatest first and itself last."""
    can_be = np.zeros(BUST + 1, np.int64)
    can_be[holding] = 1
    futures = np.zeros(BUST, np.int64)
    first = BUST
    for each in range(holding, BUST):
        if can_be[each]:
            first -= 1
            futures[first] = each
            for hours in range(1, TEN + 1):
                can_be[AFTER[each, hours]] = 1
    return futures[first:]
