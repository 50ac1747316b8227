"""One table of a sheet: its header, and the rows under it."""

from dataclasses import dataclass, field
from functools import cached_property

from experiments.decks.reading.headers import Header
from experiments.decks.reading.sheets import Sheet
from experiments.decks.spelling.words import Column, Kind
from sim.problems import Message


@dataclass
class CardTable:
    sheet: Sheet
    top: int  # the row of its header, from 0
    headings: list[str]
    header: Header
    kind: Kind | None = None  # what its title or its sheet says that its rows are
    body: list[int] = field(default_factory=list)  # its filled rows, without banners
    banners: dict[int, Kind] = field(default_factory=dict)  # by row
    notes: list[Message] = field(default_factory=list)  # on the rows that were left out

    def kind_at(self, row: int) -> Kind | None:
        return next((kind for start, kind in reversed(self.banners.items()) if start < row), self.kind)

    def heading(self, index: int) -> str:
        return self.headings[index] if index < len(self.headings) else ""

    def values(self, index: int) -> list[str]:
        """The filled cells of a column."""
        return [cell for row in self.body if (cell := self.sheet.cell(row, index))]

    @cached_property
    def has_plain_names(self) -> bool:
        """Whether its rows of several cells have names, and not in capitals."""
        names = [self.under(Column.NAME, row) for row in self.body if not self.sheet.lone_cell(row)]
        return sum(name.isupper() for name in names) < len(names) / 2

    @cached_property
    def is_counted(self) -> bool:
        """Whether most of its rows have a count."""
        return sum(bool(self.under(Column.COPIES, row)) for row in self.body) >= len(self.body) / 2

    def under(self, column: Column, row: int) -> str:
        return next((self.sheet.shown(row, index) for index in self.header.surest(column)), "")
