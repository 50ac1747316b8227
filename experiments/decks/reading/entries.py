"""Reads each row by itself, and ties continuation rows to the row above."""

from dataclasses import dataclass, field

from experiments.decks.reading.clauses import read_cell, read_clause
from experiments.decks.reading.limits import MAX_NAME_LENGTH
from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import Log
from experiments.decks.spelling import cells, words
from experiments.decks.spelling.terms import Reader
from experiments.decks.spelling.words import Column, Kind
from sim.cards.clause import Clause
from sim.cards.vocabulary import ACTION_NAMES, CardType
from sim.keys import MOST_COPIES
from sim.limits import MAX_VALUE
from sim.problems import Message, at, fold, nearest, unknown_word
from sim.settings import action_named


@dataclass
class Entry:
    """A named row with the nameless ones below it: a card, or from `number` 2 on, a further part of one."""

    row: Row
    name: str
    type: CardType
    number: int
    copies: int
    texts: list[str] = field(default_factory=list)
    plays_as: str = ""
    clauses: list[Clause] = field(default_factory=list)
    clause_rows: list[Row] = field(default_factory=list)
    anathemas: list[str] = field(default_factory=list)
    station: bool = False
    halt: bool | None = None
    approximation: str = ""
    velocity: int | None = None
    reach: int | None = None
    sound: bool = True  # false once an error is logged, which a second message must not repeat


def read_entries(tables: list[list[Row]], places: list[str], log: Log) -> tuple[list[Entry], list[Row]]:
    """The cards' entries, and the rows that hold settings. `places` are the built-in names of Lieux."""
    reader = _Reader(log, _declared_kinds(tables), _cell_reader(tables, places))
    for rows in tables:
        reader.read_table(rows)
    return reader.entries, reader.settings


def _cell_reader(tables: list[list[Row]], places: list[str]) -> Reader:
    """A cell may name an Action, a Lieu or an Anathème that a later row brings."""
    named: dict[Kind | None, list[str]] = {CardType.ACTION: [], CardType.PLACE: []}
    for row in (row for rows in tables for row in rows if row.cells.get(Column.NAME)):
        kind = words.KINDS.find(row.cells.get(Column.TYPE, "")[:80]) or row.kind
        names = [
            " ".join(row.cells[Column.NAME].split()),
            *cells.symbols(row.cells.get(Column.ANATHEMAS, "")),
        ]
        named.get(kind, []).extend(
            name for name in names if kind is CardType.PLACE or action_named(name) is None
        )
    return Reader(named[CardType.ACTION], named[CardType.PLACE] or places)


def _declared_kinds(tables: list[list[Row]]) -> dict[str, set[Kind | None]]:
    kinds: dict[str, set[Kind | None]] = {}
    for row in (row for rows in tables for row in rows):
        if row.cells.get(Column.NAME) and row.cells.get(Column.TYPE):
            kinds.setdefault(fold(row.cells[Column.NAME]), set()).add(
                words.KINDS.find(row.cells[Column.TYPE])
            )
    return kinds


@dataclass
class _Reader:
    log: Log
    declared: dict[str, set[Kind | None]]  # the types given to each name, for rows that give none
    reader: Reader
    entries: list[Entry] = field(default_factory=list)
    settings: list[Row] = field(default_factory=list)

    def read_table(self, rows: list[Row]) -> None:
        above: Entry | None = None
        refused = False  # the row above was: its continuations have nothing to add
        for row in rows:
            if Column.NAME in row.cells:
                above = self._named(row)
                refused = above is None and self.settings[-1:] != [row]
            elif not row.has_clause and not row.continues:
                self._nameless(row)
            elif above:
                above = self._continue(above, row)
            elif not refused:
                self._error(row, Column.NAME, Message("this clause has no name, and no card above it."))

    def _error(self, row: Row, column: Column, problem: Message) -> None:
        self.log.error(at(row.place(column), problem))

    def _number(self, row: Row) -> int:
        return read_cell(row, Column.CLAUSE, lambda text: cells.count(text, 1, MAX_VALUE), 1, self.log)

    def _named(self, row: Row) -> Entry | None:
        name = " ".join(row.cells[Column.NAME].split())
        number = self._number(row)
        kind = self._kind(row, name, number) if name else None
        if kind == words.SETTING:
            self.settings.append(row)
        if not isinstance(kind, CardType):
            return None
        if len(name) > MAX_NAME_LENGTH or not fold(name):
            self._error(row, Column.NAME, Message("a name has 1 to {most} characters.", most=MAX_NAME_LENGTH))
            return None
        if (
            kind is CardType.ACTION
            and action_named(name) is None
            and nearest(name, ACTION_NAMES)
            and Column.VELOCITY not in row.cells
        ):
            self._error(row, Column.NAME, unknown_word(name, ACTION_NAMES))
            return None
        return self._start(row, name, kind, number)

    def _kind(self, row: Row, name: str, number: int) -> Kind | None:
        if Column.TYPE in row.cells:
            return read_cell(row, Column.TYPE, words.KINDS.parse, None, self.log)
        declared = self.declared.get(fold(name), set())
        if number > 1 and len(declared) == 1:
            return next(iter(declared))
        # Where a table has a column of types, the sheet's name does not make an Effet of a Tir.
        if action_named(name) is not None and (row.kind is None or Column.TYPE in row.headings):
            return CardType.ACTION
        if row.kind:
            return row.kind
        if Column.TYPE not in row.headings and not row.has_clause and nearest(name, ACTION_NAMES):
            self._error(row, Column.NAME, unknown_word(words.excerpt(name), ACTION_NAMES))
            return None
        problem = Message(
            "“{name}” has no type. Give it one of {types}, or name the sheet after its type.",
            name=words.excerpt(name),
            types=[words.KINDS.spell(card_type) for card_type in CardType],
        )
        self._error(row, Column.TYPE, problem)
        return None

    def _start(self, row: Row, name: str, card_type: CardType, number: int) -> Entry:
        entry = Entry(row, name, card_type, number, copies=0)
        if number == 1:
            most = MOST_COPIES[card_type]
            entry.copies = read_cell(row, Column.COPIES, lambda text: cells.count(text, 0, most), 1, self.log)
        if card_type is CardType.ACTION and row.cells.get(Column.COPIES, "").startswith("+"):
            problem = Message("write the count itself: a change such as +2 goes in the sheet of settings.")
            self._error(row, Column.COPIES, problem)
        self.entries.append(entry)
        self._add(entry, row)
        return entry

    def _continue(self, above: Entry, row: Row) -> Entry:
        if read_cell(row, Column.TYPE, words.KINDS.parse, None, self.log) not in (None, above.type):
            problem = Message(
                "this row has no name, so it continues “{name}”, whose type differs.", name=above.name
            )
            self._error(row, Column.TYPE, problem)
            return above
        if (number := self._number(row)) > 1:
            return self._start(row, above.name, above.type, number)
        self._add(above, row)
        return above

    def _add(self, entry: Entry, row: Row) -> None:
        errors = len(self.log.errors)
        if row.cells.get(Column.COPIES) and (row is not entry.row or entry.number > 1):
            problem = Message(
                "this row continues “{name}”, so it takes no count. Give the count on the card's first row.",
                name=entry.name,
            )
            self._error(row, Column.COPIES, problem)
        if text := row.cells.get(Column.TEXT):
            entry.texts.append(text)
        entry.plays_as = f"{entry.plays_as}\n{row.cells.get(Column.PLAYS_AS, '')}".strip()
        entry.anathemas += cells.symbols(row.cells.get(Column.ANATHEMAS, ""))
        station = read_cell(row, Column.STATION, words.YES_NO.parse, False, self.log)
        entry.station |= station
        entry.halt = words.HALT.find(row.cells[Column.STATION]) if station else entry.halt
        if entry.type is not CardType.PLACE and (station or row.cells.get(Column.ANATHEMAS)):
            column = Column.STATION if station else Column.ANATHEMAS
            self._error(row, column, Message("only a Lieu has Anathèmes or is a Gare."))
        if (note := row.cells.get(Column.APPROXIMATION)) and words.YES_NO.find(note[:80]) is not False:
            entry.approximation = " ".join(f"{entry.approximation} {note}".split())
        if entry.type is CardType.ACTION and action_named(entry.name) is None:
            entry.velocity = read_cell(row, Column.VELOCITY, cells.velocity, entry.velocity, self.log)
            entry.reach = read_cell(row, Column.RANGE, words.RANGES.parse, entry.reach, self.log)
        if row.has_clause and (clause := read_clause(row, self.reader, self.log)):
            entry.clauses.append(clause)
            entry.clause_rows.append(row)
        elif row.has_clause:
            entry.sound = False
        entry.sound &= len(self.log.errors) == errors and all(row.cells.values())

    def _nameless(self, row: Row) -> None:
        """A row with neither name nor clause can only be what is left of a filled-down column."""
        filled = {column for column, cell in row.cells.items() if cell} - {Column.TYPE, Column.CLAUSE}
        if words.YES_NO.find(row.cells.get(Column.STATION, "")) is False:
            filled.discard(Column.STATION)
        if filled:
            self._error(row, Column.NAME, Message("this row has no name."))
