"""Charts, without a game."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from xml.etree import ElementTree

import matplotlib
import pytest
from matplotlib.text import Text

from experiments.reports.charts import DESK, PHONE, as_files, as_svg
from experiments.reports.charts.drawing import drawn
from experiments.reports.model import Curve, Curves, Dot, Dots, HeatMap
from experiments.stats.intervals import UNKNOWN, Estimate

LONG = ["W" * 100, "La très vieille " * 6 + "<b>1", "La très vieille " * 6 + "<b>2", "気" * 100]
SOME, WILD = Estimate(0.4, 0.1, 0.9), Estimate(0.2, -float("inf"), float("inf"))
CHARTS = [
    Dots("a", LONG[0], LONG[1], "%", [Dot(name, SOME) for name in LONG]),
    Curves("b", "t", LONG[0], "y", "%", {n: [Curve(n, "", [(x, SOME) for x in LONG])] for n in LONG}),
    HeatMap("c", "t", "x", LONG[0], "q", "%", {"": {(y, x): SOME for y in LONG for x in LONG}}),
    Dots("d", "t", "x", "+pt", [Dot("a", WILD), Dot("b", UNKNOWN)], 0.0),
    Dots("e", "t", "x", "%", []),
    Curves("f", "t", "x", "y", "1", {"": [Curve("a", "", [(1, WILD), (2, UNKNOWN)])]}, (10, float("inf"))),
    Curves("g", "t", "x", "y", "1", {}),
    HeatMap("h", "t", "x", "y", "q", "2", {"": {(1, 1): UNKNOWN}}, centre=1.0),
    HeatMap("i", "t", "x", "y", "q", "%", {"": {(y, x): SOME for y in range(60) for x in range(60)}}),
]


def texts_of(chart, width=DESK):
    nodes = ElementTree.fromstring(as_svg(chart, width)).iterfind(".//{*}text")
    return [node.text for node in nodes]


@pytest.mark.parametrize("width", [DESK, PHONE])
@pytest.mark.parametrize("chart", CHARTS, ids=lambda chart: chart.name)
def test_every_text_stays_inside_its_chart_and_can_be_read(chart, width):
    with drawn(chart, width) as canvas:
        canvas.figure.draw_without_rendering()
        texts = [text for text in canvas.figure.findobj(Text) if text.get_text()]
        boxes = [text.get_window_extent().padded(-1) for text in texts]
    assert min(text.get_fontsize() for text in texts) >= 7.5  # 10 pixels
    assert all(0 <= box.x0 <= box.x1 <= width and -canvas.height <= box.y0 <= box.y1 <= 0 for box in boxes)
    assert not any(first.overlaps(second) for first, second in combinations(boxes, 2))


@pytest.mark.parametrize("width", [DESK, PHONE])
def test_long_names_leave_the_plot_its_room_and_keep_the_ends_that_tell_them_apart(width):
    with drawn(CHARTS[0], width) as canvas:
        assert canvas.figure.axes[0].bbox.width > 0.4 * width
    assert {"1", "2"} <= {text[-1] for text in texts_of(CHARTS[0], width) if ">" in text}


def test_a_dot_stands_where_its_axis_says():
    with drawn(Dots("a", "t", "x", "%", [Dot("a", Estimate(0.4, 0.2, 0.8))]), DESK) as canvas:
        (axes,) = canvas.figure.axes
    ticks = {text.get_text(): text.get_position()[0] for text in axes.texts}
    (bar,) = axes.collections[-1].get_segments()
    shown = [bar[0, 0], *axes.lines[0].get_xdata(), bar[1, 0]]
    assert shown == pytest.approx([ticks["20%"], ticks["40%"], ticks["80%"]])


def test_a_cell_has_the_colour_that_the_key_gives_its_value_and_no_rate_passes_100():
    cells = {("a", 1): Estimate(1, 0.95, 1), ("b", 1): Estimate(0.97, 0.9, 1), ("b", 2): UNKNOWN}
    with drawn(HeatMap("m", "t", "x", "y", "q", "%", {"": cells}), DESK) as canvas:
        grid, key = canvas.figure.axes
    fills, shades = grid.images[0].get_array(), key.images[0].get_array()
    assert key.get_xlim()[1] == 1 and list(fills[0, 0]) == list(shades[0, -1]) != list(fills[1, 0])
    assert fills[1, 1, 3] == 0


def test_a_phone_names_every_column():
    names = ["chasseur", "vautour", "pistolero", "survivant", "débutant", "stratège"]
    chart = HeatMap("m", "t", "x", "y", "q", "2", {"": {("a", name): SOME for name in names}})
    assert set(names) <= set(texts_of(chart, PHONE))


def test_names_stay_text():
    names = ["$x$", "$\\frac$", "<b>", "_cache", "50\\$", "気"]
    dots = Dots("a", "t", "x", "%", [Dot(name, SOME) for name in names])
    curves = Curves("b", "t", "x", "y", "%", {"": [Curve(name, "", [(1, SOME)]) for name in names]})
    for chart in (dots, curves):
        assert set(names) <= set(texts_of(chart))
        assert as_files(chart, DESK, "png")[0].startswith(b"\x89PNG")


def test_a_chart_gives_the_same_bytes_in_any_thread_and_whatever_the_users_settings():
    def draw(chart):
        return as_files(chart, PHONE, "svg", "png")

    charts = [CHARTS[3], CHARTS[5], HeatMap("m", "t", "x", "y", "q", "%", {"": {(1, 1): SOME}})]
    alone = list(map(draw, charts))
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}), ThreadPoolExecutor(3) as threads:
        assert list(threads.map(draw, charts)) == alone
        assert matplotlib.rcParams["font.size"] == 30


def test_matplotlib_is_imported_only_to_draw():
    code = "import sys, experiments.api, experiments.reports.write; sys.exit('matplotlib' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
