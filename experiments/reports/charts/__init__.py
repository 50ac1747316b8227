"""Charts as PNG, with matplotlib. A painter fills a figure and says how many inches high it must be."""

import io
import textwrap
import warnings
from typing import Any

import matplotlib.style
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from experiments.reports.charts.curves import paint_curves
from experiments.reports.charts.dots import paint_dots
from experiments.reports.charts.heat_map import paint_heat_map
from experiments.reports.charts.looks import PALE, plain
from experiments.reports.model import Chart, Curves, Dots, HeatMap

_PAINTERS: dict[type, Any] = {Dots: paint_dots, Curves: paint_curves, HeatMap: paint_heat_map}
_WIDTH, _DPI = 6.0, 140
_STYLE: Any = {
    "text.parse_math": False,  # a card may be called $x$
    "font.size": 10,
    "axes.titlesize": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.edgecolor": PALE,
    "axes.axisbelow": True,
    "grid.color": "#E6E6E6",
    "legend.frameon": False,
    "hatch.color": "#C8C8C8",
}


def draw(chart: Chart) -> bytes:
    with matplotlib.style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph")  # a letter that the font lacks; the table has the name
        canvas = FigureCanvasAgg(Figure(dpi=_DPI, layout="constrained"))
        height = _PAINTERS[type(chart)](canvas.figure, chart)
        lines = textwrap.wrap(plain(chart.title), 60, max_lines=4, placeholder="…")
        canvas.figure.suptitle("\n".join(lines), x=0.01, ha="left", fontsize=11, fontweight="bold")
        canvas.figure.set_size_inches(_WIDTH, height + 0.2 * len(lines))
        canvas.draw()
    picture = Image.fromarray(np.asarray(canvas.buffer_rgba())).convert("RGB")
    stream = io.BytesIO()
    shades = {Dots: 24, Curves: 64, HeatMap: 128}[type(chart)]  # fewer make a smaller file
    picture.quantize(shades, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(stream, "PNG")
    return stream.getvalue()
