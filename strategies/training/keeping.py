"""What has been learnt, kept beside the compiled code. It depends on nothing but its name and that code."""

import hashlib
import os
import threading
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np

from sim.jit.cache import cache_folder
from sim.jit.records import Array
from strategies.learning.network import Network, aligned

_MOST_FILES = 1000  # of each kind, of about 200 kB


def _folder(kind: str) -> Path | None:
    folder = cache_folder("strategies", False)
    return folder and folder / f"learnt {kind}"


def _file(folder: Path, name: object) -> Path:
    return folder / f"{hashlib.sha256(ascii(name).encode()).hexdigest()[:32]}.npz"


def is_kept(kind: str, name: object) -> bool:
    return bool((folder := _folder(kind)) and _file(folder, name).is_file())


def recalled(kind: str, name: object) -> dict[str, Array] | None:
    """None too for a damaged file, which its checksums give away."""
    with suppress(OSError, ValueError, EOFError, zipfile.BadZipFile):
        if folder := _folder(kind):
            with _file(folder, name).open("rb") as file:
                return dict(np.load(file))
    return None


def keep(kind: str, name: object, arrays: dict[str, Array]) -> None:
    """If it can: a full disk only means learning again."""
    with suppress(OSError):
        if folder := _folder(kind):
            folder.mkdir(exist_ok=True)
            np.savez(partial := folder / f"{os.getpid()} {threading.get_ident()}.npz", **arrays)
            partial.replace(_file(folder, name))
            for old in sorted(folder.iterdir(), key=lambda file: file.stat().st_mtime)[:-_MOST_FILES]:
                old.unlink()


def packed(weights: Array) -> dict[str, Array]:
    used = np.flatnonzero(weights.any(axis=1))
    return {"used": used, "weights": weights[used]}


def network_of(arrays: dict[str, Array]) -> Network:
    network = aligned(Network)
    network.rows.data["values"][arrays["used"]] = arrays["weights"]
    return network
