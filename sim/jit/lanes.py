"""Questions about all eight seats at once, each a few vector instructions where a loop would take forty.

`values` is a record's array of integers by seat, and `seats` is a mask.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int64
from numba.core import cgutils
from numba.extending import intrinsic

from sim.limits import KINDS, SEATS

_NUMBER, _WORD = ir.IntType(32), ir.IntType(64)
_LANES = ir.VectorType(_NUMBER, SEATS)
_ZEROS, _ONES = _LANES([0] * SEATS), _LANES([1] * SEATS)
_FIRST_KINDS = _LANES.count


def _address(context: Any, builder: Any, kind: Any, array: Any, size: int) -> Any:
    vector = ir.VectorType(ir.IntType(kind.dtype.bitwidth), size).as_pointer()
    return builder.bitcast(context.make_array(kind)(context, builder, array).data, vector)


def _load(context: Any, builder: Any, kind: Any, array: Any, size: int) -> Any:
    return builder.load(_address(context, builder, kind, array, size), align=1)


def _by_seat(emit: Callable[[Any, Any, Any], Any]) -> Any:
    """A compiled `(values, number) -> int`, from a function that emits it for a vector of the values."""

    @intrinsic
    def function(typing: Any, values: Any, number: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
            lanes = _load(context, builder, values, given[0], SEATS)
            lanes = lanes if lanes.type == _LANES else builder.sext(lanes, _LANES)
            return emit(builder, lanes, builder.trunc(given[1], _NUMBER))

        return (int64(values, int64), build) if (values.ndim, values.layout) == (1, "C") else None

    return function


def _in_every_lane(builder: Any, number: Any) -> Any:
    return builder.shuffle_vector(builder.insert_element(_ZEROS, number, _NUMBER(0)), _ZEROS, _ZEROS)


def _as_mask(builder: Any, flags: Any) -> Any:
    return builder.zext(builder.bitcast(flags, ir.IntType(flags.type.count)), _WORD)


def _reduce(builder: Any, operation: str, lanes: Any, seats: Any, others: int) -> Any:
    bits = builder.and_(_in_every_lane(builder, seats), _LANES([1 << seat for seat in range(SEATS)]))
    kept = builder.select(builder.icmp_signed("!=", bits, _ZEROS), lanes, _LANES([others] * SEATS))
    name = f"llvm.vector.reduce.{operation}.v{SEATS}i32"
    function = cgutils.get_or_insert_function(builder.module, ir.FunctionType(_NUMBER, [_LANES]), name)
    return builder.sext(builder.call(function, [kept]), _WORD)


@intrinsic
def kinds_in(typing: Any, counts: Any) -> Any:
    """The mask of the kinds of Action of which a hand or pile has any."""

    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        lanes = _load(context, builder, counts, given[0], KINDS)
        return _as_mask(builder, builder.icmp_signed(">", lanes, lanes.type([0] * KINDS)))

    return int64(counts), build


@intrinsic
def take_kind_at(typing: Any, counts: Any, depth: Any) -> Any:
    """Takes the card at this depth from a pile sorted by kind, and gives its kind.

    It looks at the first eight kinds only. For a card that lies deeper, it takes none and gives more than 7.
    """

    def build(context: Any, builder: Any, signature: Any, given: Any) -> Any:
        address = _address(context, builder, counts, given[0], _FIRST_KINDS)
        sums = lanes = builder.load(address, align=1)
        zeros = lanes.type([0] * _FIRST_KINDS)
        for shift in (1, 2, 4):
            earlier = _LANES(
                [kind - shift if kind >= shift else _FIRST_KINDS for kind in range(_FIRST_KINDS)]
            )
            sums = builder.add(sums, builder.shuffle_vector(sums, zeros, earlier))
        wanted = builder.insert_element(zeros, builder.trunc(given[1], lanes.type.element), _NUMBER(0))
        wanted = builder.shuffle_vector(wanted, zeros, _ZEROS)
        is_past = builder.icmp_signed(">", sums, wanted)
        is_it = builder.and_(is_past, builder.icmp_signed("<=", builder.sub(sums, lanes), wanted))
        builder.store(builder.add(lanes, builder.sext(is_it, lanes.type)), address, align=1)
        return builder.cttz(_as_mask(builder, is_past), cgutils.false_bit)

    return int64(counts, int64), build


@_by_seat
def above(builder: Any, values: Any, bound: Any) -> Any:
    """`above(values, bound)`: the seats whose value is greater."""
    return _as_mask(builder, builder.icmp_signed(">", values, _in_every_lane(builder, bound)))


@_by_seat
def within(builder: Any, values: Any, mask: Any) -> Any:
    """`within(values, mask)`: the seats whose value, from 0 to 31, is a member of the mask."""
    bits = builder.and_(builder.shl(_ONES, values), _in_every_lane(builder, mask))
    return _as_mask(builder, builder.icmp_signed("!=", bits, _ZEROS))


@_by_seat
def as_members(builder: Any, values: Any, seats: Any) -> Any:
    """`as_members(values, seats)`: the mask whose members are these seats' values, from 0 to 30."""
    return _reduce(builder, "or", builder.shl(_ONES, values), seats, 0)


@_by_seat
def most(builder: Any, values: Any, seats: Any) -> Any:
    """`most(values, seats)`: the greatest value among these seats; very low if there are none."""
    return _reduce(builder, "smax", values, seats, -(1 << 30))


@_by_seat
def least(builder: Any, values: Any, seats: Any) -> Any:
    """`least(values, seats)`: the smallest value among these seats; very high if there are none."""
    return _reduce(builder, "smin", values, seats, 1 << 30)
