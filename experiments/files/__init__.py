"""The one way to read a user's file, and the one way to replace it.

Such a file may be open in Excel, held by an indexer, or kept by OneDrive or iCloud on the network.
"""

import errno
import os
import re
import shutil
import sys
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from sim.problems import IN_USE, OFFLINE, InputError, Message, at, system_reason

MEGABYTE = 1_000_000
WAIT_SECONDS = 3.0  # for a file that another program holds
_PAUSE_SECONDS = 0.05

_SYSTEMS_OWN = re.compile(r"(?i)$|\.|~\$|(?:thumbs\.db|desktop\.ini|icon\r)$")

T = TypeVar("T")


class FileError(InputError):
    """The system refused a file, which says nothing of its content. `__cause__` is the system's error."""

    def __init__(self, path: Path, problem: Message) -> None:
        super().__init__(at(path, problem))
        self.path, self.problem = path, problem


class FileBusy(FileError):
    """The file is held by another program, or not downloaded yet: the same call may work later."""


def read_file(path: Path, *, most: int = 1000 * MEGABYTE, first: int = 0, wait: float | None = None) -> bytes:
    """The whole of a file of at most `most` bytes, and never half of a save; or only its `first` bytes."""
    refusal = Message("cannot be read ({reason}).")
    if in_icloud(path):
        raise FileBusy(path, Message(refusal.template, reason=OFFLINE))
    return _patiently(lambda: _read(path, most, first), path, os.R_OK, refusal, wait)


def replace_file(path: Path, content: bytes, *, overwrite: bool = True, wait: float | None = None) -> None:
    """Writes a file whole, and makes its folder if need be. After an error, the file is as it was."""
    if not overwrite and in_icloud(path):
        raise _taken(path)
    refusal = Message("this cannot be written ({reason}).")
    _patiently(lambda: _replace(path, content, overwrite), path, os.W_OK, refusal, wait)


def files_in(folder: Path) -> list[Path]:
    """By name, without the system's own files and the locks of open workbooks, and with those in iCloud."""
    names = {entry.name for entry in folder.iterdir()}
    names |= {name[1 : -len(".icloud")] for name in names if name[0] == "." and name.endswith(".icloud")}
    return [folder / name for name in sorted(names) if not _SYSTEMS_OWN.match(name)]


def in_icloud(path: Path) -> bool:
    """Before macOS 14, iCloud frees a file's room by leaving a stub of another name."""
    return not os.path.lexists(path) and os.path.lexists(path.parent / f".{path.name}.icloud")


def remove_drafts(folder: Path) -> None:
    """Those that a killed run left."""
    for draft in folder.glob(".balloon-*.tmp"):
        with suppress(OSError):
            draft.unlink()


def _patiently(attempt: Callable[[], T], path: Path, right: int, refusal: Message, wait: float | None) -> T:
    deadline = time.monotonic() + (WAIT_SECONDS if wait is None else wait)
    while True:
        try:
            return attempt()
        except OSError as error:
            error.filename = path
            reason = system_reason(error)
            # Windows refuses a file that another program holds as it does a protected one.
            if (
                isinstance(error, PermissionError)
                and os.access(path, right)
                and os.access(path.parent, right)
            ):
                reason = IN_USE
            if reason is not IN_USE or time.monotonic() >= deadline:
                kind = FileBusy if reason in (IN_USE, OFFLINE) else FileError
                raise kind(path, Message(refusal.template, reason=reason)) from error
        time.sleep(_PAUSE_SECONDS)


def _read(path: Path, most: int, first: int) -> bytes:
    before = path.stat()
    if not path.is_file():
        raise FileError(path, Message("this is not an ordinary file."))
    check_size(path.name, first or before.st_size, most)
    with open(path, "rb", opener=_open_shared) as file:
        content = file.read(first or before.st_size + 1)
    after = path.stat()
    if not first and (before.st_size, before.st_mtime_ns) != (after.st_size, after.st_mtime_ns):
        raise BlockingIOError(errno.EAGAIN, "saved while it was read")
    return content


def check_size(label: str, size: int, most: int) -> None:
    if size > most:
        problem = Message("this is too large: the limit is {most} MB.", most=most // MEGABYTE)
        raise InputError(at(label, problem))


if sys.platform == "win32":

    def _open_shared(path: str, flags: int) -> int:
        """`os.open` lacks FILE_SHARE_DELETE, without which a OneDrive workbook open in Excel is refused."""
        import ctypes
        import msvcrt
        from ctypes.wintypes import DWORD, HANDLE, LPCWSTR, LPVOID

        create = ctypes.WinDLL("kernel32", use_last_error=True).CreateFileW
        create.argtypes, create.restype = (LPCWSTR, DWORD, DWORD, LPVOID, DWORD, DWORD, HANDLE), HANDLE
        generic_read, share_read_write_delete, open_existing = 0x8000_0000, 7, 3
        handle = create(os.fspath(path), generic_read, share_read_write_delete, None, open_existing, 0, None)
        if handle == HANDLE(-1).value:
            raise ctypes.WinError(ctypes.get_last_error())
        return msvcrt.open_osfhandle(handle, flags)

else:
    _open_shared = os.open


def _replace(path: Path, content: bytes, overwrite: bool) -> None:
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    # OneDrive does not send a file whose name ends in .tmp.
    leftovers = [draft := path.with_name(f".balloon-{uuid.uuid4().hex}.tmp")]
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())  # a network drive may only now say that it is full
        if not overwrite:
            path.touch(exist_ok=False)  # claims the name, even against another process
            leftovers.append(path)
        elif sys.platform != "win32":
            with suppress(OSError):
                shutil.copymode(path, draft)  # a shared file stays shared, and a private one private
        draft.replace(path)
        leftovers.clear()
    except FileExistsError:
        raise _taken(path) from None
    except FileNotFoundError as error:
        if draft.parent.exists() and error.filename2:
            raise BlockingIOError(errno.EAGAIN, "another run took the draft for a stale one") from error
        raise
    finally:
        for leftover in leftovers:
            with suppress(OSError):
                leftover.unlink()


def _taken(path: Path) -> FileError:
    problem = Message("this file already exists, and was left as it is. {@overwrite} replaces it.")
    return FileError(path, problem)
