"""Vectors of 32 floats that stay in registers: a whole layer of a small network in a few instructions.

`+`, `-`, `*` and `/` work lane by lane, and a number stands for itself in every lane. Nothing is fused or
reordered, so every processor gives the same bits.
"""

import operator
from typing import Any

from llvmlite import ir
from numba import float32, void
from numba.core import cgutils, types
from numba.extending import intrinsic, lower_builtin, models, register_model, type_callable

WIDTH = 32
Vector = Any

_LANES = ir.VectorType(ir.FloatType(), WIDTH)
_INDEX = ir.IntType(32)


class _VectorType(types.Type):
    pass


_vector = _VectorType("Vector")
register_model(_VectorType)(lambda manager, of_type: models.PrimitiveModel(manager, of_type, _LANES))


def _lanes(context: Any, builder: Any, value: Any, of_type: Any) -> Any:
    if of_type == _vector:
        return value
    first = builder.insert_element(_LANES(None), context.cast(builder, value, of_type, float32), _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, WIDTH)(None))


def _pointer(context: Any, builder: Any, array: Any, of_type: Any) -> Any:
    return builder.bitcast(context.make_array(of_type)(context, builder, array).data, _LANES.as_pointer())


@intrinsic
def load(typing: Any, array: Any) -> Any:
    """The vector held in a record's array of WIDTH float32."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.load(_pointer(context, builder, values[0], array), align=4)

    return _vector(array), build


@intrinsic
def store(typing: Any, array: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        lanes = _lanes(context, builder, values[1], value)
        builder.store(lanes, _pointer(context, builder, values[0], array), align=4)

    return void(array, value), build


@intrinsic
def where_positive(typing: Any, test: Any, value: Any) -> Any:
    """`value` in the lanes where `test` is above 0, and 0 in the others."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", values[0], _LANES(None)), values[1], _LANES(None))

    return _vector(_vector, _vector), build


@intrinsic
def square_root(typing: Any, value: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        signature = ir.FunctionType(_LANES, [_LANES])
        root = cgutils.get_or_insert_function(builder.module, signature, f"llvm.sqrt.v{WIDTH}f32")
        return builder.call(root, values)

    return _vector(_vector), build


@intrinsic
def total(typing: Any, value: Any) -> Any:
    """The sum of the lanes."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        lanes, size = values[0], WIDTH
        while size := size // 2:
            halves = (ir.VectorType(_INDEX, size)(list(range(start, start + size))) for start in (0, size))
            lanes = builder.fadd(*(builder.shuffle_vector(lanes, lanes, half) for half in halves))
        return builder.extract_element(lanes, _INDEX(0))

    return float32(_vector), build


def _define(operation: Any, instruction: str) -> None:
    @type_callable(operation)
    def typed(context: Any) -> Any:
        return lambda left, right: _vector if _vector in (left, right) else None

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        operands = (_lanes(context, builder, *pair) for pair in zip(values, signature.args, strict=True))
        return getattr(builder, instruction)(*operands)

    for pair in ((_VectorType, _VectorType), (_VectorType, types.Number), (types.Number, _VectorType)):
        lower_builtin(operation, *pair)(build)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
