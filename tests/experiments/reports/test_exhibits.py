"""Tables and names, without a game."""

import csv
import io

import openpyxl
import pytest

from experiments.judging import Opinions
from experiments.language import speaking
from experiments.language.names import setting_name, value_name
from experiments.reports.model import DataTable, Dot, Dots, Figure, Page, Section
from experiments.reports.output.tables import table_files
from experiments.reports.output.text import table_lines
from experiments.reports.verdict import opinions_sentence
from experiments.scenario import DeckFile
from experiments.scenario.settings_list import known_settings
from experiments.stats.intervals import UNKNOWN, Estimate
from sim.keys import deck_settings

LONG = ["W" * 100, "La très vieille " * 6 + "<b>1", "La très vieille " * 6 + "<b>2", "気" * 100]
SOME = Estimate(0.4, 0.1, 0.9)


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
    assert opinions_sentence(Opinions("escape", by_table), None).startswith(opening)


def test_a_table_that_disagrees_is_named():
    said = opinions_sentence(Opinions(agree={"novices": True, "regulars": None, "sharks": False}), None)
    assert said == "This holds among “novices”, but not among “sharks”."
