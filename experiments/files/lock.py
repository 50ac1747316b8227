"""Keeps a second run out of a folder."""

import errno
import hashlib
from pathlib import Path

import filelock
import platformdirs

_NAME = ".balloon-lock"  # OneDrive refuses the name .lock
_NO_LOCKS = (errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOLCK)


def acquired(folder: Path) -> filelock.AcquireReturnProxy:
    """For a `with` block. Raises TimeoutError if another run holds the folder.

    Some network drives lock nothing. A lock on this computer then stops at least its own other runs.
    """
    try:
        return filelock.FileLock(folder / _NAME).acquire(timeout=0)
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise
    name = hashlib.sha256(bytes(folder.resolve())).hexdigest()[:16]
    here = platformdirs.user_cache_path("balloon-rouge", False, ensure_exists=True)
    return filelock.FileLock(here / f"folder-{name}.lock").acquire(timeout=0)
