"""Tells a row that sums the others from a card."""

import re
from collections.abc import Iterator, Sequence

from experiments.decks.reading.headings import CHECKS, telling_words
from experiments.decks.reading.rows import Row
from experiments.decks.spelling import words
from experiments.decks.spelling.cells import find_number
from experiments.decks.spelling.words import Column

_SUMS = {"total", "totaux", "totals", "subtotal", "somme", "sommes", "sum", "moyenne", "average"}
_BESIDE = {
    "sous",
    "sub",
    "grand",
    "general",
    "generale",
    "nombre",
    "nb",
    "number",
    "au",
    "in",
    "exemplaires",
    "copies",
}
_NUMERIC = re.compile(r"[-+−–\d\s.,%]*")  # or empty, as a cell that was refused


def is_total(row: Row, line: list[str], above: Sequence[Row], *, computed: bool) -> bool:
    """`above` holds the rows before it in its table, and `computed` says that its count is a formula."""
    worded = {column for column, cell in row.cells.items() if not _NUMERIC.fullmatch(cell)}
    name = row.cells.get(Column.NAME)
    if worded & {Column.OPERATION, Column.ANATHEMAS} or row.continues:
        return False
    if (
        name
        and row.cells.get(Column.CLAUSE) == "1"
        and not _adds_up(row, above, Column.CLAUSE, Column.COPIES)
    ):
        return False  # a card's first row, as `new` writes it
    for label in map(telling_words, [name] if name else filter(None, line)):
        if _SUMS.isdisjoint(label):
            continue
        is_plain = all(words.KINDS.find(word) for word in set(label) - _SUMS - _BESIDE)
        has_text = bool(name) and Column.TEXT in worded
        # `Somme` with a text is a card, and so is `Total oubli`, unless its count gives it away.
        if is_plain and not has_text:
            return True
        if (is_plain or (label[0] in _SUMS | _BESIDE and not has_text)) and _adds_up(
            row, above, Column.COPIES
        ):
            return True
    summed = Column.COPIES if Column.COPIES in row.cells else Column.VALUE
    return not name and worded <= {Column.TYPE} and (computed or _adds_up(row, above, summed))


def checks_total(row: Row) -> bool:
    """For the row under a total: `Attendu;26`, `Écart;-2`."""
    label = telling_words(row.cells.get(Column.NAME, ""))
    has_words = any(
        not _NUMERIC.fullmatch(cell) for column, cell in row.cells.items() if column is not Column.NAME
    )
    return not CHECKS.isdisjoint(label[:2]) and not has_words


def _adds_up(row: Row, above: Sequence[Row], *columns: Column) -> bool:
    """Whether these cells are the sums of their columns, from the top of the table or of some part of it."""
    given = {column: find_number(row.cells.get(column, "")) for column in columns}
    return all(total is not None and total in _sums(above, column) for column, total in given.items())


def _sums(rows: Sequence[Row], column: Column) -> Iterator[int]:
    """An empty count is one card to us, and nothing to a spreadsheet: a total may follow either."""
    typed = dealt = 0
    for index in reversed(range(len(rows))):
        row, before = rows[index], rows[index - 1]
        number = find_number(row.cells.get(column, "").lstrip("x×"))
        typed += number or 0
        dealt += (column is Column.COPIES and Column.NAME in row.cells) if number is None else number
        retyped = Column.TYPE in row.cells and row.cells[Column.TYPE] != before.cells.get(Column.TYPE)
        if index == 0 or retyped or before.number < row.number - 1:
            yield from (typed, dealt)
