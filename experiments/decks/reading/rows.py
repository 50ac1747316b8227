"""One row of a table, by column."""

from dataclasses import dataclass

from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column, Kind
from sim.problems import Location


@dataclass(frozen=True)
class Row:
    sheet: str
    number: int  # as a spreadsheet shows it
    cells: dict[Column, str]  # the filled ones. One that is present but empty was refused.
    headings: dict[Column, str]  # as the designer wrote them
    kind: Kind | None  # what its banner, its title or its sheet says that it is
    table: int = 0  # which of the sheet's tables
    continues: bool = False  # its name is merged with the one above

    def place(self, column: Column | None = None) -> Location:
        heading = column and (self.headings.get(column) or words.COLUMNS.spell(column))
        return Location(self.sheet, self.number, heading)

    @property
    def has_clause(self) -> bool:
        return any(column in self.cells for column in CLAUSE_COLUMNS)
