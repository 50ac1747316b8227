"""One estimate a line, with its interval."""

import textwrap

import numpy as np
from matplotlib import ticker
from matplotlib.figure import Figure

from experiments.language import _
from experiments.reports.charts.looks import INK, LOOKS, MOST_ROWS, PALE, PLAIN, plain, short, ticks
from experiments.reports.model import Dots
from experiments.wording import figure


def paint_dots(canvas: Figure, chart: Dots) -> float:
    dots = [dot for dot in chart.dots if dot.estimate.known]
    if len(dots) > MOST_ROWS:
        dots = dots[: MOST_ROWS // 2] + dots[-MOST_ROWS // 2 :]
    axes = canvas.subplots()
    looks = [(PALE, "o") if dot.faint else LOOKS.get(dot.metric, PLAIN) for dot in dots]
    values, lows, highs = (
        np.array([getattr(d.estimate, part) for d in dots]) for part in ("value", "low", "high")
    )
    rows = np.arange(len(dots))
    axes.hlines(
        rows,
        np.where(np.isfinite(lows), lows, values),
        np.where(np.isfinite(highs), highs, values),
        [colour for colour, _marker in looks],
        linewidth=2,
    )
    for colour, marker in dict.fromkeys(looks):
        alike = [look == (colour, marker) for look in looks]
        face = "white" if colour == PALE else colour
        axes.plot(
            values[alike],
            rows[alike],
            marker,
            color=colour,
            markerfacecolor=face,
            markersize=5,
            clip_on=False,
        )
    for row, dot in enumerate(dots):
        text = figure(dot.estimate.value, chart.unit)
        axes.text(1.02, row, text, transform=axes.get_yaxis_transform(), va="center", fontsize=9, color=INK)
    if chart.reference is not None:
        axes.axvline(chart.reference, color=PALE, linestyle="--", linewidth=1)
    else:
        axes.set_xlim(left=0)
    axes.set_yticks(rows, [short(dot.label, 34) for dot in dots])
    axes.set_ylim(max(len(dots), 1) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.xaxis.set_major_locator(ticker.MaxNLocator(5, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(ticks(chart.unit))
    cut = len(chart.dots) > MOST_ROWS
    axes.set_xlabel(textwrap.fill(plain(chart.axis) + (_(" (both ends of the list)") if cut else ""), 46))
    axes.grid(axis="x")
    return 0.9 + 0.22 * len(dots)
