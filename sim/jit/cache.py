"""Where compiled code is kept between runs.

Numba only notices a change in the file of the cached function, not in what it calls. So the folder is
named after a hash of every source file that the function can reach.
"""

import hashlib
import os
import shutil
import sys
import tempfile
import time
from functools import cache
from pathlib import Path

import platformdirs

_UNUSED_SECONDS = 30 * 24 * 3600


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
