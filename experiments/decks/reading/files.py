"""Opens a file or a folder, and gives its sheets. A file's content tells its format, not its name."""

from pathlib import Path

from experiments.decks.reading import limits
from experiments.decks.reading.formats.delimited import read_delimited
from experiments.decks.reading.sheets import NUMBERS, Log, Sheet, at_most
from experiments.files import check_size, files_in, read_file
from sim.problems import InputError, Message, at, unreadable
from sim.text import as_text

SUFFIXES = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".csv", ".tsv", ".txt")
# Neither need be a file of cells: the first may be a folder, and the second is only a link.
_TO_EXPORT = {
    ".numbers": NUMBERS,
    ".gsheet": Message(
        "this is a link to Google Sheets. There, choose File, Download, xlsx, and use that file."
    ),
}
_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


def read_sheets(path: Path, log: Log) -> list[Sheet]:
    if problem := _TO_EXPORT.get(path.suffix.lower()):
        raise InputError(at(path.name, problem))
    try:
        in_folder = path.is_dir()
        files = _deck_files(path, log) if in_folder else [path]
    except OSError as error:
        raise InputError(unreadable(path, error)) from error
    sheets: list[Sheet] = []
    for file in files:
        with log.catching():
            sheets += _read_file(file, in_folder)
        _check_number(path, len(sheets))
    return sheets


def _deck_files(folder: Path, log: Log) -> list[Path]:
    entries = files_in(folder)
    files = [entry for entry in entries if entry.suffix.lower() in SUFFIXES and not entry.is_dir()]
    if not files:
        raise InputError(at(folder, Message("this folder holds no xlsx, xls, ods, CSV or TSV file.")))
    _check_number(folder, len(files))
    if others := [entry.name for entry in entries if entry not in files]:
        log.warnings.append(at(folder.name, Message("files ignored: {names}.", names=at_most(others))))
    return files


def _check_number(path: Path, sheets: int) -> None:
    if sheets > limits.MAX_SHEETS:
        raise InputError(
            at(path, Message("a deck has at most {most} sheets or files.", most=limits.MAX_SHEETS))
        )


def _read_file(path: Path, in_folder: bool) -> list[Sheet]:
    content = read_file(path, most=limits.MAX_WORKBOOK_BYTES)
    if not content.startswith(_WORKBOOK_STARTS):
        check_size(path.name, len(content), limits.MAX_TEXT_BYTES)
        return [
            read_delimited(as_text(content.rstrip(b"\x1a"), path.name).rstrip("\0"), path.name, path.stem)
        ]
    from experiments.decks.reading.formats.workbooks import read_workbook

    return read_workbook(content, path, in_folder)
