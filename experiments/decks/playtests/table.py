"""One table of real games: what each of its columns holds, by its heading and then by its cells."""

import re
from contextlib import suppress
from dataclasses import dataclass, field

from experiments.decks.playtests import header
from experiments.decks.playtests.game import COLUMNS, is_one_name, parse_cell
from experiments.decks.reading.columns import same_thing, slip_in_heading
from experiments.decks.reading.sheets import Log, Sheet, at_most
from experiments.decks.spelling.words import excerpt
from sim.cards.model import Deck
from sim.problems import InputError, Location, Message, at, fold, nearest

_OUR_GAME = re.compile(r"ball?oo?n.?rouge|^(?:ball?oo?n|br)(?![a-z])")


@dataclass
class LogTable:
    sheet: Sheet
    top: int  # the row of its header, from 0
    rows: list[int] = field(default_factory=list)  # the filled ones under it
    columns: dict[str, int] = field(default_factory=dict)  # by the fields of LoggedGame
    boxes: dict[str, int] = field(default_factory=dict)  # by ending, where each has its own column
    labels: dict[str, int] = field(default_factory=dict)  # a row's title of game, number of game and person

    def heading(self, index: int) -> str:
        return excerpt(self.sheet.cell(self.top, index))

    def label(self, row: int, kind: str) -> str:
        return self.sheet.shown(row, self.labels[kind]) if kind in self.labels else ""

    def values(self, index: int) -> list[str]:
        return [cell for row in self.rows if (cell := self.sheet.cell(row, index))]

    def unread(self) -> list[int]:
        read = {*self.columns.values(), *self.boxes.values(), *self.labels.values()}
        return [index for index, cell in enumerate(self.sheet.rows[self.top]) if cell and index not in read]

    def of_the_play(self) -> list[int]:
        return [*self.boxes.values(), *(self.columns[c] for c in header.OF_THE_PLAY if c in self.columns)]


def is_our_game(title: str) -> bool:
    return bool(_OUR_GAME.search(fold(title[:80])))


def tables_of(sheet: Sheet, deck: Deck, log: Log) -> list[LogTable]:
    """Each evening may have its own, under the last."""
    top, named = header.find_header(sheet)
    tables = [LogTable(sheet, top)]
    for row in (row for row in range(top + 1, len(sheet.rows)) if any(sheet.rows[row])):
        again = header.columns_of(sheet.rows[row])
        if len(again) > 1 and len(again.keys() & named.keys()) > len(named) // 2:
            tables += [LogTable(sheet, row)] * (sheet.rows[row] != sheet.rows[tables[-1].top])
            named = again
        else:
            tables[-1].rows.append(row)
    for table in tables:
        _settle_labels(table, log)
        _settle_columns(table, deck, log)
    return tables


def _settle_labels(table: LogTable, log: Log) -> None:
    for index, heading in enumerate(table.sheet.rows[table.top]):
        if not (label := header.label_named(heading)) or not (cells := table.values(index)):
            continue
        if any(map(is_our_game, cells)):
            table.labels["title"] = index
        elif label == "person":
            table.labels |= {label: index} if sum(map(is_one_name, cells)) > len(cells) / 2 else {}
        elif label == "number" or all(map(str.isdigit, cells)):
            # Of `ID` and `Partie`, the one that repeats tells the rows of a game.
            rival = table.labels.setdefault("number", index)
            table.labels["number"] = min(rival, index, key=lambda i: len(set(table.values(i))))
        else:
            problem = Message(
                "no cell of “{column}” says Balloon Rouge, so every row is taken for one of its games: "
                "{names}.",
                column=table.heading(index),
                names=at_most([excerpt(cell) for cell in dict.fromkeys(cells)]),
            )
            log.warnings.append(at(table.sheet.label, problem))


def _settle_columns(table: LogTable, deck: Deck, log: Log) -> None:
    line, place = table.sheet.rows[table.top], Location(table.sheet.label, table.top + 1)
    asked = {i: column for i, column in header.columns_of(line).items() if i not in table.labels.values()}
    sure = [i for i in asked if header.column_named(line[i]) and not _lists_names(table, i, asked[i])]
    for index in sorted(sure, key=lambda i: -len(line[i])):  # `personnage gagnant` says more than `gagnant`
        first = table.columns.setdefault(asked[index], index)
        if first != index and asked[index] in header.FACTS:
            log.error(at(place, same_thing(*map(table.heading, sorted((first, index))))))
    for index, column in asked.items():
        if not table.values(index) or _holds(table, index, column, deck):
            table.columns.setdefault(column, index)
    table.boxes = {} if "ending" in table.columns else header.boxes_of(line)
    for column in (column for column in header.FACTS if column not in table.columns):
        for index in table.unread():
            guess = nearest(line[index], COLUMNS.spellings[column][:2])
            if guess and _holds(table, index, column, deck):
                log.error(at(place, slip_in_heading(table.heading(index), guess)))


def _lists_names(table: LogTable, index: int, column: str) -> bool:
    """The players' names give way to their number."""
    cells = table.values(index)
    return column == "players" and all(cell[0].isalpha() and not is_one_name(cell) for cell in cells)


def _holds(table: LogTable, index: int, column: str, deck: Deck) -> bool:
    """Whether any of its cells reads as that column's."""
    for cell in table.values(index):
        with suppress(InputError):
            if parse_cell(column, cell, deck) is not None:
                return True
    return False
