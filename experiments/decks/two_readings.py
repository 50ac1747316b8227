"""Tells a designer of each cell that reads two ways: what is played, and what to type for each reading."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from experiments.cardtext.say.sentences import Said
from experiments.decks.spelling.spell import spell_rows
from experiments.decks.spelling.words import COLUMN_OF_FIELD, Column
from sim.cards.clause import Clause
from sim.cards.doubts import doubts
from sim.cards.meaning import complete
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.problems import Message


@dataclass(frozen=True)
class _Cell:
    card: Card
    row: int
    column: Column

    def __str__(self) -> str:
        return str(list(spell_rows(self.card))[self.row][self.column])


def two_readings(card_type: CardType, typed: tuple[Clause, ...]) -> Iterator[tuple[int, Column, Message]]:
    """The row, the column and what to say, for each such cell."""
    played = Card("", card_type, clauses=complete(card_type, typed))
    for row, field, clauses in doubts(card_type, typed):
        column, other = COLUMN_OF_FIELD[field], replace(played, clauses=clauses)
        said = Message(
            "this reads two ways. It is played as: “{played}” To keep that, write “{kept}”. "
            "For “{other}”, write “{changed}”.",
            played=Said(played, row),
            kept=_Cell(played, row, column),
            other=Said(other, row),
            changed=_Cell(other, row, column),
        )
        yield row, column, said
