"""Finds the real games in a workbook or a CSV, and writes them back as one."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from experiments.decks.playtests.game import COLUMNS, ENDINGS, LoggedGame, is_blank, parse_cell
from experiments.decks.playtests.header import FREE_TEXT, check_header, columns_of, find_header, headings
from experiments.decks.reading.files import read_sheets
from experiments.decks.reading.sheets import FORMULA_START, Log, Sheet, row_numbers
from experiments.decks.reading.tables import read_tables
from experiments.decks.spelling.words import PLAYTESTS, YES_NO, excerpt
from experiments.language import current
from experiments.language.typed import word_key
from sim.cards.model import Deck
from sim.problems import InputError, Location, Message, at, fold
from sim.settings import spell

_OF_THE_PLAY = {"turns", "minutes", "ending", "spirit_killed"}
_SUMMARY = re.compile(r"(sous.)?(total|totaux|moyennes?|somme|mediane|average|mean|sum)(?![a-z]).*")
_DITTO = ('"', "''", "〃", "idem", "ditto", "pareil")


@dataclass(frozen=True)
class Playtests:
    games: list[LoggedGame]
    warnings: list[Message]


def read_playtests(path: Path, deck: Deck) -> Playtests:
    """One InputError names every cell that cannot be read."""
    log = Log()
    sheets = read_sheets(path, log)
    log.raise_errors()
    found = games_sheets(sheets)
    if not found:
        problem = Message(
            "no sheet of real games was found. It is called Parties, and its first row names its "
            "columns: {columns}.",
            columns=headings(),
        )
        raise InputError(at(path.name, problem))
    games = [game for sheet in found for game in _games_in(sheet, deck, log)]
    log.raise_errors()
    if len(found) > 1:
        several = Message(
            "games were read from several sheets: {names}. None should be a copy of another.",
            names=[sheet.label for sheet in found],
        )
        log.warnings.append(at(path.name, several))
    return Playtests(games, log.warnings)


def holds_cards(path: Path) -> bool:
    """Whether a file has cards or settings beside its real games."""
    sheets = read_sheets(path, log := Log())
    of_games = games_sheets(sheets)
    others = [sheet for sheet in sheets if sheet not in of_games]
    return any(source.rows for source in read_tables(others, log))


def games_sheets(sheets: Sequence[Sheet]) -> list[Sheet]:
    """Those titled so. Failing that, those whose columns leave no doubt. A hidden sheet is not read."""
    sheets = [sheet for sheet in sheets if not sheet.hidden]
    titled = [sheet for sheet in sheets if PLAYTESTS.find(word_key(sheet.titles[0]).partition("_")[0])]
    fewest = 1 if titled or len(sheets) == 1 else 3
    return [
        sheet for sheet in titled or sheets if len(_OF_THE_PLAY & {*find_header(sheet)[1].values()}) >= fewest
    ]


def _games_in(sheet: Sheet, deck: Deck, log: Log) -> Iterator[LoggedGame]:
    top, columns = find_header(sheet)
    header, above, left_out = sheet.rows[top], dict[int, str](), []
    check_header(sheet, top, columns, log)
    for row in range(top + 1, len(sheet.rows)):
        cells = {index: sheet.shown(row, index) for index in columns}
        if not any(sheet.rows[row]):
            continue
        if (
            len(set(named := columns_of(sheet.rows[row])).intersection(columns)) > len(columns) // 2
            and len(named) > 1
        ):
            top, header, columns = row, sheet.rows[row], named  # another evening's table, under the last
            check_header(sheet, top, columns, log)
            continue
        if _is_no_game(sheet, row, {i: cell for i, cell in cells.items() if columns[i] not in FREE_TEXT}):
            left_out.append(row)
            continue
        if sheet.delimited and any(sheet.rows[row][len(header) :]) and columns.get(len(header) - 1) != "note":
            problem = Message(
                "it has more cells than there are columns: put quotes round a cell that holds the separator."
            )
            log.error(at(Location(sheet.label, row + 1), problem))
        above = {i: above.get(i, cell) if fold(cell) in _DITTO else cell for i, cell in cells.items()}
        values = {}
        for index, column in columns.items():
            with log.catching(Location(sheet.label, row + 1, excerpt(header[index]))):
                _check_readable(sheet, row, index, column)
                values[column] = parse_cell(column, above[index], deck)
        game = LoggedGame(**values)
        if game.ending == "escape" and game.spirit_killed is False:
            problem = Message("an escape needs the Prime, yet the Esprit was not killed. Is one cell wrong?")
            log.warnings.append(at(Location(sheet.label, row + 1), problem))
        yield game
    if left_out:
        problem = Message("rows that hold no game were left out: {rows}.", rows=row_numbers(left_out))
        log.warnings.append(at(sheet.label, problem))


def _is_no_game(sheet: Sheet, row: int, cells: dict[int, str]) -> bool:
    """A banner, a remark or a line of totals."""
    filled = [index for index, cell in cells.items() if not is_blank(cell)]
    first = next(cell for cell in sheet.rows[row] if cell)
    is_banner = sum(map(bool, sheet.rows[row])) == 1 and (
        len(first.split()) > 3 or sheet.origin(row, 1) == (row, 0)
    )
    is_computed = sum(map(bool, sheet.rows[row])) == sum(
        position[0] == row for position in sheet.marks.formulas
    )
    is_first_cell_ours = not filled or sheet.rows[row].index(first) <= min(filled)
    return (
        not filled
        or is_banner
        or is_computed
        or (is_first_cell_ours and bool(_SUMMARY.fullmatch(fold(first[:80]))))
    )


def _check_readable(sheet: Sheet, row: int, index: int, column: str) -> None:
    """A spreadsheet turns 1:10 into a time, which is a fine length, and 12-14 into a date, which is not."""
    problem = sheet.marks.unreadable.get(sheet.origin(row, index))
    if problem and column not in FREE_TEXT and not (column == "minutes" and ":" in sheet.shown(row, index)):
        raise InputError(problem)


def playtests_csv(games: Sequence[LoggedGame], deck: Deck) -> bytes:
    """In the current language, as Excel expects it there. It reads back as the same games."""
    names = {card.id: card.name for card in deck.cards}
    writer = csv.writer(text := io.StringIO(), delimiter=";" if current() == "fr" else ",")
    writer.writerow(headings())
    for game in games:
        cells = vars(game) | {
            "spirit": names.get(game.spirit or "", game.spirit),
            "ending": game.ending and ENDINGS.spell(game.ending).replace("_", " "),
            "spirit_killed": None if game.spirit_killed is None else YES_NO.spell(game.spirit_killed),
        }
        texts = ["" if cells[column] is None else spell(cells[column]) for column in COLUMNS.spellings]
        writer.writerow([f"'{text}" if FORMULA_START.match(text) else text for text in texts])
    return text.getvalue().encode("utf-8-sig")
