"""What hitting and standing are worth with three seats or more, from the cards that are showing.

The model has three shortcuts. Later draws keep the odds of the next one. Employees still to play
are sampled, playing as `normal` does. And an employee whom the boss's joker calls back is valued
as if alone with the boss. Within it, the boss makes the best reply to all the hands and bets.
"""

import numpy as np

from asobiba.core.jit import compiled, rule
from asobiba.core.rng import Rng, uniform
from asobiba.games.jack.bots.normal import TUNED, employee_hits
from asobiba.games.jack.bots.replies import (
    Floats,
    Holdings,
    Model,
    futures_of,
    joker_chance,
    model_of,
    reply,
    settled,
    stake,
)
from asobiba.games.jack.holdings import (
    AFTER,
    BUST,
    TEN,
    holding_of,
)
from asobiba.games.jack.state import Rules, State, Status

_REPLIES_A_SAMPLE = 25
"""An iteration is one reply by the boss, and a sample of the other hands takes about this many."""


@compiled
def estimate(state: State, rules: Rules, iterations: int, rng: Rng) -> tuple[float, float]:
    """Hitting and standing for the seat that must choose: for an employee, per chip bet."""
    boss = holding_of(state.round.hands[state.round.boss])
    model = model_of(state, rules)
    if state.turn != state.round.boss:
        return _employee_choices(state, rules, model, max(iterations // _REPLIES_A_SAMPLE, 1), rng)
    _sample_finals(state, rules, model, state.round.jokers, rng)
    hit = reply(state, rules, model, state.round.jokers)[0]
    return hit, settled(state, rules, model, state.round.jokers > 0, boss)[0]


@rule
def _employee_choices(
    state: State, rules: Rules, model: Model, samples: int, rng: Rng
) -> tuple[float, float]:
    """Work back from the greatest holding: first after one more joker, then as things stand."""
    own = holding_of(state.round.hands[state.turn])
    futures = futures_of(own)
    loss = stake(rules, BUST, -1)
    best = np.full((2, BUST + 1), loss)
    may_turn = state.round.jokers == 0 and rules.jokers > 0
    hit = stand = 0.0
    for more in range(1 if may_turn else 0, -1, -1):
        stands, draws = _stand_values(
            state, rules, model, futures, state.round.jokers + more, samples, rng
        )
        joker = joker_chance(state, rules, 0) if may_turn and more == 0 else 0.0
        called_back = 1 - (1 - joker) ** draws
        for holding in futures:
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
    futures: Holdings,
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
        for holding in futures:
            model.finals[state.turn] = holding
            values[holding] += (_own_gain(state, rules, model, jokers) - values[holding]) / taken
        if draws == 0:  # nobody else draws, so every sample would be the same
            break
    return values, draws / taken


@rule
def _own_gain(state: State, rules: Rules, model: Model, jokers: int) -> float:
    after_draw = reply(state, rules, model, jokers)[1]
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
