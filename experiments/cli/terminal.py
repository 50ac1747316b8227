"""Results go to standard output, progress and warnings to standard error. Users' text is never markup."""

import json
import sys
import time
from collections.abc import Iterable
from functools import cache
from typing import Any

from experiments.language import _
from experiments.reports.model import Figure, Table
from experiments.running.progress import Progress
from experiments.wording import duration, printable, with_interval
from sim.problems import Message
from sim.settings import spell

_SECONDS_BETWEEN_LINES = 15  # of progress, in a log file


def show(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", flush=True)


def complain(*lines: str) -> None:
    print(*map(printable, lines), sep="\n", file=sys.stderr, flush=True)


def show_json(data: dict[str, Any]) -> None:
    print(json.dumps(data, indent=1, allow_nan=False), flush=True)


def show_table(table: Table) -> None:
    from rich import box
    from rich import table as rich_table
    from rich.console import Console
    from rich.text import Text

    def text(value: object) -> Text:
        written = with_interval(value.estimate, value.unit) if isinstance(value, Figure) else spell(value)
        return Text(printable(written))

    drawn = rich_table.Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    for column in table.columns:
        drawn.add_column(text(column), overflow="fold")
    for row in table.rows:
        drawn.add_row(*map(text, row))
    show("", table.title)
    Console(width=None if sys.stdout.isatty() else 200).print(drawn)


def warn_of_deck(name: str, warnings: Iterable[Message]) -> None:
    for warning in warnings:
        complain(_("{place}: {problem}", place=name, problem=warning))


@cache
def announce_compiling() -> None:
    from sim.jit.compiler import on_first_compile

    text = _(
        "Compiling the rules and bots for this machine: about half a minute, on the first run only. "
        "A plug-in bot takes a few seconds each time."
    )
    on_first_compile(lambda: complain(text))


class TerminalProgress(Progress):
    """A bar with the time left; where that cannot be redrawn, a line now and then."""

    def __init__(self) -> None:
        self._bar: Any = None
        self._total = self._done = self._began = self._told = 0.0

    def inform(self, text: str) -> None:
        complain(text)

    def warn(self, text: str) -> None:
        complain(text)

    def begin(self, total: float) -> None:
        self._total, self._done = total, 0
        self._began = self._told = time.monotonic()
        if sys.stderr.isatty() and total:
            from rich import progress
            from rich.console import Console

            columns = (
                progress.BarColumn(),
                progress.TaskProgressColumn(),
                progress.TextColumn("{task.description}"),
            )
            self._bar = progress.Progress(*columns, console=Console(stderr=True), transient=True)
            self._bar.add_task("", total=total)
            self._bar.start()

    def advance(self, units: float) -> None:
        self._done = min(self._done + units, self._total)
        now = time.monotonic()
        if not self._done or now < self._told + (0.2 if self._bar else _SECONDS_BETWEEN_LINES):
            return
        self._told = now
        left = _("about {time} left", time=duration((now - self._began) * (self._total / self._done - 1)))
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=self._done, description=left)
        else:
            complain(_("{done}% done, {left}.", done=int(100 * self._done / self._total), left=left))

    def end(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
