"""xlsx, xls and ods workbooks, read by calamine once they have been surveyed."""

import datetime
import io
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from experiments.decks.reading.formats.binary import survey_binary
from experiments.decks.reading.formats.survey import Survey
from experiments.decks.reading.formats.zipped import survey_zipped
from experiments.decks.reading.sheets import Position, Sheet, clean
from sim.problems import InputError, Message, at
from sim.settings import spell

_DATES = (datetime.date, datetime.time, datetime.timedelta)


def read_workbook(content: bytes, path: Path, in_folder: bool) -> list[Sheet]:
    survey = Survey(path.name)
    try:
        if content.startswith(b"PK"):
            content = survey_zipped(content, survey)
        else:
            survey_binary(content, survey)
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        grids = [
            (sheet, book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False))
            for sheet in book.sheets_metadata
            if sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        problem = Message("this is not a workbook that can be read: it is damaged, or has a password.")
        raise InputError(at(path.name, problem)) from error
    lone = sum(bool(grid) for _, grid in grids) == 1
    sheets = []
    for sheet, grid in grids:
        unreadable = survey.unreadable.get(sheet.name, {}) | _dates(grid)
        rows = [[clean(spell(cell)) if cell != "" else "" for cell in row] for row in grid]
        _mark(rows, unreadable)
        titles = (sheet.name, path.stem) if lone else (sheet.name,)
        label = f"{path.name}, {sheet.name}" if in_folder else sheet.name
        sheets.append(Sheet(label, titles, rows, unreadable, sheet.visible != SheetVisibleEnum.Visible))
    return sheets


def _dates(grid: list[list]) -> dict[Position, Message]:
    problem = Message(
        "the spreadsheet turned this cell into a date or a time. Format it as text and type it again."
    )
    return {
        (row, column): problem
        for row, cells in enumerate(grid)
        for column, cell in enumerate(cells)
        if isinstance(cell, _DATES)
    }


def _mark(rows: list[list[str]], unreadable: dict[Position, Message]) -> None:
    """Fills unreadable cells, so that none passes for a blank."""
    for row, column in unreadable:
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = "#"
