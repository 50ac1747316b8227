"""What a text is read against, and the ways in which a reading stops or branches."""

from dataclasses import dataclass
from typing import Self, TypeVar

from sim.cards.model import Card, Deck
from sim.cards.vocabulary import CardType
from sim.problems import Message
from sim.settings import SETTINGS

T = TypeVar("T")


@dataclass(frozen=True)
class Names:
    """Of the deck that a card is in."""

    actions: tuple[str, ...] = ()  # its own
    places: tuple[str, ...] = ()  # and Anathèmes
    starting_hp: int = int(SETTINGS["player_hp"].default or 0)  # what "commence avec 5 PV" is more than

    @classmethod
    def of(cls, deck: Deck, starting_hp: object = None) -> Self:
        places = (name for card in deck.of_type(CardType.PLACE) for name in (card.name, *card.anathemas))
        own = (card.name for card in deck.of_type(CardType.ACTION) if not card.is_printed_action)
        hp = starting_hp if isinstance(starting_hp, int) else cls.starting_hp
        return cls(tuple(own), tuple(dict.fromkeys(places)), hp)


@dataclass(frozen=True)
class Context:
    card: Card  # for its name and type
    names: Names
    words: frozenset[str]  # the keys of all the words of its rules
    stays: bool  # the text says that the card stays on the table


class Unclear(Exception):
    """These words have a meaning, but not here. With no reason, nothing better can be said than that."""

    def __init__(self, reason: Message | None = None, sentence: int = -1) -> None:
        self.reason, self.sentence = reason, sentence


def unless(sound: object, reason: Message | None = None) -> None:
    if not sound:
        raise Unclear(reason)


class Forks:
    """Where a text could mean several things, it is read again for each. This holds the way taken."""

    def __init__(self, taken: tuple[int, ...]) -> None:
        self.taken, self.sizes = taken, list[int]()

    def one_of(self, *options: T) -> T:
        unless(options)
        if len(options) == 1:
            return options[0]
        self.sizes.append(len(options))
        return options[self.taken[len(self.sizes) - 1] if len(self.sizes) <= len(self.taken) else 0]

    @property
    def way(self) -> tuple[int, ...]:
        return (*self.taken, *[0] * (len(self.sizes) - len(self.taken)))

    def others(self) -> list[tuple[int, ...]]:
        """The ways that leave this one after the forks that it was given."""
        return [
            (*self.way[:n], k)
            for n in range(len(self.taken), len(self.sizes))
            for k in range(1, self.sizes[n])
        ]
