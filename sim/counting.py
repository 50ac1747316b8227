"""What a measure is, and the integers in which it is counted. sim/measures.py declares them all.

A measure is a ratio Σx / Σy over games. Both sums are kept by group of games, for differences between runs
that share their deals, and with the sums of squares that an interval needs.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import Any

import numpy as np

from sim.cards.levers import card_keys
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import CardType
from sim.jit.compiler import inlined
from sim.jit.odds import rarely
from sim.jit.records import Array, Record, field
from sim.limits import GROUPS, MAX_CARDS, MAX_SPIRITS, MAX_TURNS
from sim.problems import Message
from sim.state.codes import Cut
from sim.variant import Variant

_MOST_MEASURES, _MOST_ROWS = 64, 6 * MAX_CARDS  # for each Esprit. A measure of cards takes MAX_CARDS of them.


class Unit(Enum):
    SHARE = auto()  # x is at most y
    TURNS = auto()
    TIMES = auto()
    FAIR_SHARES = auto()


class Worse(Enum):
    LOWER = auto()
    HIGHER = auto()
    UNFAIR = auto()  # further from a fair share of wins


class Per(Enum):
    """What a measure is counted for. But for GAME, it has a name for each such subject."""

    GAME = auto()
    SEAT = auto()
    BOT = auto()
    ACTION = auto()
    CHARACTER = auto()
    PLACE = auto()
    CARD = auto()  # any that has a clause

    @lru_cache(maxsize=64)
    def cards(self, deck: Deck) -> dict[str, tuple[int, Card]]:
        """By subject, each with its number in the deck."""
        if self is Per.CARD:
            keyed = enumerate(zip(card_keys(deck), deck.cards, strict=True))
            return {key.removeprefix("card."): (n, card) for n, (key, card) in keyed if card.clauses}
        held = {Per.CHARACTER: CardType.CHARACTER, Per.PLACE: CardType.PLACE}.get(self)
        return {card.id: (n, card) for n, card in enumerate(deck.cards) if card.type is held}

    def subjects(self, variant: Variant, bots: Sequence[str]) -> dict[str, int]:
        """Those of this variant, each with the number by which a GameResult knows it."""
        seats = [str(seat) for seat in range(variant.players)]
        listed = {Per.GAME: [""], Per.SEAT: seats, Per.BOT: bots, Per.ACTION: variant.deck.action_ids}
        if self in listed:
            return {subject: number for number, subject in enumerate(listed[self])}
        return {subject: n for subject, (n, _card) in self.cards(variant.deck).items() if variant.copies[n]}


OF_CARDS = (Per.CHARACTER, Per.PLACE, Per.CARD)


@dataclass(frozen=True)
class Measure:
    """A subject's measure is named `name` followed by that subject, as in `useful.tir`."""

    name: str
    title: Message  # may hold {subject}
    unit: Unit
    worse: Worse | None
    per: Per
    shown: bool  # in every table of results; otherwise only where it is asked for
    by_group: bool  # else it takes less room, and its differences are taken as unpaired
    count: Any


MEASURES: dict[str, Measure] = {}


def measure(
    name: str,
    title: Message,
    unit: Unit,
    worse: Worse | None = None,
    per: Per = Per.GAME,
    shown: bool = True,
    by_group: bool = True,
) -> Callable[[Any], Any]:
    """Declares a function of a GameResult. It calls `add` or `tick` on its row, plus its subject's number."""

    def declare(count: Any) -> Any:
        MEASURES[name] = Measure(name, title, unit, worse, per, shown, by_group, inlined(count))
        return MEASURES[name].count

    return declare


class Sums(Record):
    x: Array = field(np.int64, GROUPS)
    y: Array = field(np.int64, GROUPS)
    xx: int = field(np.int64)
    yy: int = field(np.int64)
    xy: int = field(np.int64)
    example: int = field(np.int64)  # the number of the first game that added to x, plus one


class Counters(Record):
    """Only the pages that a variant uses are ever touched."""

    number: int = field(np.int64)  # of the game in hand
    group: int = field(np.int64)
    players: int = field(np.int64)
    bots: int = field(np.int64)
    kinds: int = field(np.int64)
    cards: int = field(np.int64)
    chooses: int = field(np.int64)  # 1 if players choose their Personnage
    rows: int = field(np.int64)  # for each Esprit
    first_rows: Array = field(np.int64, _MOST_MEASURES)
    slots: Array = field(np.int8, MAX_CARDS)  # by Esprit's card number, its place among those played
    held: Array = field(np.int8, MAX_CARDS)  # scratch, left at 0
    lengths: Array = field(np.int64, MAX_SPIRITS, MAX_TURNS + 1)
    cuts: Array = field(np.int64, MAX_SPIRITS, MAX_CARDS, len(Cut))
    sums: Array = field(Sums, MAX_SPIRITS * _MOST_ROWS)


@inlined
def _add_sums(counters: Counters, sums: Sums, x: int, y: int) -> None:
    sums.x[counters.group] += x
    sums.y[counters.group] += y
    if rarely(sums.example == 0):
        sums.example = (counters.number + 1) * (x > 0)


@inlined
def add(counters: Counters, row: int, x: int, y: int) -> None:
    """At most once a game for each row."""
    sums = counters.sums[row]
    _add_sums(counters, sums, x, y)
    sums.xx += x * x
    sums.yy += y * y
    sums.xy += x * y


@inlined
def tick(counters: Counters, row: int, happened: bool) -> None:
    """For a thing that happens in a game or does not. Its squares are its sums, so they are left at 0."""
    _add_sums(counters, counters.sums[row], happened, 1)
