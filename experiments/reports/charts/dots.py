"""One estimate a line, with its interval."""

from experiments.language import _
from experiments.language.wording import figure
from experiments.reports.charts.axes import MOST_ROWS, Scale, label_along
from experiments.reports.charts.drawing import GRID, LABEL, PALE, Drawing
from experiments.reports.charts.looks import LOOKS, PLAIN, TARGET_BAND, Look
from experiments.reports.model import Dots

_NAMES_SHARE = 0.42  # of the width, at most: a longer name wraps, and the plot keeps its room
_FAINT = Look(PALE, hollow=True)


def paint_dots(drawing: Drawing, chart: Dots) -> None:
    dots = [dot for dot in chart.dots if dot.estimate.known]
    if cut := len(dots) > MOST_ROWS:
        dots = dots[: MOST_ROWS // 2] + dots[-MOST_ROWS // 2 :]
    names = [LABEL.wrap(dot.label, _NAMES_SHARE * drawing.width, 3) for dot in dots]
    figures = [figure(dot.estimate.value, chart.unit) for dot in dots]
    left = max((LABEL.width(line) for name in names for line in name), default=0) + 12
    right = drawing.width - max(map(LABEL.width, figures), default=0) - 12
    ends = [end for dot in dots for end in (dot.estimate.low, dot.estimate.value, dot.estimate.high)]
    scale = Scale.spanning([*ends, chart.reference or 0, *(chart.band or ())], left, right)
    heights = [LABEL.line * len(name) + 7 for name in names]
    top, bottom = drawing.height, drawing.height + sum(heights)

    if chart.band:
        drawing.box(scale(chart.band[0]), top, scale(chart.band[1]), bottom, TARGET_BAND)
    ticks = {scale(value): label for value, label in scale.ticks(chart.unit, 42).items()}
    for x in ticks:
        drawing.line([(x, top), (x, bottom)], GRID)
    if chart.reference is not None:
        drawing.dashes((scale(chart.reference), top), (scale(chart.reference), bottom))
    for dot, name, text, height in zip(dots, names, figures, heights, strict=True):
        look, y = _FAINT if dot.faint else LOOKS.get(dot.metric, PLAIN), top + height / 2
        drawing.text(name, (left - 10, top + 3), LABEL, "end")
        drawing.line([(scale(dot.estimate.low), y), (scale(dot.estimate.high), y)], look.colour, 2)
        look.mark(drawing, (scale(dot.estimate.value), y), 4)
        drawing.text([text], (drawing.width - 2, y - LABEL.line / 2), LABEL, "end")
        top += height
    drawing.height = bottom + label_along(drawing, ticks, bottom, 50)
    drawing.paragraph(chart.axis + (_(" (both ends of the list)") if cut else ""), centred=True)
