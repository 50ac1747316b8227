"""Builds small workbooks. `merged` (top, left, bottom, right) and `hidden` rows are of the first sheet."""

import io
import re
import struct
import zipfile
from typing import NamedTuple

import openpyxl
import xlwt
from odf import opendocument, table, text
from xlwt.CompoundDoc import XlsDoc

FORMULA, ERROR = object(), object()  # a formula with no saved value; an error cell


class Formula(NamedTuple):
    saved: int


def saved(save):
    content = io.BytesIO()
    save(content)
    return content.getvalue()


def zipped(parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, part in parts:
            archive.writestr(name, part)
    return content.getvalue()


def repacked(content, change):
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        return zipped(change(name, archive.read(name)) for name in archive.namelist())


def xlsx(sheets, merged=(), hidden=(), struck=()):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            row = [f"=0+{cell.saved}" if isinstance(cell, Formula) else cell for cell in row]
            sheet.append([{FORMULA: "=1+1", ERROR: "#DIV/0!", "": None}.get(cell, cell) for cell in row])
    for block in merged:
        book.worksheets[0].merge_cells(None, *(index + 1 for index in block))
    for row in hidden:
        book.worksheets[0].row_dimensions[row + 1].hidden = True
    for row, column in struck:
        book.worksheets[0].cell(row + 1, column + 1).font = openpyxl.styles.Font(strike=True)
    unsaved = re.compile(rb"<f>0\+(\d+)</f><v(?: ?/>|></v>)")
    return repacked(saved(book.save), lambda name, part: (name, unsaved.sub(rb"<f>\1</f><v>\1</v>", part)))


def xls(sheets, merged=(), hidden=()):
    book, results = xlwt.Workbook(), []
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                is_formula = cell is FORMULA or isinstance(cell, Formula)
                results += [cell] * is_formula
                if cell is ERROR:
                    sheet.row(number).set_cell_error(column, "#DIV/0!")
                elif cell != "":
                    sheet.write(number, column, xlwt.Formula("1+1") if is_formula else cell)
    for top, left, bottom, right in merged:
        book.get_sheet(0).merge(top, bottom, left, right)
    for row in hidden:
        book.get_sheet(0).row(row).hidden = True
    empty, left = struct.pack("<Q", 0xFFFF000000000003), iter(results)  # what xlwt saves for any formula

    def result(_):
        return empty if (cell := next(left)) is FORMULA else struct.pack("<d", cell.saved)

    return re.sub(re.escape(empty), result, saved(book.save))


def excel_95(sheets):
    def record(code, data=b""):
        return struct.pack("<HH", code, len(data)) + data

    def cell(row, column, value):
        place = struct.pack("<HHH", row, column, 0)
        if isinstance(value, int):
            return record(0x203, place + struct.pack("<d", value))
        return record(0x204, place + struct.pack("<H", len(value)) + value.encode("cp1252"))

    def book(offset):
        name = struct.pack("<IHB", offset, 0, len(title)) + title.encode("cp1252")
        start = record(0x809, struct.pack("<4H", 0x500, 5, 0, 1995)) + record(0x42, struct.pack("<H", 1252))
        style = record(0xE0, bytes(16))
        return start + style + record(0x85, name) + record(0x0A)

    ((title, rows),) = sheets.items()
    cells = b"".join(cell(r, c, value) for r, row in enumerate(rows) for c, value in enumerate(row))
    sheet = record(0x809, struct.pack("<4H", 0x500, 0x10, 0, 1995)) + cells + record(0x0A)
    return saved(lambda file: XlsDoc().save(file, book(len(book(0))) + sheet))


def _record(code, data=b""):
    return (
        (bytes([code]) if code < 128 else bytes([code % 128 + 128, code // 128])) + bytes([len(data)]) + data
    )


def _wide(value):
    return struct.pack("<I", len(value)) + value.encode("utf-16-le")


def _xlsb_cell(column, value):
    place = struct.pack("<II", column, 0)
    if isinstance(value, Formula):
        return _record(9, place + struct.pack("<dHI", value.saved, 0, 3) + b"\x1e\0\0" + bytes(4))
    if isinstance(value, int):
        return _record(5, place + struct.pack("<d", value))
    return _record(3, place + b"\x07") if value is ERROR else _record(6, place + _wide(value))


def xlsb(sheets, merged=(), hidden=()):
    ((title, rows),) = sheets.items()
    sheet = _record(129) + _record(148, struct.pack("<4I", 0, len(rows), 0, 9)) + _record(145)
    for number, row in enumerate(rows):
        sheet += _record(0, struct.pack("<I7xB5x", number, 0x10 * (number in hidden)))
        sheet += b"".join(_xlsb_cell(column, value) for column, value in enumerate(row) if value != "")
    sheet += _record(146)
    sheet += b"".join(_record(176, struct.pack("<4I", *block[::2], *block[1::2])) for block in merged)
    listed = _record(156, struct.pack("<II", 0, 1) + _wide("rId1") + _wide(title))
    book = _record(131) + _record(143) + listed + _record(144) + _record(157, bytes(26)) + _record(132)
    links = (
        '<Relationships><Relationship Id="rId1" Type="http://schemas.openxmlformats.org/officeDocument/2006/'
        'relationships/worksheet" Target="worksheets/sheet1.bin"/></Relationships>'
    )
    parts = {
        "_rels/workbook.bin.rels": links,
        "workbook.bin": book,
        "worksheets/sheet1.bin": sheet + _record(130),
    }
    return zipped((f"xl/{name}", part) for name, part in parts.items())


def _ods_cell(value):
    if value is FORMULA:
        return table.TableCell(formula="of:=1+1")
    if isinstance(value, Formula):
        return table.TableCell(formula="of:=1+1", valuetype="float", value=value.saved)
    if isinstance(value, int):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string") if value else table.TableCell()
    if value:
        cell.addElement(text.P(text="#DIV/0!" if value is ERROR else value))
    return cell


def ods(sheets, merged=(), hidden=(), repeated=1):
    book = opendocument.OpenDocumentSpreadsheet()
    spans = {(top, left): (bottom - top + 1, right - left + 1) for top, left, bottom, right in merged}
    for title, rows in sheets.items():
        sheet = table.Table(name=title)
        for number, row in enumerate(rows):
            line = table.TableRow(
                numberrowsrepeated=repeated if row is rows[-1] else 1,
                visibility="collapse" if number in hidden else "visible",
            )
            for column, value in enumerate(row or [""]):
                line.addElement(cell := _ods_cell(value))
                for axis, span in zip(("rows", "columns"), spans.get((number, column), ()), strict=False):
                    cell.setAttribute(f"number{axis}spanned", span)
            sheet.addElement(line)
        book.spreadsheet.addElement(sheet)
        spans, hidden = {}, ()
    return saved(book.write)
