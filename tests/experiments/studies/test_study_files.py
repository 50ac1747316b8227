import pytest

from experiments.studies.sweep.study_file import read_study, ready_studies
from tests.commands import answer, refusal
from tests.experiments.running.sweeps import scenario, swept, write_deck

STUDY = """# Étude
bots = "random"
players = 4
spirit = "tranchemoelle"
games = 40

[set]
actions.roulette = 2

[vary]
spirit_hp = "5..6"
"""


@pytest.fixture(autouse=True)
def no_report(monkeypatch):
    monkeypatch.setattr("experiments.reports.write.write_report", lambda *_: None)


@pytest.fixture
def study(tmp_path):
    def written(text=STUDY, encoding="utf-8"):
        path = tmp_path / "my, studies" / "study.toml"
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text.encode(encoding))
        return "sweep", "--study", path, "--workers", 1, "--out", tmp_path / "out"

    return written


@pytest.mark.parametrize(
    ("name", "cells"), [("actions", 2 * 150), ("effects", None), ("spirit-hp", 6 * 9), ("stations", 6 * 7)]
)
def test_the_ready_studies_deal_every_cell(tmp_path, name, cells):
    assert name in ready_studies()
    found = answer("sweep", "--study", name, "--bots", "random", "--games", 2, "--out", tmp_path)
    assert found["left_out"] == 0
    assert len(found["cells"]) == (cells or 1 + 4 * len(found["varied"]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_plays_as_its_options_do(study, encoding):
    expected = swept({"spirit_hp": "5..6"}, scenario(**{"actions.roulette": 2}), games=40).rows
    assert answer(*study(STUDY.replace("\n", "\r\n"), encoding))["cells"] == expected


def test_options_override_the_file(study):
    text = STUDY.replace("[set]", "[set]\nseed = 5")
    found = answer(
        *study(text), "--vary", "spirit_hp=9", "--set", "actions.roulette=3", "--seed", 2, "--games", 9
    )
    assert (
        found["cells"] == swept({"spirit_hp": 9}, scenario(seed=2, **{"actions.roulette": 3}), games=9).rows
    )


def test_the_files_games_do_not_cap_a_precision_or_a_time(study):
    assert answer(*study(), "--precision", "5%")["cells"][0]["games"] == 1000
    assert read_study("stations").options_besides({"hours"}) == {}


@pytest.mark.parametrize("text", ['deck = "deck.csv"\n' + STUDY, STUDY + 'deck = ["deck.csv"]'])
def test_paths_start_from_the_files_folder(study, text):
    words = study(text)
    write_deck(words[2].with_name("deck.csv"), 20)
    expected = swept({"spirit_hp": 5}, scenario(**{"actions.roulette": 2, "actions.tir": 20}), games=40)
    assert answer(*words)["cells"][0]["turns"] == expected.rows[0]["turns"]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("games", "gamez", "Did you mean “games”"),
        ("40", '"many"', "games"),
        ("40", "true", "games"),
        ('"5..6"', "5..6", "line 11"),
        ('"5..6"', "“5..6”", "straight quotes"),
        ('"5..6"', "[]", "no value"),
        ('"5..6"', "[[5, 6]]", "spirit_hp"),
        ('"5..6"', "2026-01-01", "spirit_hp"),
        ('"random"', "[]", "bots: no value"),
        ('"random"', "[1]", "--bots"),
        ("games = 40", "games = 40\nGames = 50", "given twice"),
        ("actions.roulette = 2", 'actions.roulette = 2\n"actions.roulette" = 3', "given twice"),
        ("actions.roulette = 2", "players = 6", "given twice"),
    ],
)
def test_a_faulty_file_is_refused(study, old, new, cause):
    assert cause in refusal(*study(STUDY.replace(old, new)))


def test_an_unknown_study_gets_the_nearest_ready_one(tmp_path):
    assert "Did you mean “stations”" in refusal("sweep", "--study", "station", "--out", tmp_path)


def test_every_documented_key_is_taken(study):
    text = """
        deck = "deck.csv"
        bots = "random"
        players = 4
        spirit = "languenoire"
        seed = 3
        games = 20
        precision = "20%"
        hours = 1
        design = "sample"
        samples = 2
        keep_size = true
        targets = ["escape>=50%", "turns<=9"]
        set.player_hp = 4
        vary.actions.tir = "5..14"
    """
    words = study(text)
    write_deck(words[2].with_name("deck.csv"), 20)
    found = answer(*words)
    assert (found["seed"], found["choice"]["targets"]) == (3, ["escape>=50%", "turns<=9"])
    assert [(cell["games"], bool(cell["rebalanced"])) for cell in found["cells"]] == [(20, True)] * 2


@pytest.mark.parametrize("line", ['objectifs = ["fuite>=50%"]', 'target = "fuite>=50%"'])
def test_targets_may_be_named_as_the_option_is(study, line):
    assert answer(*study(f"{line}\n{STUDY}"))["choice"]["targets"] == ["fuite>=50%"]
