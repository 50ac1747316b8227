"""The one workshop that every tab shows."""

import math
import threading
import time
import uuid
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from experiments.scenario import DeckFile, Scenario
from experiments.studies.live import LEVELS, LivePool, LiveRun
from experiments.web.workshop.draft import Draft, History
from experiments.web.workshop.folder import Folder, stamp_of
from experiments.web.workshop.memory import Memory
from experiments.web.workshop.versions import Versions, versions_of
from sim.problems import InputError, Message

_SAVING_SECONDS = 0.15  # a spreadsheet program saves in several steps
_LOCKED_SECONDS = 2  # and on Windows it may keep others out for a while after the last


class BrokenDeck(InputError):
    """The spreadsheet cannot be read as it is saved now."""


class Workshop:
    def __init__(self, folder: Folder, deck: str | None, workers: int) -> None:
        self.folder, self.workers, self.memory = folder, workers, Memory(folder)
        self.notices: list[Message] = self.memory.notices
        self.revision = ""  # changes with the draft and the spreadsheet, and at each start
        self.lock = threading.RLock()
        self.news = 0  # counts all that a tab may want to know of
        self._told = threading.Condition()
        self._pool = LivePool(workers)
        self._runs: dict[object, tuple[object, LiveRun]] = {}
        self._versions: Versions | None = None
        self._file: DeckFile | BrokenDeck
        self._stamp: object = None
        self._second_look = math.inf  # when to read a file again that was at fault just after it was saved
        self.follow(self._remembered_deck() if deck is None else deck)

    def _remembered_deck(self) -> str:
        name = self.memory.deck
        if not name or name in (path.name for path in self.folder.root.iterdir()):
            return name
        gone = Message("{name} is no longer in this folder, so these are the built-in cards.", name=name[:80])
        self.notices.append(gone)
        return ""

    def announce(self) -> None:
        with self._told:
            self.news += 1
            self._told.notify_all()

    def wait_for_news(self, heard: int, seconds: float) -> None:
        """`heard` is what `news` was when the caller last looked."""
        with self._told:
            self._told.wait_for(lambda: self.news != heard, seconds)

    @contextmanager
    def changing(self) -> Iterator[None]:
        """Whatever was being played for the earlier state is cancelled, and every tab is told."""
        with self.lock:
            yield
            self.cancel_live_runs()
            self._versions, self.revision = None, uuid.uuid4().hex
            self.announce()
            self.memory.save()

    def follow(self, deck: str) -> None:
        with self.changing():
            self.memory.deck, self._stamp = deck, stamp_of(self.folder.root / deck) if deck else None
            try:
                path = self.folder.inside(deck)
                for entry in path.iterdir() if deck and path.is_dir() else ():
                    self.folder.inside(str(entry))
                self._file = replace(DeckFile.load(path if deck else None), path=deck)
            except InputError as error:
                self._file = BrokenDeck(*error.messages)

    def read_again_if_saved(self) -> None:
        with self.lock:
            deck = self.memory.deck
            if deck and stamp_of(self.folder.root / deck) != self._stamp:
                time.sleep(_SAVING_SECONDS)
                self.follow(deck)
                self._second_look = time.monotonic() + _LOCKED_SECONDS if self.deck_errors else math.inf
            elif time.monotonic() > self._second_look:
                self._second_look = math.inf
                self.follow(deck)

    @property
    def history(self) -> History:
        return self.memory.histories.setdefault(self.memory.deck, History())

    @property
    def draft(self) -> Draft:
        return self.history.draft

    @property
    def deck_errors(self) -> Sequence[Message]:
        return self._file.messages if isinstance(self._file, BrokenDeck) else ()

    @property
    def versions(self) -> Versions:
        with self.lock:
            self._versions = self._versions or self.versions_with(self.draft)
            return self._versions

    def versions_with(self, draft: Draft) -> Versions:
        if isinstance(self._file, BrokenDeck):
            raise BrokenDeck(*self._file.messages)
        return versions_of(self._file, draft, self.folder)

    def edit(self, gesture: str = "", **fields: Any) -> None:
        """Changes these fields of the draft, as a step that can be undone."""
        with self.changing():
            draft = replace(self.draft, **fields)
            self.versions_with(draft).changed.settings  # noqa: B018 - refuses totals that cannot be kept
            self.history.add(draft, gesture)

    def live(
        self,
        screen: str,
        scenarios: Callable[[], Sequence[Scenario]],
        view: object = None,
        levels: Sequence[int] = LEVELS,
    ) -> LiveRun:
        """The games that a screen shows for this state, started if need be. Another `view` replaces them."""
        with self.lock:
            shown, run = self._runs.get(screen, (None, None))
            if run is None or shown != view:
                if run:
                    run.cancel()
                run = LiveRun(scenarios(), self._pool, self.announce, levels)
                self._runs[screen] = (view, run)
            return run

    def cancel_live_runs(self) -> None:
        for _view, run in self._runs.values():
            run.cancel()
        self._runs = {}
