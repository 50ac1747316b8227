"""Finds the tables in a sheet: stacked or side by side, under titles, and cut by banners."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise

from experiments.decks.reading import headings, limits
from experiments.decks.reading.banners import find_banners, note_title, take_title
from experiments.decks.reading.headers import Header, bare, header_score, read_header
from experiments.decks.reading.headings import kind_mentioned, kind_named, telling_words
from experiments.decks.reading.sheets import Sheet, row_numbers
from experiments.decks.reading.table import CardTable
from experiments.decks.spelling import words
from experiments.decks.spelling.cells import find_number
from experiments.decks.spelling.words import Column, Kind
from sim.problems import Message, at

_TELLING = {Column.TYPE, Column.COPIES, Column.OPERATION}  # headings that no card's own cell looks like


def find_tables(sheet: Sheet, kind: Kind | None) -> list[CardTable]:
    """`kind` is what the sheet's name says. A sheet with no header has no table."""
    return [table for strip in _strips(sheet) for table in _stacked(strip, kind)]


def _filled(sheet: Sheet) -> list[int]:
    return [index for index, row in enumerate(sheet.rows) if any(row)]


def _line(sheet: Sheet, row: int) -> list[str]:
    return [sheet.shown(row, column) for column in range(len(sheet.rows[row]))]


def _first_header(sheet: Sheet) -> int | None:
    rows = _filled(sheet)[: limits.MAX_TITLE_ROWS + 1]
    best = max(rows, key=lambda row: header_score(_line(sheet, row)), default=None)
    if best is None or not header_score(_line(sheet, best)):
        return None
    return next(row for row in rows if row == best or _starts_table(sheet, row, None))


def _starts_table(sheet: Sheet, row: int, above: CardTable | None) -> bool:
    """A card may well be called Carte or Gare, and its clause may hold the words Effet and cible."""
    line = _line(sheet, row)
    header = read_header(line)
    if Column.NAME not in header or len(header.claims) < 2:
        return False
    name = header.surest(Column.NAME)
    telling = bool(_TELLING & header.claims.keys()) or (
        header.kind == words.SETTING and Column.VALUE in header
    )
    has_numbers = any(find_number(cell) is not None for cell in line if cell)
    if not header.is_loose(Column.NAME, name[0]):
        return telling or not has_numbers
    if has_numbers or above is None:
        return telling and not has_numbers
    if (operation := above.under(Column.OPERATION, row)) and not read_header([operation]).claims:
        return False
    is_typed = words.KINDS.find(above.under(Column.TYPE, row)[:80]) is not None
    return telling or (name == above.header.surest(Column.NAME) and not is_typed)


def _strips(sheet: Sheet) -> Iterator[Sheet]:
    """The sheet once for each table that stands beside another, with the other columns emptied."""
    if (top := _first_header(sheet)) is None:
        return
    line, cuts = _line(sheet, top), [0]
    used = {index for row in sheet.rows[top:] for index, cell in enumerate(row) if cell}
    spans = [list(span) for filled, span in groupby(range(len(line)), used.__contains__) if filled]
    for span in spans[1:]:
        left, right = read_header(line[cuts[-1] : span[0]]), read_header(line[span[0] : span[-1] + 1])
        repeats = {Column.NAME, Column.COPIES, Column.TYPE} & left.claims.keys() & right.claims.keys()
        is_tally = len(span) > 1 and any(bare(line[index]).startswith("tota") for index in span)
        if len(span) > 1 and (repeats or (is_tally and Column.NAME in left)):
            cuts.append(span[0])
    if len(cuts) == 1:
        yield sheet
        return
    for start, stop in pairwise([*cuts, limits.MAX_COLUMNS]):
        yield replace(sheet, rows=[[""] * start + row[start:stop] for row in sheet.rows], delimited=False)


def _stacked(sheet: Sheet, sheet_kind: Kind | None) -> list[CardTable]:
    filled, top = _filled(sheet), _first_header(sheet)
    if top is None:  # beside a table
        return [CardTable(sheet, filled[0], sheet.rows[filled[0]], Header(), body=filled[1:])]
    tables = [_table_at(sheet, top)]
    for row in filled:
        last = tables[-1]
        if row <= last.top:
            continue
        if not _starts_table(sheet, row, last) and sheet.rows[row] != last.headings:
            last.body.append(row)
        elif last.body or sheet.rows[row] != last.headings:
            tables.append(_table_at(sheet, row))
    titles = [[row for row in filled if row < top], *map(take_title, tables[:-1])]
    for above, table, rows in zip([None, *tables], tables, titles, strict=False):
        _settle_kind(table, rows, above, sheet_kind)
        _set_aside_other_tables(table)
        find_banners(table)
    return _joined(tables)


def _table_at(sheet: Sheet, top: int) -> CardTable:
    """A header may take two rows, as when `Clause` stands over `quand`, `cible` and `opération`."""
    line = _line(sheet, top)
    below = sheet.rows[top + 1] if top + 1 < len(sheet.rows) else []
    known = read_header(below)
    if Column.NAME not in known and len(known.claims) == sum(map(bool, below)) > 1:
        width, top = max(len(line), len(below)), top + 1
        line = [sheet.cell(top, index) or sheet.cell(top - 1, index) for index in range(width)]
    for index in range(1, len(line)):  # `Anathèmes` merged over a column for each
        first = sheet.cell(*sheet.origin(top, index))
        line[index] = line[index] or (first if Column.ANATHEMAS in read_header([first]) else "")
    return CardTable(sheet, top, line, read_header(line))


def _settle_kind(table: CardTable, rows: list[int], above: CardTable | None, sheet_kind: Kind | None) -> None:
    titles = [text for row in reversed(rows) if (text := table.sheet.lone_cell(row))]
    named, mentioned = (next(filter(None, map(read, titles)), None) for read in (kind_named, kind_mentioned))
    own = table.header.kind
    if own == words.SETTING:
        table.kind = own
    elif above is None:
        table.kind = named or sheet_kind or own or mentioned
    elif mentioned or own:
        table.kind = mentioned or own
    elif (
        table.headings == above.headings
        or not titles
        or max(above.banners, default=0) > max(above.body, default=0)
    ):
        table.kind = above.kind_at(table.top) if above.kind != words.SETTING else sheet_kind
    if others := [row for row in rows if not table.sheet.lone_cell(row)]:
        problem = Message("rows above the header are ignored: {rows}.", rows=row_numbers(others))
        table.notes.append(at(table.sheet.label, problem))
    if above and titles and not mentioned:
        note_title(table, rows[0], titles[0])


def _set_aside_other_tables(table: CardTable) -> None:
    """Under the cards, after an empty row: a header with no column of names, and the rows that follow it."""
    rows, others = table.sheet.rows, set()
    starts = [row for row in table.body if not any(rows[row - 1])]
    for start in starts:
        cells = [cell for cell in rows[start] if cell]
        are_headings = [
            bool(read_header([cell]).claims or set(telling_words(cell)) & headings.OTHERS) for cell in cells
        ]
        is_data = words.KINDS.find(table.under(Column.TYPE, start)[:80]) or any(map(_has_digit, cells))
        if are_headings[:2] == [True, True] and not is_data and not table.under(Column.OPERATION, start):
            others |= set(range(start, next((row for row in starts if row > start), len(rows))))
    if aside := [row for row in table.body if row in others]:
        table.body = [row for row in table.body if row not in others]
        problem = Message(
            "these rows are ignored, as a table of something else: {rows}.", rows=row_numbers(aside)
        )
        table.notes.append(at(table.sheet.label, problem))


def _has_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _joined(tables: list[CardTable]) -> list[CardTable]:
    """A header that is only repeated starts no new table."""
    joined = tables[:1]
    for table in tables[1:]:
        last = joined[-1]
        if table.headings == last.headings and table.kind == last.kind_at(table.top):
            last.body += table.body
            last.banners |= table.banners
            last.notes += table.notes
        else:
            joined.append(table)
    return [table for table in joined if table.body or table.notes] or joined[:1]
