"""Surveys xlsx and xlsm workbooks."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, register_namespace, tostring

from experiments.decks.reading.formats.parts import Parts, attributes, text_length
from experiments.decks.reading.formats.survey import Saved, Survey, shows_plus
from experiments.decks.reading.sheets import Position

_TRUE = ("1", "true")


def survey_xlsx(parts: Parts, survey: Survey) -> None:
    strings = parts.xml("xl/sharedstrings.xml") if "xl/sharedstrings.xml" in parts else Element("none")
    shared = [text_length(text) for text in strings]
    book, linked = parts.xml("xl/workbook.xml"), parts.worksheets("xl/_rels/workbook.xml.rels")
    signed = _signed_styles(parts.xml("xl/styles.xml")) if "xl/styles.xml" in parts else set()
    survey.asks_to_compute = any(how.get("fullCalcOnLoad") in _TRUE for how in book.iterfind("{*}calcPr"))
    for listed in book.iterfind("{*}sheets"):
        for sheet in list(listed):
            if part := linked.get(attributes(sheet).get("id", "")):
                _survey_sheet(sheet.attrib["name"], parts.xml(part), shared, signed, survey)
            else:  # a chart, a macro or a dialogue, on some of which calamine gives up
                listed.remove(sheet)
                parts["xl/workbook.xml"] = _written(book)


def _signed_styles(styles: Element) -> set[str]:
    formats = {
        f.get("numFmtId") for f in styles.iterfind("{*}numFmts/*") if shows_plus(f.get("formatCode", ""))
    }
    return {
        str(n) for n, style in enumerate(styles.iterfind("{*}cellXfs/*")) if style.get("numFmtId") in formats
    }


def _written(book: Element) -> bytes:
    register_namespace("r", "http://schemas.openxmlformats.org/officeDocument/2006/relationships")
    return tostring(book, encoding="utf-8")


def _survey_sheet(name: str, sheet: Element, shared: list[int], signed: set[str], survey: Survey) -> None:
    row = -1
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row = int(line.get("r", row + 2)) - 1  # a row or cell that gives no address follows the one before
        if line.get("hidden") in _TRUE:
            survey.marks[name].hidden_rows.add(row)
        for position, cell in _filled_cells(line, row):
            children = {child.tag.rpartition("}")[2]: child.text for child in cell}
            kind, value = cell.get("t"), children.get("v")
            length = shared[int(value)] if kind == "s" and value else text_length(cell)
            survey.note(name, *position, length, error=kind == "e")
            if cell.get("s") in signed or re.fullmatch(r"\+[0-9]+", children.get("f") or ""):
                survey.marks[name].plus_signs.add(position)
            if "f" in children:
                survey.formulas[name, position] = _saved(kind, children)
    for columns in sheet.iterfind("{*}cols/{*}col"):
        if columns.get("hidden") in _TRUE:
            survey.hide_columns(name, range(int(columns.attrib["min"]) - 1, int(columns.attrib["max"])))
    for block in sheet.iterfind("{*}mergeCells/{*}mergeCell"):
        first, _, last = block.get("ref", "").partition(":")
        if (start := _position(first)) and (end := _position(last)):
            survey.blocks.append((name, range(start[0], end[0] + 1), range(start[1], end[1] + 1)))


def _filled_cells(line: Element, row: int) -> Iterator[tuple[Position, Element]]:
    position = row, -1
    for cell in line:
        position = _position(cell.get("r", "")) or (position[0], position[1] + 1)
        if len(cell):
            yield position, cell


def _position(address: str) -> Position | None:
    if not (match := re.fullmatch(r"([A-Z]{1,9})([0-9]{1,12})", address.upper())):
        return None
    return int(match[2]) - 1, sum((ord(c) - 64) * 26**i for i, c in enumerate(reversed(match[1]))) - 1


def _saved(kind: str | None, children: dict[str, str | None]) -> Saved:
    if children.get("v") == "0" and kind in (None, "n"):
        return Saved.ZERO
    is_empty_text = kind == "str" and "v" in children
    return Saved.VALUE if children.get("v") or "is" in children or is_empty_text else Saved.NOTHING
