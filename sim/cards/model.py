"""A deck as plain, immutable values."""

import hashlib
import json
from dataclasses import MISSING, dataclass, fields, is_dataclass
from enum import Enum
from functools import cached_property
from typing import Any, get_args, get_origin

from sim.cards.vocabulary import (
    About,
    CardType,
    Comparison,
    Duration,
    Operation,
    Period,
    Quantity,
    Stat,
    Target,
    Thing,
    When,
)
from sim.problems import fold

HORDE_ID = "horde"


@dataclass(frozen=True)
class Condition:
    """`pv <= 2`. A yes-or-no word is `== 1`, or `== 0` after `non`."""

    quantity: Quantity
    comparison: Comparison = Comparison.EQUAL
    value: int = 1
    about: About = About.DEFAULT
    thing: Thing = Thing.NOTHING  # the Action of `a(Tir)`


@dataclass(frozen=True)
class Clause:
    """One row of the table. In a Card, it has been through `meaning.settle`."""

    operation: Operation
    when: When = When.NOW
    when_thing: Thing = Thing.NOTHING  # joue(X), subit(X), inflige(X), mort(X)
    conditions: tuple[Condition, ...] = ()
    target: Target = Target.ME
    target_thing: Thing = Thing.NOTHING  # plus(X), moins(X), choisi(partout)
    stat: Stat = Stat.NOTHING
    thing: Thing = Thing.NOTHING  # `quoi`, or the Action of dégâts(X), portée(X), vélocité(X)
    value: int | None = None
    duration: Duration = Duration.INSTANT
    turns: int = 0
    limit: int = 0
    period: Period = Period.UNLIMITED


@dataclass(frozen=True)
class Card:
    """Any card but an Action."""

    name: str
    type: CardType
    copies: int = 1
    text: str = ""
    clauses: tuple[Clause, ...] = ()
    anathemas: tuple[str, ...] = ()
    station: bool = False
    stand_in: bool = False

    @cached_property
    def id(self) -> str:
        return fold(self.name)

    @property
    def simulated(self) -> bool:
        """False for a card whose printed text no clause carries out."""
        return bool(self.clauses) or not self.text


@dataclass(frozen=True)
class Deck:
    """Everything in the box. Cards are kept by type then id, so a file's row order never matters."""

    actions: tuple[int, ...]  # copies, by Action number
    cards: tuple[Card, ...]
    stand_in_actions: bool = False  # the split of the Actions is ours, not the designers'

    def __post_init__(self) -> None:
        order = list(CardType)
        ordered = sorted(self.cards, key=lambda card: (order.index(card.type), card.id))
        object.__setattr__(self, "cards", tuple(ordered))

    def __hash__(self) -> int:
        return int(self.fingerprint, 16)

    @cached_property
    def fingerprint(self) -> str:
        """Differs whenever two decks could play or read differently."""
        return hashlib.sha256(json.dumps(self.as_data()).encode()).hexdigest()[:15]

    def as_data(self) -> dict[str, Any]:
        """The stored form. Words are kept by name, so that their numbers may change."""
        return _as_data(self)

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Deck":
        return _from_data(cls, data)

    def of_type(self, card_type: CardType) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.type is card_type)

    def total(self, card_type: CardType) -> int:
        if card_type is CardType.ACTION:
            return sum(self.actions)
        return sum(card.copies for card in self.of_type(card_type))


def _as_data(value: Any) -> Any:
    """Leaves out fields at their default, so that adding one later changes no stored deck."""
    if is_dataclass(value):
        given = ((f, getattr(value, f.name)) for f in fields(value))
        return {f.name: _as_data(v) for f, v in given if f.default is MISSING or v != f.default}
    if isinstance(value, tuple):
        return [_as_data(item) for item in value]
    return value.name if isinstance(value, Enum) else value


def _from_data(kind: Any, data: Any) -> Any:
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{f.name: _from_data(f.type, data[f.name]) for f in fields(kind) if f.name in data})
    if get_origin(kind) is tuple:
        return tuple(_from_data(get_args(kind)[0], item) for item in data)
    return kind[data] if isinstance(kind, type) and issubclass(kind, Enum) else data
