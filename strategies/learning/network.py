"""One hidden layer: the rows of the facts that hold are summed, cut at 0 and weighed into a score."""

from typing import TypeVar

import numpy as np

from sim.jit.compiler import inlined
from sim.jit.records import Array, Record, field
from sim.jit.vectors import WIDTH, Vector, load, store, total, where_positive
from strategies.learning.features import ROWS, Fact, Facts, row_of

_CACHE_LINE = 64
SomeRecord = TypeVar("SomeRecord", bound=Record)


class Row(Record):
    values: Array = field(np.float32, WIDTH)


class Network(Record):
    rows: Array = field(Row, ROWS)


class Gradient(Record):
    network: Network = field(Network)
    touched: Array = field(np.int8, ROWS)


def aligned(kind: type[SomeRecord]) -> SomeRecord:
    """A zeroed record whose rows do not straddle cache lines."""
    memory = np.zeros(kind.dtype.itemsize + _CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % _CACHE_LINE
    return kind(memory[start : start + kind.dtype.itemsize].view(kind.dtype).reshape(()))


@inlined
def summed(network: Network, facts: Facts) -> Vector:
    layer = load(network.rows[facts.rows[0]].values)
    for index in range(1, facts.used):
        layer = layer + load(network.rows[facts.rows[index]].values)
    return layer


@inlined
def output_row(decision: int) -> int:
    return row_of(Fact.OUTPUT, decision)


@inlined
def score(network: Network, layer: Row, decision: int) -> float:
    values = load(layer.values)
    return total(where_positive(values, values) * load(network.rows[output_row(decision)].values))


@inlined
def fill(layer: Row, network: Network, facts: Facts) -> None:
    store(layer.values, summed(network, facts))
