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
_SHADES = {Dots: 20, Curves: 48, HeatMap: 128}
_WIDTH, _DPI = 6.0, 128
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
    return _small_png(np.asarray(canvas.buffer_rgba()), _SHADES[type(chart)])


def _small_png(pixels: Any, shades: int) -> bytes:
    """Adds the colour that is most missed, one at a time. Pillow's own palettes turn a grey band pink."""
    packed = np.ascontiguousarray(pixels).view(np.uint32)[:, :, 0]
    found, counts = np.unique(packed, return_counts=True)
    colours = found.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int32)
    kept = np.zeros((shades, 3), np.int32)
    errors, nearest = np.full(len(colours), 1 << 20), np.zeros(len(colours), np.uint8)
    for shade in range(shades):
        kept[shade] = colours[np.argmax(errors * counts)]
        distances = ((colours - kept[shade]) ** 2).sum(axis=1)
        nearest[distances < errors] = shade
        errors = np.minimum(errors, distances)
    picture = Image.fromarray(nearest[np.searchsorted(found, packed)])
    picture.putpalette(kept.astype(np.uint8).tobytes())
    stream = io.BytesIO()
    picture.save(stream, "PNG")
    return stream.getvalue()
