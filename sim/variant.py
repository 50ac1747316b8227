"""A variant: one deck under one full set of checked settings, ready to be dealt."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from sim import limits
from sim.cards.levers import with_levers
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import CardType
from sim.keys import MOST_COPIES, deck_settings, hand_keys, house_keys
from sim.problems import Message, at
from sim.settings import SETTINGS, Value

TYPE_NAMES = {
    CardType.ACTION: "Actions",
    CardType.EFFECT: "Effets",
    CardType.CHARACTER: "Personnages",
    CardType.PLACE: "Lieux",
    CardType.SPIRIT: "Esprits",
    CardType.RULE: "Règles",
}


@dataclass(frozen=True, eq=False)
class Variant:
    """`changes` holds parsed settings; whatever it leaves out keeps its default, or what `deck` says.

    Once built, `deck` has the numbers that `changes` give to the cards that are played, and the house
    rules that they ask for.
    """

    deck: Deck
    changes: Mapping[str, Value]

    def __post_init__(self) -> None:
        """A card that stays in the box is left as it is, so that the games are known to be the same."""
        if own := {key: value for key, value in self.changes.items() if key.startswith("card.")}:
            cards = zip(self.deck.cards, with_levers(self.deck, own).cards, strict=True)
            printed = tuple(
                new if new.type is CardType.ACTION or self._copies_of(old) else old for old, new in cards
            )
            if printed != self.deck.cards:
                object.__setattr__(self, "deck", _with_cards(self.deck, printed))
        if asked := tuple(card for key, card in house_keys(self.deck).items() if self.changes.get(key)):
            object.__setattr__(self, "deck", _with_cards(self.deck, (*self.deck.cards, *asked)))

    def __getitem__(self, key: str) -> Value:
        if key in self.changes:
            return self.changes[key]
        return (SETTINGS.get(key) or deck_settings(self.deck)[key]).default

    def number(self, key: str) -> int:
        return int(self[key] or 0)

    @property
    def players(self) -> int:
        return self.number("players")

    @property
    def spirit_hp(self) -> int:
        """Of the first Esprit that a game may meet. Others may differ: see `hp_of`."""
        return self.hp_of(self.spirits[0].id if self.spirits else "")

    def hp_of(self, spirit: str) -> int:
        table = self.changes.get(f"spirit_hp.{spirit}.{self.players}") or self[f"spirit_hp.{self.players}"]
        offset = int(self.changes.get(f"spirit_hp_offset.{spirit}") or 0) + self.number("spirit_hp_offset")
        return self.number("spirit_hp") or int(table or 0) + offset

    @cached_property
    def hand(self) -> tuple[int, ...]:
        """The copies of each Action that each player is dealt."""
        return tuple(int(self.changes.get(key, n) or 0) for key, n in hand_keys(self.deck).items())

    @cached_property
    def actions(self) -> tuple[int, ...]:
        pairs = zip(self.deck.action_ids, self.deck.actions, strict=True)
        return tuple(int(self.changes.get(f"actions.{name}", copies) or 0) for name, copies in pairs)

    @cached_property
    def copies(self) -> tuple[int, ...]:
        """How many of each card of `deck` are played."""
        return tuple(map(self._copies_of, self.deck.cards))

    def _copies_of(self, card: Card) -> int:
        if card.type is CardType.SPIRIT and self["spirit"] != "random":
            return int(card.id == self["spirit"])
        if card.type is CardType.ACTION:
            return self.actions[self.deck.action_ids.index(card.id)]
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
            totals[card.type] += copies * (card.type is not CardType.ACTION)
            stations += copies * card.station
        found = [
            _too_few(self.players, action, dealt, copies)
            for action, dealt, copies in zip(self.deck.action_names, self.hand, self.actions, strict=True)
            if copies < dealt * self.players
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
                    "{asked} Lieux are to be Gares, but the deck has {total} Lieux.",
                    asked=self["stations"],
                    total=places,
                )
            )
        if not stations and not self["stations"]:
            found.append(at("stations", Message("no Lieu is a Gare. Mark one, or give their number here.")))
        if self["pact"] == 1 or self.number("pact") >= self.players:
            found.append(
                Message(
                    "With {players} players, a pact binds 2 to {most} of them.",
                    players=self.players,
                    most=self.players - 1,
                )
            )
        if not self.spirits:
            found.append(Message("The deck has no Esprit."))
        if (hp := min((self.hp_of(spirit.id) for spirit in self.spirits), default=1)) < 1:
            found.append(
                at("spirit_hp_offset", Message("this leaves the Esprit {hp} PV; it needs at least 1.", hp=hp))
            )
        return found


@lru_cache(maxsize=256)
def _with_cards(deck: Deck, cards: tuple[Card, ...]) -> Deck:
    """Shared between variants, since a deck's fingerprint is slow to work out."""
    return replace(deck, cards=cards).offering(deck.house_rules)


def _too_few(players: int, action: str, dealt: int, copies: int) -> Message:
    values = {"players": players, "action": action, "copies": copies}
    if dealt == 1:
        return Message("{players} players are each dealt one {action}, but the deck has {copies}.", **values)
    return Message(
        "{players} players are each dealt {n} of {action}, but the deck has {copies}.", n=dealt, **values
    )
