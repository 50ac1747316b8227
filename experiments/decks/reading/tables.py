"""Decides which sheets and tables hold the deck, and reads them. Whatever it leaves alone, it names."""

import re

from experiments.decks.reading import headings, limits
from experiments.decks.reading.body import read_rows
from experiments.decks.reading.columns import Columns, check_columns, name_of, settle_columns
from experiments.decks.reading.headers import read_header
from experiments.decks.reading.headings import kind_of_sheet, telling_words
from experiments.decks.reading.layout import find_tables
from experiments.decks.reading.sheets import Log, Sheet, column_letters, row_numbers
from experiments.decks.reading.sources import Source
from experiments.decks.reading.table import CardTable
from experiments.decks.spelling import words
from experiments.decks.spelling.words import Column
from experiments.language.typed import KEYS, READINGS
from sim.cards.vocabulary import CardType
from sim.problems import Message, at, nearest
from sim.settings import action_named

_NO_TYPE = Message("neither its name nor a column “type” says what it holds.")
_NO_CARDS = Message("it holds no table of cards.")
_NO_SETTINGS = Message("it holds none of our settings.")


def read_tables(sheets: list[Sheet], log: Log) -> list[Source]:
    sheets = [sheet for sheet in sheets if not _is_ours(sheet)]
    sources = [source for sheet in sheets for source in _read_sheet(sheet, len(sheets) == 1, log)]
    log.warnings[:0] = [note for source in sources for note in source.notes]
    return sources


def _is_ours(sheet: Sheet) -> bool:
    """Empty, or one of the sheets that `new` writes and that hold no card."""
    first = next((cell for row in sheet.rows for cell in row if cell), "")
    title = "_".join(telling_words(sheet.titles[0].rpartition(" - ")[2]))
    return not first or bool(words.GUIDE_MARKS.find(first[:80]) or words.PLAYTESTS.find(title))


def _read_sheet(sheet: Sheet, alone: bool, log: Log) -> list[Source]:
    if sheet.hidden:
        return [_sheet_left_out(sheet, Message("it is hidden."))]
    if not alone and headings.DRAFTS.intersection(telling_words(sheet.titles[0])):
        return [
            _sheet_left_out(sheet, Message("its name says that it holds drafts. Rename it to play them."))
        ]
    kind = next(filter(None, (kind_of_sheet(title, alone) for title in sheet.titles)), None)
    tables = [(table, settle_columns(table)) for table in find_tables(sheet, kind)]
    reasons = [_why_left_out(*table, alone and len(tables) == 1) for table in tables]
    if not tables and _lacks_header(sheet, alone):
        problem = Message("no header row was found. It needs a column “name”, and others such as “copies”.")
        log.error(at(sheet.label, problem))
    if all(reasons):
        return [_sheet_left_out(sheet, next(filter(None, reasons), _NO_CARDS))]
    return [
        _table_left_out(table, reason) if reason else _read_table(table, columns, number, log)
        for number, ((table, columns), reason) in enumerate(zip(tables, reasons, strict=True))
    ]


def _lacks_header(sheet: Sheet, alone: bool) -> bool:
    """Whether a sheet with no table was surely meant to hold one. `Règles` may well hold the rulebook."""
    first = [read_header(row) for row in sheet.rows if any(row)][: limits.MAX_TITLE_ROWS]
    has_clauses = any(Column.OPERATION in header and len(header.claims) > 2 for header in first)
    return (
        alone
        or has_clauses
        or headings.kind_named(sheet.titles[0]) not in (None, CardType.RULE, words.SETTING)
    )


def _why_left_out(table: CardTable, columns: Columns, alone: bool) -> Message | None:
    """`alone` says that nothing else could hold the deck, so that its faults are worth an error each."""
    if Column.NAME not in columns.indices:
        return _NO_CARDS
    names, types, operations = (
        [cell[:80] for index in columns.indices.get(column, []) for cell in table.values(index)]
        for column in (Column.NAME, Column.TYPE, Column.OPERATION)
    )
    if alone or not table.body or any(words.OPERATIONS.find(cell) is not None for cell in operations):
        return None
    if _is_aside(table, columns):
        return _NO_CARDS
    if types and sum(bool(nearest(cell, words.KINDS.meanings)) for cell in types) >= len(types) / 2:
        return None
    kinds = {table.kind, *table.banners.values()} - {None}
    actions, is_counted = (
        sum(action_named(name) is not None for name in names),
        Column.COPIES in columns.indices,
    )
    if kinds == {words.SETTING}:
        return None if _holds_settings(table, names) else _NO_SETTINGS
    if kinds == {CardType.RULE} and columns.indices.keys() <= {Column.NAME, Column.TEXT}:  # the rulebook
        return _NO_CARDS
    if kinds == {CardType.ACTION} and not (
        actions or is_counted or Column.VELOCITY in columns.indices
    ):  # a list of things to do
        return _NO_CARDS
    return None if kinds or (is_counted and actions >= max(len(names) / 2, 1)) else _NO_TYPE


def _is_aside(table: CardTable, columns: Columns) -> bool:
    """On a sheet called `Stats` or `Notes`, cards need our own heading for their type or their count."""
    found = [(column, i) for column in (Column.TYPE, Column.COPIES) for i in columns.indices.get(column, [])]
    is_sure = not all(table.header.is_loose(*heading) for heading in found)
    return not is_sure and not headings.ASIDES.isdisjoint(telling_words(table.sheet.titles[0]))


def _holds_settings(table: CardTable, keys: list[str]) -> bool:
    """A sheet called `Paramètres` may be the designer's own, with the size of a card."""
    return bool({"reglages", "settings"}.intersection(telling_words(table.sheet.titles[0]))) or any(
        re.search(r"\w[._]\w", key) or KEYS.find(key) or READINGS.find(key) or action_named(key) is not None
        for key in keys
    )


def _sheet_left_out(sheet: Sheet, reason: Message) -> Source:
    note = at(sheet.label, Message("this sheet is ignored: {reason}", reason=reason))
    return Source(sheet.label, left_out=reason, notes=[note])


def _table_left_out(table: CardTable, reason: Message) -> Source:
    left = next(index for index, cell in enumerate(table.headings) if cell)
    problem = Message(
        "the table at {cell} (rows {rows}) is ignored: {reason}",
        cell=f"{column_letters(left)}{table.top + 1}",
        rows=row_numbers([table.top, *table.body]),
        reason=reason,
    )
    return Source(table.sheet.label, left_out=problem, notes=[at(table.sheet.label, problem), *table.notes])


def _read_table(table: CardTable, columns: Columns, number: int, log: Log) -> Source:
    check_columns(table, columns, log)
    rows, label = read_rows(table, columns, number, log), table.sheet.label
    read = sorted((index, column.value) for column, indices in columns.indices.items() for index in indices)
    others = [name_of(table, index) for index in columns.others]
    notes = [at(label, Message("columns ignored: {names}.", names=others))] if others else []
    return Source(
        label,
        rows,
        [(name_of(table, i), Column(column)) for i, column in read],
        others,
        notes=notes + table.notes,
    )
