"""Curves with their intervals, in panels side by side."""

import itertools
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from experiments.reports.charts.axes import (
    Ends,
    ends_around,
    label_along,
    label_beside,
    level_label,
    ticks,
    within,
)
from experiments.reports.charts.canvas import Canvas
from experiments.reports.charts.lettering import SMALL
from experiments.reports.charts.looks import GRID_LINES, LOOKS, REFERENCE, SERIES, TARGET_BAND, Look
from experiments.reports.model import Curve, Curves

_GAP = 8
_MOST_MARKERS = 40


def paint_curves(canvas: Canvas, chart: Curves) -> None:
    curves = [curve for panel in chart.panels.values() for curve in panel]
    spare = itertools.cycle(SERIES)
    measures = {curve.label: curve.measure for curve in curves}
    looks = {label: LOOKS.get(measure) or next(spare) for label, measure in measures.items()}
    levels = list(dict.fromkeys(x for curve in curves for x, _estimate in curve.points))
    estimates = (estimate for curve in curves for _x, estimate in curve.points)
    ends = ends_around(estimates, 0, chart.reference or 0, *(chart.band or ()))
    needed = 68 if _is_numeric(levels) else 45 * len(levels)
    across = max(min(len(chart.panels), 3), 1) if 3 * needed < canvas.width else 1
    height = 100 if across < len(chart.panels) else 145
    up = ticks(ends, height / 19, chart.unit)
    margin = max(map(SMALL.width, up.values()), default=0) + 6
    width = (canvas.width - margin - _GAP * (across - 1) - 6) / across
    places, sides, labels, room = _along(levels, width)

    canvas.paragraph(chart.y_axis, SMALL)
    for number, panel in enumerate(chart.panels.values()):
        if not (column := number % across):
            canvas.headings(list(chart.panels)[number : number + across], margin, width, _GAP)
            top = canvas.height
        axes = canvas.axes(margin + column * (width + _GAP), top, width, height, sides, ends)
        label_beside(axes, {} if column else up)
        axes.hlines(list(up), *sides, **GRID_LINES)
        if chart.band:
            axes.axhspan(*np.clip(chart.band, *ends), color=TARGET_BAND, zorder=0)
        if chart.reference is not None:
            axes.axhline(chart.reference, **REFERENCE)
        for curve in panel:
            _paint_curve(axes, curve, looks[curve.label], places, _is_numeric(levels) or chart.joined)
        canvas.height = top + height + label_along(axes, labels, room, words=not _is_numeric(levels))
    canvas.paragraph(chart.x_axis, centred=True)
    if len(looks) > 1:
        canvas.legend(looks)


def _is_numeric(levels: Sequence[Any]) -> bool:
    return all(isinstance(x, int | float) and not isinstance(x, bool) for x in levels)


def _along(levels: list[Any], width: float) -> tuple[dict[Any, float], Ends, dict[float, str], float]:
    """Where each level stands, the axis's ends, its labels by place, and the room that each label has."""
    if len(levels) < 2 or not _is_numeric(levels):
        places, sides = {level: n + 0.5 for n, level in enumerate(levels)}, (0.0, max(len(levels), 1.0))
        room = width / sides[1]
    else:
        places, sides = {level: level for level in sorted(levels)}, ends_around((), *levels)
        room = min(np.diff(list(places))) * width / (sides[1] - sides[0])
        if len(levels) > 12 or room < max(SMALL.width(level_label(level)) for level in levels) + 3:
            return places, sides, ticks(sides, width / 30, whole=isinstance(levels[0], int)), 40
    return places, sides, {place: level_label(level) for level, place in places.items()}, room


def _paint_curve(axes: Axes, curve: Curve, look: Look, places: dict[Any, float], joined: bool) -> None:
    known = {places[x]: estimate for x, estimate in curve.points if estimate.known}
    xs = sorted(known)
    lows, values, highs = within([known[x] for x in xs], axes.get_ylim())
    if joined:
        axes.fill_between(xs, lows, highs, color=look.colour, alpha=0.2, linewidth=0)
        axes.plot(xs, values, color=look.colour)
    if len(xs) <= _MOST_MARKERS or not joined:
        axes.vlines(xs, lows, highs, color=look.colour)
        axes.plot(xs, values, **look.style)
