"""Draws a chart in our style, one at a time."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib.style

from experiments.reports.charts.canvas import Canvas
from experiments.reports.charts.curves import paint_curves
from experiments.reports.charts.dots import paint_dots
from experiments.reports.charts.heat_map import paint_heat_map
from experiments.reports.charts.lettering import SMALL, TITLE
from experiments.reports.charts.looks import INK
from experiments.reports.model import Chart, Curves, Dots, HeatMap

_PAINTERS: dict[type, Any] = {Dots: paint_dots, Curves: paint_curves, HeatMap: paint_heat_map}
_STYLE = {
    "text.parse_math": False,  # a card may be called $x$
    "text.color": INK,
    "text.hinting": "no_hinting",  # so that a PNG's texts are as wide as an SVG's
    "font.size": SMALL.size,
    "font.sans-serif": ["DejaVu Sans", "Verdana"],  # a browser that lacks the first has one as wide
    "svg.fonttype": "none",
    "svg.hashsalt": "balloon",
    "lines.markersize": 4.5,
    "lines.linewidth": 1.2,
}
# Matplotlib's settings and fonts are shared by the whole process, and the workshop draws from many threads.
_ONE_AT_A_TIME = threading.Lock()


@contextmanager
def drawn(chart: Chart, width: int) -> Iterator[Canvas]:
    """To be saved inside the block, where a user's own settings for matplotlib do not apply."""
    with _ONE_AT_A_TIME, matplotlib.style.context(_STYLE, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # a browser has the letters that our font lacks
        canvas = Canvas(width)
        canvas.paragraph(chart.title, TITLE, most_lines=5)
        canvas.height += 4
        _PAINTERS[type(chart)](canvas, chart)
        yield canvas
