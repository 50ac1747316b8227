"""The editor's form, which is all of its state. A clause's cells are named `<row>.<column>`."""

from collections.abc import Mapping
from dataclasses import dataclass

from experiments.decks.editing import NAME, ROWS, TYPE, Cells, head_columns
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column
from sim.cards.vocabulary import CardType
from sim.limits import MAX_CLAUSES_PER_CARD

_CLAUSE_CELLS = [column.value for column in CLAUSE_COLUMNS]


@dataclass(frozen=True)
class CardForm:
    key: str  # of the card that it rewrites, in the draft or the spreadsheet; empty for a new one
    cells: Cells

    @classmethod
    def of_fields(cls, fields: Mapping[str, str]) -> "CardForm":
        kind = next((kind for kind in CardType if kind.value == fields.get(TYPE)), CardType.EFFECT)
        head = {column.value: fields.get(column.value, "") for column in head_columns(kind)}
        numbers = range(MAX_CLAUSES_PER_CARD + 1)  # one too many is refused by the reader, and not dropped
        shown = [n for n in numbers if any(f"{n}.{cell}" in fields for cell in _CLAUSE_CELLS)]
        rows = [{cell: fields.get(f"{n}.{cell}", "") for cell in _CLAUSE_CELLS} for n in shown]
        return cls(fields.get("card", ""), {TYPE: kind.value, **head, ROWS: rows})

    def as_fields(self) -> dict[str, str]:
        head = {column: cell for column, cell in self.cells.items() if column != ROWS}
        rows = {f"{n}.{cell}": row.get(cell, "") for n, row in enumerate(self.rows) for cell in _CLAUSE_CELLS}
        return {"card": self.key, NAME: "", **head, **rows}

    def having(self, **cells: object) -> "CardForm":
        return CardForm(self.key, self.cells | cells)

    @property
    def type(self) -> CardType:
        return CardType(self.cells[TYPE])

    @property
    def rows(self) -> list[dict[str, str]]:
        return self.cells.get(ROWS, [])

    @property
    def head_columns(self) -> list[Column]:
        return head_columns(self.type)

    @property
    def is_blank(self) -> bool:
        return not any(cell for name, cell in self.as_fields().items() if name not in ("card", TYPE))
