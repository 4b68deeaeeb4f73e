"""The tuned weights, which `benchmarks/bbqp_bots/tune.py` writes to `weights.npy`."""

from importlib.resources import files
from typing import Any

import numpy as np
from numba.extending import overload

from asobiba.core.structs import dtype_of
from asobiba.games.bbqp.bots.layers import Weights

DIGEST = "c3f99c9b824a33d82dd85ee39083fe21f76d52d2644ec16ee1d5c01f15765b2e"
"""Of that file. The weights are compiled in, and only a change of source renews compiled code."""


def _load() -> Any:
    with files(__package__).joinpath("weights.npy").open("rb") as file:
        return np.load(file).ravel().view(dtype_of(Weights))


_ARRAY = _load()
_WEIGHTS = Weights.from_buffer_copy(_ARRAY)


def tuned() -> Weights:
    return _WEIGHTS


overload(tuned)(lambda: lambda: _ARRAY[0])
