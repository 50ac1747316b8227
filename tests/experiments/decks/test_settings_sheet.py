"""The sheet of settings takes whatever `--set` takes."""

import io

import openpyxl
import pytest
import xlwt

from experiments.decks.load import builtin_deck, load_deck
from experiments.decks.write import write_deck
from experiments.language import speaking
from experiments.scenario import Scenario
from experiments.scenario.settings_list import known_settings
from sim.settings import spell
from tests.experiments.decks.workbooks import saved, xlsx
from tests.experiments.running.sweeps import PLUG_IN


@pytest.fixture
def sheet(tmp_path):
    def written(*rows):
        path = tmp_path / "réglages.csv"
        path.write_text("\n".join(["réglage;valeur", *rows]), "utf-8")
        return path

    return written


def test_every_listed_key_is_taken(sheet):
    listed = [(key, value) for key, value, _ in known_settings(Scenario.build().file) if "<" not in key]
    assert len(listed) > 50
    settings = load_deck(sheet(*(f"{key};{spell(value)}" for key, value in listed))).settings
    assert settings == {key: value for key, value in listed if key.startswith("bot.")}


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("bot.casual.mistakes;0,1", {"bot.casual.mistakes": 0.1}),
        ("robot.casual.erreurs;10 %", {"bot.casual.mistakes": 0.1}),
        ("bot.hunter.never;Tir+Esquive", {"bot.hunter.never": "tir+esquive"}),
        ("PV de l'Esprit;12,0", {"spirit_hp": 12}),
        ("bandage;+2", {"actions.bandage": 7}),
        ("actions.bandage;'+2", {"actions.bandage": 7}),
        ("actions.bandage;−2", {"actions.bandage": 3}),
        ("hand.bandage;+1", {"hand.bandage": 1}),
        ("spirit_hp_offset;-2", {"spirit_hp_offset": -2}),
        ("card.tranchemoelle.1.min_hp;3", {"card.tranchemoelle.1.min_hp": 3}),
    ],
)
def test_a_row_plays_as_the_option_does(sheet, row, expected):
    key, value = row.replace("'+", "+").split(";")
    assert Scenario.build(sheet(row)).settings == expected
    assert Scenario.build(settings={key: value.removesuffix(",0")}).settings == expected


def test_the_sheet_gives_the_table_and_the_seed_unless_they_are_typed(sheet):
    path = sheet("bots;hunter,casual", "graine;7", "bot.vulture.heal_at;3")
    own, typed = Scenario.build(path), Scenario.build(path, "mixed", seed=0)
    assert (own.roster.typed, own.seed, own.settings) == ("hunter,casual", 7, {})
    assert (typed.roster.typed, typed.seed, typed.settings) == ("mixed", 0, {"bot.vulture.heal_at": 3})
    assert own.command("simulate").endswith((".csv", '.csv"'))
    assert typed.command("simulate").endswith("--bots mixed --seed 0")


def test_a_labelled_bots_setting_is_checked_when_it_sits(sheet):
    path = sheet("bot.mine.mistakes;0,5")
    assert Scenario.build(path).settings == {}
    assert Scenario.build(path, "mine=casual").settings == {"bot.mine.mistakes": 0.5}


def test_a_sheet_never_runs_a_plug_in(sheet, tmp_path, errors_of):
    (tmp_path / "mine.py").write_text(PLUG_IN + "\nraise SystemExit('it ran')")
    assert "cannot name another file" in errors_of(load_deck, sheet(f"bots;{tmp_path / 'mine.py'}:mine"))[0]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("spirit_hp;+2", "column valeur: spirit_hp: write the value itself"),
        ("bandage;-6", "6 cannot be taken from 5"),
        ("bot.casual.mistakes;2", "column valeur: bot.casual.mistakes: “2” is not a number from 0 to 1"),
        ("bot.casual.mistaks;1", "Did you mean “bot.casual.mistakes”?"),
        ("bot.casul.mistakes;1", "Did you mean “casual”?"),
        ("deck;autre.xlsx", "cannot name another file"),
    ],
)
def test_refusals(sheet, errors_of, row, expected):
    (error,) = errors_of(load_deck, sheet(row))
    assert expected in error


def test_a_number_that_shows_a_plus_is_a_change(load_text):
    rows = [["réglage", "valeur"], ["bandage", 2]]
    book = openpyxl.load_workbook(io.BytesIO(xlsx({"Réglages": rows})))
    book.active["B2"].number_format = "+0;-0"
    old = xlwt.Workbook()
    cells, signed = old.add_sheet("Réglages"), xlwt.easyxf(num_format_str=r"\+0;\-0")
    for row, column in ((0, 0), (0, 1), (1, 0), (1, 1)):
        cells.write(row, column, rows[row][column], signed)
    for content in (saved(book.save), saved(old.save)):
        assert load_text(content).settings == {"actions.bandage": 7}


@pytest.mark.parametrize("suffix", ["xlsx", "csv"])
def test_they_are_written_and_read_back(tmp_path, suffix):
    settings = {"bot.casual.mistakes": 0.1, "bots": "hunter,casual", "seed": 3, "actions.tir": 9}
    write_deck(path := tmp_path / f"jeu.{suffix}", builtin_deck(), settings)
    assert load_deck(path).settings == settings
    if suffix == "xlsx":
        assert openpyxl.load_workbook(path)["Settings"]["B2"].number_format == "@"


def test_a_bare_count_keeps_its_meaning_and_gets_both_readings(sheet):
    loaded = load_deck(sheet("pv_esprit;12", "actions.bandage;2", "main.tir;1"))
    bandage, shot = map(str, loaded.warnings)
    assert loaded.settings == {"spirit_hp": 12, "actions.bandage": 2}
    assert "row 3" in bandage and "2 in place of 5" in bandage and "For 2, write “1 more”" in shot
    assert "To keep 2, write “2 cards”. For 7, write “2 more”" in bandage


@pytest.mark.parametrize(
    ("typed", "copies"),
    [
        ("2 cards", 2),
        ("1 carte", 1),
        ("2 more", 7),
        ("2 cartes de plus", 7),
        ("2 de moins", 3),
        ("+2", 7),
        ("0", 0),
    ],
)
def test_a_count_or_a_change_that_says_which_gets_no_message(sheet, typed, copies):
    loaded = load_deck(sheet(f"actions.bandage;{typed}"))
    assert (loaded.settings, loaded.warnings) == ({"actions.bandage": copies}, ())


def test_a_list_of_the_decks_own_counts_gets_no_message(sheet):
    assert load_deck(sheet("hand.tir;1", "hand.esquive;1", "hand.bandage;2")).warnings == ()


@pytest.mark.parametrize("name", ["jeu.xlsx", "jeu.csv"])
@pytest.mark.parametrize("language", ["fr", "en"])
def test_the_counts_that_we_write_read_one_way(tmp_path, name, language):
    settings = {"actions.bandage": 2, "actions.roulette": 3, "hand.tir": 2, "hand.esquive": 0}
    with speaking(language):
        write_deck(tmp_path / name, builtin_deck(), settings)
    loaded = load_deck(tmp_path / name)
    assert loaded.settings == settings and not any("spreadsheet" in str(w) for w in loaded.warnings)
