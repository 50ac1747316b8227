"""A run's folder and its database. docs/stored-results.md describes the format.

Every write is one SQLite transaction, so whatever stops the program, the folder holds whole results only.
"""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from experiments.files import files_in, in_icloud, read_file
from experiments.running.migration import migrated
from experiments.running.run import Cell, Run
from experiments.running.specs import SPECS
from experiments.scenario import DeckFile, Scenario
from sim.cards.model import Deck
from sim.problems import InputError, Message, at, system_reason, unreadable
from sim.tally import Tally
from strategies.roster import Roster

FORMAT_VERSION = 3
DATABASE = "results.sqlite"

_APPLICATION = 0x42524F55
_SCHEMA = f"""
BEGIN;
PRAGMA application_id = {_APPLICATION};
PRAGMA user_version = {FORMAT_VERSION};
CREATE TABLE notes (name TEXT PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE cells (position INTEGER PRIMARY KEY, json TEXT NOT NULL);
CREATE TABLE tallies (key TEXT, games INTEGER, kept INTEGER, tally BLOB, PRIMARY KEY (key, games));
COMMIT;
"""


class StorageError(InputError):
    """The disk, not the user, is at fault."""

    exit_code = 1


def cannot_write(place: object, error: Exception) -> StorageError:
    problem = Message(
        "cannot write ({reason}). Results so far are safe: the same command resumes.",
        reason=system_reason(error),
    )
    return StorageError(at(place, problem))


class Store:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._db = connection
        self._is_old = connection.execute("PRAGMA user_version").fetchone()[0] < FORMAT_VERSION

    def note(self, name: str) -> Any:
        row = self._db.execute("SELECT json FROM notes WHERE name = ?", (name,)).fetchone()
        return json.loads(row[0]) if row else None

    def set_note(self, name: str, value: Any) -> None:
        self._db.execute("REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(value)))

    def commit(self) -> None:
        self._db.commit()

    def has_games(self) -> bool:
        return self._db.execute("SELECT 1 FROM tallies LIMIT 1").fetchone() is not None

    def games_of(self, key: str, within: int | None) -> int:
        query = "SELECT MAX(games) FROM tallies WHERE key = ? AND games <= ?"
        return self._db.execute(query, (key, within or 2**62)).fetchone()[0] or 0

    def _stored(self, key: str, within: int | None) -> bytes | None:
        query = "SELECT tally FROM tallies WHERE key = ? AND games <= ? ORDER BY games DESC LIMIT 1"
        row = self._db.execute(query, (key, within or 2**62)).fetchone()
        return row[0] if row else None

    def tally_of(self, key: str, within: int | None) -> Tally | None:
        return Tally.from_bytes(stored) if (stored := self._stored(key, within)) else None

    def put(self, key: str, games: int, tally: bytes, kept: bool, replaces: int) -> None:
        """Stores the totals of games 0 to `games` - 1, in place of those that they grew from unless kept."""
        self._db.execute("INSERT OR IGNORE INTO tallies VALUES (?, ?, ?, ?)", (key, games, kept, tally))
        self._db.execute("DELETE FROM tallies WHERE key = ? AND games = ? AND NOT kept", (key, replaces))

    def keep(self, key: str, games: int) -> None:
        self._db.execute("UPDATE tallies SET kept = 1 WHERE key = ? AND games = ? AND NOT kept", (key, games))

    def forget(self, totals: Iterable[tuple[str, int]]) -> None:
        self._db.executemany("DELETE FROM tallies WHERE key = ? AND games = ?", totals)

    def save_run(self, run: Run) -> None:
        shared: dict[str, Any] = {}
        self._db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")  # an older file may be here, with no game
        described = {
            "kind": run.kind,
            "spec": vars(run.spec),
            "versions": run.versions,
            "finished": run.finished,
        }
        self.set_note("run", described | {"base": _scenario_data(run.base, shared)})
        rows, aside = (
            [vars(cell) | {"scenario": _scenario_data(cell.scenario, shared)} for cell in cells]
            for cells in (run.cells, run.aside)
        )
        self.set_note("aside", aside)
        self._db.execute("DELETE FROM cells")
        self._db.executemany("INSERT INTO cells VALUES (?, ?)", enumerate(map(json.dumps, rows)))
        for name, thing in shared.items():
            self.set_note(name, thing.as_data())
        self.commit()

    def load_run(self) -> Run | None:
        described = self.note("run")
        if described is None:
            return None
        thing = cache(lambda kind, name: kind.from_data(self.note(name)))

        def scenario(data: dict[str, Any]) -> Scenario:
            file = DeckFile(thing(Deck, data["deck"]), data["sheet"], data["path"])
            roster = thing(Roster, data["bots"])
            return Scenario(
                file, roster, data["options"], data["seed"], data["keep_size"], data.get("followed", False)
            )

        rows = [json.loads(text) for (text,) in self._db.execute("SELECT json FROM cells ORDER BY position")]
        cells, aside = (
            [Cell(**row | {"scenario": scenario(row["scenario"])}) for row in stored]
            for stored in (rows, self.note("aside") or [])
        )
        spec, base = SPECS[described["kind"]], scenario(described["base"])
        run = Run(base, spec(), self.tally_of, cells, aside, described["versions"], described["finished"])
        if self._is_old:
            return migrated(run, described["spec"], self._stored)
        return replace(run, spec=spec(**described["spec"]))


def _scenario_data(scenario: Scenario, shared: dict[str, Any]) -> dict[str, Any]:
    file, roster = scenario.file, scenario.roster
    deck_name, bots_name = f"deck {file.deck.fingerprint}", f"bots {roster.fingerprint}"
    shared |= {deck_name: file.deck, bots_name: roster}
    return {
        "deck": deck_name,
        "path": file.path,
        "sheet": dict(file.settings),
        "bots": bots_name,
        "options": dict(scenario.options),
        "seed": scenario.seed,
        "keep_size": scenario.keep_size,
        "followed": scenario.followed,
    }


@contextmanager
def writing(folder: Path | None) -> Iterator[Store]:
    """The store of a folder, made if need be and locked against other runs; with None, one in memory."""
    with ExitStack() as stack:
        if folder:
            _claim(folder, stack)
        yield stack.enter_context(_connected(folder, create=True))


@contextmanager
def stored_run(folder: Path) -> Iterator[Run]:
    """A stored run, finished or not. Another program may still be adding to it."""
    if not ((folder / DATABASE).is_file() or in_icloud(folder / DATABASE)):
        raise _nothing_stored(folder)
    read_file(folder / DATABASE, first=1)  # SQLite would call a file that is only online a failing disk
    with _connected(folder, create=False) as store:
        if not (run := store.load_run()):
            raise _nothing_stored(folder)
        yield run


def _nothing_stored(place: object) -> InputError:
    return InputError(at(place, Message("no stored results are here. Give a folder that {@out} wrote.")))


def _claim(folder: Path, stack: ExitStack) -> None:
    from experiments.files import lock

    try:
        # A run that has only just taken the lock will be met at the lock.
        names = {entry.name for entry in files_in(folder)} if folder.exists() else set()
        if not _holds_our_database(folder, names) and names - {DATABASE, f"{DATABASE}-journal"}:
            raise InputError(at(folder, Message("this folder holds other files. Choose a new or empty one.")))
        folder.mkdir(parents=True, exist_ok=True)
        stack.enter_context(lock.acquired(folder))
    except OSError as error:
        problem = Message("cannot be used as a folder ({reason}).", reason=system_reason(error))
        if isinstance(error, TimeoutError) and not error.errno:
            problem = Message("another run is using this folder. Wait for it, or stop it.")
        raise InputError(at(folder, problem)) from None


def _holds_our_database(folder: Path, names: set[str]) -> bool:
    """By SQLite's header, so that another program's folder is not even locked."""
    if DATABASE not in names:
        return False
    return read_file(folder / DATABASE, first=72)[68:] == _APPLICATION.to_bytes(4, "big")


@contextmanager
def _connected(folder: Path | None, create: bool) -> Iterator[Store]:
    place = folder / DATABASE if folder else ":memory:"
    try:
        with closing(sqlite3.connect(place, timeout=60)) as connection:
            _check_format(connection, place, create)
            yield Store(connection)
    except sqlite3.OperationalError as error:
        if create:
            raise cannot_write(place, error) from None
        raise StorageError(unreadable(place, error)) from None
    except (sqlite3.DatabaseError, zlib.error, json.JSONDecodeError):
        problem = Message("this file is damaged, or is not ours. It was left as it is.")
        raise InputError(at(place, problem)) from None


def _check_format(connection: sqlite3.Connection, place: object, create: bool) -> None:
    def single(query: str) -> int:
        return int(connection.execute(query).fetchone()[0])

    if not single("SELECT COUNT(*) FROM sqlite_master"):
        if not create:
            raise _nothing_stored(place)
        connection.executescript(_SCHEMA)
    if single("PRAGMA application_id") != _APPLICATION:
        raise sqlite3.DatabaseError
    if single("PRAGMA user_version") > FORMAT_VERSION:
        raise InputError(at(place, Message("these results come from a newer balloon. Upgrade to open them.")))
