"""Tells the compiler which way a test mostly goes, so that the usual way is laid out as a straight line.

Each must be the whole test of an `if` or `while`, or one side of its `and` or `or`. Neither changes a result.
"""

from typing import Any

from numba import boolean
from numba.core import cgutils
from numba.extending import intrinsic


def _hint(expected: bool) -> Any:
    @intrinsic
    def hint(typing: Any, test: Any) -> Any:
        def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            truth = context.cast(builder, values[0], test, boolean)
            kind = cgutils.ir.FunctionType(truth.type, [truth.type] * 2)
            expect = cgutils.get_or_insert_function(builder.module, kind, "llvm.expect.i1")
            return builder.call(expect, [truth, truth.type(expected)])

        return boolean(test), build

    return hint


usually, rarely = _hint(True), _hint(False)
