"""Finds the real games in a workbook or a CSV."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from experiments.decks.playtests.game import LoggedGame
from experiments.decks.playtests.header import (
    FACTS,
    OF_THE_PLAY,
    boxes_of,
    column_named,
    find_header,
    headings,
)
from experiments.decks.playtests.rows import GameRows, games_in
from experiments.decks.playtests.table import tables_of
from experiments.decks.reading.files import read_sheets
from experiments.decks.reading.headers import read_header
from experiments.decks.reading.headings import kind_named
from experiments.decks.reading.sheets import Log, Sheet
from experiments.decks.reading.tables import read_tables
from experiments.decks.spelling.words import PLAYTESTS, Column
from experiments.language.typed import word_key
from sim.cards.model import Deck
from sim.problems import InputError, Message, at

# How surely a sheet holds real games. The surest that have any are read, and the others are named.
_TITLED, _PLAIN, _LIKELY, _POSSIBLE = range(4)


@dataclass(frozen=True)
class Playtests:
    rows: list[GameRows]
    warnings: list[Message]  # they name all that was left out
    columns: dict[int, str]  # of the last table, by place. Empty if the file holds no log.

    @property
    def games(self) -> list[LoggedGame]:
        return [rows.game for rows in self.rows if rows.game]

    @property
    def problems(self) -> list[Message]:
        return [problem for rows in self.rows for problem in rows.problems]


def read_playtests(path: Path, deck: Deck) -> Playtests:
    """One InputError names every cell that cannot be read."""
    read = read_log(path, deck)
    if not (read.columns or read.rows):
        problem = Message(
            "no sheet of real games was found. It is called Parties, and its first row names its "
            "columns: {columns}.",
            columns=headings(),
        )
        raise InputError(at(path.name, problem), *read.warnings)
    (log := Log()).error(*read.problems)
    log.raise_errors()
    return read


def read_log(path: Path, deck: Deck) -> Playtests:
    """Refuses a file or a header that cannot be read, but not a row, which keeps its own problems."""
    sheets = read_sheets(path, log := Log())
    log.raise_errors()
    ranked = _ranked(sheets)
    rows, columns, read = list[GameRows](), dict[int, str](), list[str]()
    for surest in (_TITLED, _PLAIN, _LIKELY):
        for sheet in [] if rows else [sheet for sheet, rank in ranked if rank == surest and not sheet.hidden]:
            read.append(sheet.label)
            for table in tables_of(sheet, deck, log):
                rows += games_in(table, deck, log)
                columns = {index: column for column, index in table.columns.items()}
    log.raise_errors()
    rows = _without_copies(rows, path.name, log)
    for sheet in (sheet for sheet, _rank in ranked if sheet.label not in read):
        problem = Message(
            "this sheet seems to hold real games, and is not read. To count them, keep it visible and start "
            "its name with “Parties”."
        )
        log.warnings.append(at(sheet.label, problem))
    return Playtests(rows, log.warnings, columns)


def _without_copies(rows: list[GameRows], file: str, log: Log) -> list[GameRows]:
    """A sheet is a copy if another starts with the same games. One game alone may be so by chance."""
    games: dict[str, list[LoggedGame | None]] = {}
    for read in rows:
        games.setdefault(read.sheet, []).append(read.game)
    kept: list[str] = []
    for sheet, own in sorted(games.items(), key=lambda listed: -len(listed[1])):
        if len(own) > 1 and (other := next((k for k in kept if games[k][: len(own)] == own), None)):
            log.warnings.append(
                at(sheet, Message("this sheet is a copy of {other}, and is not read.", other=other))
            )
        else:
            kept.append(sheet)
    if len(kept) > 1:
        log.warnings.append(at(file, Message("games were read from several sheets: {names}.", names=kept)))
    return [read for read in rows if read.sheet in kept]


def holds_cards(path: Path) -> bool:
    """Whether a file has cards or settings beside its real games."""
    sheets = read_sheets(path, log := Log())
    of_games = [sheet for sheet, rank in _ranked(sheets) if rank < _POSSIBLE]
    return any(source.rows for source in read_tables([s for s in sheets if s not in of_games], log))


def _ranked(sheets: Sequence[Sheet]) -> list[tuple[Sheet, int]]:
    alone = sum(not sheet.hidden for sheet in sheets) == 1
    return [(sheet, rank) for sheet in sheets if (rank := _rank(sheet, alone)) is not None]


def _rank(sheet: Sheet, alone: bool) -> int | None:
    top, named = find_header(sheet)
    columns = {*named.values(), *["ending"] * bool(sheet.rows and boxes_of(sheet.rows[top]))}
    if not (of_the_play := columns.intersection(OF_THE_PLAY)):
        return None
    if PLAYTESTS.find(word_key(sheet.titles[0]).partition("_")[0]):
        return _TITLED
    facts = len(columns.intersection(FACTS))
    # Cards have a length too.
    cards = read_header(sheet.rows[top])
    of_cards = len(cards.claims.keys() - {Column.NAME, Column.DURATION}) * (Column.NAME in cards)
    if (
        facts < 3
        and of_the_play <= {"turns", "minutes"}
        and (facts <= of_cards or kind_named(sheet.titles[0]))
    ):
        return None
    if len(of_the_play.intersection(map(column_named, sheet.rows[top]))) > 2 or (alone and not sheet.hidden):
        return _PLAIN
    return _LIKELY if len(columns) > 3 else _POSSIBLE if facts > 1 else None
