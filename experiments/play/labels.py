"""What a story calls a Lieu, a seat, a card and a zone."""

from experiments.language import _
from experiments.language.wording import card_label
from sim.cards.model import Deck
from sim.cards.vocabulary import Zone
from sim.compile.deck import anathema_names
from sim.limits import SIDE
from sim.problems import Message
from sim.state.codes import Item

# From each, and to it.
_ZONES = {
    Zone.PILE: (Message("from the top of the pile"), Message("on top of the pile")),
    Zone.BOTTOM: (Message("from under the pile"), Message("under the pile")),
    Zone.DISCARDS: (Message("from the discards"), Message("in the discards")),
    Zone.LAST_DISCARD: (Message("from the top of the discards"),),
    Zone.HAND: (Message("from the hand of {a}"), Message("to the hand of {a}")),
    Zone.ASIDE: (Message("among the cards seen"),),
    Zone.FRONT: (Message("from in front of {a}"), Message("in front of {a}")),
    Zone.TABLE: (Message("on the table"),),
    Zone.ON_CARD: (Message("from this card"), Message("on this card")),
    Zone.PLAYED: (Message("from the cards played"),),
    Zone.OUT: (Message("from the box"), Message("out of the game")),
    Zone.PLACE: (Message("from {a}"), Message("on {a}")),
}


def square(place: int) -> str:
    return f"{'ABC'[place % SIDE]}{place // SIDE + 1}"


def player(seat: int) -> str:
    return _("P{seat}", seat=str(seat + 1))


def item_name(deck: Deck, item: int | None) -> str:
    if item is None:
        return _("a card")
    if item < Item.EFFECT:
        return deck.action_names[item]
    if item < Item.ANATHEMA:
        return card_label(deck.cards[item - Item.EFFECT])
    return f"Anathème {symbol_name(deck, item - Item.ANATHEMA)}"


def symbol_name(deck: Deck, symbol: int) -> str:
    symbols = anathema_names(deck)
    return symbols[symbol] if symbol < len(symbols) else _("(on no Lieu)")


def zone_name(zone: Zone, owner: int, is_destination: bool) -> str:
    """With its preposition."""
    who = square(owner) if zone is Zone.PLACE else player(owner)
    return _(_ZONES[zone][-is_destination].template, a=who) if zone else ""
