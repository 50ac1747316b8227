"""The study that is being played. It has a thread of the server's, so no tab need stay open."""

import contextvars
import logging
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path

from experiments.language import _, say
from experiments.reports.pages import page_of
from experiments.reports.write import write_report
from experiments.running.clock import now
from experiments.running.progress import Cancelled, Progress
from experiments.running.run import Run
from experiments.running.store import stored_run
from sim.problems import InputError, Message

Question = Callable[[Progress], AbstractContextManager[Run]]


class Job(Progress):
    def __init__(self, kind: str, name: str) -> None:
        self.kind, self.name = kind, name  # the name is that of its folder
        self.lines: list[str] = []
        self.warnings: list[str] = []  # the lines that are still shown once it is over
        self.problems: list[str] = []
        self.resumable = False  # it was stopped, and something is stored
        self.stage = 0
        self.over = threading.Event()
        self._total = self._done = self._began = 0.0

    def inform(self, text: str) -> None:
        if " --" not in f" {text}":  # a tip about an option that only a terminal has
            self.lines.append(text)

    def warn(self, text: str) -> None:
        self.lines.append(text)
        self.warnings.append(text)

    def begin(self, total: float) -> None:
        self.stage += 1
        self._total, self._done, self._began = total, 0, now()

    def advance(self, units: float) -> None:
        self._done = min(self._done + units, self._total)

    def end(self) -> None:
        self._total = self._done = 0

    @property
    def percent(self) -> int | None:
        """Of the present stage, if it can be measured."""
        done, total = self._done, self._total
        return int(100 * done / total) if total else None

    @property
    def seconds_left(self) -> float | None:
        done, total = self._done, self._total
        return (now() - self._began) * (total / done - 1) if done and total else None

    def play(self, question: Question, folder: Path) -> None:
        try:
            with question(self) as run:
                write_report(run, page_of(run), folder, self, every_png=False)
        except Cancelled:
            with suppress(InputError), stored_run(folder) as run:  # what is stored so far, if anything
                self.resumable = True
                write_report(run, page_of(run), folder, Progress(), every_png=False)
        except InputError as error:
            self.problems = [say(message) for message in error.messages]


class Jobs:
    """One at a time, since each takes every core."""

    def __init__(self) -> None:
        self.latest: Job | None = None

    @property
    def running(self) -> Job | None:
        return self.latest if self.latest and not self.latest.over.is_set() else None

    def progress(self) -> object:
        """Changes whenever what a screen says of the latest study does."""
        job = self.latest
        return job and (job.name, job.stage, job.percent, len(job.lines), job.cancelled)

    def start(self, kind: str, name: str, question: Question, folder: Path) -> None:
        if self.running:
            raise InputError(Message("A study is running. Wait for it, or stop it first."))
        self.latest = job = Job(kind, name)

        def play() -> None:
            try:
                job.play(question, folder)
            except Exception:
                logging.exception("study %s", name)
                job.problems = [_("The workshop met a fault of its own. The details are in its window.")]
            finally:
                job.over.set()

        in_this_language = contextvars.copy_context().run
        threading.Thread(target=in_this_language, args=[play], daemon=True).start()

    def close(self) -> None:
        """Its games stay stored."""
        if job := self.running:
            job.cancel()
            job.over.wait(30)
