"""The arithmetic of a network with one hidden layer, whose inputs are structs of named features.

The sums run in a fixed order, the same here and compiled, so every machine picks the same move.
"""

import ctypes
from typing import TYPE_CHECKING, Annotated, Any

import numpy as np
from numpy.typing import NDArray

from asobiba.core.jit import before_compiling
from asobiba.core.structs import Array, Struct, dtype_of

WIDTH = 64
"""The units of the hidden layer."""

Feature = float
if not TYPE_CHECKING:
    Feature = ctypes.c_float


class Units(Struct):
    """A number for each hidden unit: their sums, or their weights for one feature or output."""

    units: Annotated[Array[Feature], WIDTH]


def feature_count(features: type[Struct]) -> int:
    return dtype_of(features).itemsize // 4


def absorb(hidden: Units, weights: Array[Units], features: Struct) -> None:
    """Add each feature, times its row of weights, to the hidden units."""
    for row, feature in zip(weights, _floats(features), strict=True):
        if feature:
            _floats(hidden)[:] += _floats(row) * feature


def output(hidden: Units, weights: Units) -> float:
    """The weighted sum of the hidden units that are above zero."""
    terms = np.maximum(_floats(hidden), 0) * _floats(weights)
    while len(terms) > 1:
        terms = terms[: len(terms) // 2] + terms[len(terms) // 2 :]
    return float(terms[0])


def _floats(struct: Any) -> NDArray[np.float32]:
    return np.frombuffer(struct, np.float32)


@before_compiling
def _use_vectors() -> None:
    from asobiba.games.bbqp.bots import vectors

    vectors.compile_in_place(absorb, output)
