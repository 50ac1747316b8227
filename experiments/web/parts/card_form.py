"""The editor's form, which is all of its state: one card as rows of text, named `<row>.<column>`."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from experiments.decks.editing import Rows, card_key, name_in
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column
from experiments.decks.writing.choices import columns_of
from sim.cards.vocabulary import CardType
from sim.limits import MAX_CLAUSES_PER_CARD

_CLAUSE_CELLS = [column.value for column in CLAUSE_COLUMNS]


@dataclass(frozen=True)
class CardForm:
    original: str  # the key of the card that it rewrites; empty for a new one
    type: CardType
    head: dict[str, str]  # the cells that are the whole card's
    clauses: list[dict[str, str]]

    @classmethod
    def of_rows(cls, original: str, card_type: CardType, rows: Rows) -> "CardForm":
        clauses = [{key: cell for key, cell in row.items() if key in _CLAUSE_CELLS} for row in rows]
        head = {
            key: cell for key, cell in rows[0].items() if key not in (*_CLAUSE_CELLS, Column.CLAUSE.value)
        }
        return cls(original, card_type, head, [clause for clause in clauses if clause])

    @classmethod
    def of_fields(cls, card_type: CardType, fields: Mapping[str, str]) -> "CardForm":
        empty = cls(fields.get("card", ""), card_type, {}, [])
        rows = [
            n for n in range(MAX_CLAUSES_PER_CARD) if any(f"{n}.{key}" in fields for key in _CLAUSE_CELLS)
        ]
        return replace(
            empty,
            head={column.value: fields.get(column.value, "") for column in empty.head_columns},
            clauses=[{c.value: fields.get(f"{n}.{c.value}", "") for c in empty.clause_columns} for n in rows],
        )

    def as_fields(self) -> dict[str, str]:
        cells = {
            f"{n}.{key}": row.get(key, "") for n, row in enumerate(self.clauses) for key in _CLAUSE_CELLS
        }
        return {"card": self.original, "type": self.type.value, "name": "", **self.head, **cells}

    @property
    def head_columns(self) -> list[Column]:
        return [c for c in columns_of(self.type) if c not in CLAUSE_COLUMNS and c is not Column.CLAUSE]

    @property
    def clause_columns(self) -> list[Column]:
        return [column for column in columns_of(self.type) if column in CLAUSE_COLUMNS]

    @property
    def rows(self) -> Rows:
        """As a spreadsheet would hold them. The nameless rows continue the first."""
        first, *others = self.clauses or [{}]
        return [self.head | first, *others]

    @property
    def key(self) -> str:
        return card_key(self.type, name_in(self.rows))
