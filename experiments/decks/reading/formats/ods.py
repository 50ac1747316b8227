"""Inspections ods workbooks."""

from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element

from experiments.decks.reading import limits
from experiments.decks.reading.formats.inspection import Inspection, Saved
from experiments.decks.reading.formats.parts import Parts, attributes
from experiments.decks.reading.sheets import check_extent


def inspect_ods(parts: Parts, inspection: Inspection) -> None:
    content = parts.xml("content.xml")
    struck = {  # by the name of each style that says
        attributes(style)["name"]: stroke != "none"
        for style in content.iterfind("{*}automatic-styles/*")
        for font in style.iterfind("{*}text-properties")
        for name, stroke in attributes(font).items()
        if name in ("text-line-through-style", "text-line-through-type")
    }
    for table in content.iterfind(".//{*}spreadsheet/{*}table"):
        name, styles = attributes(table)["name"], dict[int, str]()  # of each column's cells
        for columns, column in _repeated(table.iterfind(".//{*}table-column"), "columns"):
            usual = attributes(column).get("default-cell-style-name", "")
            styles |= dict.fromkeys(range(columns.start, min(columns.stop, limits.MAX_COLUMNS)), usual)
            if _is_hidden(column):
                inspection.hide_columns(name, columns)
        for rows, line in _repeated(table.iterfind(".//{*}table-row"), "rows"):
            for columns, cell in _repeated(iter(line), "columns"):
                runs = list(_runs(cell, struck, struck.get(styles.get(columns.start, ""), False)))
                _inspect_cell(name, rows, columns, cell, runs, inspection)
            if _is_hidden(line) and rows.start < limits.MAX_ROWS:
                inspection.marks[name].hidden_rows.update(rows[: limits.MAX_ROWS])


def _runs(element: Element, styles: dict[str, bool], struck: bool) -> Iterator[tuple[str, bool]]:
    """The parts of its text, each with whether it is struck through."""
    struck = styles.get(attributes(element).get("style-name", ""), struck)
    yield element.text or "", struck
    for child in element:
        yield from _runs(child, styles, struck)
        yield child.tail or "", struck


def _repeated(elements: Iterator[Element], axis: str) -> Iterator[tuple[range, Element]]:
    """Each element with the rows or columns that it stands for."""
    start = 0
    for element in elements:
        stop = start + int(attributes(element).get(f"number-{axis}-repeated", 1))
        yield range(start, stop), element
        start = stop


def _is_hidden(element: Element) -> bool:
    return attributes(element).get("visibility", "visible") != "visible"


def _inspect_cell(
    name: str,
    rows: range,
    columns: range,
    cell: Element,
    runs: list[tuple[str, bool]],
    inspection: Inspection,
) -> None:
    given = attributes(cell)
    height, width = (int(given.get(f"number-{axis}-spanned", 1)) for axis in ("rows", "columns"))
    if height * width > 1:
        top, left = rows.start, columns.start
        inspection.blocks.append((name, range(top, top + height), range(left, left + width)))
    if not given.keys() & {"value-type", "formula"}:
        return
    check_extent(name, rows.stop, columns.stop)
    text = "".join(run for run, _struck in runs)
    length = len(text) + sum(int(attributes(spaces).get("c", 1)) for spaces in cell.iterfind(".//{*}s"))
    has_value = len(cell) or any(key.endswith("value") for key in given)
    saved = Saved.ZERO if given.get("value") == "0" else Saved.VALUE if has_value else Saved.NOTHING
    for position in product(rows, columns):
        inspection.note(name, *position, length, error=given.get("value-type") == "error")
        inspection.strike(name, position, runs)
        if text.startswith("+"):
            inspection.marks[name].plus_signs.add(position)
        if "formula" in given:
            inspection.formulas[name, position] = saved
