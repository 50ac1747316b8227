"""A Page's tables as CSV files, for scripts, and as one workbook, for people.

A CSV file holds rates, and changes of rates, as fractions of 1. The workbook shows them as the report does.
"""

import csv
import io
import math
import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate
from typing import Any

from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from experiments.language import _
from experiments.language.wording import RATE, printable
from experiments.reports.model import DataTable, Figure, Page, Section
from experiments.stats.measures import KEY_MEASURES, OUTCOMES, unit_of
from sim.settings import spell

Rows = list[dict[str, Any]]
# A workbook is slow to write and to open; beyond this the largest tables are in their CSV files alone.
_MOST_CELLS = 300_000
_MAIN_MEASURES = (*KEY_MEASURES, *OUTCOMES, "spirit_killed", "seat_", "bot_")


@dataclass(frozen=True, slots=True)
class _Number:
    value: float
    unit: str

    @property
    def in_points(self) -> bool:
        return self.unit.endswith("pt")


def table_files(page: Page) -> dict[str, bytes]:
    """Tables of one name become one, with a column each for the Esprit and the player count."""
    tables: dict[str, Rows] = {}
    for section, block in page.exhibits():
        table = block if isinstance(block, DataTable) else block.table
        if table.rows:
            tables.setdefault(table.name, []).extend(_flat_rows(section, table))
    files = {f"tables/{name}.csv": _csv(_as_fractions(rows), for_excel=True) for name, rows in tables.items()}
    if page.cells:
        files["cells.csv"] = _csv(page.cells)
    if page.cells and page.cells_in_workbook:
        tables = {"cells": list(map(_with_units, page.cells))} | tables
    return files | {"tables.xlsx": _workbook(tables)}


def _flat_rows(section: Section, table: DataTable) -> Rows:
    scope = {
        name: value for name, value in (("Esprit", section.spirit), (_("Players"), section.players)) if value
    }
    names = [(c, _("{column} (low)", column=c), _("{column} (high)", column=c)) for c in table.columns]
    flat = []
    for row in table.rows:
        values: dict[str, Any] = dict(scope)
        for columns, cell in zip(names, row, strict=True):
            if isinstance(cell, Figure):
                numbers = cell.estimate.value, cell.estimate.low, cell.estimate.high
                values |= {column: _Number(n, cell.unit) for column, n in zip(columns, numbers, strict=True)}
            else:
                values[columns[0]] = cell
        flat.append(values)
    return flat


def _as_fractions(rows: Rows) -> Rows:
    """Where the report shows points, the header says that the file does not."""
    in_points: dict[str, set[bool]] = {}
    for row in rows:
        for column, cell in row.items():
            if isinstance(cell, _Number):
                in_points.setdefault(column, set()).add(cell.in_points)
    headers = {
        column: _("{column}, as a fraction of 1", column=re.sub(rf",? {_('in points')}", "", column))
        for column, kinds in in_points.items()
        if kinds == {True}
    }
    if mixed := next((column for column, kinds in in_points.items() if len(kinds) > 1), None):
        units: dict[object, str] = {True: _("fraction of 1"), False: _("turns")}
        rows = [row | {_("Unit"): units.get(getattr(row.get(mixed), "in_points", None), "")} for row in rows]
    return [{headers.get(column, column): cell for column, cell in row.items()} for row in rows]


def _columns(rows: Rows) -> list[str]:
    return list(dict.fromkeys(column for row in rows for column in row))


def _csv(rows: Rows, for_excel: bool = False) -> bytes:
    """UTF-8, commas and decimal points. `for_excel` rounds, and adds the mark that makes Excel read accents.

    Importing pandas for this would take a fifth of a command's memory.
    """

    def field(cell: Any) -> Any:
        value = cell.value if isinstance(cell, _Number) else cell
        if isinstance(value, float):
            return "" if math.isnan(value) else f"{value:.6g}" if for_excel else float(value)
        return _inert(value) if isinstance(value, str) else value

    columns, text = _columns(rows), io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(map(field, columns))
    writer.writerows([field(row.get(column)) for column in columns] for row in rows)
    return text.getvalue().encode("utf-8-sig" if for_excel else "utf-8")


def _inert(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    text = printable(text)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def _workbook(tables: Mapping[str, Rows]) -> bytes:
    workbook = Workbook(write_only=True)
    columns = {name: _columns(rows) for name, rows in tables.items()}
    sizes = {name: len(rows) * len(columns[name]) for name, rows in tables.items()}
    rising = sorted(sizes.values())
    largest = max(
        (size for size, total in zip(rising, accumulate(rising), strict=True) if total <= _MOST_CELLS),
        default=0,
    )
    for name, rows in tables.items():
        sheet = workbook.create_sheet(name[:31])
        if sizes[name] > largest:
            sheet.append([_("This table is too large for the workbook: open its CSV file.")])
            continue
        sheet.freeze_panes = "A2"
        sheet.sheet_format.defaultColWidth = 20
        sheet.append([_cell(sheet, column) for column in columns[name]])
        for row in rows:
            sheet.append([_cell(sheet, row.get(column)) for column in columns[name]])
    if not tables:
        workbook.create_sheet()
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def _with_units(row: dict[str, Any]) -> dict[str, Any]:
    """A row of cells.csv, in which a measure is a column that has bounds. People get the main ones alone."""
    kept = dict(row)
    for measure in (name for name in row if f"{name}_low" in row):
        for column in (measure, f"{measure}_low", f"{measure}_high"):
            if not measure.startswith(_MAIN_MEASURES):
                del kept[column]
            elif row[column] is not None:
                kept[column] = _Number(row[column], unit_of(measure))
    return kept


def _cell(sheet: Any, value: Any) -> Any:
    if isinstance(value, _Number):
        if not math.isfinite(value.value):
            return None
        cell = WriteOnlyCell(sheet, value.value * (100 if value.in_points else 1))
        cell.number_format = _number_format(value)
        return cell
    if value is None or isinstance(value, int | float):
        return value if value is None or math.isfinite(value) else None
    cell = WriteOnlyCell(sheet, printable(spell(value)))
    cell.data_type = "s"
    return cell


def _number_format(number: _Number) -> str:
    spec = number.unit.removeprefix("+")
    rare = 0 < abs(number.value) < 0.001  # which must not read as never
    decimals = int(spec) if spec.isdigit() else 3 if rare else 1
    shown = f"0.{'0' * decimals}".rstrip(".") + {RATE: "%", "pt": '" pt"'}.get(spec, "")
    return f"+{shown};-{shown};{shown}" if number.unit.startswith("+") else shown
