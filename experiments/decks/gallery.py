"""Example cards for designers to copy. A model wrote them, after the mechanisms of published games."""

from dataclasses import replace
from functools import cache
from pathlib import Path

from experiments.decks.load import builtin_deck, listed_cards
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import CardType

GALLERY = Path(__file__).with_name("gallery.csv")


@cache
def gallery() -> tuple[Card, ...]:
    """In the file's order. One that the language cannot say has its text and no clause."""
    return listed_cards(GALLERY).cards


def gallery_deck() -> Deck:
    """Every card of the gallery, with two of each new Action, on the built-in board."""
    usual, rich = builtin_deck(), Deck((), gallery())
    plain = usual.of_type(CardType.PLACE)
    rules = [
        replace(place, clauses=other.clauses)
        for place, other in zip(plain, rich.of_type(CardType.PLACE), strict=False)
    ]
    counts = dict(zip(usual.action_names, usual.actions, strict=True))
    others = [
        replace(card, copies=counts.get(card.name, 2)) if card.type is CardType.ACTION else card
        for card in rich.cards
        if card.type is not CardType.PLACE
    ]
    own_actions = len(rich.action_names) - len(usual.actions)
    return Deck((*usual.actions, *[2] * own_actions), (*rules, *plain[len(rules) :], *others))
