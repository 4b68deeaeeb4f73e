"""`network.py` in LLVM's vectors, as Numba's own loops are not vectorised under bounds checks."""

from collections.abc import Callable
from typing import Any

import numba
from llvmlite import ir
from numba.core import cgutils

from asobiba.core.compiler.memory import built_in

_FLOAT, _INDEX = ir.FloatType(), ir.IntType(32)


def _row_of(units: Any) -> Any:
    return ir.VectorType(_FLOAT, units.size // 4)


def _as(builder: Any, pointer: Any, kind: Any) -> Any:
    return builder.bitcast(pointer, kind.as_pointer())


def _lanes(builder: Any, vector: Any, lanes: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(_INDEX, len(lanes))(lanes))


def _generate_absorb(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    hidden, weights, features = arguments
    row, count = _row_of(signature.args[0]), signature.args[2].size // 4
    if signature.args[1].length != count:
        raise TypeError("There must be a row of weights for each feature.")
    rows = _as(builder, weights, row)
    hidden = _as(builder, hidden, row)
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
            builder, builder.insert_element(row(None), feature, _INDEX(0)), [0] * row.count
        )
        terms = builder.fmul(builder.load(builder.gep(rows, [index]), align=4), spread)
        builder.store(builder.fadd(builder.load(sums), terms), sums)
    builder.store(builder.load(sums), hidden, align=4)
    return context.get_dummy_value()


def _generate_output(_context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    row = _row_of(signature.args[0])
    hidden, weights = (builder.load(_as(builder, units, row), align=4) for units in arguments)
    active = builder.select(builder.fcmp_ordered(">", hidden, row(None)), hidden, row(None))
    terms = builder.fmul(active, weights)
    while half := terms.type.count // 2:
        low, high = (_lanes(builder, terms, [*range(start, start + half)]) for start in (0, half))
        terms = builder.fadd(low, high)
    return builder.fpext(builder.extract_element(terms, _INDEX(0)), ir.DoubleType())


def compile_in_place(absorb: Callable[..., None], output: Callable[..., float]) -> None:
    """Have compiled code run these vectors wherever it calls the two functions."""
    built_in(absorb, lambda hidden, weights, features: numba.void, _generate_absorb)
    built_in(output, lambda hidden, weights: numba.float64, _generate_output)
