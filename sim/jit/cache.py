"""Where compiled code is kept between runs.

Numba only notices a change in the file of the cached function, not in what it calls. So the folder is
named after a hash of every source file that the function can reach. Nor does numba notice a damaged file,
which it would run as machine code. So each function has a folder of its own, with a checksum beside it.
"""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import filelock
import platformdirs

_UNUSED_SECONDS = 30 * 24 * 3600
_WAIT_SECONDS = 120  # for another process that is compiling the same function


@cache
def source_hash(*packages: str) -> str:
    digest = hashlib.sha256()
    for package in sorted(set(packages)):
        root = Path(sys.modules[package].__file__ or "").parent
        for path in sorted(root.rglob("*.py"), key=Path.as_posix):
            digest.update(path.relative_to(root).as_posix().encode())
            digest.update(path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


@cache
def cache_folder(package: str, checked: bool) -> Path | None:
    """The folder for this package's compiled functions, or None if nothing can be written."""
    root = Path(os.environ.get("BALLOON_CACHE_DIR") or platformdirs.user_cache_dir("balloon-rouge", False))
    folder = root / f"compiled-{source_hash('sim', package)}{'-checked' * checked}"
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
        folder.touch()
        for other in root.glob("compiled-*"):
            if other.stat().st_mtime < time.time() - _UNUSED_SECONDS:
                shutil.rmtree(other, ignore_errors=True)
    except OSError:
        return None
    return folder


@contextmanager
def verified(folder: Path) -> Iterator[None]:
    """Locks one function's folder, and empties it unless it is exactly as it was last left here.

    Raises OSError if that cannot be done, and nothing in it may then be loaded.
    """
    seal = folder.with_suffix(".sha256")
    with filelock.FileLock(folder.with_suffix(".lock"), timeout=_WAIT_SECONDS):
        sealed = seal.read_bytes() if seal.exists() else None
        if folder.exists() and _checksum(folder) != sealed:
            shutil.rmtree(folder)
        yield
        if (checksum := _checksum(folder)) != sealed:
            seal.write_bytes(checksum)


def _checksum(folder: Path) -> bytes:
    digest = hashlib.sha256()
    for path in sorted(path for path in folder.rglob("*") if path.is_file()):
        digest.update(bytes(path.relative_to(folder)) + hashlib.sha256(path.read_bytes()).digest())
    return digest.hexdigest().encode()
