"""Trying a move: every seat plays the round out as `normal`, and a forecast judges the rest."""

import math
from typing import Annotated

from asobiba.core.jit import compiled, rule
from asobiba.core.moves import CHANCE, Moves, verb_of
from asobiba.core.rng import Rng, reseed
from asobiba.core.structs import Array, Struct, clear, copy_into
from asobiba.games.bbqp.bots.board import uses_left
from asobiba.games.bbqp.bots.network import Units, absorb, output
from asobiba.games.bbqp.bots.notes import Notes, size_up
from asobiba.games.bbqp.bots.policy import Knowledge, Style, best_move
from asobiba.games.bbqp.bots.situation import Setting, Situation, read_setting
from asobiba.games.bbqp.rules.facts import MAX_SEATS, Rules
from asobiba.games.bbqp.rules.judging import winner
from asobiba.games.bbqp.rules.log import Log
from asobiba.games.bbqp.rules.referee import apply, draw_chance, list_moves, next_mover
from asobiba.games.bbqp.rules.state import MAX_DICE, Phase, State, Verb

_PLATING_DOUBT = 1.5
"""Rivals are expected to serve mains that are within this many points of their best."""

_SOFTNESS = 1.0
"""The softmax temperature that turns forecasts into chances, for each point of their error."""


class Forecast(Struct):
    """Each seat's final score, give or take a constant, and what that was read from."""

    setting: Setting
    situations: Annotated[Array[Situation], MAX_SEATS]
    estimates: Annotated[Array[float], MAX_SEATS]
    scores: Annotated[Array[float], MAX_SEATS]
    error: float


class Trial(Struct):
    """The sums over one move's rollouts."""

    move: int
    rollouts: int
    chance: float
    chance_squared: float
    margin: float
    """The seat's score, less the average rival's."""


class Scratch(Struct):
    state: State
    legal: Moves
    rng: Rng
    notes: Notes
    style: Style
    forecast: Forecast


@compiled
def try_move(
    root: State,
    rules: Rules,
    seat: int,
    knowledge: Knowledge,
    seed: int,
    rollouts: int,
    trial: Trial,
    scratch: Scratch,
) -> None:
    """Add rollouts to a trial. Every move's `n`th rollout has the same luck."""
    state = scratch.state
    for _ in range(rollouts):
        copy_into(state, root)
        for other in range(rules.seats):
            if other != seat:  # their plates are secret, so they make them again
                clear(state.holdings[other].plate)
                state.holdings[other].served = False
        reseed(scratch.rng, seed, trial.rollouts)
        _finish_round(rules, seat, trial.move, knowledge, scratch.rng.state >> 1, scratch)
        chance, margin = _outcome(rules, seat, knowledge, scratch)
        trial.rollouts += 1
        trial.chance += chance
        trial.chance_squared += chance * chance
        trial.margin += margin


@rule
def _finish_round(
    rules: Rules, seat: int, move: int, knowledge: Knowledge, luck: int, scratch: Scratch
) -> None:
    """The last round runs on through the judging."""
    state, legal, rng = scratch.state, scratch.legal, scratch.rng
    this_round = state.round
    doubt = _PLATING_DOUBT if state.phase == Phase.PLATING else 0.0
    while True:
        apply(state, rules, Log(), move)
        if state.round != this_round or state.phase == Phase.OVER:
            return
        mover = next_mover(state, rules)
        if mover == CHANCE:  # a die's roll does not depend on when it is rolled
            rerolls = 1 + uses_left(state, rules, state.turn) if verb_of(move) == Verb.USE else 0
            reseed(rng, luck, state.die + MAX_DICE * rerolls)
            move = draw_chance(state, rules, rng)
        else:
            list_moves(state, rules, mover, legal)
            move = legal.moves[0]
            if legal.count > 1:
                scratch.style.noise = 0.0 if mover == seat else doubt
                move = best_move(
                    state, rules, mover, legal, knowledge, scratch.style, rng, scratch.notes
                )


@rule
def _outcome(
    rules: Rules, seat: int, knowledge: Knowledge, scratch: Scratch
) -> tuple[float, float]:
    """The seat's chance of winning, and its margin."""
    state, scores = scratch.state, scratch.forecast.scores
    if state.phase == Phase.OVER:
        for other in range(rules.seats):
            scores[other] = state.holdings[other].score.total
        chance = 1.0 if winner(state, rules) == seat else 0.0
    else:
        forecast(state, rules, knowledge, scratch)
        odds = 0.0
        for other in range(rules.seats):
            lead = (scores[other] - scores[seat]) / (_SOFTNESS * scratch.forecast.error)
            odds += math.exp(min(lead, 50.0))
        chance = 1 / odds
    margin = 0.0
    for other in range(rules.seats):
        margin += (scores[seat] - scores[other]) / (rules.seats - 1)
    return chance, margin


@compiled
def forecast(state: State, rules: Rules, knowledge: Knowledge, scratch: Scratch) -> None:
    """Fill in the forecast for a round that has just begun."""
    network, notes, seen = knowledge.weights.forecasting, scratch.notes, scratch.forecast
    read_setting(state, rules, seen.setting)
    error = 0.0
    for seat in range(rules.seats):
        size_up(state, rules, seat, knowledge.supply, scratch.rng, notes)
        copy_into(seen.situations[seat], notes.sheet.situation)
        hidden = Units()
        absorb(hidden, network.setting, seen.setting)
        absorb(hidden, network.situation, seen.situations[seat])
        estimate = notes.plan.worth + state.holdings[seat].quality
        estimate += notes.plan.to_come.quality - notes.plan.to_come.rivals_quality
        seen.estimates[seat] = estimate + rules.ideas.hot_bonus * notes.plan.ahead
        seen.scores[seat] = seen.estimates[seat] + output(hidden, network.outputs[0])
        error += output(hidden, network.outputs[1])
    seen.error = max(error / rules.seats, 0.3)
