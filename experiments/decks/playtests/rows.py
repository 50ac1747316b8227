"""The games in the rows of a table. Whatever is left out, or could be read two ways, is named."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from itertools import groupby, product
from typing import Any

from experiments.decks.playtests import grouping
from experiments.decks.playtests.game import LoggedGame, is_blank, parse_cell
from experiments.decks.playtests.grouping import Cells, day_in, facts_in
from experiments.decks.playtests.header import FACTS
from experiments.decks.playtests.table import LogTable
from experiments.decks.reading.sheets import Log, at_most, row_numbers
from experiments.decks.spelling.words import excerpt
from sim.cards.model import Deck
from sim.limits import MIN_PLAYERS, SEATS
from sim.problems import InputError, Location, Message, at

_NO_GAME = Message("rows that hold no game were left out: {rows}.")
_TOGETHER = Message("the rows of one game's players count as one game: {rows}.")
_ALIKE = Message(
    "rows that say the same each count as a game: {rows}. If they are one game, give them one number in a "
    "column “game”."
)
_HIDDEN = Message("hidden rows are read like the others: {rows}. To leave a game out, delete its row.")
_STRUCK = Message(
    "rows that are struck through are read like the others: {rows}. To leave a game out, delete its row."
)
_DIFFER = Message("rows {rows} are the players of one game, yet differ here. Give one value for the game.")
_TOO_WIDE = Message(
    "it has more cells than there are columns: put quotes round a cell that holds the separator."
)


@dataclass(frozen=True)
class GameRows:
    """The row that holds a game or, where each player has one, the rows."""

    sheet: str
    numbers: list[int]  # from 1
    cells: Cells  # as typed
    game: LoggedGame | None  # unless it has problems
    problems: list[Message]


def games_in(table: LogTable, deck: Deck, log: Log) -> list[GameRows]:
    others = grouping.of_other_games(table)
    cells = grouping.cells_by_row(table, [row for row in table.rows if row not in others])
    games = grouping.rows_by_game(table, cells)
    log.warnings += [at(table.sheet.label, note) for note in _notes(table, games, cells, others)]
    for row, index in product((row for rows in games for row in rows), table.columns.values()):
        if table.sheet.marks.struck.get((row, index)) and (doubt := table.sheet.struck_doubt((row, index))):
            log.warnings.append(at(Location(table.sheet.label, row + 1, table.heading(index)), doubt))
    read = [_game(table, rows, cells, deck) for rows in games]
    log.warnings += [
        at(Location(r.sheet, r.numbers[0]), r.game.doubt) for r in read if r.game and r.game.doubt
    ]
    return read


def _about(rows: Collection[int], note: Message) -> Message:
    return Message(note.template, rows=row_numbers(rows))


def _notes(
    table: LogTable, games: list[list[int]], cells: dict[int, Cells], others: dict[int, str]
) -> Iterator[Message]:
    if names := at_most([table.heading(index) for index in table.unread()]):
        yield Message("columns that are not read: {names}.", names=names)
    if others:
        yield Message(
            "the rows of other games were left out: {rows} ({names}).",
            rows=row_numbers(others),
            names=at_most([excerpt(title) for title in dict.fromkeys(others.values())]),
        )
    read, marks = {row for rows in games for row in rows}, table.sheet.marks
    found = {
        _NO_GAME: set(table.rows) - read - others.keys(),
        _TOGETHER: {row for rows in games if len(rows) > 1 for row in rows},
        _ALIKE: set(_alike([rows[0] for rows in games], cells)),
        _HIDDEN: read & marks.hidden_rows,
        _STRUCK: {
            row for row, i in product(read, table.columns.values()) if marks.struck.get((row, i)) == ""
        },
    }
    yield from (_about(rows, note) for note, rows in found.items() if rows)


def _alike(rows: list[int], cells: dict[int, Cells]) -> Iterator[int]:
    """Two games in a row may have the same turns, but hardly the same minutes too."""
    for (_day, facts), run in groupby(rows, lambda row: (day_in(cells[row]), facts_in(cells[row]))):
        lengths, alike = len(facts.keys() & {"turns", "minutes"}), list(run)
        yield from alike if lengths and len(alike) + lengths > MIN_PLAYERS else ()


def _game(table: LogTable, rows: list[int], cells: dict[int, Cells], deck: Deck) -> GameRows:
    sheet, typed, values, log = table.sheet, Cells(), dict[str, Any](), Log()
    for column in dict.fromkeys(column for row in rows for column in cells[row]):
        said = {row: cell for row in rows if not is_blank(cell := cells[row].get(column, ""))}
        row, index = min(said, default=rows[0]), table.columns.get(column)
        typed[column] = cells[row].get(column, "")
        with log.catching(Location(sheet.label, row + 1, None if index is None else table.heading(index))):
            if index is not None and column in FACTS:
                _check_readable(table, row, index, column)
            values[column] = parse_cell(column, typed[column], deck)
            others = {parse_cell(column, cell, deck) for cell in set(said.values()) - {typed[column]}}
            differ = len((others | {values[column]}) - {None}) > 1
            if differ and column in FACTS:
                raise InputError(_about(rows, _DIFFER))
            if differ and column == "winner":  # each row has its own Personnage
                del values[column]
    width = len(sheet.rows[table.top])
    if sheet.delimited and table.columns.get("note") != width - 1:
        wide = [row for row in rows[:SEATS] if any(sheet.rows[row][width:])]
        log.error(*(at(Location(sheet.label, row + 1), _TOO_WIDE) for row in wide))
    if "person" in table.labels and MIN_PLAYERS <= len(rows) <= SEATS:
        values["players"] = values.get("players") or len(rows)
    game = None if log.errors else LoggedGame(**values)
    return GameRows(sheet.label, [row + 1 for row in rows], typed, game, log.errors)


def _check_readable(table: LogTable, row: int, index: int, column: str) -> None:
    """A spreadsheet turns 1:10 into a time, which is a fine length, and 12-14 into a date, which is not."""
    problem = table.sheet.marks.unreadable.get(table.sheet.origin(row, index))
    if problem and not (column == "minutes" and ":" in table.sheet.shown(row, index)):
        raise InputError(problem)
