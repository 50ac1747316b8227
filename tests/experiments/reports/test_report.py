"""A report's files, and its page in a real browser."""

import csv
import io
import re

import openpyxl
import pytest
from PIL import Image

from experiments.reports.pages import page_of
from experiments.reports.write import write_report
from experiments.running.progress import Progress
from experiments.running.store import stored_run
from tests.commands import balloon

NAMES = ["<b>", "$x$", "[red]", "=1+1", "</script><img src=x onerror=alert(1)>", "$\\frac$ {n} \x1b[31m"]
SPIRIT = '../<i>"Loa"'
QUICK = ("--bots", "random", "--games", 60)


@pytest.fixture(scope="module")
def hostile(tmp_path_factory):
    folder = tmp_path_factory.mktemp("hostile")
    with (folder / "jeu.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[name, "Personnage", "moi", "piocher", 1, "mise_en_place"] for name in NAMES]
        rows += [[name, "Esprit", "", "", "", ""] for name in [SPIRIT]]
        csv.writer(file).writerows([["nom", "type", "cible", "opération", "valeur", "quand"], *rows])
    options = (
        "--deck",
        folder / "jeu.csv",
        "--vary",
        "players=3,4",
        "--vary",
        f"spirit={SPIRIT},tranchemoelle",
    )
    done = balloon("sweep", *options, *QUICK, "--out", folder / "out")
    assert done.code == 0, done.err
    assert balloon("simulate", *options[:2], *QUICK, "--out", folder / "one").code == 0
    return folder / "out"


@pytest.fixture
def page(browser, hostile):
    page, troubles = browser.new_page(viewport={"width": 360, "height": 700}, offline=True), []
    page.on("pageerror", troubles.append)
    page.on("dialog", lambda dialog: (troubles.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.endswith("report.html") or troubles.append(request.url))
    page.goto((hostile / "report.html").as_uri())
    yield page
    assert troubles == []
    page.close()


def test_the_page_needs_no_other_file_and_fits_a_phone(page):
    assert page.evaluate(
        "document.images.length > 5 && [...document.images].every(i => i.naturalWidth && i.alt)"
    )
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_it_opens_on_five_sentences_and_one_chart_with_the_rest_folded_under_its_contents(page):
    assert 3 <= page.locator("#answer > p").count() <= 5
    assert page.locator("img:visible").count() == page.locator("#answer img").count() == 1
    assert (
        page.locator("nav a").all_inner_texts() == page.locator("main > details > summary").all_inner_texts()
    )
    page.get_by_role("link", name="Against the targets").click()
    assert page.locator("img:visible").count() > 1


def test_a_phone_gets_charts_drawn_for_its_width_and_tables_that_need_no_scrolling(page):
    page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
    assert page.evaluate("[...document.images].every(i => i.naturalWidth <= 340)")
    assert page.evaluate(
        "[...document.querySelectorAll('.scroll')].every(t => t.scrollWidth <= t.clientWidth)"
    )


def test_the_reader_picks_an_esprit_and_a_player_count(page):
    page.get_by_role("link", name="Case by case").click()
    page.select_option("[name=spirit]", label=SPIRIT)
    page.select_option("[name=players]", "4")
    assert page.locator("section[data-spirit]:visible h3").all_inner_texts() == [f"{SPIRIT}, 4 players"]
    page.select_option("[name=spirit]", label="All")
    assert page.locator("section[data-spirit]:visible").count() == 2


def test_it_prints_without_the_picker(page):
    page.evaluate("window.dispatchEvent(new Event('beforeprint'))")
    page.emulate_media(media="print")
    assert not page.locator(".picker").is_visible()
    assert page.locator("img:visible").count() > 3


def test_names_stay_text_in_the_page(page, hostile):
    assert SPIRIT in page.locator("body").text_content() and page.locator("i").count() == 0
    page.goto((hostile.with_name("one") / "report.html").as_uri())
    text = page.locator("body").text_content()
    assert all(name in text for name in NAMES[:5])
    assert page.locator("b, i, img[src=x]").count() == 0


def test_it_states_what_it_rests_on(page):
    text = page.locator("body").inner_text()
    for words in ("stand-ins", "jeu.csv", "Furie: every turn", "Bots: random", "Seed: 0", "rules version"):
        assert words in text


def test_names_stay_text_in_tables_and_file_names(hostile):
    one = hostile.with_name("one")
    cells = [cell for sheet in openpyxl.load_workbook(one / "tables.xlsx") for row in sheet for cell in row]
    assert {cell.data_type for cell in cells if cell.value == "=1+1"} == {"s"}
    rows = csv.reader(io.StringIO((one / "tables" / "characters.csv").read_text("utf-8-sig")))
    assert {cell for row in rows for cell in row if "1+1" in cell} == {"'=1+1"}
    charts = list((hostile / "charts").iterdir())
    assert all(re.fullmatch(r"[\w-]+\.png", chart.name) and Image.open(chart).width for chart in charts)
    assert sorted(path.name for path in hostile.parent.iterdir()) == ["jeu.csv", "one", "out"]


def test_names_stay_text_in_the_terminal(hostile):
    said = balloon("simulate", "--deck", hostile.parent / "jeu.csv", *QUICK, "--details").out
    assert all(word in said for name in NAMES[:5] for word in name.split())
    assert "\x1b" not in said


@pytest.mark.parametrize(
    ("varied", "chart"),
    [
        (["player_hp=2..4"], "escape-5"),
        (["player_hp=2,3", "rules.death=at_once,end_of_turn"], "no_winner-5"),
        (["player_hp=2,3", "spirit_hp=3,5", "stations=1,9"], "effects-turns"),
    ],
)
def test_one_setting_gives_curves_two_a_map_and_more_their_effects(tmp_path, varied, chart):
    assert (
        balloon("sweep", "--vary", *varied, *QUICK, "--spirit", "tranchemoelle", "--out", tmp_path).code == 0
    )
    assert (tmp_path / "charts" / f"{chart}.png").exists()


def test_a_report_of_one_game_is_drawn_and_redrawn_in_french(tmp_path):
    assert balloon("simulate", "--games", 1, "--out", tmp_path).code == 0
    assert balloon("report", tmp_path, "--lang", "fr").code == 0
    assert '<html lang="fr">' in (tmp_path / "report.html").read_text("utf-8")


def test_charts_past_the_limit_are_shown_as_their_tables(hostile, tmp_path, monkeypatch):
    monkeypatch.setattr("experiments.reports.write.MOST_CHARTS", 2)
    with stored_run(hostile) as run:
        report = write_report(run, page_of(run), tmp_path, Progress()).read_text("utf-8")
    assert report.count("<picture>") == len(list(tmp_path.glob("charts/*"))) == 2
    assert report.count("<details open><summary>Numbers") == report.count("<figure>") - 2 > 0
