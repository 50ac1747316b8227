"""Which rows of a table hold a game of ours, and which of them hold the same one."""

import re

from experiments.decks.playtests.game import ENDINGS, is_blank, is_ticked, is_unticked
from experiments.decks.playtests.header import FACTS, OF_THE_PLAY
from experiments.decks.playtests.table import LogTable, is_our_game
from experiments.decks.spelling.cells import find_number
from sim.limits import MIN_PLAYERS, SEATS
from sim.problems import fold

_SUMMARY = re.compile(r"(sous.)?(total|totaux|moyennes?|somme|mediane|average|mean|sum)(?![a-z]).*")
_DITTO = ('"', "''", "〃", "idem", "ditto", "pareil")

Cells = dict[str, str]  # of one row, by the fields of LoggedGame


def facts_in(cells: Cells) -> Cells:
    return {column: cell for column, cell in cells.items() if column in FACTS and not is_blank(cell)}


def day_in(cells: Cells) -> str:
    return cells.get("date", "")[:10]  # a form adds the time


def of_other_games(table: LogTable) -> dict[int, str]:
    """Their rows and titles. A row that names no game is of the one above."""
    title, others = "", {}
    for row in table.rows:
        if (cell := table.label(row, "title")) and fold(cell) not in _DITTO and not _is_remark(table, row):
            title = cell
        if title and not is_our_game(title):
            others[row] = title
    return others


def cells_by_row(table: LogTable, rows: list[int]) -> dict[int, Cells]:
    """Without banners, remarks, totals, and boxes that wait for their game."""
    sheet, found, above = table.sheet, {}, Cells()
    ticks_alone = all(table.columns.get("spirit_killed") == i for i in table.of_the_play() if table.values(i))
    for row in (row for row in rows if not _is_remark(table, row)):
        cells = {column: sheet.shown(row, index) for column, index in table.columns.items()}
        cells |= {c: above.get(c, cell) for c, cell in cells.items() if c != "note" and fold(cell) in _DITTO}
        if table.boxes:
            ticked = [ending for ending, index in table.boxes.items() if is_ticked(sheet.shown(row, index))]
            cells["ending"] = " + ".join(ENDINGS.spell(ending).replace("_", " ") for ending in ticked)
        told = {column for column, cell in facts_in(cells).items() if not is_unticked(cell)}
        was_played = told.intersection(OF_THE_PLAY) or (ticks_alone and (told or day_in(cells)))
        if not was_played and any(is_unticked(sheet.shown(row, index)) for index in table.of_the_play()):
            cells = {column: cell for column, cell in cells.items() if column not in FACTS}
        found[row], above = cells, cells if facts_in(cells) else above
    return found


def _is_remark(table: LogTable, row: int) -> bool:
    """A banner, a remark or a line of totals."""
    sheet, facts = table.sheet, [index for column, index in table.columns.items() if column in FACTS]
    filled = [index for index, cell in enumerate(sheet.rows[row]) if cell]
    first = sheet.cell(row, filled[0])
    leads = all(is_blank(sheet.shown(row, index)) for index in facts if index < filled[0])
    return (
        (len(filled) == 1 and (len(first.split()) > 3 or sheet.origin(row, 1) == (row, 0)))
        or all((row, index) in sheet.marks.formulas for index in filled)
        or (leads and bool(_SUMMARY.fullmatch(fold(first[:80]))))
    )


def rows_by_game(table: LogTable, cells: dict[int, Cells]) -> list[list[int]]:
    """A table has a row for each player if most of its rows then make whole games.

    In any other, its person may be whoever filled in the form, and its number that of the evening.
    """
    games = _grouped(table, cells)
    whole = [rows for rows in games if _is_whole(len(rows), cells[rows[0]].get("players", ""))]
    if 2 * sum(map(len, whole)) <= sum(map(len, games)):
        table.labels = {kind: index for kind, index in table.labels.items() if kind == "title"}
        return _grouped(table, cells)
    return games


def _is_whole(rows: int, players: str) -> bool:
    return rows >= MIN_PLAYERS and find_number(players) in (None, rows)


def _grouped(table: LogTable, cells: dict[int, Cells]) -> list[list[int]]:
    games: list[list[int]] = []
    for row in cells:
        if games and _continues(table, games[-1], row, cells):
            games[-1].append(row)
        else:
            games.append([row])
    return [rows for rows in games if any(facts_in(cells[row]) for row in rows)]


def _continues(table: LogTable, game: list[int], row: int, cells: dict[int, Cells]) -> bool:
    """Whether a row is one more player of the game above."""
    sheet, first, facts = table.sheet, cells[game[0]], facts_in(cells[row])
    agrees = facts.items() <= facts_in(first).items()
    if day_in(cells[row]) not in ("", day_in(first)):
        return False
    typed_in = [sheet.origin(row, index)[0] for index in table.of_the_play() if sheet.shown(row, index)]
    if agrees and typed_in and max(typed_in) <= game[-1]:  # all that it says of the play is merged
        return True
    number, person = table.label(row, "number"), table.label(row, "person")
    if number not in ("", table.label(game[0], "number")):
        return False
    if not person:
        return bool(number) and facts == facts_in(first)
    is_new = person not in (table.label(other, "person") for other in game[-SEATS:])
    return is_new and (bool(number) or agrees)
