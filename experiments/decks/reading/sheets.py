"""A sheet of text cells, whatever file it came from, and the log of what is wrong with it."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from experiments.decks.reading import limits
from sim.problems import InputError, Message, at

# Text that a spreadsheet would run as a formula is written after an apostrophe, which reading removes.
FORMULA_START = re.compile(r"'*[=+\-@]")
_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x9f\u00ad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff\ufffe\uffff]"
)

ERROR_CELL = Message("this cell shows an error, such as #REF!. Mend its formula or type the value.")

Position = tuple[int, int]  # row and column, from 0


@dataclass(frozen=True)
class Sheet:
    label: str  # in messages
    titles: tuple[str, ...]  # the sheet's or file's own name, which may give the type of its cards
    rows: list[list[str]]
    unreadable: dict[Position, Message] = field(default_factory=dict)
    hidden: bool = False
    delimited: bool = False  # a text file, where a stray separator shifts the cells after it


def clean(text: str) -> str:
    """A cell without the marks that nobody sees."""
    text = _INVISIBLE.sub("", "\n".join(text.splitlines()))
    text = unicodedata.normalize("NFC", text).strip()
    return text[1:] if text.startswith("'") and FORMULA_START.match(text) else text


def check_extent(label: str, rows: int, columns: int) -> None:
    if rows > limits.MAX_ROWS or columns > limits.MAX_COLUMNS:
        problem = Message(
            "a sheet has at most {rows} rows and {columns} columns.",
            rows=limits.MAX_ROWS,
            columns=limits.MAX_COLUMNS,
        )
        raise InputError(at(label, problem))


def check_size(label: str, size: int, most: int) -> None:
    if size > most:
        problem = Message("this is too large: the limit is {most} MB.", most=most // limits.MEGABYTE)
        raise InputError(at(label, problem))


def row_place(label: str, row: int) -> Message:
    return Message("{sheet}, row {row}", sheet=label, row=str(row))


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
        except TooManyErrors:
            raise
        except InputError as error:
            self.error(*(message if place is None else at(place, message) for message in error.messages))

    def raise_errors(self) -> None:
        if self.errors:
            raise InputError(*self.errors)
