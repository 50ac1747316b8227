"""How long a report's charts take, and how true the announced times are.

python -m benchmarks.reports
"""

import io
import tempfile
import time
from pathlib import Path

from matplotlib.figure import Figure

from benchmarks.measuring import heading, row
from experiments.reports.model import Chart, Dots
from experiments.reports.output.html import Picture
from experiments.reports.pages import page_of
from experiments.reports.write import write_report
from experiments.running.progress import Progress
from experiments.studies.compare.compare import comparing
from experiments.studies.request import Request
from experiments.studies.simulate import simulating
from experiments.studies.sweep.sweep import sweeping
from experiments.studies.tournament import holding_tournament

_UNITS = {"s": 1, "min": 60, "h": 3600}


class _Announcement(Progress):
    """Keeps the first time announced, and when that was."""

    seconds = since = 0.0

    def inform(self, text: str) -> None:
        if not self.seconds:
            number, unit = text.rstrip(".").split()[-2:]
            self.seconds, self.since = float(number) * _UNITS[unit], time.perf_counter()


def charts() -> None:
    """Against bare dots in the same three files, with matplotlib's own ticks and layout."""
    with sweeping(Request(games=300), Progress(), {}, study="spirit-hp") as run:
        found = [block for _section, block in page_of(run).exhibits() if isinstance(block, Chart)]
    dots = [chart for chart in found if isinstance(chart, Dots)][:20]

    def ours(chart: Dots) -> None:
        Picture.of(chart, "", with_png=True)

    def plotted(chart: Dots) -> None:
        for width, kind in ((7, "png"), (7, "svg"), (3.5, "svg")):
            canvas = Figure(figsize=(width, 1 + len(chart.dots) / 5), dpi=144, layout="constrained")
            canvas.subplots().plot([d.estimate.value for d in chart.dots], [d.label for d in chart.dots], "o")
            canvas.savefig(io.BytesIO(), format=kind)

    seconds = []
    for way in (ours, plotted):
        way(dots[0])
        start = time.process_time()
        for chart in dots:
            way(chart)
        seconds.append((time.process_time() - start) / len(dots))
    detail = f"{1000 * seconds[0]:.0f} ms for a PNG and two SVG"
    row("A chart, against matplotlib's own layout", seconds[0] / seconds[1], "×", 1, False, detail)


def announcements() -> None:
    questions = {
        "simulate, `search`": lambda out, said: simulating(
            Request(bots="search,hunter,hunter", games=150, out=out), said
        ),
        "sweep to a precision": lambda out, said: sweeping(
            Request(precision=0.0005, out=out), said, {"max_turns": "2,4"}
        ),
        "sweep of `spirit-hp`": lambda out, said: sweeping(
            Request(games=6000, out=out), said, {}, study="spirit-hp"
        ),
        "compare": lambda out, said: comparing(Request(games=150_000, out=out), said, {"spirit_hp": 12}),
        "tournament, with its ladder": lambda out, said: holding_tournament(
            Request(bots="hunter,vulture", out=out), said, ladder_games=100
        ),
    }
    for name, question in questions.items():
        with tempfile.TemporaryDirectory() as out, question(out, said := _Announcement()) as run:
            write_report(run, page_of(run), Path(out), Progress())
            taken = time.perf_counter() - said.since
        factor = max(taken / said.seconds, said.seconds / taken)
        row(f"Time announced: {name}", factor, "×", 2, False, f"{said.seconds:.0f} s for {taken:.0f} s")


if __name__ == "__main__":
    heading()
    charts()
    announcements()
