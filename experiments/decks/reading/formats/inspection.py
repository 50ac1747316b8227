"""What must be known of a workbook besides its values, and before they are read.

Calamine gives a blank for an error cell and for a formula with no saved value, and it builds a full
rectangle around the filled cells, so one stray cell in a far corner could exhaust the memory.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import product

from experiments.decks.reading import limits
from experiments.decks.reading.sheets import ERROR_CELL, Marks, Position, check_extent
from experiments.files import check_size
from sim.problems import InputError, Message, at


@dataclass(frozen=True)
class Grid:
    """A sheet as a library gives it."""

    name: str
    values: list[list]
    hidden: bool


def shows_plus(number_format: str) -> bool:
    """As `+0;-0` does."""
    return bool(re.match(r'(?:\[[^\]]*\]|["\\ ])*\+', number_format))


class Saved(Enum):
    """The result that a file holds for a formula."""

    VALUE = auto()
    NOTHING = auto()
    # Programs that compute nothing write one of these two for every formula.
    ZERO = auto()
    EMPTY_TEXT = auto()


_NOT_COMPUTED = {
    Saved.NOTHING: Message(
        "this formula has no saved value. Open the file in a spreadsheet and save it, or type the value."
    ),
    Saved.ZERO: Message(
        "this formula was saved as 0 without being computed. Type the value; or open the file in a "
        "spreadsheet, recalculate it (F9 in Excel, Ctrl+Shift+F9 in LibreOffice) and save it."
    ),
    Saved.EMPTY_TEXT: Message(
        "this formula has no saved value, or gives empty text: an xls file does not say which. Open the "
        "file in a spreadsheet and save it as xlsx, or type the value."
    ),
}


@dataclass
class Inspection:
    file: str
    marks: dict[str, Marks] = field(default_factory=lambda: defaultdict(Marks))  # by sheet
    asks_to_compute: bool = False  # the file says that its formulas must be computed on opening
    formulas: dict[tuple[str, Position], Saved] = field(default_factory=dict)
    blocks: list[tuple[str, range, range]] = field(default_factory=list)  # of merged cells
    characters: int = 0
    extents: dict[str, Position] = field(default_factory=dict)
    area: int = 0

    def note(self, sheet: str, row: int, column: int, length: int, *, error: bool = False) -> None:
        """One filled cell. Refuses the workbook as soon as it passes a limit."""
        rows, columns = self.extents.get(sheet, (0, 0))
        if row >= rows or column >= columns:
            check_extent(sheet, row + 1, column + 1)
            self.extents[sheet] = max(rows, row + 1), max(columns, column + 1)
            self.area += self.extents[sheet][0] * self.extents[sheet][1] - rows * columns
            self._check_area(self.area)
        self.characters += length
        check_size(self.file, self.characters, limits.MAX_TEXT_BYTES)
        if error:
            self.marks[sheet].unreadable[row, column] = ERROR_CELL

    def strike(self, sheet: str, position: Position, runs: Iterable[tuple[str, bool]]) -> None:
        """`runs` are the parts of a cell's text, each with whether it is struck through."""
        runs = [run for run in runs if run[0]]
        if any(struck and text.strip() for text, struck in runs):
            self.marks[sheet].struck[position] = "".join(text for text, struck in runs if not struck)

    def _check_area(self, cells: int) -> None:
        if cells > limits.MAX_CELLS:
            problem = Message("a workbook's sheets span at most {most} cells in all.", most=limits.MAX_CELLS)
            raise InputError(at(self.file, problem))

    def hide_columns(self, sheet: str, columns: range) -> None:
        self.marks[sheet].hidden_columns.update(columns[: limits.MAX_COLUMNS])

    def finish(self) -> None:
        """Marks what could only be judged once every cell was seen."""
        computed = Saved.VALUE in self.formulas.values()
        for (sheet, position), saved in self.formulas.items():
            self.marks[sheet].formulas.add(position)
            doubted = saved is Saved.EMPTY_TEXT or (saved is Saved.ZERO and self.asks_to_compute)
            if saved is Saved.NOTHING or (doubted and not computed):
                self.marks[sheet].unreadable[position] = _NOT_COMPUTED[saved]
        merged = 0
        for sheet, rows, columns in self.blocks:
            height, width = self.extents.get(sheet, (0, 0))
            rows, columns = rows[: max(height - rows.start, 0)], columns[: max(width - columns.start, 0)]
            self._check_area(merged := merged + len(rows) * len(columns))
            self.marks[sheet].merged |= dict.fromkeys(product(rows, columns), (rows.start, columns.start))
