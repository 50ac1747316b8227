"""Surveys ods workbooks."""

from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element

from experiments.decks.reading import limits
from experiments.decks.reading.formats.parts import Parts, attributes, text_length
from experiments.decks.reading.formats.survey import Saved, Survey
from experiments.decks.reading.sheets import check_extent


def survey_ods(parts: Parts, survey: Survey) -> None:
    for table in parts.xml("content.xml").iterfind(".//{*}spreadsheet/{*}table"):
        name = attributes(table)["name"]
        for columns, column in _repeated(table.iterfind(".//{*}table-column"), "columns"):
            if _is_hidden(column):
                survey.hide_columns(name, columns)
        for rows, line in _repeated(table.iterfind(".//{*}table-row"), "rows"):
            for columns, cell in _repeated(iter(line), "columns"):
                _survey_cell(name, rows, columns, cell, survey)
            if _is_hidden(line) and rows.start < limits.MAX_ROWS:
                survey.marks[name].hidden_rows.update(rows[: limits.MAX_ROWS])


def _repeated(elements: Iterator[Element], axis: str) -> Iterator[tuple[range, Element]]:
    """Each element with the rows or columns that it stands for."""
    start = 0
    for element in elements:
        stop = start + int(attributes(element).get(f"number-{axis}-repeated", 1))
        yield range(start, stop), element
        start = stop


def _is_hidden(element: Element) -> bool:
    return attributes(element).get("visibility", "visible") != "visible"


def _survey_cell(name: str, rows: range, columns: range, cell: Element, survey: Survey) -> None:
    given = attributes(cell)
    height, width = (int(given.get(f"number-{axis}-spanned", 1)) for axis in ("rows", "columns"))
    if height * width > 1:
        top, left = rows.start, columns.start
        survey.blocks.append((name, range(top, top + height), range(left, left + width)))
    if not given.keys() & {"value-type", "formula"}:
        return
    check_extent(name, rows.stop, columns.stop)
    length = text_length(cell) + sum(int(attributes(run).get("c", 1)) for run in cell.iterfind(".//{*}s"))
    has_value = len(cell) or any(key.endswith("value") for key in given)
    saved = Saved.ZERO if given.get("value") == "0" else Saved.VALUE if has_value else Saved.NOTHING
    has_plus = "".join(cell.itertext()).startswith("+")
    for position in product(rows, columns):
        survey.note(name, *position, length, error=given.get("value-type") == "error")
        if has_plus:
            survey.marks[name].plus_signs.add(position)
        if "formula" in given:
            survey.formulas[name, position] = saved
