"""A Page's tables as CSV files and as one workbook."""

import io
import math
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

import pandas as pd
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell

from experiments.language import _
from experiments.reports.model import Chart, Figure, Page, Section, Table
from experiments.wording import printable

# A workbook is slow to write and to open; beyond this the largest tables are in their CSV files alone.
_MOST_CELLS = 300_000


def frames_of(page: Page) -> dict[str, pd.DataFrame]:
    """Tables of one name become one, with a column each for the Esprit and the player count."""
    rows: dict[str, list[dict[str, Any]]] = {}
    for section in page.sections:
        for block in section.blocks:
            if isinstance(block, Chart | Table):
                table = block if isinstance(block, Table) else block.table
                rows.setdefault(table.name, []).extend(_flat_rows(section, table))
    return {name: pd.DataFrame(found) for name, found in rows.items() if found}


def _flat_rows(section: Section, table: Table) -> list[dict[str, Any]]:
    scope = {
        name: value for name, value in (("Esprit", section.spirit), (_("Players"), section.players)) if value
    }
    names = [(c, _("{column} (low)", column=c), _("{column} (high)", column=c)) for c in table.columns]
    flat = []
    for row in table.rows:
        values: dict[str, Any] = dict(scope)
        for (column, low, high), value in zip(names, row, strict=True):
            if isinstance(value, Figure):
                values |= {column: value.estimate.value, low: value.estimate.low, high: value.estimate.high}
            else:
                values[column] = value
        flat.append(values)
    return flat


def _inert(value: Any) -> Any:
    """A spreadsheet would run text that starts like a formula."""
    if not isinstance(value, str):
        return value
    text = printable(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text


def csv_bytes(frame: pd.DataFrame, for_excel: bool = False) -> bytes:
    """UTF-8, commas and decimal points. `for_excel` adds the mark that makes Excel read accents."""
    texts = {c: frame[c].map(_inert) for c in frame if not pd.api.types.is_numeric_dtype(frame[c])}
    safe = frame.assign(**texts).rename(columns=_inert)
    text = safe.to_csv(index=False, lineterminator="\n", float_format="%.6g" if for_excel else None)
    return str(text).encode("utf-8-sig" if for_excel else "utf-8")


def workbook_bytes(frames: Mapping[str, pd.DataFrame]) -> bytes:
    workbook = Workbook(write_only=True)
    sizes = sorted(frame.size for frame in frames.values())
    largest = max(
        (size for size, total in zip(sizes, accumulate(sizes), strict=True) if total <= _MOST_CELLS),
        default=0,
    )
    for name, frame in frames.items():
        sheet = workbook.create_sheet(name[:31])
        if frame.size > largest:
            sheet.append([_("This table is too large for the workbook: open its CSV file.")])
            continue
        sheet.freeze_panes = "A2"
        sheet.sheet_format.defaultColWidth = 20
        for row in (frame.columns, *frame.itertuples(index=False)):
            sheet.append([_cell(sheet, value) for value in row])
    if not frames:
        workbook.create_sheet()
    stream = io.BytesIO()
    workbook.save(stream)
    return stream.getvalue()


def _cell(sheet: Any, value: Any) -> Any:
    if not isinstance(value, str):
        return value if value is None or math.isfinite(value) else None
    cell = WriteOnlyCell(sheet, printable(value))
    cell.data_type = "s"
    return cell
