"""Results go to standard output, progress and warnings to standard error. Users' text is never markup."""

import json
import shutil
import sys
from functools import cache
from typing import Any

from experiments.language import _
from experiments.language.wording import duration, printable
from experiments.reports.model import DataTable
from experiments.running.clock import now
from experiments.running.progress import Progress

_USUAL_WIDTH = 80
_SECONDS_BETWEEN_LINES = 15  # of progress, in a log file


def show(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", flush=True)


def complain(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", file=sys.stderr, flush=True)


def show_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, indent=1, allow_nan=False), flush=True)


def show_table(table: DataTable) -> None:
    from experiments.reports.output.text import table_lines

    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else _USUAL_WIDTH
    show("", *table_lines(table, width, sys.stdout.encoding or "utf-8"))


@cache
def announce_compiling() -> None:
    from sim.jit.compiler import on_first_compile

    text = _(
        "Compiling the rules and bots for this machine: about a minute, on the first run only. "
        "A plug-in bot takes a few seconds each time."
    )
    on_first_compile(lambda: complain(text))


class TerminalProgress(Progress):
    """A bar with the time left; where that cannot be redrawn, a line now and then."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._total = self._done = self._began = self._told = 0.0

    def warn(self, text: str) -> None:
        complain(text)

    inform = warn

    def begin(self, total: float) -> None:
        self._total, self._done = total, 0
        self._began = self._told = now()
        if sys.stderr.isatty() and total:
            from rich import progress
            from rich.console import Console

            left = progress.TextColumn("{task.description}")
            columns = (progress.BarColumn(), progress.TaskProgressColumn(), left)
            self._bar = progress.Progress(*columns, console=Console(stderr=True), transient=True)
            self._bar.add_task("", total=total)
            self._bar.start()

    def advance(self, units: float) -> None:
        self._done = min(self._done + units, self._total)
        moment = now()
        if not self._done or moment < self._told + (0.2 if self._bar else _SECONDS_BETWEEN_LINES):
            return
        self._told = moment
        left = _("about {time} left", time=duration((moment - self._began) * (self._total / self._done - 1)))
        if self._bar:
            left = _("{left} in this step", left=left)
            self._bar.update(self._bar.task_ids[0], completed=self._done, description=left)
        else:
            done = int(100 * self._done / self._total)
            complain(_("This step: {done}% done, {left}.", done=done, left=left))

    def end(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
