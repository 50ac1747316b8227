"""What was taken from where, and what was left alone."""

from collections import Counter
from dataclasses import dataclass, field

from experiments.decks.reading.rows import Row
from experiments.decks.spelling.words import Column
from sim.cards.vocabulary import CardType
from sim.problems import Message


@dataclass
class Source:
    """A table that was read; or, with a reason, a table or a sheet that was not."""

    sheet: str
    rows: list[Row] = field(default_factory=list)
    columns: list[tuple[str, Column]] = field(default_factory=list)  # each heading, and what it was read as
    other_columns: list[str] = field(default_factory=list)
    left_out: Message | None = None
    notes: list[Message] = field(default_factory=list)  # the warnings that name what was left alone
    names: dict[CardType, set[str]] = field(default_factory=dict)
    copies: Counter[CardType] = field(default_factory=Counter)
    settings: int = 0

    def count(self, card_type: CardType, name: str, copies: int) -> None:
        self.names.setdefault(card_type, set()).add(name)
        self.copies[card_type] += copies
