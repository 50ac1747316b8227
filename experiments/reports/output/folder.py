"""Puts a report's files in its folder: each whole or absent, and none that a user changed is lost."""

import hashlib
import itertools
import json
import uuid
from collections.abc import Mapping
from pathlib import Path

from experiments.running.store import cannot_write

_LEDGER = ".written.json"  # the digests of what we wrote, which alone may be replaced or removed


def publish(folder: Path, files: Mapping[str, bytes]) -> list[str]:
    """Gives the new names of the user's own files that had to make way."""
    try:
        ours = _read_ledger(folder)
        digests = {name: _digest(content) for name, content in files.items()}
        # Both generations are listed first, so that a run killed below still knows its own files.
        _write(
            folder / _LEDGER,
            json.dumps({n: [*ours.get(n, []), digests.get(n)] for n in ours | digests}).encode(),
        )
        moved = []
        for name in ours.keys() | digests:
            path = folder / name
            found = _digest(path.read_bytes()) if path.is_file() else None
            edited = found is not None and found not in (*ours.get(name, []), digests.get(name))
            if name in files and found != digests[name]:
                if edited:
                    moved.append(_set_aside(path).name)
                _write(path, files[name])
            elif name not in files and found and not edited:
                path.unlink()
        _write(folder / _LEDGER, json.dumps({name: [digest] for name, digest in digests.items()}).encode())
    except OSError as error:
        raise cannot_write(folder, error.strerror) from None
    return moved


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _read_ledger(folder: Path) -> dict[str, list[str]]:
    try:
        ledger = dict(json.loads((folder / _LEDGER).read_bytes()))
    except (FileNotFoundError, ValueError, TypeError):
        return {}
    return {
        name: known
        for name, known in ledger.items()
        if (folder / name).resolve().is_relative_to(folder.resolve())
    }


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-edited-{n}{path.suffix}") for n in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(exist_ok=True)
    draft = path.with_name(f".{uuid.uuid4().hex}.tmp")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
