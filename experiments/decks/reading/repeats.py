"""A card that stands in several tables, as on a sheet of cards to print, is counted once."""

from dataclasses import replace

from experiments.decks.reading.entries import Entry
from experiments.decks.reading.headings import PRINT_RUNS, kind_named, telling_words
from experiments.decks.reading.sheets import Log
from experiments.decks.spelling.words import Column
from sim.cards.vocabulary import CardType
from sim.problems import Message, at, fold
from sim.settings import action_named

_Table = tuple[str, int]


def counted_once(entries: list[Entry], log: Log) -> list[Entry]:
    """The same entries, without the repeats. One that has clauses stays, with no copy, to be compared."""
    cards: dict[object, dict[_Table, list[Entry]]] = {}
    for entry in (entry for entry in entries if entry.number == 1):
        cards.setdefault(_card(entry), {}).setdefault((entry.row.sheet, entry.row.table), []).append(entry)
    repeats = set()
    for tables in (list(tables.values()) for tables in cards.values() if len(tables) > 1):
        home, *others = sorted(tables, key=_claim, reverse=True)
        for other in others:
            _compare(home, other, log)
            repeats |= set(map(id, other))
        home[0].texts = home[0].texts or next((other[0].texts for other in others if other[0].texts), [])
    return [
        replace(entry, copies=0) if id(entry) in repeats else entry
        for entry in entries
        if id(entry) not in repeats or entry.clauses or entry.anathemas
    ]


def _card(entry: Entry) -> object:
    action = action_named(entry.name) if entry.type is CardType.ACTION else None
    return entry.type, fold(entry.name) if action is None else action


def _claim(entries: list[Entry]) -> tuple[bool, ...]:
    """A card's own table gives its clauses, or a count, or is named after its type, and is no print run."""
    first = entries[0]
    named = kind_named(first.row.sheet.rpartition(", ")[2].partition(".")[0]) is first.type
    printed = PRINT_RUNS.intersection(telling_words(first.row.sheet))
    return bool(first.clauses or first.anathemas), Column.COPIES in first.row.cells, named, not printed


def _compare(home: list[Entry], other: list[Entry], log: Log) -> None:
    copies, again = (sum(entry.copies for entry in entries) for entries in (home, other))
    where = {"name": other[0].name, "other": home[0].row.place(), "copies": copies}
    is_counted = Column.COPIES in other[0].row.cells
    # The table with the clauses does not decide the count, if it has none or the other is as much its home.
    if copies != again and is_counted and _claim(home)[1:] <= _claim(other)[1:]:
        problem = Message(
            "“{name}” has {again} copies here, and {copies} at {other}. Keep it in one place, with its whole "
            "count; or hide the sheet that is not played.",
            again=again,
            **where,
        )
        log.error(at(other[0].row.place(), problem))
    else:
        problem = Message(
            "“{name}” is also at {other}, and is counted only there (×{copies}). If they add up, give the "
            "whole count there.",
            **where,
        )
        log.warnings.append(at(other[0].row.place(), problem))
