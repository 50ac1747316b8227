"""A variant: one deck under one full set of checked settings, ready to be dealt."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from sim import limits
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import ACTION_NAMES, Action, CardType
from sim.problems import InputError, Message, at, fold, unknown_word
from sim.settings import ACTION_IDS, SETTINGS, Value, action_named, whole_number

STARTING_HAND = (
    Action.EXORCISM,
    Action.SHOT,
    Action.DODGE,
    Action.EXTRACTION,
    Action.RITUAL,
    Action.RESUPPLY,
)

# Settings that give a card's copies, as `effects.<id>`.
COUNTED = {"effects": CardType.EFFECT, "characters": CardType.CHARACTER}
MOST_COPIES = {
    CardType.ACTION: limits.MAX_ACTIONS,
    CardType.EFFECT: limits.MAX_EFFECTS,
    CardType.CHARACTER: limits.MAX_CHARACTERS,
    CardType.PLACE: limits.MAX_PLACES,
    CardType.SPIRIT: limits.MAX_SPIRITS,
    CardType.RULE: limits.MAX_HOUSE_RULES,
}
TYPE_NAMES = {
    CardType.ACTION: "Actions",
    CardType.EFFECT: "Effets",
    CardType.CHARACTER: "Personnages",
    CardType.PLACE: "Lieux",
    CardType.SPIRIT: "Esprits",
    CardType.RULE: "Règles",
}


def parse_setting(deck: Deck, key: str, given: object) -> tuple[str, Value]:
    """A setting's usual key and its value, from the way a user wrote them."""
    key = canonical_key(deck, key)
    if key not in SETTINGS:
        group = key.partition(".")[0]
        return key, whole_number(key, given, 0, MOST_COPIES[COUNTED.get(group, CardType.ACTION)])
    value = SETTINGS[key].parse(given)
    if key == "spirit":
        names = ["random", *(card.id for card in deck.of_type(CardType.SPIRIT))]
        value = fold(str(given)) if fold(str(given)) in names else value
        if value not in names:
            raise InputError(at(key, unknown_word(str(given), names)))
    return key, value


def canonical_key(deck: Deck, key: str) -> str:
    group, _, name = key.partition(".")
    group, name = fold(group), fold(name)
    folded = f"{group}.{name}" if name else group
    if folded in SETTINGS:
        return folded
    if group == "actions" and (action := action_named(name)) is not None:
        return f"actions.{ACTION_IDS[action]}"
    counted = count_keys(deck)
    if folded in counted:
        return folded
    raise InputError(at(Message("Setting"), unknown_word(key, [*SETTINGS, *counted])))


def count_keys(deck: Deck) -> dict[str, int]:
    """Every setting that gives a number of copies, with its value in this deck."""
    counts = {f"actions.{name}": copies for name, copies in zip(ACTION_IDS, deck.actions, strict=True)}
    for group, card_type in COUNTED.items():
        counts |= {f"{group}.{card.id}": card.copies for card in deck.of_type(card_type)}
    return counts


@dataclass(frozen=True, eq=False)
class Variant:
    """`changes` holds parsed settings; whatever it leaves out keeps its default, or its count in `deck`."""

    deck: Deck
    changes: Mapping[str, Value]

    def __getitem__(self, key: str) -> Value:
        return self.changes.get(key, SETTINGS[key].default)

    def number(self, key: str) -> int:
        return int(self[key] or 0)

    @property
    def players(self) -> int:
        return self.number("players")

    @property
    def spirit_hp(self) -> int:
        table = self.number(f"spirit_hp.{self.players}") + self.number("spirit_hp_offset")
        return self.number("spirit_hp") or table

    @cached_property
    def actions(self) -> tuple[int, ...]:
        pairs = zip(ACTION_IDS, self.deck.actions, strict=True)
        return tuple(int(self.changes.get(f"actions.{name}", copies) or 0) for name, copies in pairs)

    @cached_property
    def copies(self) -> tuple[int, ...]:
        """How many of each card of `deck` are played."""
        return tuple(map(self._copies_of, self.deck.cards))

    def _copies_of(self, card: Card) -> int:
        if card.type is CardType.SPIRIT and self["spirit"] != "random":
            return int(card.id == self["spirit"])
        if card.type not in (CardType.EFFECT, CardType.CHARACTER):
            return card.copies
        group = "effects" if card.type is CardType.EFFECT else "characters"
        return 0 if self[group] == "none" else int(self.changes.get(f"{group}.{card.id}", card.copies) or 0)

    @cached_property
    def played(self) -> Deck:
        """The deck with its counts as they will be dealt."""
        cards = tuple(replace(card, copies=n) for card, n in zip(self.deck.cards, self.copies, strict=True))
        return replace(self.deck, actions=self.actions, cards=cards)

    @cached_property
    def spirits(self) -> tuple[Card, ...]:
        """The Esprits that a game may meet."""
        pairs = zip(self.deck.cards, self.copies, strict=True)
        return tuple(card for card, copies in pairs if copies and card.type is CardType.SPIRIT)

    def problems(self) -> list[Message]:
        """Why this variant cannot be dealt; empty if it can."""
        return self._problems

    @cached_property
    def _problems(self) -> list[Message]:
        totals = dict.fromkeys(CardType, 0) | {CardType.ACTION: sum(self.actions)}
        stations = 0
        for card, copies in zip(self.deck.cards, self.copies, strict=True):
            totals[card.type] += copies
            stations += copies * card.station
        found = [
            Message(
                "{players} players are each dealt one {action}, but the deck has {copies}.",
                players=self.players,
                action=ACTION_NAMES[action],
                copies=self.actions[action],
            )
            for action in STARTING_HAND
            if self.actions[action] < self.players
        ]
        found += [
            Message(
                "The deck has {total} {cards}; the limit is {most}.",
                total=totals[t],
                cards=TYPE_NAMES[t],
                most=most,
            )
            for t, most in MOST_COPIES.items()
            if totals[t] > most
        ]
        places = totals[CardType.PLACE]
        if places < limits.BOARD:
            found.append(Message("The board needs 9 Lieux, but the deck has {total}.", total=places))
        if self.number("stations") > places:
            found.append(
                Message(
                    "stations is {asked}, but the deck has {total} Lieux.",
                    asked=self["stations"],
                    total=places,
                )
            )
        if not stations and not self["stations"]:
            found.append(Message("No Lieu is a Gare: mark one, or use the setting stations."))
        if not self.spirits:
            found.append(Message("The deck has no Esprit."))
        if self.spirit_hp < 1:
            found.append(
                Message("spirit_hp_offset leaves the Esprit {hp} PV; it needs at least 1.", hp=self.spirit_hp)
            )
        return found
