"""The arithmetic of a network with one hidden layer, whose inputs are structs of named features.

It is written in LLVM's vectors, as Numba's own loops are not vectorised under bounds checks. The
sums run in a fixed order, and in Python in the same one, so every machine picks the same move.
"""

import ctypes
from collections.abc import Callable
from typing import TYPE_CHECKING, Annotated, Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import lower_builtin, type_callable
from numpy.typing import NDArray

from asobiba.core.structs import Array, Struct, dtype_of, on_stack

WIDTH = 64
"""The units of the hidden layer."""

Feature = float
if not TYPE_CHECKING:
    Feature = ctypes.c_float


@on_stack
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


_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)
_ROW = ir.VectorType(_FLOAT, WIDTH)


def _as(builder: Any, pointer: Any, kind: Any) -> Any:
    return builder.bitcast(pointer, kind.as_pointer())


def _lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(lanes))(lanes))


def _generate_absorb(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    hidden, weights, features = arguments
    count = signature.args[2].size // 4
    if signature.args[1].shape != (count,):
        raise TypeError("There must be a row of weights for each feature.")
    rows = _as(builder, context.make_array(signature.args[1])(context, builder, weights).data, _ROW)
    hidden = _as(builder, hidden, _ROW)
    sums = cgutils.alloca_once_value(builder, builder.load(hidden, align=4))

    # Most features are zero, so the loop visits only the set bits of a mask of the others.
    bits, inputs = ir.IntType(count), ir.VectorType(_FLOAT, count)
    values = builder.load(_as(builder, features, inputs), align=4)
    nonzero = builder.bitcast(builder.fcmp_ordered("!=", values, inputs(None)), bits)
    waiting = cgutils.alloca_once_value(builder, nonzero)
    with cgutils.for_range(builder, builder.zext(builder.ctpop(nonzero), ir.IntType(64))):
        mask = builder.load(waiting)
        builder.store(builder.and_(mask, builder.sub(mask, bits(1))), waiting)
        index = builder.zext(builder.cttz(mask, cgutils.true_bit), ir.IntType(64))
        feature = builder.load(builder.gep(_as(builder, features, _FLOAT), [index]))
        spread = _lanes(
            builder, builder.insert_element(_ROW(None), feature, _INDEX(0)), [0] * WIDTH
        )
        terms = builder.fmul(builder.load(builder.gep(rows, [index]), align=4), spread)
        builder.store(builder.fadd(builder.load(sums), terms), sums)
    builder.store(builder.load(sums), hidden, align=4)
    return context.get_dummy_value()


def _generate_output(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
    hidden, weights = (builder.load(_as(builder, row, _ROW), align=4) for row in arguments)
    active = builder.select(builder.fcmp_ordered(">", hidden, _ROW(None)), hidden, _ROW(None))
    terms = builder.fmul(active, weights)
    while half := terms.type.count // 2:
        low, high = (_lanes(builder, terms, [*range(start, start + half)]) for start in (0, half))
        terms = builder.fadd(low, high)
    return builder.fpext(builder.extract_element(terms, _INDEX(0)), ir.DoubleType())


def _compile_in_place(function: Any, typer: Callable[..., Any], generate: Any) -> None:
    type_callable(function)(lambda _context: typer)
    lower_builtin(function, numba.types.VarArg(numba.types.Any))(generate)


_compile_in_place(absorb, lambda hidden, weights, features: numba.void, _generate_absorb)
_compile_in_place(output, lambda hidden, weights: numba.float64, _generate_output)
