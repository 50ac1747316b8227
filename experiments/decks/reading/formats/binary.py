"""Surveys xls workbooks: BIFF records ([MS-XLS]) in a stream of a compound file ([MS-CFB])."""

import struct
from collections.abc import Iterator, Sequence

from experiments.decks.reading.formats.survey import UNSAVED_FORMULA, Survey
from experiments.decks.reading.sheets import ERROR_CELL
from sim.problems import Message

_END_OF_SHEET, _SHEET_NAME, _FORMULA, _BOOLEAN_OR_ERROR = 0x0A, 0x85, 0x06, 0x205
_DIMENSIONS, _MOST_ROWS, _MOST_COLUMNS = 0x200, 65536, 257
_VALUES = (
    _FORMULA,
    _BOOLEAN_OR_ERROR,
    0x203,
    0x204,
    0x27E,
    0xBD,
    0xFD,
)  # records that start with row, column
_LAST_SECTOR = 0xFFFFFFFA  # higher numbers end a chain
_SMALL_STREAM, _SMALL_SECTOR = 4096, 64


def survey_binary(content: bytes, survey: Survey) -> None:
    stream = _workbook_stream(content)
    for kind, record in _records(stream, 0):
        if kind == _SHEET_NAME:
            start, length, wide = struct.unpack_from("<I2xBB", record)
            name = record[8:].decode("utf-16-le" if wide & 1 else "latin-1", errors="replace")[:length]
            for kind, cell in _records(stream, start):
                if kind == _DIMENSIONS:
                    _check_dimensions(cell)
                elif kind in _VALUES:
                    row, column = struct.unpack_from("<HH", cell)
                    survey.note(name, row, column, 0, _fault(kind, cell))


def _check_dimensions(record: bytes) -> None:
    """Calamine reserves room for the size that a sheet declares."""
    top, bottom, left, right = struct.unpack_from("<IIHH", record)
    if max(top, bottom) > _MOST_ROWS or max(left, right) > _MOST_COLUMNS:
        raise ValueError("no xls sheet is this large")


def _fault(kind: int, cell: bytes) -> Message | None:
    if kind == _BOOLEAN_OR_ERROR and cell[7]:
        return ERROR_CELL
    if kind == _FORMULA and cell[12:14] == b"\xff\xff":
        # 3 is empty text, which is also what programs that compute nothing write.
        return {2: ERROR_CELL, 3: UNSAVED_FORMULA}.get(cell[6])
    return None


def _records(stream: bytes, offset: int) -> Iterator[tuple[int, bytes]]:
    while True:
        kind, size = struct.unpack_from("<HH", stream, offset)
        if kind == _END_OF_SHEET:
            return
        yield kind, stream[offset + 4 : offset + 4 + size]
        offset += 4 + size


def _workbook_stream(content: bytes) -> bytes:
    size = 1 << min(content[30], 12)
    sectors = _cut(content[size:], size)
    directory_start, small_table_start, more = struct.unpack_from("<I8xI4xI", content, 48)
    table_sectors = list(_numbers(content[76:512]))
    while more < _LAST_SECTOR and len(table_sectors) < len(sectors):
        *further, more = _numbers(sectors[more])
        table_sectors += further
    table = _numbers(b"".join(sectors[n] for n in table_sectors if n < _LAST_SECTOR))
    entries = _cut(_chain(sectors, table, directory_start), 128)
    entry = next(entry for entry in entries if entry.startswith("Workbook\0".encode("utf-16-le")))
    start, length = struct.unpack_from("<II", entry, 116)
    if length < _SMALL_STREAM:
        small = _cut(_chain(sectors, table, _numbers(entries[0])[29]), _SMALL_SECTOR)
        sectors, table = small, _numbers(_chain(sectors, table, small_table_start))
    return _chain(sectors, table, start)


def _cut(data: bytes, size: int) -> list[bytes]:
    return [data[start : start + size] for start in range(0, len(data), size)]


def _numbers(data: bytes) -> tuple[int, ...]:
    return struct.unpack(f"<{len(data) // 4}I", data)


def _chain(sectors: list[bytes], table: Sequence[int], number: int) -> bytes:
    found: list[bytes] = []
    while number < _LAST_SECTOR:
        if len(found) > len(sectors):
            raise ValueError("a chain of sectors loops")
        found.append(sectors[number])
        number = table[number]
    return b"".join(found)
