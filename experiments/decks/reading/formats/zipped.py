"""Surveys xlsx and ods workbooks, which are XML files in a zip archive."""

import io
import posixpath
import re
import zipfile
from collections.abc import Iterator
from itertools import product
from xml.etree.ElementTree import Element, fromstring

from experiments.decks.reading import limits
from experiments.decks.reading.formats.survey import UNSAVED_FORMULA, Survey
from experiments.decks.reading.sheets import ERROR_CELL, check_extent, check_size
from sim.problems import Message

_NEEDED = re.compile(
    r"mimetype|content\.xml|meta-inf/manifest\.xml|\[content_types\]\.xml|_rels/\.rels"
    r"|xl/(?:[^/]+\.xml|_rels/[^/]+|(?:work|chart)sheets/[^/]+\.xml)",
    re.IGNORECASE,
)


def survey_zipped(content: bytes, survey: Survey) -> bytes:
    """The archive again with only the parts that hold cells, so that calamine unpacks nothing unmeasured."""
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        needed = [info for info in archive.infolist() if _NEEDED.fullmatch(info.filename)]
        check_size(survey.file, sum(info.file_size for info in needed), limits.MAX_TEXT_BYTES)
        parts = {}
        for info in needed:
            with archive.open(info) as part:
                parts[info.filename] = part.read(info.file_size)
    if "content.xml" in parts:
        _survey_ods(_parse(parts["content.xml"]), survey)
    else:
        _survey_xlsx({name.lower(): part for name, part in parts.items()}, survey)
    repacked = io.BytesIO()
    with zipfile.ZipFile(repacked, "w") as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return repacked.getvalue()


def _parse(part: bytes) -> Element:
    if b"<!ENTITY" in part:
        raise ValueError("no spreadsheet declares XML entities")
    return fromstring(part)


def _attributes(element: Element) -> dict[str, str]:
    """Without their namespaces. Of two with one name, the later wins."""
    return {name.rpartition("}")[2]: value for name, value in element.attrib.items()}


def _length(element: Element) -> int:
    return sum(map(len, element.itertext()))


def _survey_xlsx(parts: dict[str, bytes], survey: Survey) -> None:
    shared = [_length(text) for text in _parse(parts.get("xl/sharedstrings.xml", b"<none/>"))]
    targets = {link.get("Id"): link.attrib["Target"] for link in _parse(parts["xl/_rels/workbook.xml.rels"])}
    for sheet in map(_attributes, _parse(parts["xl/workbook.xml"]).iterfind("{*}sheets/{*}sheet")):
        part = parts[posixpath.join("xl", targets[sheet["id"]]).lstrip("/").lower()]
        for row, column, cell in _xlsx_cells(_parse(part)):
            children = {child.tag.rpartition("}")[2]: child.text for child in cell}
            kind, value = cell.get("t"), children.get("v")
            fault = ERROR_CELL if kind == "e" else None
            # A formula whose result is empty text is saved with the type "str".
            if (
                "f" in children
                and not value
                and "is" not in children
                and (kind != "str" or "v" not in children)
            ):
                fault = UNSAVED_FORMULA
            length = shared[int(value)] if kind == "s" and value else _length(cell)
            survey.note(sheet["name"], row, column, length, fault)


def _xlsx_cells(sheet: Element) -> Iterator[tuple[int, int, Element]]:
    """The filled cells. A row or cell that gives no address follows the one before."""
    row = -1
    for line in sheet.iterfind("{*}sheetData/{*}row"):
        row, column = int(line.get("r", row + 2)) - 1, -1
        for cell in line:
            column += 1
            if address := re.fullmatch(r"([A-Z]+)([0-9]+)", cell.get("r", "").upper()):
                row = int(address[2]) - 1
                column = sum((ord(c) - 64) * 26**i for i, c in enumerate(reversed(address[1]))) - 1
            if len(cell):
                yield row, column, cell


def _survey_ods(content: Element, survey: Survey) -> None:
    for table in content.iterfind(".//{*}spreadsheet/{*}table"):
        name, row = _attributes(table)["name"], 0
        for line in table.iterfind(".//{*}table-row"):
            height, column = int(_attributes(line).get("number-rows-repeated", 1)), 0
            for cell in line:
                attributes = _attributes(cell)
                width = int(attributes.get("number-columns-repeated", 1))
                if attributes.keys() & {"value-type", "formula"}:
                    check_extent(name, row + height, column + width)
                    spaces = sum(int(_attributes(run).get("c", 1)) for run in cell.iterfind(".//{*}s"))
                    length, fault = _length(cell) + spaces, _ods_fault(cell, attributes)
                    for position in product(range(row, row + height), range(column, column + width)):
                        survey.note(name, *position, length, fault)
                column += width
            row += height


def _ods_fault(cell: Element, attributes: dict[str, str]) -> Message | None:
    if attributes.get("value-type") == "error":
        return ERROR_CELL
    unsaved = (
        "formula" in attributes and not len(cell) and not any(name.endswith("value") for name in attributes)
    )
    return UNSAVED_FORMULA if unsaved else None
