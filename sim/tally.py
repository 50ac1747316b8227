"""The totals of any number of games, as a plain value: added up, stored, and read by the statistics."""

import json
import math
import zlib
from dataclasses import dataclass, fields
from typing import Any

import numpy as np

from sim.cards.vocabulary import Action, CardType
from sim.counting import Column, Counters, Measure
from sim.limits import KINDS
from sim.state.codes import Cut
from sim.variant import Variant

Counts = np.ndarray[Any, np.dtype[np.int64]]
_EXAMPLES = ("examples", "card_examples")
_NO_EXAMPLE = np.iinfo(np.int64).max


@dataclass(frozen=True, eq=False)
class Tally:
    """The arrays of `counting.Totals`, each with a first axis for the variant's Esprits."""

    measures: Counts  # [Esprit, Measure, x y xx yy xy]
    examples: Counts
    groups: Counts  # [Esprit, group, Column]
    lengths: Counts
    card_wins: Counts
    card_seen: Counts
    card_fired: Counts
    card_examples: Counts
    card_picks: Counts
    card_cuts: Counts  # [Esprit, card, Cut]

    @property
    def games(self) -> int:
        return int(self.groups[:, :, Column.GAMES].sum())

    def __add__(self, other: "Tally") -> "Tally":
        """The tally of both sets of games, in whichever order they were played."""
        theirs = other._arrays()
        return Tally(
            **{
                name: _earliest(np.stack([mine, theirs[name]])) if name in _EXAMPLES else mine + theirs[name]
                for name, mine in self._arrays().items()
            }
        )

    def only(self, spirit: int) -> "Tally":
        return Tally(**{name: array[spirit : spirit + 1] for name, array in self._arrays().items()})

    def example(self, outcome: int) -> int | None:
        """The number of the first game that ended so."""
        return _game_number(self.examples[:, outcome])

    def card_example(self, card: int) -> int | None:
        return _game_number(self.card_examples[:, card])

    def to_bytes(self) -> bytes:
        """A line of JSON that lists each array's name, type and shape, then their bytes, all deflated."""
        small = {name: array.astype(_narrowest(array)) for name, array in self._arrays().items()}
        header = json.dumps([[name, array.dtype.str, array.shape] for name, array in small.items()])
        return zlib.compress(b"".join([header.encode(), b"\n", *(a.tobytes() for a in small.values())]), 1)

    @classmethod
    def from_bytes(cls, stored: bytes) -> "Tally":
        header, _, body = zlib.decompress(stored).partition(b"\n")
        arrays, offset = {}, 0
        for name, dtype, shape in json.loads(header):
            array = np.frombuffer(body, dtype, math.prod(shape), offset).reshape(shape)
            arrays[name] = array.astype(np.int64)
            offset += array.nbytes
        arrays.setdefault("card_cuts", np.zeros((*arrays["card_seen"].shape, len(Cut)), np.int64))
        return cls(**arrays if "card_picks" in arrays else _from_format_1(arrays))

    def _arrays(self) -> dict[str, Counts]:
        return {field.name: getattr(self, field.name) for field in fields(self)}


def _from_format_1(arrays: dict[str, Counts]) -> dict[str, Counts]:
    """It had room for eight kinds of Action, and no choice of Personnage."""
    ends = [Measure.PLAYED + len(Action) * span for span in (1, 2, 3) for _ in range(KINDS - len(Action))]
    measures = np.insert(arrays["measures"], ends, 0, axis=1)
    return arrays | {"measures": measures, "card_picks": np.zeros_like(arrays["card_wins"])}


def _narrowest(array: Counts) -> str:
    most = array.max(initial=0)
    return "<u1" if most < 2**8 else "<u2" if most < 2**16 else "<u4" if most < 2**32 else "<i8"


def _earliest(examples: Counts) -> Counts:
    first = np.where(examples == 0, _NO_EXAMPLE, examples).min(axis=0)
    return np.where(first == _NO_EXAMPLE, 0, first)


def _game_number(examples: Counts) -> int | None:
    first = int(_earliest(examples))
    return first - 1 if first else None


def new_counters(variant: Variant, bots: int) -> Counters:
    counters = Counters()
    cards = variant.deck.cards
    counters.card_words, counters.bots = (len(cards) + 63) // 64, bots
    spirits = [n for n, card in enumerate(cards) if card.type is CardType.SPIRIT and variant.copies[n]]
    counters.slots[spirits] = range(len(spirits))
    return counters


def read_counters(counters: Counters, variant: Variant) -> Tally:
    """Copies out the part of the counters that this variant uses."""
    totals = counters.totals.data[: len(variant.spirits)]
    cards, bots = len(variant.deck.cards), counters.bots + bool(variant["pact"])

    def sums(name: str, rows: int) -> Counts:
        return totals[name][:, :rows].copy().view(np.int64).reshape(len(totals), rows, 5)

    return Tally(
        measures=sums("measures", Measure.BOT + bots),
        examples=totals["examples"].copy(),
        groups=totals["groups"][:, :, : Column.BOT + 2 * bots].copy(),
        lengths=totals["lengths"][:, : variant.number("max_turns") + 1].copy(),
        card_wins=sums("card_wins", cards),
        card_seen=totals["card_seen"][:, :cards].copy(),
        card_fired=totals["card_fired"][:, :cards].copy(),
        card_examples=totals["card_examples"][:, :cards].copy(),
        card_picks=sums("card_picks", cards),
        card_cuts=totals["card_cuts"][:, :cards].copy(),
    )
