"""What hitting and standing are worth with three seats or more, from the cards that are showing.

The model has three shortcuts. Later draws keep the odds of the next one. Employees still to play
are sampled, playing as `normal` does. And an employee whom the boss's joker calls back is valued
as if alone with the boss. Within it, the boss makes the best reply to all the hands and bets.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import compiled, inner_rule, rule
from asobiba.core.rng import Rng, uniform
from asobiba.games.jack.bots.normal import TUNED, employee_hits
from asobiba.games.jack.rules.state import MAX_SEATS, Mode, Rules, State, Status
from asobiba.games.jack.solver.holdings import (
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

_REPLIES_A_SAMPLE = 25
"""An iteration is one reply by the boss, and a sample of the other hands takes about this many."""

Floats = NDArray[np.float64]
Holdings = NDArray[np.int64]


class Model(NamedTuple):
    """The boss's best reply to the hands and bets, if each draw had the odds of the next."""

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
    """By the boss's holding, what `_reply` leaves for the boss and for the seat that is asking."""


@rule
def _model_of(state: State, rules: Rules) -> Model:
    boss = holding_of(state.round.hands[state.round.boss])
    model = Model(
        np.zeros(TEN + 1),
        np.zeros(MAX_SEATS, np.int64),
        _reachable_from(boss),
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
def _reply(state: State, rules: Rules, model: Model, jokers: int) -> tuple[float, float]:
    """Find the boss's best play against `finals`. Return the gains of the boss's next card."""
    boss_gain, own_gain, draw = model.boss_gain, model.own_gain, model.draw
    boss_gain[BUST], own_gain[BUST] = _settled(state, rules, model, jokers > 0, BUST)
    joker = _joker_chance(state, rules, jokers)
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
            boss_stand, own_stand = _settled(state, rules, model, jokers > 0, holding)
            if not rules.boss_chooses or boss_stand >= boss_hit:
                boss_gain[holding], own_gain[holding] = boss_stand, own_stand
    return boss_hit, own_hit


@inner_rule
def _settled(
    state: State, rules: Rules, model: Model, overtime: bool, boss: int
) -> tuple[float, float]:
    """The boss's gain and the asking seat's. Without bets, the boss's is net of the employees'."""
    owed = own = 0.0
    lead = 0
    for seat in range(rules.seats):
        if seat != state.round.boss:
            outcome = OUTCOME[int(overtime), model.finals[seat], boss]
            gain = _employee_gain(rules, model.finals[seat], outcome)
            owed += gain * max(state.round.hands[seat].bet, 1)
            lead += outcome
            if seat == state.turn:
                own = gain
    return -owed if rules.mode == Mode.CHIPS else (lead < 0) - owed / (rules.seats - 1), own


@inner_rule
def _after_joker(state: State, rules: Rules, model: Model, boss: int) -> tuple[float, float]:
    """As `_settled`. Without bets, the boss scores about as often as an employee does not."""
    owed = 0.0
    for seat in range(rules.seats):
        if seat != state.round.boss:
            owed += model.recalled[model.finals[seat], boss] * max(state.round.hands[seat].bet, 1)
    own = model.recalled[model.finals[state.turn], boss]
    return -owed if rules.mode == Mode.CHIPS else 1 - 2 * owed / (rules.seats - 1), own


@rule
def _value_recalls(rules: Rules, model: Model) -> None:
    """Fill `recalled`, by solving overtime for one employee who sees the boss's hand."""
    loss = _employee_gain(rules, BUST, -1)
    at_work = np.full((BUST + 1, BUST + 1), loss)
    at_home = np.zeros(BUST + 1)
    draw = model.draw
    for boss in model.boss_holdings:
        model.recalled[BUST, boss] = loss
    for own in _reachable_from(EMPTY):
        at_home[BUST] = at_work[own, BUST] = _employee_gain(rules, own, 1)
        for boss in model.boss_holdings:
            boss_hit = own_hit = replaced = 0.0
            for hours in range(1, TEN + 1):
                boss_hit += draw[hours] * at_home[AFTER[boss, hours]]
                own_hit += draw[hours] * at_work[AFTER[own, hours], boss]
                replaced += draw[hours] * at_work[own, AFTER[boss, hours]]
            at_home[boss] = boss_hit
            if TOTAL[boss] >= rules.boss_min:
                stand = _employee_gain(rules, own, OUTCOME[1, own, boss])
                at_home[boss] = min(stand, boss_hit) if rules.boss_chooses else stand
            at_work[own, boss] = max(at_home[boss], own_hit)
            model.recalled[own, boss] = replaced


@inner_rule
def _employee_gain(rules: Rules, holding: int, outcome: int) -> float:
    if outcome > 0:
        return win_payout(rules, WHITE[holding])
    return -1.0 if outcome < 0 and rules.mode == Mode.CHIPS else 0.0


@rule
def _joker_chance(state: State, rules: Rules, jokers_out: int) -> float:
    jokers = rules.jokers - jokers_out
    return jokers / (jokers + _count_unseen(state) - 1)


@rule
def _count_unseen(state: State) -> int:
    cards = 0
    for hours in range(1, TEN + 1):
        cards += count_of(state.unseen, hours)
    return cards


@rule
def _reachable_from(holding: int) -> Holdings:
    """All that a holding can become short of bust, the greatest first and itself last."""
    can_be = np.zeros(BUST + 1, np.int64)
    can_be[holding] = 1
    reachable = np.zeros(BUST, np.int64)
    first = BUST
    for each in range(holding, BUST):
        if can_be[each]:
            first -= 1
            reachable[first] = each
            for hours in range(1, TEN + 1):
                can_be[AFTER[each, hours]] = 1
    return reachable[first:]


@compiled
def estimate(state: State, rules: Rules, iterations: int, rng: Rng) -> tuple[float, float]:
    """Hitting and standing for the seat that must choose: for an employee, per chip bet."""
    boss = holding_of(state.round.hands[state.round.boss])
    model = _model_of(state, rules)
    if state.turn != state.round.boss:
        return _employee_choices(state, rules, model, max(iterations // _REPLIES_A_SAMPLE, 1), rng)
    _sample_finals(state, rules, model, state.round.jokers, rng)
    hit = _reply(state, rules, model, state.round.jokers)[0]
    return hit, _settled(state, rules, model, state.round.jokers > 0, boss)[0]


@rule
def _employee_choices(
    state: State, rules: Rules, model: Model, samples: int, rng: Rng
) -> tuple[float, float]:
    """Work back from the greatest holding: first after one more joker, then as things stand."""
    own = holding_of(state.round.hands[state.turn])
    reachable = _reachable_from(own)
    loss = _employee_gain(rules, BUST, -1)
    best = np.full((2, BUST + 1), loss)
    may_turn = state.round.jokers == 0 and rules.jokers > 0
    hit = stand = 0.0
    for more in range(1 if may_turn else 0, -1, -1):
        stands, draws = _stand_values(
            state, rules, model, reachable, state.round.jokers + more, samples, rng
        )
        joker = _joker_chance(state, rules, 0) if may_turn and more == 0 else 0.0
        called_back = 1 - (1 - joker) ** draws
        for holding in reachable:
            stand = (1 - called_back) * stands[holding] + called_back * best[1, holding]
            hit = 0.0
            for hours in range(1, TEN + 1):
                then = AFTER[holding, hours]
                hit += model.draw[hours] * ((1 - joker) * best[more, then] + joker * best[1, then])
            best[more, holding] = max(hit, stand)
    return hit, stand


@rule
def _stand_values(
    state: State,
    rules: Rules,
    model: Model,
    reachable: Holdings,
    jokers: int,
    samples: int,
    rng: Rng,
) -> tuple[Floats, float]:
    """The value of going home on each holding, and how many cards the others draw after that."""
    values = np.zeros(BUST + 1)
    draws = taken = 0
    while taken < samples:
        draws += _sample_finals(state, rules, model, jokers, rng)
        taken += 1
        for holding in reachable:
            model.finals[state.turn] = holding
            values[holding] += (_own_gain(state, rules, model, jokers) - values[holding]) / taken
        if draws == 0:  # nobody else draws, so every sample would be the same
            break
    return values, draws / taken


@rule
def _own_gain(state: State, rules: Rules, model: Model, jokers: int) -> float:
    after_draw = _reply(state, rules, model, jokers)[1]
    boss = state.round.hands[state.round.boss]
    return after_draw if boss.count == 1 else float(model.own_gain[model.boss_holdings[-1]])


@rule
def _sample_finals(state: State, rules: Rules, model: Model, jokers: int, rng: Rng) -> int:
    """Play out the other employees' turns with this many jokers out, and count their draws."""
    draws = 0
    for seat in range(rules.seats):
        hand = state.round.hands[seat]
        holding = holding_of(hand)
        is_working = hand.status == Status.WORKING or jokers > state.round.jokers
        if is_working and seat != state.turn and seat != state.round.boss:
            while holding != BUST and employee_hits(state, rules, holding, jokers > 0, TUNED):
                luck, hours = uniform(rng) - model.draw[1], 1
                while luck >= 0 and hours < TEN:
                    hours += 1
                    luck -= model.draw[hours]
                holding = AFTER[holding, hours]
                draws += 1
        model.finals[seat] = holding
    return draws
