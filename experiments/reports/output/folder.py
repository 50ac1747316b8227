"""Puts a report's files in its folder: each whole or absent, and none that a user changed is lost."""

import hashlib
import itertools
import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath

from experiments.files import FileBusy, FileError, in_icloud, read_file, remove_drafts, replace_file
from experiments.running.store import cannot_write
from sim.problems import Message

_LEDGER = ".written.json"  # the digests of what we wrote, which alone may be replaced or removed


@dataclass
class Published:
    names: dict[str, str] = field(default_factory=dict)  # under which each file was written
    warnings: list[Message] = field(default_factory=list)


def publish(folder: Path, files: Mapping[str, bytes]) -> Published:
    try:
        ours = _read_ledger(folder)
        for inner in {(folder / name).parent for name in (_LEDGER, *ours, *files)}:
            remove_drafts(inner)
        # Both generations are listed first, so that a run killed below still knows its own files.
        ours |= {name: [*ours.get(name, []), _digest(content)] for name, content in files.items()}
        replace_file(folder / _LEDGER, json.dumps(ours).encode())
        published = Published()
        for name, content in files.items():
            _place(folder, name, content, ours, published)
        written = {published.names[name]: [_digest(content)] for name, content in files.items()}
        held = {
            name: digests
            for name, digests in ours.items()
            if name not in written and (name in files or _remove_or_wait(folder / name, digests))
        }
        replace_file(folder / _LEDGER, json.dumps(held | written).encode())
    except (OSError, FileError) as error:
        raise cannot_write(folder, error) from None
    return published


def _place(folder: Path, name: str, content: bytes, ours: dict[str, list[str]], published: Published) -> None:
    """Under its name or, while a program such as Excel holds that file, under the next free one."""
    usual = PurePosixPath(name)
    others = (str(usual.with_stem(f"{usual.stem}-new-{n}")) for n in itertools.count(1))
    for chosen in itertools.chain([name], others):
        path = folder / chosen
        try:
            found = _digest_of(path)
            if found not in (None, _digest(content), *ours.get(chosen, [])):
                kept = Message("A file that you had changed is kept as {name}.", name=_set_aside(path).name)
                published.warnings.append(kept)
            if found != _digest(content):
                replace_file(path, content)
            break
        except (PermissionError, FileError) as error:
            is_locked = isinstance(error.__cause__ or error, PermissionError) and path.exists()
            if not (is_locked or isinstance(error, FileBusy)):
                raise
    published.names[name] = chosen
    if chosen != name:
        published.warnings.append(
            Message(
                "{name} is open in another program, or locked, and still shows the earlier results. "
                "The new ones are beside it, in {other}.",
                name=name,
                other=chosen,
            )
        )


def _remove_or_wait(path: Path, digests: list[str]) -> bool:
    """Removes a file of an earlier report, unless the user changed it. True if it has to wait."""
    try:
        if _digest_of(path) in digests:
            path.unlink()
    except (PermissionError, FileError):
        return True
    return False


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _digest_of(path: Path) -> str | None:
    return _digest(read_file(path)) if path.is_file() or in_icloud(path) else None


def _read_ledger(folder: Path) -> dict[str, list[str]]:
    content = read_file(folder / _LEDGER) if (folder / _LEDGER).exists() else b"{}"
    try:
        ledger = dict(json.loads(content))
    except (ValueError, TypeError):
        return {}
    return {
        name: known
        for name, known in ledger.items()
        if (folder / name).resolve().is_relative_to(folder.resolve())
    }


def _set_aside(path: Path) -> Path:
    names = (path.with_name(f"{path.stem}-edited-{n}{path.suffix}") for n in itertools.count(1))
    return path.rename(next(name for name in names if not name.exists()))
