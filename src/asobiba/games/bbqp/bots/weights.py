"""The tuned weights, which `benchmarks/bbqp_bots/tune.py` writes to `weights.npy`."""

from importlib.resources import files
from typing import Any

import numpy as np
from numba.extending import overload

from asobiba.core.structs import dtype_of
from asobiba.games.bbqp.bots.policy import Weights

DIGEST = "ca450cd4ea9999b8d538090c8b3eb62ea35772d1ed556ab0180c36913f5d91b9"
"""Of that file. The weights are compiled in, and only a change of source renews compiled code."""


def _load() -> Any:
    with files(__package__).joinpath("weights.npy").open("rb") as file:
        return np.load(file).ravel().view(dtype_of(Weights))


_ARRAY = _load()


def tuned() -> Weights:
    return Weights.from_buffer_copy(_ARRAY)


overload(tuned)(lambda: lambda: _ARRAY[0])
