"""The coach: each move's chance of winning, estimated by the rollouts that `hard` uses."""

import math

from asobiba.core.advice import Advice, Appraisal
from asobiba.games.bbqp.bots.hard import Player
from asobiba.games.bbqp.bots.rollouts import Trial
from asobiba.games.bbqp.state import Rules, State

HINT_BUDGET = 6000
"""Rollouts, shared equally between the moves."""
REVIEW_BUDGET = 600
"""Enough for each of a whole game's decisions."""

_Z_95 = 1.96


def advise(state: State, rules: Rules, seat: int, seed: int, budget: int | None = None) -> Advice:
    """For a seat that is due, supposing that everyone plays on as `normal` does."""
    player = Player(rules)
    trials = [Trial(move=move) for move in player.first_impressions(state, seat)]
    rollouts = max((budget or HINT_BUDGET) // len(trials), 1)
    for trial in trials:
        player.try_move(state, seat, trial, seed % (1 << 63), rollouts)
    trials.sort(key=lambda trial: (trial.chance, trial.margin), reverse=True)
    return Advice("win_chance", exact=False, appraisals=[_appraisal(trial) for trial in trials])


def _appraisal(trial: Trial) -> Appraisal:
    count = trial.rollouts
    mean = trial.chance / count
    variance = max(trial.chance_squared / count - mean * mean, 0.0)
    # As in Wilson's interval, rollouts that all agree still leave some doubt.
    return Appraisal(trial.move, mean, _Z_95 * math.sqrt((variance + 1 / count) / count))
