"""CSV and TSV files: finds their separator."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from experiments.decks.reading import limits
from experiments.decks.reading.headers import header_score
from experiments.decks.reading.sheets import NO_SPREADSHEET, Sheet, check_extent, clean
from sim.problems import InputError, Location, Message, at

_SEPARATORS = ";,\t|"


def read_delimited(text: str, label: str, title: str) -> Sheet:
    if text.startswith(("{\\rtf", "<?xml")):
        raise InputError(at(label, NO_SPREADSHEET))
    if "\0" in text:
        place = Location(label, text.count("\n", 0, text.index("\0")) + 1)
        raise InputError(at(place, Message("this text is damaged: save it again as CSV UTF-8.")))
    if hint := re.match(r'"?sep=([^\r\n"])"?[;,\t]*\n', text, re.IGNORECASE):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(text[:200_000], candidate))
    text = text.rstrip(f"\n {separator}") if text.count("\n") > limits.MAX_ROWS else text
    rows: list[list[str]] = []
    try:
        for record in _records(text, separator, strict=True):
            filled = len(record) if any(record[limits.MAX_COLUMNS :]) else 0
            check_extent(label, len(rows) + 1, filled)
            rows.append([cell and clean(cell) for cell in record[: limits.MAX_COLUMNS]])
    except csv.Error as error:
        problem = Message("a quotation mark is misplaced or never closed, or a cell is far too long.")
        raise InputError(at(Location(label, len(rows) + 1), problem)) from error
    return Sheet(label, (title,), rows, delimited=True)


def _records(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=separator != " ", strict=strict)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How good a header of cards this separator finds and, for other tables, how many cells."""
    filled = filter(any, _records(text, separator, strict=False))
    try:
        first = [row[: limits.MAX_COLUMNS] for row in islice(filled, limits.MAX_TITLE_ROWS + 1)]
    except csv.Error:
        return 0, 0
    return max(map(header_score, first), default=0), sum(map(len, first))
