"""Cards as rows of text, for an editor. They are read by the same code as a spreadsheet's."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from experiments.decks.load import LoadedDeck, load_sheets
from experiments.decks.reading.cards import gather
from experiments.decks.reading.entries import read_entries
from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import Log, Sheet, TooManyErrors, clean
from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column
from experiments.decks.writing.choices import choices
from experiments.decks.writing.rows import Cells, card_rows
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message, at, fold
from sim.settings import Value

Rows = list[dict[str, str]]  # of one card, each by the value of its Column
_FIRST_ROW = 2  # of a sheet, under its header


def card_key(card_type: CardType, name: str) -> str:
    return f"{card_type.value}.{fold(clean(name))}"


def type_in(key: str) -> CardType:
    return CardType(key.partition(".")[0])


def name_in(rows: Rows) -> str:
    return rows[0].get(Column.NAME.value, "")


def rows_by_card(deck: Deck) -> dict[str, Rows]:
    """In the current language, by card key."""
    found: dict[str, Rows] = {}
    for card_type in CardType:
        for row in card_rows(deck, card_type):
            found.setdefault(card_key(card_type, str(row[Column.NAME])), []).append(as_text(row))
    return found


def as_text(row: Cells) -> dict[str, str]:
    return {column.value: str(cell) for column, cell in row.items() if cell != ""}


def is_about(setting: str, key: str) -> bool:
    """Whether a setting gives the copies of this card, or one of its numbers."""
    kind, _dot, card_id = key.partition(".")
    return setting == f"{kind}s.{card_id}" or setting.startswith(f"card.{card_id}.")


def with_cards(deck: Deck, settings: Mapping[str, Value], edits: dict[str, Rows]) -> LoadedDeck:
    """A card with no rows is taken out. Settings about an edited card give way to its rows."""
    before = rows_by_card(deck)
    loaded = _loaded(before | edits)
    # A built-in card that a deck lacks comes back, unless it is listed with no copies.
    back = [key for key in rows_by_card(loaded.deck) if key in before and edits.get(key) == []]
    if unplayed := {key: [before[key][0] | {Column.COPIES.value: "0"}, *before[key][1:]] for key in back}:
        loaded = _loaded(before | edits | unplayed)
    kept = {name: value for name, value in settings.items() if not any(is_about(name, key) for key in edits)}
    return replace(loaded, settings=kept)


def errors_in(
    deck: Deck, edits: dict[str, Rows], key: str
) -> list[tuple[int | None, Column | None, Message]]:
    """The edited deck's errors: the row from 0 and the column, if they are in this card, and the cause."""
    cards = rows_by_card(deck) | edits
    lines = [(own, number) for own, rows in cards.items() for number in range(len(rows))]

    def placed(message: Message) -> tuple[int | None, Column | None, Message]:
        place, cause = message.location, message.values.get("problem")
        if place is None or not isinstance(cause, Message) or place.row < _FIRST_ROW:
            return None, None, message
        own, number = lines[place.row - _FIRST_ROW]
        if own != key:
            return None, None, at(name_in(cards[own]), cause)
        return number, words.COLUMNS.find(place.column or ""), cause

    try:
        _loaded(cards)
    except InputError as error:
        return [placed(message) for message in error.messages]
    return []


def _loaded(cards: Mapping[str, Rows]) -> LoadedDeck:
    lines = [[words.COLUMNS.spell(column) for column in Column]]
    for key, rows in cards.items():
        kind = {Column.TYPE.value: words.KINDS.spell(type_in(key))}
        lines += ([clean((row | kind).get(column.value, "")) for column in Column] for row in rows)
    return load_sheets([Sheet("", ("",), lines)], "", Log())


def most_alike(text: str, cards: Iterable[Card]) -> list[Card]:
    """Those whose name and printed text share most words with this text come first."""
    wanted = _stems(text)

    def likeness(card: Card) -> float:
        own = _stems(f"{card.name} {card.text}")
        return len(wanted & own) / (len(wanted | own) or 1)

    return sorted(cards, key=likeness, reverse=True)


@lru_cache(maxsize=1024)
def _stems(text: str) -> frozenset[str]:
    return frozenset(word[:5] for word in re.split(r"[\W_]+", fold(text)) if len(word) > 2 or word == "pv")


def words_that_fit(card_type: CardType, rows: Rows) -> dict[Column, list[str]]:
    """For each cell of a card's last row, the words that the reader would accept there.

    The cells to its right may have to change with it, so what is wrong with them rules nothing out.
    """
    offered, faults, found = choices(card_type), _faults(card_type, rows), {}
    for index, column in enumerate(CLAUSE_COLUMNS):
        settled = {None, *CLAUSE_COLUMNS[: index + 1]}
        others = faults - {column}
        tried = ((word, [*rows[:-1], rows[-1] | {column.value: word}]) for word in offered.get(column, ()))
        found[column] = [word for word, card in tried if _faults(card_type, card) & settled <= others]
    return found


def _faults(card_type: CardType, rows: Rows) -> set[Column | None]:
    """The cells of the last row that are refused, the card being read alone."""
    log = Log()
    filled = ({Column(key): cell for key, text in row.items() if (cell := clean(text))} for row in rows)
    table = [Row("", number, cells, {}, card_type) for number, cells in enumerate(filled, 1) if cells]
    with suppress(TooManyErrors):
        gather(read_entries([table], [], log)[0], log)
    places = (message.location for message in log.errors)
    return {words.COLUMNS.find(place.column or "") for place in places if place and place.row == len(rows)}
