"""Calls and copies by address: what lets the core be compiled once for any mix of bots."""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import int64, void
from numba.core import cgutils
from numba.extending import intrinsic

from sim.jit.compiler import numba_type
from sim.jit.records import Record
from sim.jit.whole_program import FAILED


@intrinsic
def call(typing: Any, address: Any, *arguments: Any) -> Any:
    """Calls the C function at `address` with records and 64-bit integers, for an integer.

    Under bounds checks, an error there is raised here too, and so on up to Python.
    """
    from numba.core.types import StarArgTuple, unliteral

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        passed = cgutils.unpack_tuple(builder, values[1])
        function = ir.FunctionType(ir.IntType(64), [value.type for value in passed])
        result = builder.call(builder.inttoptr(values[0], function.as_pointer()), passed)
        if context.enable_boundscheck:
            with builder.if_then(builder.icmp_signed("==", result, result.type(FAILED)), likely=False):
                context.call_conv.return_user_exc(builder, RuntimeError, ("what it called has failed",))
        return result

    return int64(int64, StarArgTuple.from_types([unliteral(a) for a in arguments])), build


@intrinsic
def copy_start(typing: Any, target: Any, source: Any, size: Any) -> Any:
    """Copies the first `size` bytes of one record over another's."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.raw_memcpy(builder, values[0], values[1], values[2], 1)

    return (void(target, source, int64), build) if target == source else None


@intrinsic
def copy_items(typing: Any, target: Any, source: Any, items: Any) -> Any:
    """Copies the first items of one record's array over another's."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        to, origin = (context.make_array(target)(context, builder, array) for array in values[:2])
        cgutils.raw_memcpy(builder, to.data, origin.data, values[2], to.itemsize)

    return (void(target, source, int64), build) if target == source else None


@intrinsic
def swap(typing: Any, one: Any, other: Any) -> Any:
    """Exchanges the contents of two records."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        whole = ir.VectorType(ir.IntType(8), one.size).as_pointer()
        addresses = [builder.bitcast(value, whole) for value in values]
        contents = [builder.load(address, align=1) for address in addresses]
        for address, content in zip(addresses, reversed(contents), strict=True):
            builder.store(content, address, align=1)

    return (void(one, other), build) if one == other else None


@intrinsic
def clear_start(typing: Any, target: Any, size: Any) -> Any:
    """Zeroes the first `size` bytes of a record."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.memset(builder, builder.bitcast(values[0], cgutils.voidptr_t), values[1], 0)

    return void(target, int64), build


def record_reader(record: type[Record]) -> Callable[[int], Any]:
    """A compiled function that gives the record of this class found at an address."""

    kind: Any = record

    @intrinsic
    def at(typing: Any, address: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            return builder.inttoptr(values[0], context.get_value_type(signature.return_type))

        return numba_type(kind)(int64), build

    return at


def local_record(record: type[Record]) -> Callable[[], Any]:
    """A compiled function that gives a record of this class on its caller's stack, not cleared."""

    kind: Any = record

    @intrinsic
    def local(typing: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            with builder.goto_entry_block():
                words = builder.alloca(ir.IntType(64), -(-kind.dtype.itemsize // 8))
            return builder.bitcast(words, context.get_value_type(signature.return_type))

        return numba_type(kind)(), build

    return local


@intrinsic
def address_in_memory(typing: Any, record: Any) -> Any:
    """What a `record_reader` takes."""
    return int64(record), lambda context, builder, signature, values: builder.ptrtoint(
        values[0], ir.IntType(64)
    )
