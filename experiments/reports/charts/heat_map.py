"""Heat maps. Few cells have their figures written in; with many, the key gives the widest interval."""

import math
import textwrap
from typing import Any

import numpy as np
from matplotlib import colors, ticker
from matplotlib.figure import Figure

from experiments.language import _
from experiments.reports.charts.looks import INK, LOOKS, MOST_ROWS, PALE, panels, plain, short, ticks
from experiments.reports.model import HeatMap
from experiments.stats.intervals import UNKNOWN, Estimate
from experiments.wording import figure

_DIVERGING = ["#7F4A0A", "#DFC08A", "#FFFFFF", "#B2ABD2", "#4A2483"]


def paint_heat_map(canvas: Figure, chart: HeatMap) -> float:
    places = [place for cells in chart.panels.values() for place in cells]
    ys, xs = (_in_order([place[side] for place in places]) for side in (0, 1))
    known = [e for cells in chart.panels.values() for e in cells.values() if e.known] or [UNKNOWN]
    palette, scale = _colours(chart, known)
    grid, rows = panels(canvas, list(chart.panels))
    across = len(xs) * min(len(grid), 3)
    written = across <= 8 and len(ys) <= 25
    for axes, cells in zip(grid, chart.panels.values(), strict=True):
        shown = [[cells.get((y, x), UNKNOWN) for x in xs] for y in ys]
        values = np.array([[estimate.value for estimate in row] for row in shown])
        image = axes.imshow(values, cmap=palette, norm=scale, aspect="auto", interpolation="nearest")
        if np.isnan(values).any():
            axes.patch.set_hatch("////")
        if written:
            _write_figures(axes, image, shown, chart.unit)
        elif chart.centre is not None:
            unclear = np.array([[e.known and not e.side(chart.centre) for e in row] for row in shown])
            axes.plot(*np.nonzero(unclear)[::-1], ".", color=PALE, markersize=2.5)
        _label_axes(axes, xs, ys, across)
    grid[min(len(grid), 3) // 2].set_xlabel(short(chart.x_axis, 50))
    if chart.y_axis != _("Name"):
        grid[0].set_ylabel(short(chart.y_axis, 36))
    marks: dict[str, Any] = {"format": ticks(chart.unit), "ticks": ticker.MaxNLocator(6, steps=[1, 2, 5, 10])}
    bar = canvas.colorbar(image, ax=grid, location="bottom", aspect=35, pad=0.02, **marks)
    if not chart.unit.startswith("+"):  # a level, not a change, is never negative
        bar.ax.set_xlim(left=max(bar.ax.get_xlim()[0], 0))
    lines = [chart.quantity] if written else [chart.quantity, _key(chart, known)]
    bar.set_label("\n".join(textwrap.fill(plain(line), 54) for line in lines), fontsize=9)
    return 1.8 + rows * max(1.0, (0.36 if written else 0.19) * len(ys) if len(ys) <= MOST_ROWS else 4.0)


def _in_order(levels: list[Any]) -> list[Any]:
    distinct = list(dict.fromkeys(levels))
    return distinct if any(isinstance(level, str) for level in distinct) else sorted(distinct)


def _colours(chart: HeatMap, known: list[Estimate]) -> tuple[colors.Colormap, colors.Normalize]:
    """The scale spans a few intervals at least, so that chance alone never paints a strong colour."""
    values = np.nan_to_num([estimate.value for estimate in known])
    least = 3 * np.median(np.nan_to_num([estimate.half_width for estimate in known], posinf=0)) + 1e-9
    if chart.centre is None:
        shades = ["#F7F7F7", LOOKS.get(chart.metric, ("#555555",))[0]]
        scale = colors.Normalize(values.min(), max(values.max(), values.min() + 2 * least))
    else:
        reach = max(np.abs(values - chart.centre).max(), least)
        shades, scale = _DIVERGING, colors.Normalize(chart.centre - reach, chart.centre + reach)
    return colors.LinearSegmentedColormap.from_list("", shades), scale


def _margin(estimate: Estimate, unit: str) -> str:
    return figure(
        max(estimate.high - estimate.value, estimate.value - estimate.low),
        unit.lstrip("+").replace("%", "pt"),
    )


def _write_figures(axes: Any, image: Any, shown: list[list[Estimate]], unit: str) -> None:
    for y, row in enumerate(shown):
        for x, estimate in enumerate(row):
            if estimate.known:
                ink = "white" if sum(image.to_rgba(estimate.value)[:3]) < 1.45 else INK
                text = f"{figure(estimate.value, unit)}\n±{_margin(estimate, unit)}"
                axes.text(x, y, text, ha="center", va="center", fontsize=7.5, color=ink)


def _label_axes(axes: Any, xs: list[Any], ys: list[Any], across: int) -> None:
    step = 1 if across <= 18 else math.ceil(across / 10)
    slant = {"rotation": 35, "ha": "right"} if max(len(short(x)) for x in xs) * across / step > 50 else {}
    axes.set_xticks(range(0, len(xs), step), [short(x, 18) for x in xs[::step]], fontsize=9, **slant)
    step = 1 if len(ys) <= MOST_ROWS else math.ceil(len(ys) / 20)
    axes.set_yticks(range(0, len(ys), step), [short(y, 34) for y in ys[::step]], fontsize=9)
    axes.tick_params(length=0)


def _key(chart: HeatMap, known: list[Estimate]) -> str:
    key = _("each within ±{width}", width=_margin(max(known, key=lambda e: e.half_width), chart.unit))
    if chart.centre is None:
        return key
    return _("{key}; dot: not clearly off {centre}", key=key, centre=ticks(chart.unit)(chart.centre))
