"""Inspections xlsx and xlsm workbooks."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element, register_namespace, tostring

from experiments.decks.reading.formats.inspection import Inspection, Saved, shows_plus
from experiments.decks.reading.formats.parts import Parts, attributes
from experiments.decks.reading.sheets import Position

_TRUE = ("1", "true")


class _Shared:
    """The texts and the styles of a workbook, which a cell names by number."""

    def __init__(self, parts: Parts) -> None:
        strings, styles = (
            parts.xml(name) if name in parts else Element("none")
            for name in ("xl/sharedstrings.xml", "xl/styles.xml")
        )
        self.runs = [_runs(text) for text in strings]
        formats = styles.iterfind("{*}numFmts/*")
        plus = {f.get("numFmtId") for f in formats if shows_plus(f.get("formatCode", ""))}
        fonts = {str(n) for n, font in enumerate(styles.iterfind("{*}fonts/*")) if _is_struck(font)}
        of_cells = list(enumerate(styles.iterfind("{*}cellXfs/*")))
        self.signed = {str(n) for n, style in of_cells if style.get("numFmtId") in plus}
        self.struck = {str(n) for n, style in of_cells if style.get("fontId") in fonts}


def inspect_xlsx(parts: Parts, inspection: Inspection) -> None:
    book, linked = parts.xml("xl/workbook.xml"), parts.worksheets("xl/_rels/workbook.xml.rels")
    shared = _Shared(parts)
    inspection.asks_to_compute = any(how.get("fullCalcOnLoad") in _TRUE for how in book.iterfind("{*}calcPr"))
    for listed in book.iterfind("{*}sheets"):
        for sheet in list(listed):
            if part := linked.get(attributes(sheet).get("id", "")):
                _inspect_sheet(sheet.attrib["name"], parts.xml(part), shared, inspection)
            else:  # a chart, a macro or a dialogue, on some of which calamine gives up
                listed.remove(sheet)
                parts["xl/workbook.xml"] = _written(book)


def _is_struck(font: Element) -> bool:
    return any(strike.get("val", "1") in _TRUE for strike in font.iterfind("{*}strike"))


def _runs(text: Element) -> list[tuple[str, bool | None]]:
    """Each part, and whether it is struck through. With None, it has the font of its cell."""
    fonts = [(run, run.find("{*}rPr")) for run in text]
    return [("".join(run.itertext()), None if font is None else _is_struck(font)) for run, font in fonts]


def _written(book: Element) -> bytes:
    register_namespace("r", "http://schemas.openxmlformats.org/officeDocument/2006/relationships")
    return tostring(book, encoding="utf-8")


def _inspect_sheet(name: str, sheet: Element, shared: _Shared, inspection: Inspection) -> None:
    row = -1
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row = int(line.get("r", row + 2)) - 1  # a row or cell that gives no address follows the one before
        if line.get("hidden") in _TRUE:
            inspection.marks[name].hidden_rows.add(row)
        for position, cell in _filled_cells(line, row):
            children = {child.tag.rpartition("}")[2]: child.text for child in cell}
            kind, value = cell.get("t"), children.get("v")
            text = next(cell.iterfind("{*}is"), cell)
            runs = shared.runs[int(value)] if kind == "s" and value else _runs(text)
            inspection.note(name, *position, sum(len(run) for run, _own in runs), error=kind == "e")
            struck = cell.get("s") in shared.struck
            inspection.strike(name, position, ((run, struck if own is None else own) for run, own in runs))
            if cell.get("s") in shared.signed or re.fullmatch(r"\+[0-9]+", children.get("f") or ""):
                inspection.marks[name].plus_signs.add(position)
            if "f" in children:
                inspection.formulas[name, position] = _saved(kind, children)
    for columns in sheet.iterfind("{*}cols/{*}col"):
        if columns.get("hidden") in _TRUE:
            inspection.hide_columns(name, range(int(columns.attrib["min"]) - 1, int(columns.attrib["max"])))
    for block in sheet.iterfind("{*}mergeCells/{*}mergeCell"):
        first, _, last = block.get("ref", "").partition(":")
        if (start := _position(first)) and (end := _position(last)):
            inspection.blocks.append((name, range(start[0], end[0] + 1), range(start[1], end[1] + 1)))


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
