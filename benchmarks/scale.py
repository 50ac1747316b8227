"""Time and memory as games and cells grow: `python -m benchmarks.scale [games|cells]`.

Both take about ten minutes, on an idle machine.
"""

import sys
import tempfile
import time
import warnings
from pathlib import Path

from benchmarks.measuring import balloon, heading, row
from experiments.running.progress import Progress
from experiments.studies.request import Request
from experiments.studies.sweep.sweep import sweeping

SHORT = ("--bots", "random", "--players", 4, "--spirit", "tranchemoelle")


def games(folder: Path) -> None:
    """Memory is the peak resident size of the whole command, report included, with nothing to compile."""
    _compiling, small, large = (
        balloon("simulate", *SHORT, "--games", count, "--json", "--out", folder / f"games-{count}")
        for count in (1, 10**7, 10**8)
    )
    row("Ten times the games: time", large.seconds / small.seconds, "×", 10, False)
    row("Ten times the games: memory", large.megabytes / small.megabytes, "×", 1.1, False)
    row("100 million games: memory", large.megabytes, " MB", 300, False)


def swept(seeds: int, count: int, out: Path) -> float:
    """Seconds to plan, play and store. Cells differ by seed alone, so that their games cost the same."""
    start = time.perf_counter()
    with sweeping(Request(games=count, out=out), Progress(), {"seed": range(seeds)}):
        return time.perf_counter() - start


def cells(folder: Path) -> None:
    swept(1, 1000, folder / "warm")
    # The smaller runs go before and after the large one, so that a machine that drifts favours neither.
    before = swept(1, 5 * 10**6, folder / "a"), swept(1000, 1000, folder / "b")
    many = swept(10**4, 1000, folder / "cells-10000")
    some = (before[1] + swept(1000, 1000, folder / "c")) / 2
    one = before[0] + swept(1, 5 * 10**6, folder / "d")
    row("Ten times the cells: time", many / some, "×", 10, False)
    row(
        "10,000 cells of 1,000 games, against one big cell", 100 * one / many, "%", 70, True, "games a second"
    )
    row("Report of that sweep", balloon("report", folder / "cells-10000").seconds, " s", 30, False)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # a server cannot be kept awake, and need not be
    heading()
    with tempfile.TemporaryDirectory() as name:
        balloon("simulate", "--games", 1)
        parts = {part.__name__: part for part in (games, cells)}
        for asked in sys.argv[1:] or parts:
            parts[asked](Path(name))
