"""CSV and TSV files: finds their encoding and their separator."""

import codecs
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
_MARKED = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# What French Excel calls CSV, CSV (Macintosh) and CSV (MS-DOS), then Latin-9. The first wins a tie.
_LEGACY = ("cp1252", "mac_roman", "cp850", "iso8859_15")
_FRENCH = re.compile(
    r"[éèêàâçîïôùûë]|[œŒ](?=[iu])|(?<![^\W\d])[ÉÈÊÀÂÇÎÔ]|(?<=[A-Z])[ÉÈÊÂÇÎÔ](?![a-z])|(?<=\w)’(?=\w)|[«»\u00a0]"
)
_MINUS = re.compile(r"(?<![^\W\d])[–—](?=[0-9])")


def read_delimited(content: bytes, label: str, title: str) -> Sheet:
    text = _decode(content, label).rstrip("\x1a\0")
    if text.count("\0") > 2 or text.startswith(("%PDF", "{\\rtf", "<?xml")):
        raise InputError(at(label, NO_SPREADSHEET))
    if "\0" in text:
        raise _damaged(label, text.count("\n", 0, text.index("\0")))
    if hint := re.match(r'"?sep=([^\r\n"])"?[;,\t]*(?:\r\n?|\n)', text, re.IGNORECASE):
        separator, text = hint[1], text[hint.end() :]
    else:
        separator = max(_SEPARATORS, key=lambda candidate: _fit(text[:200_000], candidate))
    text = text.rstrip(f"\r\n {separator}") if text.count("\n") > limits.MAX_ROWS else text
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


def _decode(content: bytes, label: str) -> str:
    declared = next((name for mark, name in _MARKED if content.startswith(mark)), None)
    start = content[:400]
    if declared is None and start.count(0) > len(start) / 3:
        declared = "utf-16-le" if start[1::2].count(0) > start[::2].count(0) else "utf-16-be"
    try:
        return content.decode(declared or "utf-8")
    except UnicodeDecodeError as error:
        # Two accented letters in valid UTF-8 do not happen by chance in another encoding.
        if declared or len(re.findall(rb"\xc3[\xa0-\xbc]", content)) > 1:
            raise _damaged(label, content.count(b"\n", 0, error.start)) from error
    sample = content[:500_000]
    best = max(_LEGACY, key=lambda name: _frenchness(sample.decode(name, errors="replace")))
    return content.decode(best, errors="replace")


def _damaged(label: str, lines_before: int) -> InputError:
    problem = Message("this text is damaged or mixes encodings: save it again as CSV UTF-8.")
    return InputError(at(Location(label, lines_before + 1), problem))


def _frenchness(text: str) -> int:
    return len(_FRENCH.findall(text)) + 2 * len(_MINUS.findall(text))
