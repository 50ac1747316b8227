"""The totals of any number of games, as a plain value: added up, stored, and read by the statistics."""

import json
import math
import threading
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

import numpy as np

from sim import measures  # noqa: F401 - importing it declares them
from sim.cards.vocabulary import CardType
from sim.counting import MEASURES, OF_CARDS, Counters, Per
from sim.limits import GROUPS
from sim.variant import Variant

Counts = np.ndarray[Any, np.dtype[np.integer]]
_ARRAYS = ("groups", "squares", "examples", "lengths", "cuts", "blanks", "pairs")


@dataclass(frozen=True, eq=False)
class Tally:
    """Each array's first axis is the variant's Esprits. Its type is as narrow as it can be."""

    names: tuple[str, ...]  # of the measures
    groups: Counts  # [Esprit, measure, x or y, group]
    squares: Counts  # [Esprit, measure, xx yy xy]
    examples: Counts  # [Esprit, measure]: the number of the first game that added to x, plus one
    lengths: Counts  # [Esprit, turns]
    cuts: Counts  # [Esprit, card, Cut]: games that this card was the first to cut short
    # Only where each deal was played again with blank cards: see experiments/studies/survey.py.
    blanks: Counts = field(default_factory=lambda: np.zeros(0, np.uint8))
    pairs: Counts = field(default_factory=lambda: np.zeros(0, np.uint8))

    def __post_init__(self) -> None:
        for name in _ARRAYS:
            if (array := getattr(self, name)).dtype == np.int64:
                object.__setattr__(self, name, array.astype(np.min_scalar_type(array.max(initial=0))))

    @property
    def games(self) -> int:
        return int(self.lengths.sum())

    @property
    def rows(self) -> dict[str, int]:
        return _rows(self.names)

    def __add__(self, other: "Tally") -> "Tally":
        """The tally of both sets of games, in whichever order they were played."""
        mine, theirs = ({a: getattr(tally, a).astype(np.int64) for a in _ARRAYS} for tally in (self, other))
        sums = {name: mine[name] + theirs[name] for name in _ARRAYS}
        earlier = np.minimum(mine["examples"], theirs["examples"])
        return Tally(self.names, **sums | {"examples": np.where(earlier, earlier, sums["examples"])})

    def only(self, spirit: int) -> "Tally":
        return Tally(self.names, *(getattr(self, name)[spirit : spirit + 1] for name in _ARRAYS))

    def ungrouped(self) -> "Tally":
        """In a tenth of the room, for games whose differences need no interval."""
        return replace(self, groups=self.groups.sum(axis=3, dtype=np.int64, keepdims=True))

    def sums(self, name: str) -> list[int]:
        """Σx, Σy, Σx², Σy² and Σxy."""
        row = self.rows[name]
        return [*self.groups[:, row].sum(axis=(0, 2)).tolist(), *self.squares[:, row].sum(axis=0).tolist()]

    def example(self, name: str) -> int | None:
        """The number of the first game that counts towards this measure."""
        examples = self.examples[:, self.rows[name]].tolist() if name in self.rows else []
        return min((number - 1 for number in examples if number), default=None)

    def to_bytes(self) -> bytes:
        """Two lines of JSON, which name the measures and describe the arrays, then their bytes, deflated."""
        arrays = {name: getattr(self, name) for name in _ARRAYS}
        described = [[name, array.dtype.str, array.shape] for name, array in arrays.items()]
        header = f"{json.dumps(self.names)}\n{json.dumps(described)}\n".encode()
        return zlib.compress(b"".join([header, *(array.tobytes() for array in arrays.values())]), 1)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Tally":
        names, _, rest = zlib.decompress(stored).partition(b"\n")
        return cls(_names(names), **read_arrays(rest))


def read_arrays(stored: bytes) -> dict[str, Counts]:
    """From a line that lists each array's name, type and shape, and their bytes."""
    header, _, body = stored.partition(b"\n")
    arrays, offset = {}, 0
    for name, dtype, shape in json.loads(header):
        arrays[name] = np.frombuffer(body, dtype, math.prod(shape), offset).reshape(shape)
        offset += arrays[name].nbytes
    return arrays


@lru_cache(maxsize=256)
def _names(line: bytes) -> tuple[str, ...]:
    return tuple(json.loads(line))


@lru_cache(maxsize=256)
def _rows(names: tuple[str, ...]) -> dict[str, int]:
    return {name: row for row, name in enumerate(names)}


def subjects_of(variant: Variant, bots: Sequence[str]) -> dict[str, int]:
    """The name of every measure of this variant, with its subject's number."""
    subjects = {per: per.subjects(variant, bots) for per in Per}
    return {m.name + subject: n for m in MEASURES.values() for subject, n in subjects[m.per].items()}


class Tallying:
    """The memory in which `count_games` counts one variant's games. A thread counts one at a time."""

    def __init__(self, variant: Variant, bots: Sequence[str]) -> None:
        cards, subjects = variant.deck.cards, {per: per.subjects(variant, bots) for per in Per}
        self.counters = counters = _own.counters
        self._rows: dict[str, int] = {}
        self._ungrouped, first = list[int](), 0
        for place, found in enumerate(MEASURES.values()):
            own = {found.name + subject: first + number for subject, number in subjects[found.per].items()}
            self._ungrouped += () if found.by_group else range(len(self._rows), len(self._rows) + len(own))
            self._rows |= own
            counters.first_rows[place] = first
            first += len(cards) if found.per in OF_CARDS else len(own)
        if first * len(variant.spirits) > len(counters.sums.data):
            raise RuntimeError("the measures need more rows than sim/counting.py has room for")
        counters.players, counters.bots, counters.rows = variant.players, len(bots), first
        counters.kinds, counters.cards = len(variant.actions), len(cards)
        counters.chooses = variant["rules.character"] == "chosen"
        spirits = [n for n, card in enumerate(cards) if card.type is CardType.SPIRIT and variant.copies[n]]
        counters.slots[spirits] = range(len(spirits))
        self._sums = (
            counters.sums.data[: len(spirits) * first].view(np.int64).reshape(len(spirits), first, -1)
        )
        self._lengths = counters.lengths[: len(spirits), : variant.number("max_turns") + 1]
        self._cuts = counters.cuts[: len(spirits), : len(cards)]
        self._sums[:] = self._lengths[:] = self._cuts[:] = 0

    def read(self) -> Tally:
        sums = self._sums.take(list(self._rows.values()), axis=1)
        groups = sums[..., : 2 * GROUPS].reshape(len(sums), -1, 2, GROUPS)
        squares = sums[..., 2 * GROUPS : -1]
        totals = groups.sum(axis=3)
        groups[:, self._ungrouped] = 0
        groups[:, self._ungrouped, :, :1] = totals[:, self._ungrouped, :, None]
        squares = np.where(squares[..., 1:2], squares, totals[..., [0, 1, 0]])
        return Tally(tuple(self._rows), groups, squares, sums[..., -1], self._lengths, self._cuts)


class _Own(threading.local):
    """Fresh memory for each chunk of games would cost as much as fifty games."""

    def __init__(self) -> None:
        self.counters = Counters()


_own = _Own()
