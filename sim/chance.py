"""Random streams (SplitMix64). Each game has one per purpose, so that changing one thing shifts no other."""

from enum import IntEnum

import numpy as np

from sim.jit.bits import count, nth
from sim.jit.compiler import inlined
from sim.jit.records import Record, field

_GAMMA = np.uint64(0x9E3779B97F4A7C15)
_FIRST = np.uint64(0xBF58476D1CE4E5B9)
_SECOND = np.uint64(0x94D049BB133111EB)


class Stream(Record):
    state: int = field(np.int64)


class Purpose(IntEnum):
    BOARD = 0
    SPIRIT = 1
    CHARACTERS = 2
    POSITIONS = 3
    POPULATION = 4
    PILE = 5
    EFFECTS = 6
    HUNT = 7
    PLACES = 8
    DICE = 9
    SEAT = 10  # and the seven after it


@inlined
def scramble(value: int) -> int:
    bits = np.uint64(value)
    bits = (bits ^ bits >> np.uint64(30)) * _FIRST
    bits = (bits ^ bits >> np.uint64(27)) * _SECOND
    return np.int64(bits ^ bits >> np.uint64(31))  # type: ignore[return-value]


@inlined
def _skip(state: int, steps: int) -> int:
    return np.int64(np.uint64(state) + np.uint64(steps) * _GAMMA)  # type: ignore[return-value]


@inlined
def derive(key: int, number: int) -> int:
    """A key unrelated to any other: a game's from the run's, or a stream's from the game's."""
    return scramble(_skip(key, number + 1))


@inlined
def next_word(stream: Stream) -> int:
    stream.state = _skip(stream.state, 1)
    return scramble(stream.state)


@inlined
def below(stream: Stream, n: int) -> int:
    """Uniform from 0 to n - 1, to within n parts in 2³²."""
    return (next_word(stream) >> 32 & 0xFFFFFFFF) * n >> 32


@inlined
def one_of(stream: Stream, mask: int) -> int:
    return nth(mask, below(stream, count(mask)))
