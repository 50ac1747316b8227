"""The one workshop that every tab shows. It follows the spreadsheet, and keeps its memory on the disk."""

import threading
import time
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from experiments.files import FileBusy, FileError, files_in
from experiments.scenario import DeckFile
from experiments.web.workshop.draft import Draft
from experiments.web.workshop.errands import Errands, NotYet
from experiments.web.workshop.folder import Folder, stamp_of
from experiments.web.workshop.memory import Memory, MemoryFile, NewerFormat
from experiments.web.workshop.versions import Versions, versions_of
from sim.problems import InputError, Message

_GESTURE_SECONDS = 0.8  # changes to one knob that follow this closely are one step
_SAVING_SECONDS = 0.15  # a spreadsheet program saves in several steps
_RETRY_SECONDS = 1.0  # for a file that could not be had, since releasing it changes no stamp


@dataclass(frozen=True)
class Notice:
    message: Message
    button: Message | None = None
    address: str = ""  # to which the button posts `fields`
    fields: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class State:
    """Never changed, so a screen is drawn from one with no lock."""

    memory: Memory
    last_read: Versions | None = None  # of the spreadsheet, when it last had no errors
    deck_trouble: InputError | None = None  # why it cannot be read now
    memory_trouble: FileError | None = None  # why the edits cannot be read, or kept
    notices: tuple[Notice, ...] = ()
    revision: str = ""

    @property
    def is_broken(self) -> bool:
        """A spreadsheet that is only busy is played as it was last read."""
        return bool(self.deck_trouble) and not isinstance(self.deck_trouble, FileBusy)

    @property
    def is_playable(self) -> bool:
        return bool(self.last_read) and not self.is_broken

    @property
    def versions(self) -> Versions:
        if not self.last_read or self.is_broken:
            trouble = self.deck_trouble or self.memory_trouble
            raise InputError(*trouble.messages if trouble else [Message("The spreadsheet is being read.")])
        return self.last_read


class Workshop:
    def __init__(self, folder: Folder, deck: str | None) -> None:
        self.folder, self.state = folder, State(Memory(deck or ""))
        self.lock = (
            threading.RLock()
        )  # held to change the state, and never while games or files are waited for
        self._file, self._asked_for = MemoryFile(folder), deck
        self._stored: Memory | None = None  # what the file holds
        self._is_read = False
        self._read_as: object = None  # the name and the stamp of the spreadsheet, when it was read
        self._keeping, self._reading = Errands(kept=1), Errands(kept=1)
        self._gesture = "", 0.0
        self._keep()
        if isinstance(self.state.memory_trouble, NewerFormat):
            raise self.state.memory_trouble
        self._read_deck()

    def _become(self, **changes: Any) -> None:
        with self.lock:
            self.state = replace(self.state, **changes, revision=uuid.uuid4().hex)

    def _lay(self, memory: Memory, file: DeckFile | None = None, **changes: Any) -> None:
        """Over the spreadsheet as it was last read, unless another `file` is given."""
        file, versions = file or (self.state.last_read.start.file if self.state.last_read else None), None
        if file:
            versions = versions_of(file, memory.history.draft, self.folder)
            memory = memory.having(memory.history.amending(versions.draft))
        self._become(memory=memory, last_read=versions, **changes)

    def spreadsheets(self) -> list[str]:
        """Oldest first. One that has no place yet comes after those that have."""
        names, order = self.folder.spreadsheets(), self.state.memory.order
        return sorted(names, key=lambda name: order.index(name) if name in order else len(order))

    def tell(self, *notices: Message | Notice) -> None:
        self._become(notices=tuple(n if isinstance(n, Notice) else Notice(n) for n in notices))

    def remember(self, change: Callable[[Memory], dict[str, Any]]) -> None:
        """Fields of the memory that bear on no game."""
        with self.lock:
            self._become(memory=replace(self.state.memory, **change(self.state.memory)))

    def edit(self, change: Callable[[Versions], Draft], gesture: str = "") -> None:
        """As a step that can be undone."""
        with self.lock:
            versions, history, now = self.state.versions, self.state.memory.history, time.monotonic()
            if (draft := versions.having(change(versions)).draft) != history.draft:
                goes_on = gesture and gesture == self._gesture[0] and now < self._gesture[1]
                self._lay(
                    self.state.memory.having(history.amending(draft) if goes_on else history.adding(draft))
                )
                self._gesture = gesture, now + _GESTURE_SECONDS

    def undo(self, steps: int) -> None:
        with self.lock:
            self._gesture = "", 0.0
            offers = tuple(
                notice for notice in self.state.notices if notice.button
            )  # the others are outdated
            self._lay(self.state.memory.having(self.state.memory.history.moving(-steps)), notices=offers)

    def follow(self, deck: str) -> None:
        with self.lock:
            self._gesture, self._read_as, self._asked_for = ("", 0.0), None, deck
            self._become(memory=replace(self.state.memory, deck=deck), last_read=None, deck_trouble=None)
        self.refresh()

    def refresh(self) -> None:
        """Catches up with the spreadsheet, and has the memory's file catch up. It waits only briefly."""
        state, tick = self.state, time.monotonic() // _RETRY_SECONDS
        read_as = state.memory.deck, self._stamp_of(state.memory.deck)
        with suppress(NotYet):
            if read_as != self._read_as or isinstance(state.deck_trouble, FileError):
                self._reading.get((state.revision, read_as, tick), self._read_deck)
        with suppress(NotYet):
            if self.state.memory != self._stored or self._file.has_changed or state.memory_trouble:
                self._keeping.get((self.state.revision, stamp_of(self._file.path), tick), self._keep)

    def close(self) -> Message | None:
        """Says why the last edits are not kept, if they are not."""
        self._keeping.wait_for(self._keep)
        return self.state.memory_trouble.messages[0] if self.state.memory_trouble else None

    def _stamp_of(self, deck: str) -> object:
        return deck and stamp_of(self.folder.root / deck)

    def _read_deck(self) -> None:
        if not self._is_read:  # the edits to lay over it come first
            return
        time.sleep(_SAVING_SECONDS if self._read_as else 0)
        deck, file, trouble = self.state.memory.deck, None, None
        read_as = deck, self._stamp_of(deck)
        try:
            file = self.folder.deck(deck)
        except InputError as error:
            trouble = error
        with self.lock:
            if deck == self.state.memory.deck:
                self._read_as = read_as
                if file or str(trouble) != str(self.state.deck_trouble):
                    self._lay(self.state.memory, file, deck_trouble=trouble)

    def _keep(self) -> None:
        trouble = None
        try:
            if self._file.has_changed:
                self._take_in(*self._file.read())
            if (memory := self.state.memory) != self._stored:
                self._file.write(memory)
                self._stored = memory
        except FileError as error:
            trouble = error
        if str(trouble) != str(self.state.memory_trouble):
            self._become(memory_trouble=trouble)

    def _take_in(self, found: Memory | None, notices: list[Message]) -> None:
        """Each of those who share the folder keeps their own language, and the version that they follow."""
        with self.lock:
            ours, deck, language = self.state.memory, self.state.memory.deck, self.state.memory.language
            if found and not self._is_read:
                language = language or found.language
                deck = self._remembered(found.deck, notices) if self._asked_for is None else deck
            elif found:
                found = replace(found, deck=deck, language=language)
            merged = ours.merged(self._stored or Memory(), found) if found else ours
            self._stored, self._is_read = found, True
            told = (*self.state.notices, *map(Notice, notices))
            self._lay(replace(merged, deck=deck, language=language), notices=told)

    def _remembered(self, deck: str, notices: list[Message]) -> str:
        if not deck or self.folder.root / deck in files_in(self.folder.root):
            return deck
        gone = Message("{name} is no longer in this folder, so these are the built-in cards.", name=deck[:80])
        notices.append(gone)
        return ""
