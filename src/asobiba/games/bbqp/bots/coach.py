"""The coach's figures: each choice's chance of winning, by `hard`'s rollouts, calibrated."""

import json
import math
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from pathlib import Path

from asobiba.core.advice import Advice, Appraisal
from asobiba.core.moves import argument_of, move_of, verb_of
from asobiba.core.slices import in_slices
from asobiba.games.bbqp.bots.policy import Knowledge
from asobiba.games.bbqp.bots.rollouts import Trial
from asobiba.games.bbqp.bots.search import ROLLOUTS_A_SLICE, Searcher
from asobiba.games.bbqp.rules.facts import Rules, has
from asobiba.games.bbqp.rules.plate_search import best_plate, room_for_mains
from asobiba.games.bbqp.rules.state import Due, State, Verb, add, put_on_or_off

ROLLOUTS = 400
"""For each choice. Their luck then moves a chance by less than the forecast's own error."""
QUICK_ROLLOUTS = 80
"""Enough for each of a whole game's decisions."""

CALIBRATION = Path(__file__).with_name("calibration.json")
"""`benchmarks/calibration.py` fits it to the weights."""

_PLATES = 6
"""How many plates are tried, and how many of the seat's best mains they are made from."""
_CHANCE_A_POINT = 0.0125
"""What a point counts for beside the chance that it brings, as it does to `hard`."""
_AS_GOOD = 0.02
"""A smaller loss of winning chance is within the forecast's own error."""
_AS_MANY_POINTS = 0.5
_Z_95 = 1.96

Choice = tuple[int, ...]
Calibration = Sequence[Sequence[float]]
"""A slope and a shift for one round to come, for two, and so on. The last serves for any more."""


def advise(
    state: State,
    rules: Rules,
    knowledge: Knowledge,
    seat: int,
    seed: int,
    rollouts: int,
    including: Sequence[int] = (),
) -> Advice:
    """Each choice's chance of winning, supposing that everyone plays on as `normal` does."""
    searcher = Searcher(rules, knowledge)
    choices: list[Choice] = [(move,) for move in searcher.first_impressions(state, seat)]
    if state.due == Due.PLATES:
        choices = _plates(state, rules, seat)
        if including and set(including) not in map(set, choices):
            choices.append(tuple(including))
    raw = (appraise(searcher, state, rules, seat, each, seed, rollouts) for each in choices)
    appraisals = [_corrected(each, rules.rounds - state.round, rules.seats) for each in raw]
    best, *others = sorted(appraisals, key=_merit, reverse=True)
    return Advice("win_chance", False, [best, *(_behind(best, other) for other in others)])


def appraise(
    searcher: Searcher, state: State, rules: Rules, seat: int, choice: Choice, seed: int, count: int
) -> Appraisal:
    """What `count` rollouts make of a choice, in the position that `searcher` has started on."""
    start, last = before_last_move(state, rules, seat, choice)
    trial = Trial(move=last)
    for rollouts in in_slices(count, ROLLOUTS_A_SLICE):
        searcher.try_move(start, seat, trial, seed % (1 << 63), rollouts)
    mean = trial.chance / count
    variance = max(trial.chance_squared / count - mean * mean, 0.0)
    # As in Wilson's interval, rollouts that all agree still leave some doubt.
    error = _Z_95 * math.sqrt((variance + 1 / count) / count)
    return Appraisal(choice[0], mean, error, then=choice[1:], lead=trial.margin / count)


def _corrected(raw: Appraisal, rounds_to_come: int, seats: int) -> Appraisal:
    low, mean, high = (
        calibrated(raw.value + step, seats, rounds_to_come, _calibration())
        for step in (-raw.error, 0, raw.error)
    )
    return raw._replace(value=mean, error=max(high - mean, mean - low))


def before_last_move(state: State, rules: Rules, seat: int, choice: Choice) -> tuple[State, int]:
    """The position with a plate's dishes on it, and the move that is left to play."""
    start = state.copy()
    for move in choice:
        if verb_of(move) == Verb.PLATE:
            put_on_or_off(rules, start.holdings[seat].plate, argument_of(move))
    return start, choice[-1]


def calibrated(chance: float, seats: int, rounds_to_come: int, calibration: Calibration) -> float:
    """The chance with its log odds stretched about those of an even share, and then shifted.

    The last round's rollouts reach the result, so they use no forecast and need no correction.
    """
    if not (rounds_to_come and 0 < chance < 1):
        return min(max(chance, 0.0), 1.0)
    slope, shift = calibration[min(rounds_to_come, len(calibration)) - 1]
    even = -math.log(seats - 1)
    log_odds = even + slope * (math.log(chance / (1 - chance)) - even) + shift
    return 0.5 + 0.5 * math.tanh(log_odds / 2)


@cache
def _calibration() -> Calibration:
    pairs: Calibration = json.loads(CALIBRATION.read_text(encoding="utf-8"))
    return pairs


def _plates(state: State, rules: Rules, seat: int) -> list[Choice]:
    """The plates that score most before clashes, each with other mains."""
    held = state.holdings[seat]
    mains = [
        card for card in held.mains.cards[: held.mains.count] if not has(held.plate.cards, card)
    ]
    dishes = mains + [
        card for card in held.sides.cards[: held.sides.count] if not has(held.plate.cards, card)
    ]
    likely = sorted(mains, key=lambda card: -rules.cards[card].points)[:_PLATES]
    room = room_for_mains(state, rules, seat) - held.plate.mains
    trials = [state.copy()]
    for chosen in (each for count in range(room + 1) for each in combinations(likely, count)):
        trials.append(state.copy())
        only = trials[-1].holdings[seat]
        only.mains.count = 0  # so that the search adds sides alone
        for card in chosen:
            add(only.mains, card)
            put_on_or_off(rules, only.plate, card)
    points = {}
    for trial in trials:
        plate = trial.holdings[seat].plate.copy()
        found = best_plate(trial, rules, seat, plate)
        plating = [move_of(seat, Verb.PLATE, card) for card in dishes if has(plate.cards, card)]
        points[*plating, move_of(seat, Verb.SERVE, 0)] = found
    return sorted(points, key=lambda choice: -points[choice])[:_PLATES]


def _merit(appraisal: Appraisal) -> float:
    return appraisal.value + _CHANCE_A_POINT * (appraisal.lead or 0)


def _behind(best: Appraisal, other: Appraisal) -> Appraisal:
    chance, points = best.value - other.value, (best.lead or 0) - (other.lead or 0)
    is_worse = chance > max(_AS_GOOD, other.error) or (points > _AS_MANY_POINTS and chance >= 0)
    return other._replace(shortfall=_merit(best) - _merit(other)) if is_worse else other
