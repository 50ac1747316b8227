"""One estimate a line, with its interval."""

import numpy as np

from experiments.language import _
from experiments.language.wording import figure
from experiments.reports.charts.axes import MOST_ROWS, ends_around, label_along, ticks, within
from experiments.reports.charts.canvas import Canvas
from experiments.reports.charts.lettering import LABEL, SMALL, TITLE
from experiments.reports.charts.looks import FAINT, GRID_LINES, LOOKS, PALE, PLAIN, REFERENCE, TARGET_BAND
from experiments.reports.model import Dots

_HEADING = 20
_NAMES_SHARE = 0.42  # of the width, at most: a longer name wraps, and the plot keeps its room


def paint_dots(canvas: Canvas, chart: Dots) -> None:
    dots = [dot for dot in chart.dots if dot.estimate.known]
    if not dots:
        return
    if cut := len(dots) > MOST_ROWS and not dots[0].group:
        dots = dots[: MOST_ROWS // 2] + dots[-MOST_ROWS // 2 :]
    estimates = [dot.estimate for dot in dots]
    figures = [figure(estimate.value, chart.unit) for estimate in estimates]
    right = canvas.width - max(map(LABEL.width, figures)) - 9
    names = [LABEL.wrap(dot.label, _NAMES_SHARE * canvas.width, 3) for dot in dots]
    if above := max(name.count("\n") for name in names) > 1:  # each name has its own lines, over its dot
        names = [LABEL.wrap(dot.label, right, 3) for dot in dots]
    left = 12 if above else max(map(LABEL.width, names)) + 9
    heights = np.array([LABEL.height(name) + (17 if above else 5) for name in names])
    opens = np.array([a.group != b for a, b in zip(dots, ["", *(dot.group for dot in dots)], strict=False)])
    ys, heights = (9 if above else heights / 2), heights + _HEADING * opens
    ys = heights.cumsum() - ys
    ends = ends_around(estimates, chart.reference or 0, *(chart.band or ()))
    labels = ticks(ends, (right - left) / 32, chart.unit)

    axes = canvas.axes(left, canvas.height, right - left, heights.sum(), ends, (heights.sum(), 0))
    axes.vlines(list(labels), 0, heights.sum(), **GRID_LINES)
    if above:
        axes.hlines(heights.cumsum(), *ends, color=PALE, linewidth=0.4)
    if chart.band:
        axes.axvspan(*np.clip(chart.band, *ends), color=TARGET_BAND, zorder=0)
    if chart.reference is not None:
        axes.axvline(chart.reference, **REFERENCE)
    looks = [FAINT if dot.faint else LOOKS.get(dot.measure, PLAIN) for dot in dots]
    lows, values, highs = within(estimates, ends)
    axes.hlines(ys, lows, highs, colors=[look.colour for look in looks], linewidth=1.5)
    for look in dict.fromkeys(looks):
        alike = np.array(looks) == look
        axes.plot(values[alike], ys[alike], markersize=5.5, **look.style)
    for y, name, text in zip(-canvas.height - ys, names, figures, strict=True):
        if above:
            canvas.figure.text(2, y + 4, name, va="bottom", **LABEL.style)
        else:
            canvas.figure.text(left - 7, y, name, ha="right", va="center", **LABEL.style)
        canvas.figure.text(canvas.width - 2, y, text, ha="right", va="center", **LABEL.style)
    for dot, y, top, first, low, high in zip(
        dots, ys, heights.cumsum() - heights, opens, lows, highs, strict=True
    ):
        if first:
            canvas.figure.text(2, -canvas.height - top - _HEADING + 4, dot.group, **TITLE.style)
        if dot.remark:  # on the side that has more room
            x, gap, side = (high, 6, "left") if low + high < sum(ends) else (low, -6, "right")
            axes.annotate(
                dot.remark, (x, y), (gap, 0), textcoords="offset points", ha=side, va="center", **SMALL.style
            )
    canvas.height += heights.sum() + label_along(axes, labels, 50)
    canvas.paragraph(chart.axis + (_(" (both ends of the list)") if cut else ""), centred=True)
