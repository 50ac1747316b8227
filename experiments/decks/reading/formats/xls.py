"""xls workbooks, from Excel 95 on, read by xlrd."""

import datetime
import io
import struct
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import xlrd
from xlrd.biffh import XL_FORMULA_OPCODES

from experiments.decks.reading.formats.inspection import Grid, Inspection, Saved, shows_plus
from experiments.decks.reading.sheets import Position


def read_xls(content: bytes, inspection: Inspection) -> list[Grid]:
    book = xlrd.open_workbook(
        file_contents=content, formatting_info=True, on_demand=True, ragged_rows=True, logfile=io.StringIO()
    )
    formulas = _watch_formulas(book)
    grids = []
    for index in range(book.nsheets):
        formulas.clear()
        grids.append(_grid(book.sheet_by_index(index), formulas, inspection))
        book.unload_sheet(index)
    return grids


def _watch_formulas(book: Any) -> set[Position]:
    """xlrd gives a formula's result as a plain value, so its place is noted as its record goes by."""
    formulas: set[Position] = set()
    next_record = book.get_record_parts

    def watched() -> tuple[int, int, bytes]:
        code, length, data = next_record()
        if code in XL_FORMULA_OPCODES:
            formulas.add(struct.unpack_from("<HH", data))
        return code, length, data

    book.get_record_parts = watched
    return formulas


def _grid(sheet: Any, formulas: set[Position], inspection: Inspection) -> Grid:
    name, book, rows = sheet.name, sheet.book, []
    formats = {key for key, shown in book.format_map.items() if shows_plus(shown.format_str or "")}
    signed = {style.xf_index for style in book.xf_list if style.format_key in formats}
    for row in range(sheet.nrows):
        cells = list(zip(sheet.row_types(row), sheet.row_values(row), strict=True))
        for column, (kind, value) in enumerate(cells):
            if value != "" or (row, column) in formulas:
                inspection.note(name, row, column, len(str(value)), error=kind == xlrd.XL_CELL_ERROR)
                inspection.strike(name, (row, column), _runs(sheet, row, column, str(value)))
            if kind == xlrd.XL_CELL_NUMBER and sheet.cell_xf_index(row, column) in signed:
                inspection.marks[name].plus_signs.add((row, column))
            if (row, column) in formulas:
                saved = Saved.EMPTY_TEXT if value == "" else Saved.ZERO if value == 0 else Saved.VALUE
                inspection.formulas[name, (row, column)] = saved
        rows.append([_value(kind, value, book.datemode) for kind, value in cells])
    inspection.blocks += [(name, range(*block[:2]), range(*block[2:])) for block in sheet.merged_cells]
    inspection.marks[name].hidden_rows |= {row for row, info in sheet.rowinfo_map.items() if info.hidden}
    inspection.marks[name].hidden_columns |= {
        column for column, info in sheet.colinfo_map.items() if info.hidden
    }
    height, width = inspection.extents.get(name, (0, 0))
    return Grid(name, [row[:width] for row in rows[:height]], hidden=bool(sheet.visibility))


def _runs(sheet: Any, row: int, column: int, text: str) -> Iterator[tuple[str, bool]]:
    """The parts of a cell's text, each with whether it is struck through."""
    usual = sheet.book.xf_list[sheet.cell_xf_index(row, column)].font_index
    starts = [(0, usual), *sheet.rich_text_runlist_map.get((row, column), []), (len(text), usual)]
    for (start, font), (stop, _next) in pairwise(starts):
        yield text[start:stop], any(found.struck_out for found in sheet.book.font_list[font : font + 1])


def _value(kind: int, value: Any, mode: int) -> object:
    if kind == xlrd.XL_CELL_DATE:
        try:
            return xlrd.xldate_as_datetime(value, mode)
        except OverflowError:
            return datetime.date.max
    return bool(value) if kind == xlrd.XL_CELL_BOOLEAN else value
