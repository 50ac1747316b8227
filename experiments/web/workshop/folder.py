"""The working folder. Every name that comes from the page goes through `inside`."""

import datetime
import itertools
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from experiments.decks.reading.files import SUFFIXES
from experiments.files import files_in, in_icloud
from experiments.running.store import DATABASE
from experiments.scenario import DeckFile
from experiments.studies.compare.versions import date_in
from sim.problems import InputError, Message, at, fold
from strategies.roster import LEARNT_SUFFIX

OWN = "atelier-balloon"  # the subfolder in which the workshop keeps what it makes
_DEPTH = 3
_MOST_FOLDERS = 2000  # looked into, in case the working folder is a whole home


class Folder:
    def __init__(self, root: Path) -> None:
        self.root = root.resolve()

    def inside(self, name: str) -> Path:
        """The file of this relative name. No link and no `..` leads out."""
        path = Path(os.path.normpath(self.root / name.replace("\0", "")))
        # The name is judged before the disk is touched: on Windows, resolving \\host\share calls that host.
        if not path.is_relative_to(self.root) or not Path(os.path.realpath(path)).is_relative_to(self.root):
            raise InputError(at(name[:80], Message("this is outside the working folder.")))
        return path

    def own(self, name: str = "") -> Path:
        return self.inside(f"{OWN}/{name}")

    def name_of(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()

    def unused(self, name: str) -> Path:
        """`name`, numbered if it is taken."""
        path = self.inside(name)
        numbered = (path.with_stem(f"{path.stem}-{n}") for n in itertools.count(2))
        return next(
            p for p in itertools.chain([path], numbered) if not os.path.lexists(p) and not in_icloud(p)
        )

    def spreadsheets(self) -> list[str]:
        """Those of the folder itself, in the order that their names give."""
        files = (path for path in files_in(self.root) if not path.is_symlink() and not path.is_dir())
        return sorted((path.name for path in files if path.suffix.lower() in SUFFIXES), key=as_named)

    def deck(self, name: str) -> DeckFile:
        path = self.inside(name)
        for entry in path.iterdir() if name and path.is_dir() else ():
            self.inside(str(entry))
        return replace(DeckFile.load(path if name else None), path=name)

    def spreadsheet(self, name: str) -> str:
        """One of them, or the empty name of the built-in deck."""
        if name and name not in self.spreadsheets():
            raise InputError(at(name[:80], Message("there is no such file or folder.")))
        return name

    def runs(self) -> list[str]:
        """The folders that hold stored results, the command line's too, latest first."""
        found = self._latest_first(folder / DATABASE for folder, names in self._walk() if DATABASE in names)
        return [Path(name).parent.as_posix() for name in found]

    def trained_bots(self) -> list[str]:
        """Latest first. A name that a list of bots would read as something else is left out."""
        files = (folder / name for folder, names in self._walk() for name in names)
        found = self._latest_first(path for path in files if path.suffix.lower() == LEARNT_SUFFIX)
        return [name for name in found if not re.search(r"[,+=]|^[~\s]", name)]

    def safe_bots(self, bots: str) -> str:
        """Our own bots, and those trained in this folder, which are only numbers. A plug-in is code."""
        for word in bots.split(","):
            if re.search(r"[.:/\\]", word) and word not in self.trained_bots():
                raise InputError(at(word[:80], Message("this is not a trained bot of the working folder.")))
        return bots

    def _walk(self) -> Iterator[tuple[Path, list[str]]]:
        for place, folders, names in itertools.islice(os.walk(self.root), _MOST_FOLDERS):
            deepest = len(Path(place).relative_to(self.root).parts) == _DEPTH
            shown = [] if deepest else [name for name in folders if not name.startswith((".", "__"))]
            folders[:] = sorted(shown, key=lambda name: name != OWN)
            yield Path(place), names

    def _latest_first(self, paths: Iterator[Path]) -> list[str]:
        # Names that start with . or ~$ are the system's, or the lock of an open workbook.
        files = [
            p for p in paths if p.is_file() and not p.is_symlink() and not p.name.startswith((".", "~$"))
        ]
        return [self.name_of(path) for path in sorted(files, key=lambda path: -path.stat().st_mtime)]


def stamp_of(path: Path) -> object:
    """Changes whenever the file, or a file of this folder, is saved."""
    try:
        found = [entry.stat() for entry in sorted(path.iterdir())] if path.is_dir() else [path.stat()]
    except OSError:
        return None
    return tuple((status.st_mtime_ns, status.st_size, status.st_ino) for status in found)


def stem_of(name: str) -> str:
    """Of a spreadsheet, without the date that a saved version ends in."""
    return re.sub(r"-\d{4}-\d\d-\d\d(-\d+)?$", "", Path(name).stem)[:60] or "balloon"


def as_named(name: str) -> tuple[datetime.date, list[int | str]]:
    """By the date in a name, and then as people count: v2 before v10."""
    parts = re.split(r"([0-9]+)", fold(Path(name).stem))
    return date_in(name) or datetime.date.min, [int(part) if n % 2 else part for n, part in enumerate(parts)]
