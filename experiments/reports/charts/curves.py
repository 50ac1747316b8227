"""Curves with their intervals, in panels side by side."""

import numpy as np
from matplotlib import ticker
from matplotlib.figure import Figure

from experiments.reports.charts.looks import LOOKS, PALE, PLAIN, panels, short, ticks
from experiments.reports.model import Curves


def paint_curves(canvas: Figure, chart: Curves) -> float:
    grid, rows = panels(canvas, list(chart.panels))
    legend = {}
    for axes, curves in zip(grid, chart.panels.values(), strict=True):
        levels = list(dict.fromkeys(x for curve in curves for x, _estimate in curve.points))
        numeric = all(isinstance(x, int | float) and not isinstance(x, bool) for x in levels)
        for curve in curves:
            colour, marker = LOOKS.get(curve.metric, PLAIN)
            points = sorted(curve.points, key=lambda point: point[0]) if numeric else curve.points
            xs = [x if numeric else levels.index(x) for x, _estimate in points]
            values, lows, highs = (
                [getattr(e, part) for _x, e in points] for part in ("value", "low", "high")
            )
            (legend[curve.label],) = axes.plot(
                xs,
                values,
                color=colour,
                marker=marker if len(xs) <= 40 else "",
                markersize=4,
                linestyle="-" if numeric else "",
            )
            if numeric:
                axes.fill_between(xs, lows, highs, color=colour, alpha=0.25, linewidth=0)
            if len(xs) <= 40:
                axes.vlines(xs, lows, highs, color=colour, linewidth=1.2)
        if not numeric:
            axes.set_xticks(
                range(len(levels)), [short(x, 22) for x in levels], rotation=25 * (len(levels) > 3)
            )
            axes.set_xlim(-0.5, len(levels) - 0.5)
        elif len(levels) <= 8 // len(grid) + 4 and np.ptp(levels) <= 16 * min(
            np.diff(sorted(levels)), default=1
        ):
            axes.set_xticks(levels, [short(x) for x in levels])
        else:
            axes.xaxis.set_major_locator(
                ticker.MaxNLocator(8 // min(len(grid), 2), integer=isinstance(levels[0], int))
            )
            axes.xaxis.set_major_formatter(ticks(""))
        if chart.band:
            axes.axhspan(*chart.band, color="#EDEDED", zorder=0)
        if chart.reference is not None:
            axes.axhline(chart.reference, color=PALE, linestyle="--", linewidth=1)
        axes.yaxis.set_major_formatter(ticks(chart.unit))
        axes.grid(axis="y")
    bottom, top = grid[0].get_ylim()
    top = max(top, -0.03 * bottom)
    grid[0].set_ylim(min(bottom, -0.03 * top), top)
    grid[0].set_ylabel(chart.y_axis)
    grid[min(len(grid), 3) // 2].set_xlabel(short(chart.x_axis, 50))
    if len(legend) > 1:
        canvas.legend(
            legend.values(),
            legend,
            loc="outside lower center",
            ncols=4,
            fontsize=9,
            columnspacing=1,
            handletextpad=0.4,
        )
    return 0.9 + 2.1 * rows
