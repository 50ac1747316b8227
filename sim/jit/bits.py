"""Sets of seats, Lieux and card kinds as bit masks, with loops over them that cost nothing."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import int64
from numba.core import cgutils, types
from numba.core.imputils import RefType, iternext_impl
from numba.extending import intrinsic, lower_builtin, models, register_model

from sim.jit.compiler import inlined
from sim.jit.odds import usually
from sim.limits import ALL_SEATS, BOARD, LAST_SEAT, SEATS

_NTH = np.array([([i for i in range(BOARD) if m >> i & 1] + [0] * 16)[:16] for m in range(1 << BOARD)], "i1")
_TWICE = 1 << SEATS | 1  # multiplying by it lays a mask of seats beside itself, for going round the table


@intrinsic
def count(typing: Any, mask: Any) -> Any:
    """How many members a mask has."""
    return int64(int64), lambda context, builder, signature, values: builder.ctpop(values[0])


@intrinsic
def lowest(typing: Any, mask: Any) -> Any:
    """A mask's lowest member."""
    return int64(int64), lambda context, builder, signature, values: _lowest(builder, values[0])


def _lowest(builder: Any, mask: Any) -> Any:
    return builder.cttz(mask, cgutils.false_bit)


def _iterable(name: str, step: Callable[..., tuple[Any, Any, list[Any]]]) -> Any:
    """The type of a loop over three integers; `step` emits (is there more, value, the next three)."""

    class IteratorType(types.SimpleIteratorType):
        pass

    class IterableType(types.SimpleIterableType):
        pass

    def three(word: Any) -> Any:
        return lambda manager, of_type: models.StructModel(manager, of_type, [(name, word) for name in "abc"])

    register_model(IterableType)(three(int64))
    register_model(IteratorType)(three(types.EphemeralPointer(int64)))

    @lower_builtin("getiter", IterableType)
    def start(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        slots = [cgutils.alloca_once_value(builder, builder.extract_value(values[0], i)) for i in range(3)]
        return cgutils.make_anonymous_struct(builder, slots)

    @lower_builtin("iternext", IteratorType)
    @iternext_impl(RefType.UNTRACKED)
    def advance(context: Any, builder: Any, signature: Any, values: Any, result: Any) -> None:
        slots = [builder.extract_value(values[0], i) for i in range(3)]
        more, value, after = step(builder, *map(builder.load, slots))
        result.set_valid(more)
        result.yield_(value)
        for word, slot in zip(after, slots, strict=True):
            builder.store(word, slot)

    return IterableType(name, IteratorType(f"iter({name})", int64))


def _without_lowest(builder: Any, mask: Any) -> Any:
    return builder.and_(mask, builder.sub(mask, mask.type(1)))


def _next_member(builder: Any, mask: Any, offset: Any, wrap: Any) -> tuple[Any, Any, list[Any]]:
    value = builder.and_(builder.add(_lowest(builder, mask), offset), wrap)
    return cgutils.is_true(builder, mask), value, [_without_lowest(builder, mask), offset, wrap]


def _next_listed(builder: Any, mask: Any, index: Any, size: Any) -> tuple[Any, Any, list[Any]]:
    value = builder.select(cgutils.is_true(builder, mask), _lowest(builder, mask), index)
    after = [_without_lowest(builder, mask), builder.add(index, index.type(1)), size]
    return builder.icmp_signed("<", index, size), value, after


_members = _iterable("members", _next_member)
_listed = _iterable("listed", _next_listed)


@intrinsic
def members(typing: Any, mask: Any) -> Any:
    """Loops over a mask's members, lowest first."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        word = values[0].type
        return cgutils.make_anonymous_struct(builder, [values[0], word(0), word(63)])

    return _members(int64), build


@intrinsic
def clockwise(typing: Any, seats: Any, first: Any) -> Any:
    """Loops over a mask of seats, going round the table from seat `first`."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        mask, start = values
        word = mask.type
        turned = builder.and_(builder.lshr(builder.mul(mask, word(_TWICE)), start), word(ALL_SEATS))
        return cgutils.make_anonymous_struct(builder, [turned, start, word(LAST_SEAT)])

    return _members(int64, int64), build


@intrinsic
def members_or_range(typing: Any, mask: Any, size: Any) -> Any:
    """Loops over a mask's members or, if it is empty, over `range(size)`."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        bits, length = values
        length = builder.select(cgutils.is_true(builder, bits), builder.ctpop(bits), length)
        return cgutils.make_anonymous_struct(builder, [bits, bits.type(0), length])

    return _listed(int64, int64), build


@inlined
def has(mask: int, member: int) -> bool:
    """Whether `member`, 0 or more, is in the mask."""
    return mask >> member & 1 != 0


@inlined
def only(member: int) -> int:
    """The mask of one seat or Lieu; empty for -1, which is nobody or nowhere."""
    return 1 << member + 1 >> 1


@inlined
def nth(mask: int, n: int) -> int:
    """Member number `n`, from 0, of a mask. Those no wider than the board are looked up."""
    if usually(mask >> BOARD == 0):
        return _NTH[mask, n & 15]
    for _ in range(n):
        mask &= mask - 1
    return lowest(mask)


@inlined
def first_clockwise(seats: int, first: int) -> int:
    """The first of some seats, going round the table from seat `first`."""
    return (lowest(seats * _TWICE >> first) + first) & LAST_SEAT
