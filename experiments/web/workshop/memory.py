"""The file in which the workshop survives a restart. docs/workshop.md describes it.

The folder may be shared, so another workshop may write the file too.
"""

import json
from dataclasses import dataclass, field, replace
from typing import Any

from experiments.decks.editing import NAME, ROWS, TYPE, head_columns
from experiments.decks.spelling.words import CLAUSE_COLUMNS
from experiments.files import FileError, in_icloud, read_file, replace_file
from experiments.judging import Goal
from experiments.language import LANGUAGES
from experiments.scenario import MAX_SEED
from experiments.web.workshop.draft import UNSETTLED, Change, Draft, History
from experiments.web.workshop.folder import OWN, Folder, stamp_of
from sim.cards.vocabulary import CardType
from sim.problems import Message, Option
from sim.settings import Value, whole_number

FORMAT_VERSION = 2
FILE = "workshop.json"
_TARGETS_OF_FORMAT_1 = ["escape>=60%", "no_winner<=5%", "turns=10..15"]  # which it stored unasked


@dataclass(frozen=True)
class Memory:
    deck: str = ""  # the spreadsheet that was followed last; empty for the built-in deck
    language: str | None = None
    targets: list[str] | None = None
    table: dict[str, Any] = field(default_factory=dict)
    order: list[str] = field(default_factory=list)  # of the spreadsheets, oldest first
    histories: dict[str, History] = field(default_factory=dict)  # by spreadsheet
    logs: dict[str, bool] = field(default_factory=dict)  # whether a file's real games count, if that was said
    copied: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # see real_games.py
    studies: dict[str, dict[str, list[str]]] = field(default_factory=dict)  # by folder, the form of each

    @property
    def history(self) -> History:
        return self.histories.get(self.deck, History()).sharing(targets=self.targets, table=self.table)

    def having(self, history: History) -> "Memory":
        shared = {"targets": history.draft.targets, "table": history.draft.table}
        return replace(self, histories=self.histories | {self.deck: history}, **shared)  # type: ignore[arg-type]

    def merged(self, base: "Memory", theirs: "Memory") -> "Memory":
        """Theirs, with what was changed here since `base`."""
        found = {}
        for name in vars(self):
            ours, old, new = (getattr(memory, name) for memory in (self, base, theirs))
            if name in ("histories", "logs", "copied", "studies"):
                found[name] = new | {key: value for key, value in ours.items() if value != old.get(key)}
            else:
                found[name] = new if ours == old else ours
        return Memory(**found)


class MemoryFile:
    def __init__(self, folder: Folder) -> None:
        self._folder, self.path = folder, folder.own(FILE)
        self._stamp: object = UNSETTLED

    @property
    def has_changed(self) -> bool:
        """Since it was last read or written here."""
        return stamp_of(self.path) != self._stamp

    def read(self) -> tuple[Memory | None, list[Message]]:
        """None if there is none, or if it is damaged. One that cannot be had raises FileError."""
        stamp, memory, notices = stamp_of(self.path), None, []
        if self.path.exists() or in_icloud(self.path):
            content = read_file(self.path)
            try:
                memory = self._memory_in(json.loads(content))
            except FileError:
                raise
            except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
                replace_file(aside := self._folder.unused(f"{OWN}/workshop-damaged.json"), content)
                notices = [
                    Message(
                        "The earlier edits could not be read. Their file is kept as {name}.",
                        name=self._folder.name_of(aside),
                    )
                ]
        self._stamp = stamp
        return memory, notices

    def write(self, memory: Memory) -> None:
        replace_file(self.path, json.dumps({"format": FORMAT_VERSION, **vars(memory)}, default=vars).encode())
        self._stamp = stamp_of(self.path)

    def _memory_in(self, data: dict[str, Any]) -> Memory:
        """Raises a built-in error for what no screen could show. A value is judged when it is laid."""
        if (version := data.pop("format")) > FORMAT_VERSION:
            raise NewerFormat(self.path, Message("a newer balloon wrote this. Upgrade to open it."))
        memory = Memory(**(_from_format_1(data) if version == 1 else data))
        histories = {
            deck: History(drafts := tuple(map(_draft_in, old["drafts"])), range(len(drafts))[old["position"]])
            for deck, old in vars(memory)["histories"].items()
        }
        _check(Draft(targets=memory.targets, table=memory.table))
        lists = [
            words
            for group in (memory.studies, memory.copied)
            for one in group.values()
            for words in one.values()
        ]
        _expect(bool, *memory.logs.values())
        _expect(str, memory.deck, *memory.order, *(word for words in lists for word in words))
        return replace(
            memory, histories=histories, language=memory.language if memory.language in LANGUAGES else None
        )


class NewerFormat(FileError):
    """The file is left alone."""


def _draft_in(data: dict[str, Any]) -> Draft:
    changes: dict[str, Any] = {
        f: {key: Change(**c) for key, c in data.get(f, {}).items()} for f in ("settings", "cards")
    }
    return _check(Draft(**data | changes))


def _check(draft: Draft) -> Draft:
    settings = [value for change in draft.settings.values() for value in (change.value, change.was)]
    _expect(Value | float, *settings, *draft.table.values())
    _expect(bool, draft.keep_size)
    _expect(int | None, draft.seed)
    whole_number(Option("seed"), draft.seed or 0, 0, MAX_SEED)
    Goal.parse(draft.targets or ())
    for change in draft.cards.values():
        cells, was = change.value or {}, {} if change.was == UNSETTLED else change.was
        _expect(str, *(cell for column, cell in cells.items() if column != ROWS))
        _expect(str, *(cell for row in cells.get(ROWS, ()) for cell in row.values()))
        if was or (cells and change.was != UNSETTLED) or TYPE in cells:
            _expect(str, CardType((was | cells)[TYPE]).value, (was or cells)[NAME])
    return draft


def _expect(kind: Any, *values: object) -> None:
    if not all(isinstance(value, kind) for value in values):
        raise TypeError(values)


def _from_format_1(data: dict[str, Any]) -> dict[str, Any]:
    """Each spreadsheet had its own targets and table, and a changed card was all of its rows."""
    histories = {
        deck: history | {"drafts": list(map(_draft_of_format_1, history["drafts"]))}
        for deck, history in data["histories"].items()
    }
    followed_last = sorted(histories, key=lambda deck: deck == data["deck"])
    shown = [histories[deck]["drafts"][histories[deck]["position"]] for deck in followed_last]
    shared = {name: value for name in ("targets", "table") for draft in shown if (value := draft[name])}
    return data | {"histories": histories} | shared


def _draft_of_format_1(old: dict[str, Any]) -> dict[str, Any]:
    settings = ({} if old.get("bots") is None else {"bots": old["bots"]}) | old.get("settings", {})
    table = {k: v for k, v in settings.items() if old.get("same_bots") and k.startswith(("bots", "bot."))}
    cards = {key: {"value": _cells_of_format_1(key, rows)} for key, rows in old.get("cards", {}).items()}
    return {
        "settings": {key: {"value": value} for key, value in settings.items() if key not in table},
        "cards": cards,
        "keep_size": old.get("keep_size", False),
        "seed": old.get("seed"),
        "targets": None if old.get("targets") in (None, [], _TARGETS_OF_FORMAT_1) else old["targets"],
        "table": table,
    }


def _cells_of_format_1(key: str, rows: list[dict[str, str]]) -> dict[str, Any] | None:
    kind, in_rows = CardType(key.partition(".")[0]), [column.value for column in CLAUSE_COLUMNS]
    if not rows:
        return None
    clauses = ({column: cell for column, cell in row.items() if column in in_rows and cell} for row in rows)
    head = {column.value: rows[0].get(column.value, "") for column in head_columns(kind)}
    return {TYPE: kind.value, **head, ROWS: list(filter(None, clauses))}
