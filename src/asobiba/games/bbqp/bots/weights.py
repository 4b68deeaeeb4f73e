"""The four networks' weights, a row for each feature and output, as trained into `weights.npy`."""

from enum import IntEnum
from importlib.resources import files
from typing import Annotated, Any

import numpy as np
from numba.extending import overload

from asobiba.core.structs import Array, Struct, dtype_of
from asobiba.games.bbqp.bots.board import SIZES, Roll, Turn
from asobiba.games.bbqp.bots.network import Units, feature_count
from asobiba.games.bbqp.bots.offers import Pick, Taker
from asobiba.games.bbqp.bots.situation import Setting, Situation
from asobiba.games.bbqp.cards.model import Area

DIGEST = "c3f99c9b824a33d82dd85ee39083fe21f76d52d2644ec16ee1d5c01f15765b2e"
"""Of that file. The weights are compiled in, and only a change of source renews compiled code."""


class Trick(IntEnum):
    """The outputs of the placing network that follow the areas'."""

    REROLL = len(Area)
    NUDGE = len(Area) + 1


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
    outputs: Annotated[Array[Units], len(Area) + len(Trick)]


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
    taking: Taking
    forecasting: Forecasting


def _load() -> Any:
    with files(__package__).joinpath("weights.npy").open("rb") as file:
        return np.load(file).ravel().view(dtype_of(Weights))


_ARRAY = _load()
_WEIGHTS = Weights.from_buffer_copy(_ARRAY)


def tuned() -> Weights:
    return _WEIGHTS


overload(tuned)(lambda: lambda: _ARRAY[0])
