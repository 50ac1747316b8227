"""The optimiser: one step of Adam, on the rows that a round of games touched."""

import numpy as np

from sim.jit.compiler import compiled
from sim.jit.records import Array, Record, field
from sim.jit.vectors import load, square_root, store
from strategies.learning.features import ROWS
from strategies.learning.network import Network, gradient_at

SHARES = 4  # of a round's games, each with its own Gradient: the most threads that can help
_MOMENTUM = 0.8
_MEMORY = 100  # steps over which the size of a weight's gradient is averaged
_FLOOR = 0.01  # added to that size, so that a rare fact does not leap on a faint hint
_TINY = 1e-20  # keeps the averages out of the denormal numbers, which are slow


class Pupil(Record):
    """A network in training, with the running means of its gradient and of that gradient's square."""

    network: Network = field(Network)
    drift: Network = field(Network)
    spread: Network = field(Network)
    steps: Array = field(np.int32, ROWS)  # that have moved each row
    gradients: Array = field(np.int64, SHARES)  # their addresses
    pace: float = field(np.float64)


@compiled
def take_step(pupil: Pupil) -> int:
    """Adds the shares' gradients in their order, and leaves each at 0."""
    for row in range(ROWS):
        touched = 0
        for share in range(SHARES):
            touched |= gradient_at(pupil.gradients[share]).touched[row]
        if not touched:
            continue
        weights, drift, spread = pupil.network.rows[row], pupil.drift.rows[row], pupil.spread.rows[row]
        push = load(weights.values) * 0
        for share in range(SHARES):
            gradient = gradient_at(pupil.gradients[share])
            push = push + load(gradient.network.rows[row].values)
            store(gradient.network.rows[row].values, 0)
            gradient.touched[row] = 0
        pupil.steps[row] += 1
        newest = 1 / min(pupil.steps[row], _MEMORY)
        store(drift.values, load(drift.values) * _MOMENTUM + push * (1 - _MOMENTUM) + _TINY)
        store(spread.values, load(spread.values) * (1 - newest) + (push * push + _TINY) * newest)
        move = load(drift.values) / (square_root(load(spread.values)) + _FLOOR)
        store(weights.values, load(weights.values) + move * pupil.pace)
    return 1
