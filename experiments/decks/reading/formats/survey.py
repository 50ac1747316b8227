"""What must be known of a workbook before calamine reads it.

Calamine gives a blank for an error cell and for a formula with no saved value, and it builds a full
rectangle around the filled cells, so one stray cell in a far corner could exhaust the memory.
"""

from dataclasses import dataclass, field

from experiments.decks.reading import limits
from experiments.decks.reading.sheets import Position, check_extent, check_size
from sim.problems import InputError, Message, at

UNSAVED_FORMULA = Message(
    "this formula has no saved value. Open the file in a spreadsheet and save it, or type the value."
)


@dataclass
class Survey:
    file: str
    unreadable: dict[str, dict[Position, Message]] = field(default_factory=dict)  # by sheet
    characters: int = 0
    extents: dict[str, Position] = field(default_factory=dict)
    area: int = 0

    def note(self, sheet: str, row: int, column: int, length: int, fault: Message | None = None) -> None:
        """One filled cell. Refuses the workbook as soon as it passes a limit."""
        rows, columns = self.extents.get(sheet, (0, 0))
        if row >= rows or column >= columns:
            check_extent(sheet, row + 1, column + 1)
            self.extents[sheet] = max(rows, row + 1), max(columns, column + 1)
            self.area += self.extents[sheet][0] * self.extents[sheet][1] - rows * columns
            if self.area > limits.MAX_CELLS:
                problem = Message(
                    "a workbook's sheets span at most {most} cells in all.", most=limits.MAX_CELLS
                )
                raise InputError(at(self.file, problem))
        self.characters += length
        check_size(self.file, self.characters, limits.MAX_TEXT_BYTES)
        if fault:
            self.unreadable.setdefault(sheet, {})[row, column] = fault
