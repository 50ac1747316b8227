"""What a story calls a Lieu, a seat, a card and a zone."""

from experiments.language import _
from experiments.language.wording import card_label
from sim.cards.model import Deck
from sim.cards.vocabulary import Zone
from sim.compile.deck import anathema_names
from sim.limits import SIDE
from sim.state.codes import Item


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
    if zone is Zone.HAND and is_destination:
        return _("to the hand of {player}", player=who)
    if zone is Zone.HAND:
        return _("from the hand of {player}", player=who)
    if zone is Zone.PLAYED:
        return _("from the cards played")
    return _((zone.into if is_destination else zone.says).template, a=who) if zone else ""
