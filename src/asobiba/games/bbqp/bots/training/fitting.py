"""Regression of the networks on what self-play found."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from asobiba.games.bbqp.bots.contest import MARKET_ROOM
from asobiba.games.bbqp.bots.network import WIDTH, feature_count
from asobiba.games.bbqp.bots.notes import MOST_TRICKS
from asobiba.games.bbqp.bots.offers import Pick
from asobiba.games.bbqp.bots.situation import Situation
from asobiba.games.bbqp.bots.uses import Trick
from asobiba.games.bbqp.rules.facts import MAX_SEATS
from asobiba.games.bbqp.rules.state import Due

BATCH = 512
_FOCUS = 0.8
"""A move this many points behind the best counts 1/e as much: it matters less how bad it is."""
_OUTLIER = 5.0
_LEVEL = 0.03
_DECAY = 0.03
_MOST = 200.0
"""A feature past this comes of a runaway skill, and would swamp the rest."""


class Lessons(NamedTuple):
    """A row for each position. Targets are what the network should add to the plain estimates."""

    shared: np.ndarray
    """The features of the position."""
    each: np.ndarray
    """The features of each offer or seat in it, where the network runs once for each."""
    estimates: np.ndarray
    targets: np.ndarray
    present: np.ndarray
    """For each move or seat, 0 if there is none, and otherwise how much the position counts."""


def _features(records: np.ndarray, *names: str) -> np.ndarray:
    blocks = [np.ascontiguousarray(records[name]).view(np.float32) for name in names]
    return (
        np.hstack(
            [
                block.reshape(len(records), records.dtype[name].itemsize // 4)
                for name, block in zip(names, blocks, strict=True)
            ]
        )
        .clip(-_MOST, _MOST)
        .astype(np.float16)
    )


def choice_lessons(
    decisions: np.ndarray, dues: list[Due], blocks: list[str], outputs: int
) -> Lessons:
    """For a network with an output for each kind of move."""
    decisions = decisions[np.isin(decisions["due"], dues)]
    sheets = decisions["sheet"]
    estimates, targets, present = np.zeros((3, len(decisions), outputs), np.float32)
    for move in reversed(range(decisions["margins"].shape[1])):  # of like moves, the first counts
        (rows,) = np.nonzero(_moves_weighed(decisions) > move)
        cells = rows, sheets["outputs"][rows, move]
        estimates[cells] = sheets["estimates"][rows, move]
        targets[cells] = decisions["margins"][rows, move]
        present[cells] = 1
    each = np.zeros((len(decisions), 1, 0), np.float16)
    return Lessons(_features(sheets, *blocks), each, estimates, targets - estimates, present)


def _moves_weighed(decisions: np.ndarray) -> np.ndarray:
    return np.where(
        decisions["due"] == Due.AREA, decisions["sheet"]["plain_moves"], decisions["count"]
    )


def using_lessons(decisions: np.ndarray) -> Lessons:
    """The last place in each row is the best move that is not a use, which stays worth 0."""
    plain = decisions["sheet"]["plain_moves"]
    uses = decisions["count"] - plain
    kept = np.isin(decisions["due"], [Due.AREA, Due.KEEP]) & (uses > 0) & (uses <= MOST_TRICKS)
    decisions, plain, uses = decisions[kept], plain[kept, None], uses[kept, None]
    sheets, places = decisions["sheet"], np.arange(MOST_TRICKS + 1)
    worths = np.where(np.arange(sheets["worths"].shape[1]) < plain, sheets["worths"], -np.inf)
    moves = np.where(places < uses, plain + places, worths.argmax(1)[:, None])
    tricks = np.zeros((len(decisions), len(places), feature_count(Trick)), np.float16)
    tricks[:, :-1] = _features(sheets, "tricks").reshape(tricks[:, :-1].shape)
    tricks[places >= uses] = 0
    estimates = np.take_along_axis(sheets["estimates"], moves, 1).astype(np.float32) * (
        places < uses
    )
    targets = np.take_along_axis(decisions["margins"], moves, 1).astype(np.float32) - estimates
    present = ((places < uses) | (places == MOST_TRICKS)).astype(np.float32)
    shared = _features(sheets, "setting", "situation", "turn", "roll")
    return Lessons(shared, tricks, estimates, targets, present)


def taking_lessons(decisions: np.ndarray) -> Lessons:
    decisions = decisions[decisions["due"] == Due.EFFECT]
    sheets, moves = decisions["sheet"], np.arange(MARKET_ROOM + 1)
    offers = _features(sheets, "offers").reshape(len(decisions), len(moves), feature_count(Pick))
    offers[moves >= decisions["count"][:, None] - 1] = 0
    estimates = sheets["estimates"][:, moves].astype(np.float32)
    targets = decisions["margins"][:, moves].astype(np.float32) - estimates
    present = (moves < decisions["count"][:, None]).astype(np.float32)
    shared = _features(sheets, "setting", "situation", "taker")
    return Lessons(shared, offers, estimates, targets, present)


def forecasting_lessons(openings: np.ndarray) -> Lessons:
    forecasts = openings["forecast"]
    each = _features(forecasts, "situations").reshape(
        len(openings), MAX_SEATS, feature_count(Situation)
    )
    estimates = forecasts["estimates"].astype(np.float32)
    targets = np.stack([openings["targets"] - estimates, openings["results"] - estimates], -1)
    present = (np.arange(MAX_SEATS) < openings["seats"][:, None]).astype(np.float32)
    shared = _features(forecasts, "setting")
    return Lessons(shared, each, estimates, targets.astype(np.float32), present)


def _centred(values: np.ndarray, weights: np.ndarray) -> np.ndarray:
    mean: np.ndarray = (values * weights).sum(1, keepdims=True) / weights.sum(1, keepdims=True)
    return np.asarray(values - mean)


def _move_errors(corrections: np.ndarray, lessons: Lessons) -> np.ndarray:
    """Only the differences between moves matter, and most of all those between good ones."""
    worths = np.where(lessons.present, lessons.estimates + corrections, -1e9)
    focus = np.exp((worths - worths.max(1, keepdims=True)) / _FOCUS) + 0.1 * (lessons.present > 0)
    focus /= focus.sum(1, keepdims=True)
    errors = _centred(corrections - lessons.targets, focus).clip(-_OUTLIER, _OUTLIER)
    return np.asarray(lessons.present * focus * _centred(errors, focus))


def choice_gradient(outputs: np.ndarray, lessons: Lessons) -> np.ndarray:
    return _move_errors(outputs[:, 0], lessons)[:, None]


def taking_gradient(outputs: np.ndarray, lessons: Lessons) -> np.ndarray:
    """Giving up has no offer, so the network does not run for it, and it stays worth 0."""
    return _move_errors(outputs[..., 0], lessons)[..., None]


def forecasting_gradient(outputs: np.ndarray, lessons: Lessons) -> np.ndarray:
    """Only the differences between seats matter, but a level that is left free drifts away."""
    present = lessons.present[..., None]
    misses = outputs[..., :1] - lessons.targets
    errors = _centred(misses, present)
    errors[..., 0] += _LEVEL * misses[..., 0]
    errors[..., 1] = 0.2 * (outputs[..., 1] - abs(errors[..., 1]))
    return np.asarray(present * errors.clip(-2 * _OUTLIER, 2 * _OUTLIER))


def fit(
    network: np.ndarray,
    lessons: Lessons,
    gradient: Callable[[np.ndarray, Lessons], np.ndarray],
    rate: float,
    rng: np.random.Generator,
    only: list[int] | None = None,
) -> None:
    """Improve a network's rows, or `only` those, by one pass of Adam on standardised features."""
    split = lessons.shared.shape[1]
    inputs = split + lessons.each.shape[2]
    sample = rng.integers(len(lessons.shared), size=8000)
    columns = np.hstack([lessons.shared[sample], lessons.each[sample, 0]]).astype(np.float32)
    mean, scale = columns.mean(0), np.maximum(columns.std(0), 0.7)
    mean[0], scale[0] = 0, 1  # the first feature is always 1, so its row is the bias
    rows, moving = network.copy(), only or slice(None)
    if only:
        mean[:] = 0  # or the bias would move with them
    rows[0] += mean @ rows[:inputs]
    rows[:inputs] *= scale[:, None]
    if not rows.any():
        rows[:inputs] = rng.normal(0, 0.7 / np.sqrt(inputs), (inputs, WIDTH))

    live = np.asarray(lessons.each.view(np.uint16).any(2))
    live[:, 0] = True
    speed, power = np.zeros_like(rows), np.zeros_like(rows)
    steps = len(live) // BATCH
    for step, picked in enumerate(rng.permutation(steps * BATCH).reshape(steps, BATCH), 1):
        batch = Lessons(*(column[picked] for column in lessons))
        shared = (batch.shared - mean[:split]) / scale[:split]
        positions, runs = np.nonzero(live[picked])
        each = (batch.each[positions, runs] - mean[split:]) / scale[split:]
        hidden = (shared @ rows[:split])[positions] + each @ rows[split:inputs]
        np.maximum(hidden, 0, out=hidden)
        outputs = np.zeros((*batch.each.shape[:2], len(rows) - inputs), np.float32)
        outputs[positions, runs] = hidden @ rows[inputs:].T

        errors = gradient(outputs, batch)[positions, runs]
        back = np.dot(errors, rows[inputs:]) * (hidden > 0)
        first_runs = np.flatnonzero(runs == 0)
        shared_back = np.add.reduceat(back, first_runs) if split < inputs else back
        slope = np.vstack([shared.T @ shared_back, each.T @ back, errors.T @ hidden]) / BATCH
        slope += 1e-12  # keeps idle weights out of denormal numbers, which are slow
        speed += 0.1 * (slope - speed)
        power += 0.01 * (slope * slope - power)
        pace = rate * min(step / 30, 1 - step / steps)
        change = speed / (np.sqrt(power / (1 - 0.99**step)) + 1e-4) + _DECAY * rows
        rows[moving] -= pace * change[moving]

    rows[:inputs] /= scale[:, None]
    rows[0] -= mean @ rows[:inputs]
    network[moving] = rows[moving]
