"""Heat maps. Roomy cells have their figures written in; with many, the key gives the widest interval."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap, Normalize

from experiments.language import _
from experiments.language.wording import figure
from experiments.reports.charts.axes import MOST_ROWS, label_along, label_beside, level_label, tick, ticks
from experiments.reports.charts.canvas import Canvas
from experiments.reports.charts.lettering import SMALL, TINY
from experiments.reports.charts.looks import GRID, INK, LOOKS, PALE
from experiments.reports.model import HeatMap
from experiments.stats.intervals import UNKNOWN, Estimate

_DIVERGING = ["#7F4A0A", "#DFC08A", "#F7F7F7", "#B2ABD2", "#4A2483"]
_GAP, _KEY_WIDTH = 6, 210


def paint_heat_map(canvas: Canvas, chart: HeatMap) -> None:
    places = [place for cells in chart.panels.values() for place in cells]
    known = [e for cells in chart.panels.values() for e in cells.values() if e.known]
    if not known:
        return
    ys, xs = (_in_order([place[side] for place in places]) for side in (0, 1))
    colours = _colours(chart, known)
    names = [SMALL.wrap(level_label(y), 0.36 * canvas.width, 1 + (len(ys) <= MOST_ROWS)) for y in ys]
    margin = max(map(SMALL.width, names)) + 6
    across = min(len(chart.panels), 3)
    across = across if (canvas.width - margin) / across >= 11 * min(len(xs), 10) else 1
    width = (canvas.width - margin - 2 + _GAP) / across - _GAP
    widest = max(TINY.width(figure(e.value, chart.unit)) for e in known)
    written = len(ys) <= 25 and widest + 3 < width / len(xs)
    tall = written or "\n" in "".join(names)
    row = 23 if tall else 12 if len(ys) <= MOST_ROWS else 300 / len(ys)
    step = math.ceil(SMALL.height() / row)

    canvas.paragraph("" if chart.y_axis == _("Name") else chart.y_axis, SMALL)
    for number, cells in enumerate(chart.panels.values()):
        if not (column := number % across):
            canvas.headings(list(chart.panels)[number : number + across], margin, width, _GAP)
            top, height = canvas.height, row * len(ys)
        ends = (-0.5, len(xs) - 0.5), (len(ys) - 0.5, -0.5)
        axes = canvas.axes(margin + column * (width + _GAP), top, width, height, *ends)
        _paint_cells(axes, chart, [[cells.get((y, x), UNKNOWN) for x in xs] for y in ys], colours, written)
        label_beside(axes, {} if column else dict(list(enumerate(names))[::step]))
        labels = {float(place): level_label(x) for place, x in enumerate(xs)}
        canvas.height = (
            top + height + label_along(axes, labels, width / len(xs), words=isinstance(xs[0], str))
        )
    canvas.paragraph(chart.x_axis, centred=True)
    _paint_key(canvas, chart, colours)
    canvas.paragraph("" if written else _precision(chart, known), SMALL, centred=True)


def _in_order(levels: list[Any]) -> list[Any]:
    distinct = list(dict.fromkeys(levels))
    return distinct if any(isinstance(level, str) for level in distinct) else sorted(distinct)


def _colours(chart: HeatMap, known: Sequence[Estimate]) -> ScalarMappable:
    """The scale spans a few intervals at least, so that chance alone never paints a strong colour."""
    values = np.nan_to_num([estimate.value for estimate in known])
    least = 3 * np.median(np.nan_to_num([estimate.half_width for estimate in known], posinf=0)) + 1e-6
    if chart.centre is None:
        shades = ["#F7F7F7", LOOKS[chart.measure].colour if chart.measure in LOOKS else "#555555"]
        low = min(values.min(), max(1 - 2 * least, 0)) if chart.unit == "%" else values.min()
        ends = low, max(values.max(), low + 2 * least)
    else:
        reach = max(np.abs(values - chart.centre).max(), least)
        shades, ends = _DIVERGING, (chart.centre - reach, chart.centre + reach)
    return ScalarMappable(Normalize(*ends), LinearSegmentedColormap.from_list("", shades))


def _paint_cells(
    axes: Axes, chart: HeatMap, grid: list[list[Estimate]], colours: ScalarMappable, written: bool
) -> None:
    values = np.array([[e.value if e.known else np.nan for e in row] for row in grid])
    fills = colours.to_rgba(values)
    axes.imshow(fills, aspect="auto", interpolation="nearest")
    if max(values.shape) <= MOST_ROWS:
        axes.hlines(np.arange(len(grid)) + 0.5, *axes.get_xlim(), color="white", linewidth=0.7)
        axes.vlines(np.arange(len(grid[0])) + 0.5, *axes.get_ylim(), color="white", linewidth=0.7)
    axes.plot(*np.isnan(values).nonzero()[::-1], "x", color=GRID)
    cells = [(x, y, e) for y, row in enumerate(grid) for x, e in enumerate(row) if e.known]
    if written:
        for x, y, estimate in cells:
            text = f"{figure(estimate.value, chart.unit)}\n±{_margin(estimate, chart.unit)}"
            ink = "white" if fills[y, x, :3] @ (0.3, 0.59, 0.11) < 0.4 else INK
            axes.text(x, y, text, color=ink, ha="center", va="center", **TINY.style)
    elif chart.centre is not None:
        unclear = [(x, y) for x, y, estimate in cells if not estimate.side(chart.centre)]
        axes.plot(*zip(*unclear, strict=True), ".", color=PALE, markersize=2.5)


def _paint_key(canvas: Canvas, chart: HeatMap, colours: ScalarMappable) -> None:
    low, high = colours.get_clim()
    # A level is never negative, nor a rate above 100%.
    ends = low if chart.unit.startswith("+") else max(low, 0), min(high, 1) if chart.unit == "%" else high
    axes = canvas.axes((canvas.width - _KEY_WIDTH) / 2, canvas.height + 4, _KEY_WIDTH, 7, ends, (0, 1))
    axes.imshow(colours.to_rgba(np.linspace(*ends, 64)[np.newaxis]), aspect="auto", extent=(*ends, 0, 1))
    canvas.height += 11 + label_along(axes, ticks(ends, _KEY_WIDTH / 36, chart.unit), 50)
    canvas.paragraph(chart.quantity, SMALL, centred=True)


def _margin(estimate: Estimate, unit: str) -> str:
    reach = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return figure(reach, unit.lstrip("+").replace("%", "pt"))


def _precision(chart: HeatMap, known: Sequence[Estimate]) -> str:
    key = _("each within ±{width}", width=_margin(max(known, key=lambda e: e.half_width), chart.unit))
    if chart.centre is None:
        return key
    return _("{key}; dot: not clearly off {centre}", key=key, centre=tick(chart.centre, chart.unit))
