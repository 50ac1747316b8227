"""Finds the table in a sheet, and gives its rows by column. Whatever it leaves out, it names."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from experiments.decks.reading import limits
from experiments.decks.reading.headers import Header, header_score, misspelt, read_header
from experiments.decks.reading.sheets import ERROR_CELL, Log, Sheet, row_place
from experiments.decks.spelling import words
from experiments.decks.spelling.cells import find_number
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column, Kind, excerpt, word_key
from sim.cards.vocabulary import CardType
from sim.problems import Message, at, unknown_word

_FILLER = re.compile(r"cartes?|cards?|listes?|lists?|deck|jeu|mes|nos|my|our|balloon|rouge|v?[0-9]*")
_TOTAL = re.compile(r"(?:sous_|sub_?|grand_)?(?:total|totaux|totals|somme|sum)(?:_(?:general|(.+)))?")
_SHOWN_ERROR = re.compile(r"#(?:(?:REF|DIV/0|VALUE|VALEUR|NUM|NOMBRE|NULL?)\s?!|(?:NAME|NOM)\s?\?|N/[AD])")
_DASHES = ("-", "–", "—")  # typed to say "nothing here"


@dataclass(frozen=True)
class Row:
    sheet: str
    number: int  # as a spreadsheet shows it
    cells: dict[Column, str]  # the filled ones
    headings: dict[Column, str]  # as the designer wrote them
    kind: Kind | None  # what the sheet says that its rows are

    def place(self, column: Column | None = None) -> Message:
        if column is None:
            return row_place(self.sheet, self.number)
        heading = self.headings.get(column) or words.COLUMNS.spell(column)
        return Message(
            "{sheet}, row {row}, column {column}", sheet=self.sheet, row=str(self.number), column=heading
        )

    @property
    def has_clause(self) -> bool:
        return any(column in self.cells for column in CLAUSE_COLUMNS)


def read_table(sheet: Sheet, alone: bool, log: Log) -> list[Row]:
    """The rows of a sheet. `alone` says that no other sheet could hold the deck."""
    filled = [index for index, row in enumerate(sheet.rows) if any(row)]
    if not filled or words.GUIDE_MARKS.find(next(filter(None, sheet.rows[filled[0]]))[:80]):
        return []
    if sheet.hidden:
        log.warnings.append(at(sheet.label, Message("this sheet is ignored, because it is hidden.")))
        return []
    top = max(filled[: limits.MAX_TITLE_ROWS + 1], key=lambda index: header_score(sheet.rows[index]))
    header = read_header(sheet.rows[top])
    kind = next(filter(None, (_kind_of_title(title, alone) for title in sheet.titles)), header.kind)
    kind = header.kind if header.kind == words.SETTING else kind
    if not _holds_deck(sheet, header, kind, alone, log):
        return []
    place = row_place(sheet.label, top + 1)
    log.error(*(at(place, clash) for clash in header.clashes))
    if above := [str(index + 1) for index in filled if index < top and sum(map(bool, sheet.rows[index])) > 1]:
        log.warnings.append(
            at(sheet.label, Message("rows above the header are ignored: {rows}.", rows=above))
        )
    _drop_unusable(sheet.rows[top + 1 :], header, kind)
    _name_ignored(sheet, top, header, kind, log)
    return list(_rows(sheet, top, header, kind, log))


def _kind_of_title(title: str, alone: bool) -> Kind | None:
    """`Effets`, `Cartes Effets v2`, `jeu - Effets`; for a lone sheet, any title with one type in it."""
    parts = re.split(r"[\W_]+", word_key(title.rpartition(" - ")[2]))
    parts = [part for part in parts if not _FILLER.fullmatch(part)]
    kinds = {words.KINDS.find(part) for part in (parts if alone else ["_".join(parts)])} - {None}
    return kinds.pop() if len(kinds) == 1 else None


def _holds_deck(sheet: Sheet, header: Header, kind: Kind | None, alone: bool, log: Log) -> bool:
    named = Column.NAME in header.columns
    telling = {Column.TYPE, Column.COPIES, Column.OPERATION} & header.columns.keys()
    if named and (kind or telling or alone):
        return True
    if named:
        problem = Message("this sheet is ignored: neither its name nor a column “type” says what it holds.")
        log.warnings.append(at(sheet.label, problem))
        return False
    first = [row for row in sheet.rows if any(row)][: limits.MAX_TITLE_ROWS]
    looks_like_cards = any(len(read_header(row).columns) > 2 for row in first)
    # A sheet called Règles is as likely to hold the rulebook as house rules.
    if alone or looks_like_cards or kind not in (None, CardType.RULE):
        problem = Message("no header row was found. It needs a column “name”, and others such as “copies”.")
        log.error(at(sheet.label, problem))
    else:
        log.warnings.append(at(sheet.label, Message("this sheet is ignored: it holds no table of cards.")))
    return False


def _drop_unusable(body: list[list[str]], header: Header, kind: Kind | None) -> None:
    """Drops the designer's own notes: a `type` that is never one of ours, a `durée` with no operation."""
    if kind and Column.TYPE in header.columns:
        index = header.columns[Column.TYPE][0]
        types = {cell[:80] for row in body for cell in row[index : index + 1] if cell}
        if types and not any(map(words.KINDS.find, types)):
            del header.columns[Column.TYPE]
    if Column.OPERATION not in header.columns:
        has_settings = kind == words.SETTING or Column.TYPE in header.columns
        for column in CLAUSE_COLUMNS:
            if column is not Column.VALUE or not has_settings:
                header.columns.pop(column, None)


def _name_ignored(sheet: Sheet, top: int, header: Header, kind: Kind | None, log: Log) -> None:
    headings = sheet.rows[top]
    used = {index for indices in header.columns.values() for index in indices}
    filled = {index for row in sheet.rows[top + 1 :] for index, cell in enumerate(row) if cell}
    names, numbers = [], False
    for index in sorted(filled - used):
        heading = headings[index] if index < len(headings) else ""
        if kind == words.SETTING and words.SETTING_NOTES.find(heading):
            continue
        if words.COLUMNS.find(heading) is None and (guess := misspelt(heading, header)):
            log.error(at(row_place(sheet.label, top + 1), unknown_word(excerpt(heading), [guess])))
        names.append(excerpt(heading) or _letters(index))
        numbers |= any(find_number(cell) for row in sheet.rows[top + 1 :] for cell in row[index : index + 1])
    if names:
        log.warnings.append(at(sheet.label, Message("columns ignored: {names}.", names=names)))
    if numbers and kind != words.SETTING and Column.COPIES not in header.columns:
        log.warnings.append(
            at(sheet.label, Message("no column is called “copies”, so each row counts as one card."))
        )


def _letters(index: int) -> str:
    return (_letters(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def _rows(sheet: Sheet, top: int, header: Header, kind: Kind | None, log: Log) -> Iterator[Row]:
    names = sheet.rows[top]
    headings = {column: excerpt(names[indices[0]]) for column, indices in header.columns.items()}
    for index in range(top + 1, len(sheet.rows)):
        line = sheet.rows[index]
        if line == names:
            continue
        row = Row(sheet.label, index + 1, _cells(line, header), headings, kind)
        if _is_total(row, line):
            log.warnings.append(at(row.place(), Message("this row is taken for a total, and ignored.")))
            continue
        if sheet.delimited and any(line[len(names) :]):
            problem = Message(
                "this row has more cells than the header. Put quotes around text that holds the separator."
            )
            log.error(at(row.place(), problem))
        for column, indices in header.columns.items():
            faults = [sheet.unreadable[index, i] for i in indices if (index, i) in sheet.unreadable]
            if _SHOWN_ERROR.fullmatch(row.cells.get(column, "")):
                faults.append(ERROR_CELL)
            if len(row.cells.get(column, "")) > limits.MAX_CELL_LENGTH:
                faults.append(Message("a cell holds at most {most} characters.", most=limits.MAX_CELL_LENGTH))
            if faults:
                log.error(at(row.place(column), faults[0]))
                row.cells[column] = ""
        if row.cells:
            yield row


def _cells(line: list[str], header: Header) -> dict[Column, str]:
    """A cell that is present but empty was refused, and must cause no second error."""
    cells = {
        column: ", ".join(line[index] for index in indices if index < len(line) and line[index])
        for column, indices in header.columns.items()
    }
    literal = (Column.NAME, Column.TEXT, Column.COPIES)
    return {
        column: cell for column, cell in cells.items() if cell and (column in literal or cell not in _DASHES)
    }


def _is_total(row: Row, line: list[str]) -> bool:
    if row.cells.keys() & {Column.CLAUSE, Column.OPERATION, Column.ANATHEMAS}:
        return False
    if Column.NAME in row.cells and Column.TEXT in row.cells:
        return False
    labels = [row.cells[Column.NAME]] if Column.NAME in row.cells else filter(None, line)
    matches = (_TOTAL.fullmatch(word_key(label[:80].rstrip(" :=\u00a0\u202f"))) for label in labels)
    return any(
        match and (not match[1] or _FILLER.fullmatch(match[1]) or words.KINDS.find(match[1]))
        for match in matches
    )
