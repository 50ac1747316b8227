"""Cards for these tests, from rows as they are typed."""

from dataclasses import replace
from pathlib import Path

from experiments.cardtext.context import Names
from experiments.decks.reading.cards import gather
from experiments.decks.reading.entries import read_entries
from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import Log
from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column

NAME = "Vieux Gaspard"
NAMES = Names(("Bourrade",), ("Chapelle",))


def card_of(kind, *rows, text=""):
    """A row is lien;quand;si;cible;opération;quoi;valeur;de;vers;durée;limite."""
    cells = [
        {c: cell for c, cell in zip(CLAUSE_COLUMNS, row.split(";"), strict=False) if cell} for row in rows
    ] or [{}]
    cells[0] |= {Column.NAME: NAME, Column.VELOCITY: "Ravitaillement"}
    log, table = Log(), [Row("", n, row, {}, words.KINDS.parse(kind)) for n, row in enumerate(cells)]
    (card,) = gather(read_entries([table], list(NAMES.places), log)[0], log).cards
    log.raise_errors()
    return replace(card, text=text)


def groups(name="texts.txt"):
    """Each heading of that file, with its texts."""
    blocks = Path(__file__).with_name(name).read_text("utf-8").split("\n= ")[1:]
    return [(block.splitlines()[0], block.strip().splitlines()[1:]) for block in blocks]
