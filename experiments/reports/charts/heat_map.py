"""Heat maps. Roomy cells have their figures written in; with many, the key gives the widest interval."""

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from PIL import ImageColor

from experiments.language import _
from experiments.language.wording import figure
from experiments.reports.charts.axes import MOST_ROWS, Scale, label_along, level_label, tick
from experiments.reports.charts.drawing import GRID, INK, PALE, SMALL, WHITE, Disc, Drawing
from experiments.reports.charts.lettering import Font
from experiments.reports.charts.looks import LOOKS
from experiments.reports.model import HeatMap
from experiments.stats.intervals import UNKNOWN, Estimate

_DIVERGING = ["#7F4A0A", "#DFC08A", "#F7F7F7", "#B2ABD2", "#4A2483"]
_FIGURES, _GAP = Font(10), 8


class _Colours:
    """The scale spans a few intervals at least, so that chance alone never paints a strong colour."""

    def __init__(self, chart: HeatMap, known: Sequence[Estimate]) -> None:
        values = np.nan_to_num([estimate.value for estimate in known])
        least = 3 * np.median(np.nan_to_num([estimate.half_width for estimate in known], posinf=0)) + 1e-6
        if chart.centre is None:
            shades = ["#F7F7F7", LOOKS[chart.metric].colour if chart.metric in LOOKS else "#555555"]
            self.scale = Scale(values.min(), max(values.max(), values.min() + 2 * least))
        else:
            reach = max(np.abs(values - chart.centre).max(), least)
            shades, self.scale = _DIVERGING, Scale(chart.centre - reach, chart.centre + reach)
        channels, stops = np.transpose([ImageColor.getrgb(s) for s in shades]), np.linspace(0, 1, len(shades))
        steps = np.transpose([np.interp(np.linspace(0, 1, 65), stops, channel) for channel in channels])
        self._steps = [
            ("#" + bytes(map(round, rgb)).hex(), WHITE if sum(rgb) < 370 else INK) for rgb in steps
        ]

    def of(self, value: float) -> tuple[str, str]:
        """The fill, and the ink that can be read on it."""
        return self._steps[round(64 * self.scale(value))]


def paint_heat_map(drawing: Drawing, chart: HeatMap) -> None:
    places = [place for cells in chart.panels.values() for place in cells]
    if not places:
        return
    ys, xs = (_in_order([place[side] for place in places]) for side in (0, 1))
    known = [e for cells in chart.panels.values() for e in cells.values() if e.known] or [UNKNOWN]
    colours = _Colours(chart, known)
    names = [SMALL.wrap(level_label(y), 0.36 * drawing.width, 1 + (len(ys) <= MOST_ROWS)) for y in ys]
    margin = max(SMALL.width(line) for name in names for line in name) + 8
    across = min(len(chart.panels), 3)
    across = across if (drawing.width - margin) / across >= 15 * min(len(xs), 10) else 1
    width = ((drawing.width - margin - 2 + _GAP) / across - _GAP) / len(xs)
    written = len(ys) <= 25 and all(_FIGURES.width(figure(e.value, chart.unit)) + 4 < width for e in known)
    height = 30 if written or max(map(len, names)) > 1 else 16 if len(ys) <= MOST_ROWS else 400 / len(ys)

    drawing.paragraph("" if chart.y_axis == _("Name") else chart.y_axis, SMALL)
    for number, (title, cells) in enumerate(chart.panels.items()):
        if not (column := number % across):
            top = drawing.height + (SMALL.line + 4) * any(chart.panels)
            for row, name in list(enumerate(names))[:: math.ceil(SMALL.line / height)]:
                y = top + height * (row + 0.5) - SMALL.line * len(name) / 2
                drawing.text(name, (margin - 6, y), SMALL, "end")
        left, whole = margin + column * (width * len(xs) + _GAP), width * len(xs)
        drawing.text(SMALL.wrap(title, whole), (left + whole / 2, top - SMALL.line - 3), SMALL, "middle")
        for row, y in enumerate(ys):
            for place, x in enumerate(xs):
                box = (left + width * place, top + height * row, width, height)
                _paint_cell(drawing, chart, cells.get((y, x), UNKNOWN), box, colours, written)
        labels = {left + width * (place + 0.5): level_label(x) for place, x in enumerate(xs)}
        bottom = top + height * len(ys)
        drawing.height = bottom + label_along(drawing, labels, bottom, width)
    drawing.paragraph(chart.x_axis, centred=True)
    _paint_key(drawing, chart, colours)
    drawing.paragraph("" if written else _precision(chart, known), SMALL, centred=True)


def _in_order(levels: list[Any]) -> list[Any]:
    distinct = list(dict.fromkeys(levels))
    return distinct if any(isinstance(level, str) for level in distinct) else sorted(distinct)


def _paint_cell(
    drawing: Drawing,
    chart: HeatMap,
    estimate: Estimate,
    box: tuple[float, float, float, float],
    colours: _Colours,
    written: bool,
) -> None:
    left, top, width, height = box
    if not estimate.known:
        drawing.line([(left, top + height), (left + width, top)], GRID)
        return
    fill, ink = colours.of(estimate.value)
    seam = 1 if min(width, height) > 8 else 0
    drawing.box(left, top, left + width - seam, top + height - seam, fill)
    if written:
        lines = [figure(estimate.value, chart.unit), f"±{_margin(estimate, chart.unit)}"]
        drawing.text(lines, (left + width / 2, top + 2), _FIGURES, "middle", ink)
    elif chart.centre is not None and not estimate.side(chart.centre):
        drawing.marks.append(Disc((left + width / 2, top + height / 2), 1.5, PALE))


def _paint_key(drawing: Drawing, chart: HeatMap, colours: _Colours) -> None:
    top = drawing.height + 6
    x = replace(colours.scale, start=drawing.width / 2 - 140, end=drawing.width / 2 + 140)
    lowest = x.low if chart.unit.startswith("+") else max(x.low, 0)  # a level is never negative
    for value in np.linspace(lowest, x.high, 24, endpoint=False):
        drawing.box(x(value), top, x.end, top + 9, colours.of(value)[0])
    labels = {x(value): label for value, label in x.ticks(chart.unit, 46).items() if value >= lowest}
    drawing.height = top + 9 + label_along(drawing, labels, top + 9, 52)
    drawing.paragraph(chart.quantity, SMALL, centred=True)


def _margin(estimate: Estimate, unit: str) -> str:
    reach = max(estimate.high - estimate.value, estimate.value - estimate.low)
    return figure(reach, unit.lstrip("+").replace("%", "pt"))


def _precision(chart: HeatMap, known: Sequence[Estimate]) -> str:
    key = _("each within ±{width}", width=_margin(max(known, key=lambda e: e.half_width), chart.unit))
    if chart.centre is None:
        return key
    return _("{key}; dot: not clearly off {centre}", key=key, centre=tick(chart.centre, chart.unit))
