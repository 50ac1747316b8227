"""Charts, tables and names, without a game."""

import csv
import io
from xml.etree import ElementTree

import openpyxl
import pytest

from experiments.language import speaking
from experiments.language.names import setting_name, value_name
from experiments.reports.charts import DESK, PHONE, draw
from experiments.reports.charts.drawing import Line, Text
from experiments.reports.charts.formats import as_png, as_svg
from experiments.reports.model import Curve, Curves, DataTable, Dot, Dots, Figure, HeatMap, Page, Section
from experiments.reports.output.tables import table_files
from experiments.reports.output.text import table_lines
from experiments.reports.pages.by_table import agreement_sentence, table_sentence
from experiments.scenario import DeckFile
from experiments.scenario.settings_list import known_settings
from experiments.stats.intervals import UNKNOWN, Estimate
from sim.keys import deck_settings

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


@pytest.mark.parametrize("width", [DESK, PHONE])
@pytest.mark.parametrize("chart", CHARTS, ids=lambda chart: chart.name)
def test_every_text_stays_inside_its_chart_and_can_be_read(chart, width):
    drawing = draw(chart, width)
    for text in (mark for mark in drawing.marks if isinstance(mark, Text)):
        size = text.font.width(text.text)
        left = text.at[0] - size * {"start": 0, "middle": 0.5, "end": 1}[text.anchor]
        assert -1 <= left <= width - size + 1 and 0 < text.at[1] <= drawing.height and text.font.size >= 10
    assert not [node for node in ElementTree.fromstring(as_svg(drawing)).iter() if node.tag.endswith("}b")]
    assert as_png(drawing).startswith(b"\x89PNG")


@pytest.mark.parametrize("width", [DESK, PHONE])
def test_long_names_leave_the_plot_its_room_and_keep_the_ends_that_tell_them_apart(width):
    marks = draw(CHARTS[0], width).marks
    bars = [mark.points for mark in marks if isinstance(mark, Line) and mark.width == 2]
    assert len(bars) == 4 and all(end[0] - start[0] > 0.28 * width for start, end in bars)
    assert {"1", "2"} <= {mark.text[-1] for mark in marks if isinstance(mark, Text) and ">" in mark.text}


def test_a_dot_stands_where_its_axis_says():
    marks = draw(Dots("a", "t", "x", "%", [Dot("a", Estimate(0.4, 0.2, 0.8))])).marks
    ticks = {mark.text: mark.at[0] for mark in marks if isinstance(mark, Text)}
    ((start, end),) = (mark.points for mark in marks if isinstance(mark, Line) and mark.width == 2)
    assert (start[0], end[0]) == pytest.approx((ticks["20%"], ticks["80%"]))


def test_a_page_never_opens_on_more_than_five_sentences_and_loses_none():
    page = Page("t", list("abcdef"), [], advice="do", by_table="who")
    assert (page.answer, page.also_found) == (["a", "b", "c", "do", "who"], ["d", "e", "f"])


def test_files_name_their_units_and_the_workbook_shows_those_of_the_report():
    change = Estimate(0.0875, 0.065, 0.11)
    chart = Dots("changes", "t", "Écart, en points", "+pt", [Dot("Fuite", change)])
    rows = [
        ["Fuite", Figure(SOME, "%"), Figure(change, "+pt")],
        ["Tours", Figure(SOME, "1"), Figure(SOME, "+2")],
    ]
    with speaking("fr"):
        files = table_files(
            Page("t", [], [Section("s", [chart, DataTable("both", "t", ["a", "b", "c"], rows)])])
        )
    header, row = csv.reader(io.StringIO(files["tables/changes.csv"].decode("utf-8-sig")))
    assert (header[1], row) == ("Écart, en fraction de 1", ["Fuite", "0.0875", "0.065", "0.11"])
    both = csv.reader(io.StringIO(files["tables/both.csv"].decode("utf-8-sig")))
    assert [row[-1] for row in both] == ["Unité", "fraction de 1", "tours"]
    workbook = openpyxl.load_workbook(io.BytesIO(files["tables.xlsx"]))
    points, rate = workbook["changes"]["B2"], workbook["both"]["B2"]
    assert (workbook["changes"]["B1"].value, points.value) == ("Écart, en points", pytest.approx(8.75))
    assert points.number_format.startswith('+0.0" pt"')
    assert (rate.value, rate.number_format) == (0.4, "0.0%")


@pytest.mark.parametrize("columns", [1, 3, 9])
def test_a_terminal_table_fits_and_keeps_every_figure_whole(columns):
    rows = [[name, *[Figure(SOME, "%")] * columns] for name in LONG[:2]]
    lines = table_lines(DataTable("t", "t", ["Name", *["A rather long header"] * columns], rows), 80)
    assert max(map(len, lines)) <= 80
    assert (
        sum(line.count("40.0%") for line in lines)
        == sum(line.count(" to 90.0") for line in lines)
        == 2 * columns
    )


def test_every_setting_and_value_has_a_french_name_of_its_own():
    file = DeckFile.load(None)
    settings = deck_settings(file.deck)
    keys = [*settings, *(key for key, _value, _help in known_settings(file) if key.startswith("bot."))]
    with speaking("fr"):
        names = {key: setting_name(key, file.deck) for key in keys}
        values = [
            (value, value_name(key, value, file.deck)) for key in settings for value in settings[key].values
        ]
    assert names["spirit_hp"] == "PV de l'Esprit"
    assert [
        key for key, name in names.items() if "_" in name or key.split(".")[-1] == name.split(" ")[0]
    ] == []
    assert len(set(names.values())) == len(names)
    assert [value for value, name in values if name.lower() == str(value).lower()] == []


@pytest.mark.parametrize(
    ("other", "opening"),
    [
        (
            Estimate(0.7, 0.68, 0.72),
            "The table matters: “Escape” goes from 50.0% (48.0% to 52.0%) among “sharks”",
        ),
        (Estimate(0.51, 0.49, 0.53), "The table matters little"),
        (Estimate(0.6, 0.3, 0.9), "There are too few games"),
        (UNKNOWN, "No other table"),
    ],
)
def test_how_much_the_table_matters(other, opening):
    by_table = {"novices": other, "sharks": Estimate(0.5, 0.48, 0.52)}
    assert table_sentence("Escape", "%", by_table).startswith(opening)


def test_a_table_that_disagrees_is_named():
    said = agreement_sentence({"novices": True, "regulars": None, "sharks": False})
    assert said == "This result holds among “novices”, but not among “sharks”."
