"""One hidden layer: the rows of the facts that hold are summed, cut at 0 and weighed into a score."""

from typing import TypeVar

import numpy as np

from sim.jit.compiler import inlined
from sim.jit.memory import record_reader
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


network_at, gradient_at = record_reader(Network), record_reader(Gradient)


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


@inlined
def exp(x: float) -> float:
    """For x of 0 or less. Systems' own exponentials differ in the last bit, and a seed would not repeat."""
    power = 1 + max(x, -30.0) / 1024
    for _ in range(10):
        power *= power
    return power


@inlined
def spread(gradient: Gradient, facts: Facts, change: Row) -> None:
    values = load(change.values)
    for index in range(facts.used):
        row = facts.rows[index]
        store(gradient.network.rows[row].values, load(gradient.network.rows[row].values) + values)
        gradient.touched[row] = 1


@inlined
def back(gradient: Gradient, network: Network, layer: Row, decision: int, push: float) -> None:
    """For a push on the score of `layer`: adds that on the output weights, and leaves that on the layer."""
    row, values = output_row(decision), load(layer.values)
    output = gradient.network.rows[row].values
    store(output, load(output) + where_positive(values, values) * push)
    gradient.touched[row] = 1
    store(layer.values, where_positive(values, load(network.rows[row].values) * push))
