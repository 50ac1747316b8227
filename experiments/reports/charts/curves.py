"""Curves with their intervals, in panels side by side."""

import itertools
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from experiments.reports.charts.axes import Scale, label_along, level_label
from experiments.reports.charts.drawing import GRID, LABEL, SMALL, Drawing, Shape
from experiments.reports.charts.looks import LOOKS, SERIES, TARGET_BAND, Look, legend
from experiments.reports.model import Curve, Curves

_GAP = 10
_MOST_MARKERS = 40


def paint_curves(drawing: Drawing, chart: Curves) -> None:
    curves = [curve for panel in chart.panels.values() for curve in panel]
    spare = itertools.cycle(SERIES)
    metrics = {curve.label: curve.metric for curve in curves}
    looks = {label: LOOKS.get(metric) or next(spare) for label, metric in metrics.items()}
    levels = list(dict.fromkeys(x for curve in curves for x, _estimate in curve.points))
    ends = [end for curve in curves for _x, e in curve.points for end in (e.low, e.value, e.high)]
    needed = 90 if _is_numeric(levels) else 60 * len(levels)
    across = max(min(len(chart.panels), 3), 1) if 3 * needed < drawing.width else 1
    height = 130 if across < len(chart.panels) else 190
    scale = Scale.spanning([*ends, 0, chart.reference or 0, *(chart.band or ())], height, 0)
    ticks = scale.ticks(chart.unit, 26)
    margin = max(map(SMALL.width, ticks.values())) + 8
    width = (drawing.width - margin - _GAP * (across - 1) - 2) / across

    drawing.paragraph(chart.y_axis, SMALL)
    for number, (name, panel) in enumerate(chart.panels.items()):
        if not (column := number % across):
            top = drawing.height + (LABEL.line + 4 if any(chart.panels) else 4)
            y = replace(scale, start=top + height, end=top)
            for value, label in ticks.items():
                drawing.text([label], (margin - 6, y(value) - SMALL.line / 2), SMALL, "end")
        left = margin + column * (width + _GAP)
        drawing.text(SMALL.wrap(name, width), (left + width / 2, top - LABEL.line - 2), SMALL, "middle")
        if chart.band:
            drawing.box(left, y(chart.band[1]), left + width, y(chart.band[0]), TARGET_BAND)
        for value in ticks:
            drawing.line([(left, y(value)), (left + width, y(value))], GRID)
        if chart.reference is not None:
            drawing.dashes((left, y(chart.reference)), (left + width, y(chart.reference)))
        places, labels, room = _along(levels, left, width)
        for curve in panel:
            _paint_curve(drawing, curve, looks[curve.label], places, y, _is_numeric(levels) or chart.joined)
        drawing.height = y.start + label_along(drawing, labels, y.start, room)
    drawing.paragraph(chart.x_axis, centred=True)
    if len(looks) > 1:
        legend(drawing, looks)


def _is_numeric(levels: Sequence[Any]) -> bool:
    return all(isinstance(x, int | float) and not isinstance(x, bool) for x in levels)


def _along(levels: list[Any], left: float, width: float) -> tuple[dict[Any, float], dict[float, str], float]:
    """Where each level stands, the axis's labels by place, and the room that each label has."""
    if len(levels) < 2 or not _is_numeric(levels):
        room = width / max(len(levels), 1)
        places = {level: left + room * (n + 0.5) for n, level in enumerate(levels)}
    else:
        x = Scale.spanning(levels, left + 2, left + width - 2)
        places = {level: x(level) for level in sorted(levels)}
        room = min(after - before for before, after in itertools.pairwise(places.values()))
        if len(levels) > 12 or room < 8:
            ticks = x.ticks("", 40, whole=isinstance(levels[0], int))
            return places, {x(value): label for value, label in ticks.items()}, 50
    return places, {place: level_label(level) for level, place in places.items()}, room


def _paint_curve(
    drawing: Drawing, curve: Curve, look: Look, places: dict[Any, float], y: Scale, joined: bool
) -> None:
    points = sorted(((places[x], e) for x, e in curve.points if e.known), key=lambda point: point[0])
    if joined and len(points) > 1:
        outline = [(x, y(e.low)) for x, e in points] + [(x, y(e.high)) for x, e in reversed(points)]
        drawing.marks.append(Shape(outline, look.colour, 0.2))
        drawing.line([(x, y(e.value)) for x, e in points], look.colour, 1.6)
    for x, estimate in points if len(points) <= _MOST_MARKERS or not joined else ():
        drawing.line([(x, y(estimate.low)), (x, y(estimate.high))], look.colour, 1.4)
        look.mark(drawing, (x, y(estimate.value)))
