"""A handler for each Operator, named after it."""

from sim.cards.vocabulary import Operator
from sim.jit.bits import count
from sim.jit.compiler import inlined
from sim.jit.dispatch import dispatcher

_LARGEST = 10**7  # so that no product overflows


@inlined
def _or(a: int, b: int, c: int) -> int:
    return a != 0 or b != 0


@inlined
def _and(a: int, b: int, c: int) -> int:
    return a != 0 and b != 0


@inlined
def _not(a: int, b: int, c: int) -> int:
    return a == 0


@inlined
def _equal(a: int, b: int, c: int) -> int:
    return a == b


@inlined
def _different(a: int, b: int, c: int) -> int:
    return a != b


@inlined
def _below(a: int, b: int, c: int) -> int:
    return a < b


@inlined
def _at_most(a: int, b: int, c: int) -> int:
    return a <= b


@inlined
def _above(a: int, b: int, c: int) -> int:
    return a > b


@inlined
def _at_least(a: int, b: int, c: int) -> int:
    return a >= b


@inlined
def _in(a: int, b: int, c: int) -> int:
    return a & b != 0


@inlined
def _add(a: int, b: int, c: int) -> int:
    return a + b


@inlined
def _subtract(a: int, b: int, c: int) -> int:
    return a - b


@inlined
def _union(a: int, b: int, c: int) -> int:
    return a | b


@inlined
def _except(a: int, b: int, c: int) -> int:
    return a & ~b


@inlined
def _among(a: int, b: int, c: int) -> int:
    return a & b


@inlined
def _multiply(a: int, b: int, c: int) -> int:
    return max(-_LARGEST, min(a * b, _LARGEST))


@inlined
def _divide(a: int, b: int, c: int) -> int:
    """Towards 0, so that a loss is rounded down like a gain."""
    return 0 if b == 0 else abs(a) // abs(b) * (1 if (a < 0) == (b < 0) else -1)


@inlined
def _negate(a: int, b: int, c: int) -> int:
    return -a


@inlined
def _count(a: int, b: int, c: int) -> int:
    return count(a)


@inlined
def _min(a: int, b: int, c: int) -> int:
    return min(a, b)


@inlined
def _max(a: int, b: int, c: int) -> int:
    return max(a, b)


@inlined
def _if(a: int, b: int, c: int) -> int:
    return b if a else c


@inlined
def _even(a: int, b: int, c: int) -> int:
    return ~a & 1


@inlined
def _odd(a: int, b: int, c: int) -> int:
    return a & 1


apply_operator = dispatcher(Operator, globals())
