"""Cards as cells of text, for an editor. They are read by the same code as a spreadsheet's."""

import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from experiments.decks.load import load_sheets
from experiments.decks.reading.cards import gather
from experiments.decks.reading.entries import read_entries
from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import Log, Sheet, TooManyErrors, clean
from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column
from experiments.decks.writing.choices import choices, columns_of
from experiments.decks.writing.rows import rows_of_card
from experiments.language import speaking
from sim.cards.model import PRINTED_IDS, Card, Deck
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message, at, fold

# Of one card, by the value of each Column. ROWS holds its clauses' own, and TYPE a CardType's value.
Cells = dict[str, Any]
Edits = Mapping[str, Cells | None]  # by card key, the cells that change; None takes the card out
NAME, TYPE, COPIES, TEXT = (column.value for column in (Column.NAME, Column.TYPE, Column.COPIES, Column.TEXT))
PLAYS_AS, ROWS = Column.PLAYS_AS.value, "rows"
PRINTED_KEYS = tuple(f"{CardType.ACTION.value}.{name}" for name in PRINTED_IDS)
_NAMED = (CardType.ACTION.value, CardType.PLACE.value)  # the types that other cards may name
_FIRST_ROW = 2  # of a sheet, under its header


@dataclass(frozen=True)
class Fault:
    cause: Message
    key: str = ""  # of the card or the edit at fault, if one is
    name: str = ""
    row: int | None = None  # from 0
    column: Column | None = None


class FaultyCards(InputError):
    def __init__(self, faults: list[Fault]) -> None:
        super().__init__(*(at(fault.name, fault.cause) if fault.name else fault.cause for fault in faults))
        self.faults = faults


def card_key(card: Card) -> str:
    return f"{card.type.value}.{card.id}"


def key_in(cells: Cells) -> str:
    return f"{cells[TYPE]}.{fold(clean(cells[NAME]))}"


def head_columns(card_type: CardType) -> list[Column]:
    """Those that are the whole card's."""
    return [column for column in columns_of(card_type) if column not in (*CLAUSE_COLUMNS, Column.CLAUSE)]


def cards_by_key(deck: Deck) -> dict[str, Card]:
    """With the printed Actions that have no rows."""
    printed = zip(PRINTED_KEYS, deck.action_names, deck.actions, strict=False)
    return {key: Card(name, CardType.ACTION, n) for key, name, n in printed} | {
        card_key(card): card for card in deck.cards
    }


@lru_cache(maxsize=4096)
def cells_of(card: Card, language: str = "fr") -> Cells:
    """Cells that are compared or stored are in French, whatever the page's language."""
    with speaking(language):
        rows = list(rows_of_card(card))
    head = {column.value: str(rows[0].get(column, "")) for column in head_columns(card.type)}
    clauses = [{c.value: str(row[c]) for c in CLAUSE_COLUMNS if row.get(c, "") != ""} for row in rows]
    return {TYPE: card.type.value, **head, ROWS: [clause for clause in clauses if clause]}


def with_cards(deck: Deck, edits: Edits, starting_hp: object = None) -> Deck:
    """An edit whose key no card has is a new card.

    A renamed card is renamed on the others too.
    """
    before = {key: cells_of(card) for key, card in cards_by_key(deck).items()}
    renames = [(before[key], before[key] | (edits[key] or {})) for key in edits if key in before]
    cards = {key: renamed(cells, renames, before.values()) for key, cells in before.items()}
    for key, cells in edits.items():
        if cells is not None or key in PRINTED_KEYS:
            cards[key] = cards.pop(key, {}) | ({COPIES: "0"} if cells is None else cells)
        else:
            cards.pop(key, None)
    loaded, _doubts = _loaded(cards, starting_hp)
    # A text that named the changed card in a way of its own no longer reads, so its rule goes into rows.
    read = cards_by_key(loaded)
    if lost := [
        c for k, c in cards_by_key(deck).items() if c.from_text and k not in edits and not read[k].simulated
    ]:
        for card in lost:
            cards[card_key(card)] = renamed(
                cells_of(replace(card, from_text=False)), renames, before.values()
            )
        loaded, _doubts = _loaded(cards, starting_hp)
    # Reading lays the built-in deck under the cards, and some of its own may have been taken out.
    wanted = set(map(key_in, cards.values()))
    return replace(loaded, cards=tuple(card for card in loaded.cards if card_key(card) in wanted))


def card_alone(deck: Deck, key: str, cells: Cells, starting_hp: object) -> tuple[Card, list[Fault]]:
    """As `with_cards` would read it, but sooner: the others give only their names.

    It comes with its cells that read two ways.
    """
    others = {
        other: cells_of(card) | {TEXT: "", PLAYS_AS: "", ROWS: []}
        for other, card in cards_by_key(deck).items()
        if other != key and (card.type.value in _NAMED or other == key_in(cells))
    }
    loaded, doubts = _loaded(others | {key: cells}, starting_hp)
    return cards_by_key(loaded)[key_in(cells)], [doubt for doubt in doubts if doubt.key == key]


def renamed(cells: Cells, renames: Iterable[tuple[Cells, Cells]], deck: Iterable[Cells]) -> Cells:
    """Where its text and its rows name an Action or a Lieu. Each rename is a card before and after."""
    new = {old[NAME]: now[NAME] for old, now in renames if old[TYPE] in _NAMED and old[NAME] != now[NAME]}
    if not new:
        return cells
    # "Gare" is not renamed inside "Gare du Delta".
    names = sorted({*new, *(card[NAME] for card in deck if card[TYPE] in _NAMED)}, key=len, reverse=True)
    pattern = re.compile(rf"(?<![\w-])({'|'.join(map(re.escape, names))})(s?)(?![\w-])")

    def rewritten(text: str) -> str:
        return pattern.sub(
            lambda found: _with_plural(new[found[1]], found[2]) if found[1] in new else found[0], text
        )

    rows = [{column: rewritten(cell) for column, cell in row.items()} for row in cells.get(ROWS, ())]
    changed = {text: rewritten(cells.get(text, "")) for text in (TEXT, PLAYS_AS)} | {ROWS: rows}
    return {column: changed.get(column, cell) for column, cell in cells.items()}


def _with_plural(name: str, ending: str) -> str:
    """A name of several words stays as it is, since its plural is not always at its end."""
    return name if " " in name or name.endswith(("s", "x", "z")) else name + ending


def _loaded(cards: Mapping[str, Cells], starting_hp: object) -> tuple[Deck, list[Fault]]:
    lines, places, faults = [[words.COLUMNS.spell(column) for column in Column]], [], _name_faults(cards)
    for key, cells in cards.items():
        first, *others = cells.get(ROWS) or [{}]
        kind = {TYPE: words.KINDS.spell(CardType(cells[TYPE]))}
        for number, row in enumerate([cells | first, *others]):
            lines.append([clean((row | kind).get(column.value, "")) for column in Column])
            places.append((key, cells[NAME], number))

    def placed(message: Message) -> Fault:
        place, cause = message.location, message.values.get("problem")
        if place is None or not isinstance(cause, Message) or place.row < _FIRST_ROW:
            return Fault(message)
        return Fault(cause, *places[place.row - _FIRST_ROW], words.COLUMNS.find(place.column or ""))

    if faults:
        raise FaultyCards(faults)
    try:
        loaded = load_sheets([Sheet("", ("",), lines)], "", Log(), starting_hp)
    except InputError as error:
        raise FaultyCards(list(map(placed, error.messages))) from None
    read = cards_by_key(loaded.deck)
    unread = Message("a spreadsheet would not read this name as a card's. Choose another.")
    if lost := [key for key, cells in cards.items() if key_in(cells) not in read]:
        raise FaultyCards([Fault(unread, key, cards[key][NAME], 0, Column.NAME) for key in lost])
    return loaded.deck, [doubt for doubt in map(placed, loaded.warnings) if doubt.key]


def _name_faults(cards: Mapping[str, Cells]) -> list[Fault]:
    """Of two cards that have one name, the fault is with the one that was given it."""
    taken, found = {key for key, cells in cards.items() if key == key_in(cells)}, {}
    for key, cells in cards.items():
        if not clean(cells[NAME]):
            found[key] = Message("give the card a name.")
        elif key != key_in(cells) and key in PRINTED_KEYS:
            found[key] = Message("an Action of the rulebook keeps its name, by which the rules know it.")
        elif key != key_in(cells) and key_in(cells) in taken:
            found[key] = Message("another card has this name.")
        taken.add(key_in(cells))
    return [Fault(cause, key, cards[key][NAME], 0, Column.NAME) for key, cause in found.items()]


def words_that_fit(card_type: CardType, rows: list[dict[str, str]]) -> dict[Column, list[str]]:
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


def _faults(card_type: CardType, rows: list[dict[str, str]]) -> set[Column | None]:
    """The cells of the last row that are refused, the card being read alone."""
    log = Log()
    filled = ({Column(key): cell for key, text in row.items() if (cell := clean(text))} for row in rows)
    table = [Row("", number, cells, {}, card_type) for number, cells in enumerate(filled, 1) if cells]
    with suppress(TooManyErrors):
        gather(read_entries([table], [], log)[0], log)
    places = (message.location for message in log.errors)
    return {words.COLUMNS.find(place.column or "") for place in places if place and place.row == len(rows)}
