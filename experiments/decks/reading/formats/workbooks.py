"""Workbooks of every format, as sheets of text."""

import datetime
from pathlib import Path

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from experiments.decks.reading.formats.inspection import Grid, Inspection
from experiments.decks.reading.formats.ods import inspect_ods
from experiments.decks.reading.formats.parts import Parts
from experiments.decks.reading.formats.xls import read_xls
from experiments.decks.reading.formats.xlsb import inspect_xlsb
from experiments.decks.reading.formats.xlsx import inspect_xlsx
from experiments.decks.reading.sheets import NO_SPREADSHEET, Marks, Sheet, clean
from sim.problems import InputError, Message, at
from sim.settings import spell

_DATES = (datetime.date, datetime.time, datetime.timedelta)
_DATE = Message(
    "the spreadsheet turned this cell into a date or a time. Format it as text and type it again."
)


def read_workbook(content: bytes, path: Path, in_folder: bool) -> list[Sheet]:
    inspection = Inspection(path.name)
    try:
        grids = (
            _read_zipped(content, inspection) if content.startswith(b"PK") else read_xls(content, inspection)
        )
        inspection.finish()
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is not an Exception
        problem = Message("this is not a workbook that can be read: it is damaged, or has a password.")
        raise InputError(at(path.name, problem)) from error
    lone = sum(bool(grid.values) for grid in grids) == 1
    return [
        Sheet(
            f"{path.name}, {grid.name}" if in_folder else grid.name,
            (grid.name, path.stem) if lone else (grid.name,),
            _texts(grid, inspection.marks[grid.name]),
            inspection.marks[grid.name],
            grid.hidden,
        )
        for grid in grids
    ]


def _read_zipped(content: bytes, inspection: Inspection) -> list[Grid]:
    parts = Parts(content, inspection.file)
    if "content.xml" in parts:
        inspect_ods(parts, inspection)
    elif "xl/workbook.bin" in parts:
        inspect_xlsb(parts, inspection)
    elif "xl/workbook.xml" in parts:
        inspect_xlsx(parts, inspection)
    else:
        raise InputError(at(inspection.file, NO_SPREADSHEET))
    book = CalamineWorkbook.from_filelike(parts.packed())
    return [
        Grid(
            sheet.name,
            book.get_sheet_by_name(sheet.name, load_merged_cells=False).to_python(skip_empty_area=False),
            sheet.visible != SheetVisibleEnum.Visible,
        )
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.name in inspection.extents
    ]


def _texts(grid: Grid, marks: Marks) -> list[list[str]]:
    """An unreadable cell is filled, so as not to pass for a blank. One that a merge covers is emptied."""
    rows = [[clean(spell(cell)) if cell != "" else "" for cell in row] for row in grid.values]
    filled = dict.fromkeys(marks.unreadable, "#")
    covered = {position: "" for position, first in marks.merged.items() if position != first}
    for row, cells in enumerate(grid.values):
        marks.unreadable |= {(row, i): _DATE for i, cell in enumerate(cells) if isinstance(cell, _DATES)}
        for i, cell in enumerate(cells):
            if (row, i) in marks.plus_signs and type(cell) in (int, float) and cell > 0:
                rows[row][i] = f"+{rows[row][i]}"
    for (row, column), text in (filled | covered).items():
        rows += [[] for _ in range(row + 1 - len(rows))]
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = text
    return rows
