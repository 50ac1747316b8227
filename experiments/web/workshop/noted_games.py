"""Changes one row of the file of noted games. People edit it too, so all its other cells stay as they are."""

import csv
import io
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from experiments.decks.playtests.game import COLUMNS
from experiments.decks.playtests.header import headings
from experiments.decks.playtests.rows import games_in
from experiments.decks.playtests.table import tables_of
from experiments.decks.reading.files import read_sheets
from experiments.decks.reading.sheets import Log, Sheet, inert
from experiments.files import in_icloud, replace_file
from experiments.language import current
from experiments.web.workshop.folder import Folder
from experiments.web.workshop.real_games import NOTED, RealGame
from sim.cards.model import Deck
from sim.problems import InputError, Message, at


class NotedGames:
    def __init__(self, folder: Folder, deck: Deck) -> None:
        self._path, log = folder.inside(NOTED), Log()
        sheets = read_sheets(self._path, log) if self._path.exists() or in_icloud(self._path) else []
        log.raise_errors()
        is_begun = sheets and any(map(any, sheets[0].rows))
        self._sheet, self._deck = sheets[0] if is_begun else Sheet("", ("",), [headings()]), deck
        self._rows, self._tables = (
            [list(row) for row in self._sheet.rows],
            tables_of(self._sheet, deck, Log()),
        )
        self.games = self._read()

    def _read(self) -> list[RealGame]:
        tables = tables_of(replace(self._sheet, rows=self._rows), self._deck, Log())
        return [RealGame(NOTED, rows) for table in tables for rows in games_in(table, self._deck, Log())]

    def add(self, cells: Mapping[str, str]) -> None:
        title = self._tables[-1].labels.get("title")  # the log is of other games too
        self._rows.append([] if title is None else [""] * title + ["Balloon Rouge"])
        self._put(len(self._rows), cells)
        self._write(self.games, more=1)

    def change(self, game: RealGame, cells: Mapping[str, str]) -> None:
        self._spell_out_after(game)
        for number in game.rows.numbers:
            self._put(number, {key: cell for key, cell in cells.items() if cell != game.cells.get(key, "")})
        self._write([other for other in self.games if other is not game], more=1)

    def remove(self, game: RealGame) -> list[list[str]]:
        """Gives its rows, for `put_back`."""
        self._spell_out_after(game)
        self._put(game.rows.numbers[0], game.rows.cells)
        removed = [self._rows.pop(number - 1) for number in reversed(game.rows.numbers)][::-1]
        self._write([other for other in self.games if other is not game], more=0)
        return removed

    def put_back(self, number: int, rows: list[list[str]]) -> None:
        self._rows[number - 1 : number - 1] = rows
        self._write(self.games, more=1)

    def _spell_out_after(self, game: RealGame) -> None:
        """The next game may say "idem"."""
        for following in self.games[self.games.index(game) + 1 :][:1]:
            self._put(following.rows.numbers[0], following.rows.cells)

    def _put(self, number: int, cells: Mapping[str, str]) -> None:
        """In the row of this number, from 1. A column that is missing is added."""
        table = [table for table in self._tables if table.top < number][-1]
        header, row = self._rows[table.top], self._rows[number - 1]
        for key, cell in cells.items():
            if cell and key not in table.columns:
                table.columns[key] = max(map(len, self._rows))
                header += [""] * (table.columns[key] - len(header)) + [COLUMNS.spell(key).replace("_", " ")]
            if key in table.columns:
                row += [""] * (len(header) - len(row))
                row[table.columns[key]] = cell

    def _write(self, kept: list[RealGame], more: int) -> None:
        """As Excel expects it in the current language, if it still holds these games, and so many more."""
        found = Counter(game.mark for game in self._read())
        if Counter(game.mark for game in kept) - found or found.total() != len(kept) + more:
            problem = Message(
                "its layout is your own, and the page would spoil it. Edit it in your spreadsheet."
            )
            raise InputError(at(NOTED, problem))
        writer = csv.writer(text := io.StringIO(), delimiter=";" if current() == "fr" else ",")
        writer.writerows(
            [c if re.fullmatch(r"[-+]?[\d.,]*", c) else inert(c) for c in row] for row in self._rows
        )
        replace_file(self._path, text.getvalue().encode("utf-8-sig"))
