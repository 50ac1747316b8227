"""Reads the rows of a table, and warns of each cell that could be read two ways."""

import re
from itertools import groupby

from experiments.decks.reading import limits
from experiments.decks.reading.columns import Columns, name_of
from experiments.decks.reading.rows import Row
from experiments.decks.reading.sheets import ERROR_CELL, Log, Position, at_most, column_letters, row_numbers
from experiments.decks.reading.table import CardTable
from experiments.decks.reading.totals import checks_total, is_total
from experiments.decks.spelling import words
from experiments.decks.spelling.cells import find_number
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column, excerpt
from sim.cards.vocabulary import CardType
from sim.problems import Message, at
from sim.settings import action_named

_SHOWN_ERROR = re.compile(r"#(?:(?:REF|DIV/0|VALUE|VALEUR|NUM|NOMBRE|NULL?)\s?!|(?:NAME|NOM)\s?\?|N/[AD])")
_COUNTED = (None, CardType.ACTION, CardType.EFFECT)  # of the other types, one copy is usual
_SUMMED = 400  # rows above it that a total with no label may sum
_DASHES = ("-", "–", "—")  # typed to say "nothing here"


def read_rows(table: CardTable, columns: Columns, number: int, log: Log) -> list[Row]:
    """`number` tells this table from the others of its sheet."""
    sheet, rows = table.sheet, list[Row]()
    names = {column: name_of(table, indices[0]) for column, indices in columns.indices.items()}
    total = None  # the last row that was one
    for index in table.body:
        line, places = sheet.rows[index], _places(table, columns, index)
        if len(texts := places.get(Column.TEXT, [])) > 1:
            surest = table.header.surest(Column.TEXT, [column for _, column in texts])
            places[Column.TEXT] = [place for place in texts if place[1] in surest] or texts
        continues = Column.NAME not in places and bool(sheet.shown(index, columns.indices[Column.NAME][0]))
        row = Row(
            sheet.label, index + 1, _cells(table, places), names, table.kind_at(index), number, continues
        )
        kind = words.KINDS.find(row.cells.get(Column.TYPE, "")[:80]) or row.kind
        for column in (column for column, only in columns.only_for.items() if kind != only):
            row.cells.pop(column, None)
        faults = {column: fault for column in row.cells if (fault := _fault(table, places[column]))}
        row.cells.update(dict.fromkeys(faults, ""))
        computed = any(at in sheet.marks.formulas for at in places.get(Column.COPIES, []))
        if kind != words.SETTING and (
            is_total(row, line, rows[-_SUMMED:], computed=computed)
            or (total == index - 1 and checks_total(row))
        ):
            total = index
            table.notes.append(at(row.place(), Message("this row is taken for a total, and ignored.")))
            continue
        if sheet.delimited and any(line[len(table.headings) :]):
            problem = Message(
                "this row has more cells than the header. Put quotes around text that holds the separator."
            )
            log.error(at(row.place(), problem))
        log.error(*(at(row.place(column), fault) for column, fault in faults.items()))
        rows += [row] if row.cells else []
    for doubts in (_hidden, _struck, _merged_counts, _zero_formulas, _uncounted, _blank_types):
        log.warnings += doubts(table, columns, rows)
    return rows


def _places(table: CardTable, columns: Columns, row: int) -> dict[Column, list[Position]]:
    """Where each filled cell of a row is written.

    A cell merged down serves every card that starts beside it, and every clause. It gives no second count
    or text to a row that only continues a card.
    """
    sheet = table.sheet
    own = {column for column, indices in columns.indices.items() if any(sheet.cell(row, i) for i in indices)}
    part = find_number(table.under(Column.CLAUSE, row)) if Column.CLAUSE in own else None
    shared = {Column.TYPE, *CLAUSE_COLUMNS} if own.intersection(CLAUSE_COLUMNS) else set()
    if own & {Column.NAME, Column.COPIES} and part in (None, 1):
        shared = set(Column)
    return {
        column: places
        for column, indices in columns.indices.items()
        if column in own | shared
        and (
            places := [
                at for i in indices if sheet.shown(row, i) and (at := sheet.origin(row, i))[0] > table.top
            ]
        )
    }


def _cells(table: CardTable, places: dict[Column, list[Position]]) -> dict[Column, str]:
    cells = {
        column: ("\n" if column is Column.TEXT else ", ").join(table.sheet.cell(*at) for at in positions)
        for column, positions in places.items()
    }
    literal = (Column.NAME, Column.TEXT, Column.PLAYS_AS, Column.COPIES)
    return {column: cell for column, cell in cells.items() if column in literal or cell not in _DASHES}


def _fault(table: CardTable, places: list[Position]) -> Message | None:
    for position in places:
        if position in table.sheet.marks.unreadable:
            return table.sheet.marks.unreadable[position]
        if _SHOWN_ERROR.fullmatch(table.sheet.cell(*position)):
            return ERROR_CELL
    if sum(len(table.sheet.cell(*position)) for position in places) > limits.MAX_CELL_LENGTH:
        return Message("a cell holds at most {most} characters.", most=limits.MAX_CELL_LENGTH)
    return None


def _names(rows: list[Row]) -> list[str]:
    return at_most(list(dict.fromkeys(excerpt(row.cells.get(Column.NAME, "…")) for row in rows)))


def _hidden(table: CardTable, columns: Columns, rows: list[Row]) -> list[Message]:
    """A filter hides rows too, so what is hidden is read."""
    marks, found = table.sheet.marks, []
    if hidden := [row for row in rows if row.number - 1 in marks.hidden_rows]:
        problem = Message(
            "hidden rows are read like the others: {rows} ({names}). To take a card out, give it 0 copies.",
            rows=row_numbers(row.number - 1 for row in hidden),
            names=_names(hidden),
        )
        found.append(at(table.sheet.label, problem))
    read = {index for indices in columns.indices.values() for index in indices}
    if names := [name_of(table, i) for i in sorted(read & marks.hidden_columns) if table.values(i)]:
        found.append(
            at(table.sheet.label, Message("hidden columns are read like the others: {names}.", names=names))
        )
    return found


def _struck(table: CardTable, columns: Columns, rows: list[Row]) -> list[Message]:
    """A card that is struck through is named once. One with no copy is out of the game already."""
    sheet, found = table.sheet, []
    for row in (row for row in rows if sheet.marks.struck and row.cells.get(Column.COPIES) != "0"):
        cells = {column: sheet.origin(row.number - 1, columns.indices[column][0]) for column in row.cells}
        if row.kind != words.SETTING and sheet.marks.struck.get(cells.get(Column.NAME, (-1, -1))) == "":
            problem = Message(
                "“{name}” is struck through, yet it is played. To take it out, give it 0 copies or delete "
                "its rows. To keep it, remove the line.",
                name=excerpt(row.cells[Column.NAME]),
            )
            found.append(at(row.place(Column.NAME), problem))
        else:
            found += [at(row.place(c), doubt) for c in cells if (doubt := sheet.struck_doubt(cells[c]))]
    return found


def _merged_counts(table: CardTable, columns: Columns, rows: list[Row]) -> list[Message]:
    blocks: dict[Position, list[Row]] = {}
    for row in (row for row in rows if row.cells.get(Column.COPIES)):
        blocks.setdefault(table.sheet.origin(row.number - 1, columns.indices[Column.COPIES][0]), []).append(
            row
        )
    return [
        at(
            sharing[0].place(Column.COPIES),
            Message(
                "the merged cells {first}:{last} give {count} to each of {names}. If that is their total, "
                "give each card its own count.",
                first=f"{column_letters(column)}{top + 1}",
                last=f"{column_letters(column)}{sharing[-1].number}",
                count=excerpt(sharing[0].cells[Column.COPIES]),
                names=_names(sharing),
            ),
        )
        for (top, column), sharing in blocks.items()
        if len(sharing) > 1
    ]


def _zero_formulas(table: CardTable, columns: Columns, rows: list[Row]) -> list[Message]:
    problem = Message(
        "this formula is saved as 0, as it would be if it had never been computed. If 0 is not meant, "
        "recalculate the file and save it as xlsx, or type the value."
    )
    return [
        at(row.place(column), problem)
        for row in rows
        for column, cell in row.cells.items()
        if cell == "0"
        and table.sheet.origin(row.number - 1, columns.indices[column][0]) in table.sheet.marks.formulas
    ]


def _uncounted(table: CardTable, columns: Columns, rows: list[Row]) -> list[Message]:
    """Among cards that have a count, a row with none may be an oversight, or a remark."""
    blank = [row for row in rows if Column.COPIES not in row.cells and _needs_count(row)]
    if not blank or len(blank) > sum(Column.COPIES in row.cells for row in rows):
        return []
    problem = Message(
        "rows with no count are one card each: {rows} ({names}).",
        rows=row_numbers(row.number - 1 for row in blank),
        names=_names(blank),
    )
    return [at(table.sheet.label, problem)]


def _needs_count(row: Row) -> bool:
    kind = words.KINDS.find(row.cells.get(Column.TYPE, "")[:80]) or row.kind
    is_first_row = Column.NAME in row.cells and row.cells.get(Column.CLAUSE, "1") == "1"
    return is_first_row and kind != words.SETTING and (len(row.cells) == 1 or kind in _COUNTED)


def _blank_types(table: CardTable, columns: Columns, rows: list[Row]) -> list[Message]:
    """An empty type takes the sheet's, though it may mean "as above"."""
    found = []
    for kind, run in groupby(rows, lambda row: row.kind):
        above = kind
        for row in run:
            name = row.cells.get(Column.NAME)
            if Column.TYPE in row.cells:
                above = words.KINDS.find(row.cells[Column.TYPE][:80])
            elif kind and above and above != kind and name and _starts_card(row, name):
                problem = Message(
                    "“{name}” has no type, so it is read as {kind}, not {other} like the row above.",
                    name=excerpt(name),
                    kind=words.KINDS.spell(kind),
                    other=words.KINDS.spell(above),
                )
                found.append(at(row.place(Column.TYPE), problem))
    return found


def _starts_card(row: Row, name: str) -> bool:
    return action_named(name) is None and row.cells.get(Column.CLAUSE, "1") == "1"
