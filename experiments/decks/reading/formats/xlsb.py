"""Inspections xlsb workbooks, whose records pyxlsb reads."""

import io
import struct
from collections.abc import Iterator
from typing import Any

from pyxlsb import biff12
from pyxlsb.reader import BIFF12Reader

from experiments.decks.reading.formats.inspection import Inspection, Saved
from experiments.decks.reading.formats.parts import Parts

_OWN_TEXT, _MERGED_CELLS = 0x0006, 0x01B0  # BrtCellSt and BrtMergeCell in [MS-XLSB], as pyxlsb numbers them
_CELLS = range(biff12.NUM, biff12.FORMULA_BOOLERR + 1)


class _Fields:
    """Reads the fields of a record that pyxlsb's own handlers skip."""

    def __init__(self, layout: str) -> None:
        self.layout = layout

    def read(self, record: Any, _kind: int, length: int) -> tuple[int, ...]:
        return struct.unpack_from(self.layout, record.read(length))


def _records(parts: Parts, name: str) -> Iterator[tuple[int, Any]]:
    if name not in parts:
        return iter(())
    reader = BIFF12Reader(io.BytesIO(parts[name]))
    reader.handlers = reader.handlers | {
        biff12.ROW: _Fields("<I7xB"),  # row, flags
        biff12.COL: _Fields("<II8xB"),  # first, last, flags
        _OWN_TEXT: _Fields("<I4xI"),  # column, length
        _MERGED_CELLS: _Fields("<IIII"),
    }
    return reader


def inspect_xlsb(parts: Parts, inspection: Inspection) -> None:
    shared = [len(text.t) for kind, text in _records(parts, "xl/sharedstrings.bin") if kind == biff12.SI]
    linked = parts.worksheets("xl/_rels/workbook.bin.rels")
    for kind, sheet in _records(parts, "xl/workbook.bin"):
        if kind == biff12.SHEET and sheet.rId in linked:
            _inspect_sheet(sheet.name, _records(parts, linked[sheet.rId]), shared, inspection)


def _inspect_sheet(
    name: str, records: Iterator[tuple[int, Any]], shared: list[int], inspection: Inspection
) -> None:
    row = 0
    for kind, record in records:
        if kind == biff12.ROW:
            row, flags = record
            if flags & 0x10:
                inspection.marks[name].hidden_rows.add(row)
        elif kind == biff12.COL and record[2] & 1:
            inspection.hide_columns(name, range(record[0], record[1] + 1))
        elif kind == _MERGED_CELLS:
            inspection.blocks.append((name, range(record[0], record[1] + 1), range(record[2], record[3] + 1)))
        elif kind == _OWN_TEXT:
            inspection.note(name, row, *record)
        elif kind in _CELLS:
            length = shared[record.v] if kind == biff12.STRING else 0
            inspection.note(
                name, row, record.c, length, error=kind in (biff12.BOOLERR, biff12.FORMULA_BOOLERR)
            )
            if kind >= biff12.FORMULA_STRING:
                inspection.formulas[name, (row, record.c)] = Saved.ZERO if record.v == 0 else Saved.VALUE
