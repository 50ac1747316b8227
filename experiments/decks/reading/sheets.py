"""A sheet of text cells, whatever file it came from, and the log of what is wrong with it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import groupby

from experiments.decks.reading import limits
from experiments.decks.spelling.words import excerpt
from experiments.files import FileBusy
from sim.problems import InputError, Message, at

# Text that a spreadsheet would run as a formula is written after an apostrophe, which reading removes.
FORMULA_START = re.compile(r"'*[=+\-@]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
)

ERROR_CELL = Message("this cell shows an error, such as #REF!. Mend its formula or type the value.")

NO_SPREADSHEET = Message("this is not an xlsx, xls, ods, CSV or TSV file.")
NUMBERS = Message(
    "this is a Numbers file. In Numbers, choose File, Export To, Excel, and use that xlsx file."
)

Position = tuple[int, int]  # row and column, from 0


@dataclass
class Marks:
    """What a workbook knows of a sheet beyond the text of its cells."""

    unreadable: dict[Position, Message] = field(default_factory=dict)
    formulas: set[Position] = field(default_factory=set)
    plus_signs: set[Position] = field(default_factory=set)  # numbers that are typed or shown with one
    merged: dict[Position, Position] = field(default_factory=dict)  # each cell, to the first of its block
    struck: dict[Position, str] = field(default_factory=dict)  # with the text that is not struck through
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Sheet:
    label: str  # in messages
    titles: tuple[str, ...]  # the sheet's or file's own name, which may give the type of its cards
    rows: list[list[str]]
    marks: Marks = field(default_factory=Marks)
    hidden: bool = False
    delimited: bool = False  # a text file, where a stray separator shifts the cells after it

    def cell(self, row: int, column: int) -> str:
        line = self.rows[row]
        return line[column] if column < len(line) else ""

    def lone_cell(self, row: int) -> str:
        """The only filled cell of a row, if it has just one."""
        cells = [cell for cell in self.rows[row] if cell]
        return cells[0] if len(cells) == 1 else ""

    def origin(self, row: int, column: int) -> Position:
        """The cell that shows here: this one, or the first of the cells merged with it."""
        return self.marks.merged.get((row, column), (row, column))

    def shown(self, row: int, column: int) -> str:
        """A cell merged down several rows shows in each. One merged across stays in its first column."""
        top, left = self.origin(row, column)
        return self.cell(top, left) if left == column else ""

    def struck_doubt(self, position: Position) -> Message | None:
        """Struck text is read, since people also strike what is done or printed."""
        if (rest := self.marks.struck.get(position)) is None or not self.cell(*position):
            return None
        return Message(
            "text that is struck through is read too, which gives “{read}” and not “{rest}”. Delete that "
            "text, or remove its line.",
            read=excerpt(self.cell(*position)),
            rest=excerpt(rest),
        )


def column_letters(index: int) -> str:
    return (column_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def row_numbers(indices: Iterable[int]) -> list[str]:
    """Rows as a spreadsheet numbers them, with runs shortened: 2, 5–9."""
    runs = [[index + 1 for _, index in run] for _, run in groupby(enumerate(sorted(indices)), _run_of)]
    return at_most([str(run[0]) if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs])


def _run_of(ranked: tuple[int, int]) -> int:
    return ranked[1] - ranked[0]


def at_most(names: list[str], most: int = 10) -> list[str]:
    return names if len(names) <= most else [*names[:most], "…"]


def clean(text: str) -> str:
    """A cell without the marks that nobody sees."""
    text = _INVISIBLE.sub("", "\n".join(text.splitlines()))
    text = unicodedata.normalize("NFC", text).strip()
    return text[1:] if text.startswith("'") and FORMULA_START.match(text) else text


def inert(text: str) -> str:
    """For a CSV file. `clean` gives the text back."""
    return f"'{text}" if FORMULA_START.match(text) else text


def check_extent(label: str, rows: int, columns: int) -> None:
    if rows > limits.MAX_ROWS or columns > limits.MAX_COLUMNS:
        problem = Message(
            "a sheet has at most {rows} rows and {columns} columns.",
            rows=limits.MAX_ROWS,
            columns=limits.MAX_COLUMNS,
        )
        raise InputError(at(label, problem))


class TooManyErrors(InputError):
    """Stops the reading."""


@dataclass
class Log:
    """Gathers errors and warnings, so that a designer gets them all at once."""

    errors: list[Message] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)

    def error(self, *messages: Message) -> None:
        self.errors += messages
        if len(self.errors) > limits.MAX_ERRORS:
            more = Message("There are more errors: only the first {most} are shown.", most=limits.MAX_ERRORS)
            raise TooManyErrors(*self.errors[: limits.MAX_ERRORS], more)

    @contextmanager
    def catching(self, place: object = None) -> Iterator[None]:
        """Notes an InputError raised inside, and goes on after the block."""
        try:
            yield
        except (TooManyErrors, FileBusy):
            raise
        except InputError as error:
            self.error(*(message if place is None else at(place, message) for message in error.messages))

    def raise_errors(self) -> None:
        if self.errors:
            raise InputError(*self.errors)
