"""The networks' weights: a row for each feature and output, stored under its name."""

import hashlib
from collections.abc import Iterator
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from numpy.typing import NDArray

from asobiba.core.structs import Array, Struct, dtype_of
from asobiba.games.bbqp.bots.board import SIZES, Roll, Turn
from asobiba.games.bbqp.bots.network import WIDTH, Units, feature_count
from asobiba.games.bbqp.bots.offers import Pick, Taker
from asobiba.games.bbqp.bots.situation import Setting, Situation
from asobiba.games.bbqp.bots.uses import Trick
from asobiba.games.bbqp.cards.model import Area

FILE = Path(__file__).with_name("weights.npz")


class Guts(IntEnum):
    """The outputs of the picking network that follow the sizes'."""

    PLAY = len(SIZES)
    PASS = len(SIZES) + 1


class Picking(Struct):
    setting: Annotated[Array[Units], feature_count(Setting)]
    turn: Annotated[Array[Units], feature_count(Turn)]
    outputs: Annotated[Array[Units], len(SIZES) + len(Guts)]


class Placing(Struct):
    setting: Annotated[Array[Units], feature_count(Setting)]
    situation: Annotated[Array[Units], feature_count(Situation)]
    turn: Annotated[Array[Units], feature_count(Turn)]
    roll: Annotated[Array[Units], feature_count(Roll)]
    outputs: Annotated[Array[Units], len(Area)]


class Using(Struct):
    """Its output is a use's worth over that of the best other move."""

    setting: Annotated[Array[Units], feature_count(Setting)]
    situation: Annotated[Array[Units], feature_count(Situation)]
    turn: Annotated[Array[Units], feature_count(Turn)]
    roll: Annotated[Array[Units], feature_count(Roll)]
    trick: Annotated[Array[Units], feature_count(Trick)]
    outputs: Annotated[Array[Units], 1]


class Taking(Struct):
    """Its output is an offer's worth over that of sending the die to Appeal."""

    setting: Annotated[Array[Units], feature_count(Setting)]
    situation: Annotated[Array[Units], feature_count(Situation)]
    taker: Annotated[Array[Units], feature_count(Taker)]
    offer: Annotated[Array[Units], feature_count(Pick)]
    outputs: Annotated[Array[Units], 1]


class Forecasting(Struct):
    """Between rounds: the points that a seat has yet to gain, and how far off that may be."""

    setting: Annotated[Array[Units], feature_count(Setting)]
    situation: Annotated[Array[Units], feature_count(Situation)]
    outputs: Annotated[Array[Units], 2]


class Weights(Struct):
    picking: Picking
    placing: Placing
    using: Using
    taking: Taking
    forecasting: Forecasting


_FEATURES = {
    "setting": Setting,
    "situation": Situation,
    "turn": Turn,
    "roll": Roll,
    "trick": Trick,
    "taker": Taker,
    "offer": Pick,
}


def row_names() -> Iterator[str]:
    """In the order of `Weights`: `taking.offer.later.quality`, `placing.outputs.4`."""
    layout = dtype_of(Weights)
    for network in layout.names or ():
        for block in layout[network].names or ():
            outputs = np.dtype((np.float32, layout[network][block].shape))
            features = dtype_of(_FEATURES[block]) if block in _FEATURES else outputs
            yield from _leaves(features, f"{network}.{block}")


def _leaves(layout: np.dtype[Any], name: str) -> Iterator[str]:
    if layout.shape:
        parts = [(str(index), layout.base) for index in range(layout.shape[0])]
    elif layout.names:
        parts = [(field, layout[field]) for field in layout.names]
    else:
        parts = []
        yield name
    for part, inner in parts:
        yield from _leaves(inner, f"{name}.{part}")


def rows_of(weights: Any) -> NDArray[np.float32]:
    """Of all the networks or of one. Writing to the array changes the weights."""
    return np.frombuffer(weights, np.float32).reshape(-1, WIDTH)


def load(path: Path) -> Weights:
    """A feature that the file does not name has no weight yet."""
    weights = Weights()
    with np.load(path) as stored:
        known = dict(zip(stored["names"], stored["rows"], strict=True))
    for row, name in zip(rows_of(weights), row_names(), strict=True):
        row[:] = known.get(name, 0)
    return weights


def save(weights: Weights, path: Path) -> None:
    np.savez_compressed(path, names=list(row_names()), rows=rows_of(weights))


@cache
def shipped() -> Weights:
    return load(FILE)


def digest() -> str:
    return hashlib.sha256(rows_of(shipped()).tobytes()).hexdigest()
