"""A deck as rows of cells, the same for a workbook and a CSV file."""

from collections.abc import Iterator
from dataclasses import replace

from experiments.decks.load import builtin_deck
from experiments.decks.merge import left_in_place
from experiments.decks.spelling import words
from experiments.decks.spelling.spell import spell_rows, spell_velocity
from experiments.decks.spelling.words import Column
from experiments.decks.typed_settings import count_in_words, takes_change
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import CardType
from sim.settings import Value

Cells = dict[Column, str | int]


def card_rows(deck: Deck, card_type: CardType) -> Iterator[Cells]:
    if card_type is CardType.ACTION:
        with_rows = {card.name for card in deck.of_type(card_type)}
        for name, copies in zip(deck.action_names, deck.actions, strict=True):
            if name not in with_rows:
                yield {Column.NAME: name, Column.COPIES: copies}
    # A built-in card that the deck lacks would come back on reading, unless it is listed with no copies.
    absent = [replace(card, copies=0) for card in left_in_place(deck.cards, builtin_deck())]
    for card in (*deck.cards, *absent):
        if card.type is card_type:
            yield from rows_of_card(card)


def rows_of_card(card: Card) -> Iterator[Cells]:
    """Every clause repeats the name with its number, so that the rows survive sorting."""
    first: Cells = {Column.NAME: card.name, Column.COPIES: card.copies, Column.TEXT: card.text}
    first |= {Column.PLAYS_AS: card.plays_as} if card.plays_as else {}
    if card.type is CardType.PLACE:
        first |= {
            Column.ANATHEMAS: ", ".join(card.anathemas),
            Column.STATION: words.YES_NO.spell(card.station)
            if card.halt is None
            else words.HALT.spell(card.halt),
        }
    if card.type is CardType.ACTION and not card.is_printed_action:
        first |= {
            Column.VELOCITY: spell_velocity(card.velocity),
            Column.RANGE: words.RANGES.spell(card.reach),
        }
    if card.approximation:
        first[Column.APPROXIMATION] = card.approximation
    if card.from_text or not card.clauses:
        yield first if card.anathemas else first | {Column.CLAUSE: 1}
        return
    for number, cells in enumerate(spell_rows(card), start=1):
        start: Cells = first if number == 1 else {Column.NAME: card.name}
        yield start | {Column.CLAUSE: number} | cells


def setting_cell(value: Value, given: bool = False) -> str | int:
    """An empty cell is the default, so a setting that was `given` no value must say so."""
    if isinstance(value, bool):
        return words.YES_NO.spell(value)
    return value if value is not None else "none" if given else ""


def value_cell(key: str, value: Value, given: bool) -> str | int:
    """A count says that it is one, so that it cannot be taken for a change."""
    is_count = takes_change(key) and isinstance(value, int) and value
    return count_in_words(int(value or 0)) if is_count else setting_cell(value, given)
