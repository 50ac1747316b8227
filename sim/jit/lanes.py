"""Questions put to all eight seats, or all eight Actions, in one vector instruction.

Each takes a record's array of eight integers.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int64
from numba.core import cgutils
from numba.extending import intrinsic

_LANES = 8
_WORDS = ir.VectorType(ir.IntType(32), _LANES)


def _question(ask: Callable[[Any, Any, Any], Any]) -> Callable[[Any, int], int]:
    """`ask` emits the answer from the array and a number, both as vectors of 32-bit words."""

    @intrinsic
    def question(typing: Any, array: Any, number: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            data = context.make_array(array)(context, builder, values[0]).data
            stored = ir.VectorType(context.get_data_type(array.dtype), _LANES)
            lanes = builder.load(builder.bitcast(data, stored.as_pointer()), align=1)
            word = builder.trunc(values[1], _WORDS.element)
            first = builder.insert_element(_WORDS(None), word, _WORDS.element(0))
            everywhere = builder.shuffle_vector(first, first, _WORDS(None))
            return ask(builder, lanes if stored == _WORDS else builder.sext(lanes, _WORDS), everywhere)

        return (int64(array, int64), build) if array.shape == (_LANES,) else None

    return question


def _as_mask(builder: Any, truths: Any) -> Any:
    return builder.zext(builder.bitcast(truths, ir.IntType(_LANES)), ir.IntType(64))


def _has(builder: Any, masks: Any, members: Any) -> Any:
    return builder.trunc(builder.lshr(masks, members), ir.VectorType(ir.IntType(1), _LANES))


def _tied_for(extreme: str, worst: int) -> Callable[[Any, Any, Any], Any]:
    def ask(builder: Any, lanes: Any, among: Any) -> Any:
        counted = _has(builder, among, _WORDS(list(range(_LANES))))
        kind = ir.FunctionType(_WORDS.element, [_WORDS])
        reduce = cgutils.get_or_insert_function(builder.module, kind, f"llvm.vector.reduce.{extreme}.v8i32")
        best = builder.call(reduce, [builder.select(counted, lanes, _WORDS([worst] * _LANES))])
        first = builder.insert_element(_WORDS(None), best, _WORDS.element(0))
        tied = builder.icmp_signed("==", lanes, builder.shuffle_vector(first, first, _WORDS(None)))
        return _as_mask(builder, builder.and_(tied, counted))

    return ask


# The mask of the indexes whose value is above a number; whose value is a member of a mask.
above = _question(lambda builder, lanes, number: _as_mask(builder, builder.icmp_signed(">", lanes, number)))
inside = _question(lambda builder, lanes, mask: _as_mask(builder, _has(builder, mask, lanes)))
# Of a mask of indexes, those tied for the highest value; for the lowest.
highest_among = _question(_tied_for("smax", -(2**31)))
lowest_among = _question(_tied_for("smin", 2**31 - 1))
