"""Writes a file whole or not at all, through a draft beside it."""

import re
import uuid
from contextlib import suppress
from pathlib import Path

_ATTEMPTS = 3


def write_whole(path: Path, content: bytes, *, overwrite: bool = True) -> None:
    """Makes its folder if need be. Without `overwrite`, a name that is taken raises FileExistsError."""
    if not path.parent.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
    for attempt in range(1, _ATTEMPTS + 1):
        draft = path.with_name(f".balloon-{uuid.uuid4().hex}.tmp")
        try:
            draft.write_bytes(content)
            if not overwrite and attempt == 1:
                path.touch(exist_ok=False)  # claims the name, even against another process
            draft.replace(path)
            return
        except FileNotFoundError:  # another process took the draft for a stale one
            if attempt == _ATTEMPTS:
                raise
        finally:
            draft.unlink(missing_ok=True)


def remove_drafts(folder: Path, *, all_ours: bool = False) -> None:
    """Those that a killed run left. Release 1.0 gave them no prefix, so its own go only from our folders."""
    pattern = rf"\.(balloon-){'?' * all_ours}[0-9a-f]{{32}}\.tmp"
    for draft in folder.glob(".*.tmp"):
        if re.fullmatch(pattern, draft.name):
            with suppress(OSError):
                draft.unlink()
