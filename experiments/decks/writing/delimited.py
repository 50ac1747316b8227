"""A deck as one CSV or TSV table, its settings included."""

import csv
import io
from collections.abc import Mapping

from experiments.decks.reading.sheets import inert
from experiments.decks.spelling import words
from experiments.decks.spelling.words import Column
from experiments.decks.writing.rows import Cells, card_rows, value_cell
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.settings import Value


def delimited_bytes(deck: Deck, settings: Mapping[str, Value], separator: str) -> bytes:
    """UTF-8 with a byte order mark, without which Excel garbles the accents."""
    rows: list[Cells] = [{column: words.COLUMNS.spell(column) for column in Column}]
    for card_type in CardType:
        rows += (row | {Column.TYPE: words.KINDS.spell(card_type)} for row in card_rows(deck, card_type))
    rows += (
        {
            Column.NAME: key,
            Column.TYPE: words.KINDS.spell(words.SETTING),
            Column.VALUE: value_cell(key, value, given=True),
        }
        for key, value in settings.items()
    )
    text = io.StringIO(newline="")
    csv.writer(text, delimiter=separator).writerows(
        [inert(str(row.get(c, ""))) for c in Column] for row in rows
    )
    return text.getvalue().encode("utf-8-sig")
