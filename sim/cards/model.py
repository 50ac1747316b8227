"""A deck as plain, immutable values."""

import hashlib
import json
from dataclasses import MISSING, dataclass, fields, is_dataclass, replace
from enum import Enum
from functools import cached_property
from types import UnionType
from typing import Any, get_args, get_origin

from sim.cards import format_1, vocabulary
from sim.cards.ability import Ability, Do, Repeat
from sim.cards.clause import Clause, Term, constant, number
from sim.cards.meaning import complete
from sim.cards.tree import Tree, tree_of
from sim.cards.vocabulary import ACTION_NAMES, CardType
from sim.problems import fold

HORDE_ID = "horde"
DECK_FORMAT = 2
PRINTED_IDS = tuple(map(fold, ACTION_NAMES))
# Where each printed Action resolves: twice its line, so that odd numbers are just before one.
PRINTED_VELOCITIES = (2, 4, 4, 6, 8, 8, 10, 12)


@dataclass(frozen=True)
class Card:
    """Any card. A printed Action is one only if it has rows or a text of its own."""

    name: str
    type: CardType
    copies: int = 1
    text: str = ""
    clauses: tuple[Clause, ...] = ()
    anathemas: tuple[str, ...] = ()
    station: bool = False
    stand_in: bool = False
    approximation: str = ""  # how its rows differ from its text, if the designers say that they do
    velocity: int = PRINTED_VELOCITIES[-1]  # for one of the deck's own Actions
    reach: int = 1
    plays_as: str = ""  # its rule in plain French, if its text is too free to be read
    from_text: bool = False  # its clauses are what `rule_text` reads as
    halt: bool | None = None  # whether it is a Station and not a Gare, if its name says otherwise

    @cached_property
    def id(self) -> str:
        return fold(self.name)

    @property
    def is_halt(self) -> bool:
        return "station" in self.id.split("_") if self.halt is None else self.halt

    @property
    def rule_text(self) -> str:
        return self.plays_as or self.text

    @property
    def lasts(self) -> bool:
        """For an Effet: whether it stays on the table."""
        return any(row.keeps_card_in_play for row in self.rows)

    @cached_property
    def stored(self) -> dict[str, Any]:
        """Kept, since each edit of one card makes a new deck of all the others."""
        return _fields_of(self)

    @cached_property
    def tree(self) -> Tree:
        return tree_of(self.type, self.clauses)

    @property
    def abilities(self) -> tuple[Ability, ...]:
        return self.tree.abilities

    @property
    def rows(self) -> tuple[Do, ...]:
        return self.tree.rows

    @property
    def is_printed_action(self) -> bool:
        return self.type is CardType.ACTION and self.id in PRINTED_IDS

    def unconditional(self) -> "Card":
        """The card as if all its conditions were met, but those without which it would repeat for ever."""
        kept = (
            row.clause if isinstance(row, Repeat) else replace(row.clause, conditions=()) for row in self.rows
        )
        return replace(self, clauses=tuple(kept))

    @property
    def simulated(self) -> bool:
        """False for a card whose printed text no clause carries out."""
        return bool(self.clauses) or self.from_text or not self.rule_text or self.is_printed_action


@dataclass(frozen=True)
class Deck:
    """Everything in the box. Cards are kept by type then id, so a file's row order never matters."""

    actions: tuple[int, ...]  # copies, by kind: the printed ones, then the deck's own in the order of `cards`
    cards: tuple[Card, ...]
    stand_in_actions: bool = False  # the split of the Actions is ours, not the designers'
    house_rules: tuple[Card, ...] = ()  # ours: each joins `cards` only when a setting asks for it

    def __post_init__(self) -> None:
        order = list(CardType)
        ordered = sorted(self.cards, key=lambda card: (order.index(card.type), card.id))
        object.__setattr__(self, "cards", tuple(ordered))

    def __hash__(self) -> int:
        return int(self.fingerprint, 16)

    @cached_property
    def fingerprint(self) -> str:
        """Differs whenever two decks could play or read differently."""
        return hashlib.sha256(json.dumps(replace(self, house_rules=()).as_data()).encode()).hexdigest()[:15]

    def as_data(self) -> dict[str, Any]:
        """The stored form. Words are kept by name, so that their numbers may change."""
        return {"format": DECK_FORMAT, **_as_data(self)}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Deck":
        deck = _from_data(cls, data if "format" in data else format_1.upgraded(data))
        return replace(deck, cards=_completed(deck.cards), house_rules=_completed(deck.house_rules))

    @cached_property
    def action_names(self) -> tuple[str, ...]:
        """By kind."""
        return (
            *ACTION_NAMES,
            *(card.name for card in self.of_type(CardType.ACTION) if not card.is_printed_action),
        )

    @cached_property
    def action_ids(self) -> tuple[str, ...]:
        return tuple(map(fold, self.action_names))

    def offering(self, house_rules: tuple[Card, ...]) -> "Deck":
        """With those that none of its cards is named as."""
        ids = {card.id for card in self.cards}
        return replace(self, house_rules=tuple(rule for rule in house_rules if rule.id not in ids))

    def of_type(self, card_type: CardType) -> tuple[Card, ...]:
        return tuple(card for card in self.cards if card.type is card_type)

    def total(self, card_type: CardType) -> int:
        if card_type is CardType.ACTION:
            return sum(self.actions)
        return sum(card.copies for card in self.of_type(card_type))


def _completed(cards: tuple[Card, ...]) -> tuple[Card, ...]:
    return tuple(replace(card, clauses=complete(card.type, card.clauses)) for card in cards)


def _fields_of(value: Any) -> dict[str, Any]:
    """Leaves out those at their default, so that adding one later changes no stored deck."""
    given = ((f, getattr(value, f.name)) for f in fields(value))
    return {f.name: _as_data(v) for f, v in given if f.default is MISSING or v != f.default}


def _as_data(value: Any) -> Any:
    if isinstance(value, Term):
        rest = [value.value] if value.value is not None else map(_as_data, value.args)
        whole = constant(value)
        return [f"{type(value.word).__name__}.{value.word.name}", *rest] if whole is None else whole
    if is_dataclass(value):
        return value.stored if isinstance(value, Card) else _fields_of(value)
    if isinstance(value, tuple):
        return [_as_data(item) for item in value]
    return value.name if isinstance(value, Enum) else value


def _from_data(kind: Any, data: Any) -> Any:
    if data is None:
        return None
    if kind is Term or (get_origin(kind) is UnionType and Term in get_args(kind)):
        if isinstance(data, int):
            return number(data)
        group, _, name = data[0].partition(".")
        word = getattr(vocabulary, group)[name]
        if data[1:] and isinstance(data[1], str):
            return Term(word, value=data[1])
        return Term(word, tuple(_from_data(Term, arg) for arg in data[1:]))
    if isinstance(kind, type) and is_dataclass(kind):
        return kind(**{f.name: _from_data(f.type, data[f.name]) for f in fields(kind) if f.name in data})
    if get_origin(kind) is tuple:
        return tuple(_from_data(get_args(kind)[0], item) for item in data)
    return kind[data] if isinstance(kind, type) and issubclass(kind, Enum) else data
