"""What a file replaces in the built-in deck, and which of its cards are still stand-ins."""

from collections.abc import Sequence
from dataclasses import replace

from experiments.decks.reading.cards import Listed
from sim.cards.model import HORDE_ID, PRINTED_IDS, Card, Deck
from sim.cards.vocabulary import Action, CardType, When
from sim.problems import fold
from sim.settings import SETTINGS

_REPLACED_WHOLE = (CardType.EFFECT, CardType.CHARACTER, CardType.PLACE)


def merge(listed: Listed, builtin: Deck) -> Deck:
    actions = tuple(listed.actions.get(action, builtin.actions[action]) for action in Action)
    stand_ins = {_identity(card) for card in builtin.cards if card.stand_in}
    cards = [replace(card, stand_in=_identity(card) in stand_ins) for card in listed.cards]
    cards = [
        replace(card, copies=actions[PRINTED_IDS.index(card.id)]) if card.is_printed_action else card
        for card in cards
    ]
    own = sorted(
        (card.id, card.copies)
        for card in cards
        if card.type is CardType.ACTION and not card.is_printed_action
    )
    actions += tuple(copies for _id, copies in own)
    deck = Deck(actions, (*cards, *left_in_place(cards, builtin)), actions[: len(Action)] == builtin.actions)
    return deck.offering(builtin.house_rules)


def left_in_place(cards: Sequence[Card], builtin: Deck) -> list[Card]:
    """The built-in cards that these do not replace."""
    types = {card.type for card in cards if card.type in _REPLACED_WHOLE}
    replaced = {(card.type, card.id) for card in cards}
    for card in cards:
        if card.type is CardType.SPIRIT:
            replaced.add((card.type, str(SETTINGS["spirit"].parse(card.id))))  # by its English name
        if any(clause.moment is When.HORDE for clause in card.clauses):
            replaced.add((CardType.RULE, HORDE_ID))
    spirits = [card for card in cards if card.type is CardType.SPIRIT and card.copies]
    replaced |= {(card.type, card.id) for card in _renamed(spirits, builtin.of_type(CardType.SPIRIT))}
    return [card for card in builtin.cards if card.type not in types and (card.type, card.id) not in replaced]


def _renamed(listed: Sequence[Card], printed: Sequence[Card]) -> list[Card]:
    """The printed Esprits that a file has under another name. Beside the other two, less likeness will do."""
    ids = {card.id for card in printed}
    own = [card for card in listed if str(SETTINGS["spirit"].parse(card.id)) not in ids]
    has_the_others = len(listed) - len(own) == len(printed) - 1

    def is_alike(card: Card, other: Card) -> bool:
        shares = card.text == other.text or bool({*card.clauses} & {*other.clauses})
        return card.clauses == other.clauses or (has_the_others and shares)

    return [card for card in printed if any(is_alike(card, other) for other in own)]


def _identity(card: Card) -> object:
    return card.type, card.id, card.clauses, frozenset(map(fold, card.anathemas)), card.station
