"""A row of `LANES` floats as one value in a kernel, which LLVM keeps in SIMD registers.

numba vectorizes a loop over a row by itself, but every result then goes through memory, and so short a loop spends
most of its time starting and ending.
"""

from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir  # type: ignore[import-untyped]
from numba import types
from numba.extending import models, register_model

from twentyone.compute.compiling import intrinsic

LANES = 16
"""The floats in a vector: enough to keep the vector units busy, and few enough to stay near the L1 cache."""

_DOUBLES = ir.VectorType(ir.DoubleType(), LANES)


class _Vector(types.Type):
    pass


_VECTOR = cast(Any, _Vector)("Vector")
cast(Any, register_model)(_Vector)(lambda manager, kind: cast(Any, models).PrimitiveModel(manager, kind, _DOUBLES))


def _row(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    """A pointer to a row. The first two arguments are a contiguous array of shape [rows, LANES], and the row."""
    rows = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(rows, _DOUBLES.as_pointer()), [arguments[1]])


def _spread(builder: Any, value: Any) -> Any:
    """A vector with this value in every lane."""
    first = builder.insert_element(ir.VectorType(value.type, LANES)(None), value, ir.IntType(32)(0))
    return builder.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), LANES)(None))


@intrinsic
def load(_: Any, rows: Any, row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_row(context, builder, signature, arguments), align=8)

    return _VECTOR(rows, types.intp), generate


@intrinsic
def store(_: Any, rows: Any, row: Any, vector: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], _row(context, builder, signature, arguments), align=8)

    return types.void(rows, types.intp, vector), generate


@intrinsic
def bit_field(_: Any, words: Any, shift: Any, mask: Any) -> Any:
    """`words[lane] >> shift & mask`, as floats. `words` are int64, of shape [LANES], and the mask fits 31 bits."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        wide, narrow = (ir.VectorType(ir.IntType(bits), LANES) for bits in (64, 32))
        data = context.make_array(words)(context, builder, arguments[0]).data
        shifted = builder.lshr(
            builder.load(builder.bitcast(data, wide.as_pointer()), align=8), _spread(builder, arguments[1])
        )
        return builder.sitofp(builder.trunc(builder.and_(shifted, _spread(builder, arguments[2])), narrow), _DOUBLES)

    return _VECTOR(words, types.int64, types.int64), generate


@intrinsic
def one_in(_: Any, counts: Any) -> Any:
    """`(count > 0) / max(count, 1)` in each lane."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        [count], zeros, ones = arguments, _DOUBLES([0.0] * LANES), _DOUBLES([1.0] * LANES)
        some, several = (builder.fcmp_ordered(">", count, least) for least in (zeros, ones))
        return builder.fdiv(builder.select(some, ones, zeros), builder.select(several, count, ones))

    return _VECTOR(counts), generate


def _operation(instruction: str) -> Callable[..., Any]:
    """An operation, lane by lane, on a vector and either another vector or a float."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        vector, other = arguments
        return getattr(builder, instruction)(vector, other if other.type == _DOUBLES else _spread(builder, other))

    def operate(_: Any, vector: Any, other: Any) -> Any:
        return _VECTOR(vector, other), generate

    return intrinsic(operate)


plus, minus, times = map(_operation, ("fadd", "fsub", "fmul"))
