"""Charts. A painter lays one out for a given width, in a millisecond, and the drawing becomes SVG or PNG.

A report has up to two hundred charts, each laid out for a desk and again for a phone. A plotting library
takes a fifth of a second for each.
"""

from typing import Any

from experiments.reports.charts.curves import paint_curves
from experiments.reports.charts.dots import paint_dots
from experiments.reports.charts.drawing import Drawing
from experiments.reports.charts.heat_map import paint_heat_map
from experiments.reports.charts.lettering import Font
from experiments.reports.model import Chart, Curves, Dots, HeatMap

DESK, PHONE = 680, 340  # widths, in pixels
_PAINTERS: dict[type, Any] = {Dots: paint_dots, Curves: paint_curves, HeatMap: paint_heat_map}


def draw(chart: Chart, width: int = DESK) -> Drawing:
    drawing = Drawing(width)
    drawing.paragraph(chart.title, Font(14, bold=True), most_lines=5)
    drawing.height += 6
    _PAINTERS[type(chart)](drawing, chart)
    drawing.height += 4
    return drawing
