import csv

import pytest

from experiments.running.store import stored_run
from experiments.scenario.counts import counts_of
from experiments.studies.sweep.effects import contrasts
from sim.problems import InputError
from tests.commands import answer, refusal
from tests.experiments.running.sweeps import scenario, swept, write_deck

TABLE = ("--players", 4, "--spirit", "tranchemoelle", "--bots", "random")
ACTIONS = counts_of(scenario().file.deck, {}, "actions")


def column(found, key):
    return [row[key] for row in found.rows]


def test_cells_csv_has_the_fixed_columns_and_simulates_figures(tmp_path):
    vary = ("--vary", "spirit_hp=2..10:8", "--vary", "actions.tir=3,9")
    printed = answer("sweep", *vary, *TABLE, "--games", 500, "--out", tmp_path)
    header, *lines = csv.reader((tmp_path / "cells.csv").read_text("utf-8").splitlines())
    assert header[:4] == ["actions.tir", "spirit_hp", "games", "turns"]
    rows = [dict(zip(header, (float(cell or "nan") for cell in line), strict=True)) for line in lines]
    assert [(row["actions.tir"], row["spirit_hp"]) for row in rows] == [(9, 2), (9, 10)]
    assert printed["left_out"] == 2 and len(printed["cells"]) == 2
    alone = answer("simulate", "--set", "spirit_hp=2", "actions.tir=9", *TABLE, "--games", 500)
    shares = alone["outcomes"] | {
        "spirit_killed": alone["spirit_killed"],
        "bot_random": alone["bots"]["random"],
    }
    for name, share in (shares | {f"seat_{n}": seat for n, seat in enumerate(alone["seats"])}).items():
        found = [rows[0][name + end] for end in ("", "_low", "_high")]
        assert found == pytest.approx([share["rate"], share["low"], share["high"]])
    assert (rows[0]["games"], rows[0]["turns"]) == (500, pytest.approx(alone["turns"]["mean"]))
    assert "2 cells could not be dealt" in (tmp_path / "report.html").read_text("utf-8")


@pytest.mark.parametrize(
    ("key", "values", "expected"),
    [
        ("spirit_hp", "1..6:2", [1, 3, 5]),
        ("spirit_hp", "9, 3..4, 9", [9, 3, 4]),
        ("spirit_hp_offset", "−14..-10:2", [-14, -12, -10]),
        ("actions.tir", "-1..+1", [ACTIONS["actions.tir"] + n for n in (-1, 0, 1)]),
        ("spirit", "*", ["tranchemoelle", "languenoire", "voracharnel"]),
        ("seed", "1..2", [1, 2]),
        ("bots", "random,a=random+random", ["random", "a=random+random"]),
    ],
)
def test_values_each_get_a_cell_of_their_own(key, values, expected):
    found = swept({key: values}, games=200)
    assert sorted(column(found, key)) == sorted(expected)
    assert len(set(found.tallies)) == len(expected)


def test_decks_can_be_varied(tmp_path):
    decks = [write_deck(tmp_path / f"{shots}.csv", shots) for shots in (6, 20)]
    assert (
        swept({"deck": ",".join(decks)}, games=200).tallies
        == swept({"actions.tir": "6,20"}, games=200).tallies
    )


def test_cells_that_cannot_be_dealt_are_named_and_left_out():
    found = swept({"players": "3,8", "actions.tir": "7,8"}, games=10)
    assert [(row["players"], row["actions.tir"]) for row in found.rows] == [(3, 7), (3, 8), (8, 8)]
    assert found.said.warnings == [
        "1 cell cannot be dealt and is left out:",
        "8 players; Copies of Tir: 7: 8 players are each dealt one Tir, but the deck has 7.",
    ]


def test_one_at_a_time_leaves_the_others_as_they_are():
    found = swept({"spirit_hp": "5,15", "max_turns": "4"}, scenario(max_turns=50), "each", games=10)
    cells = [(row["changed"], row["max_turns"], row["spirit_hp"]) for row in found.rows]
    assert cells == [("", 50, 15), ("max_turns", 4, 15), ("spirit_hp", 50, 5)]


def test_one_at_a_time_with_a_kept_size_shows_the_counts_played():
    found = swept({"actions.*": "+3"}, scenario(keep_size=True), "each", games=10)
    assert [sum(row[key] for key in ACTIONS) for row in found.rows] == [68] * 9


@pytest.mark.parametrize("fixed", [{}, {"actions.tir": 15}])
def test_samples_keep_the_total_fill_the_space_and_grow_at_the_end(fixed):
    vary = {key: "-4..+4" for key in ACTIONS if key not in fixed} | {"players": [6]}
    base = scenario(keep_size=True, **fixed)
    found = swept(vary, base, samples=60, games=1)
    assert len(found.rows) == 60 and not found.said.warnings
    assert {sum((row | fixed)[key] for key in ACTIONS) for row in found.rows} == {68}
    assert all(len(set(column(found, key))) >= 4 for key in ACTIONS if key not in fixed)
    assert swept(vary, base, samples=20, games=1).rows == found.rows[:20]


def test_cells_left_out_do_not_tip_the_effect_of_another_setting(tmp_path):
    swept({"spirit_hp.4": "3,9", "spirit_hp_offset": "-5,0"}, games=1, out=tmp_path)
    with stored_run(tmp_path) as run:
        (effect, _) = contrasts(run.cells, run.spec.question, "grid")
    assert effect.in_words(run.base.file.deck) == "The Esprit's PV with 4 players: from 3 to 9"
    assert [cell.labels["spirit_hp_offset"] for side in effect.cells for cell in side] == [0, 0]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "Say what to vary"),
        ("--vary spirit_ph=1..3", "Did you mean “spirit_hp”"),
        ("--vary spirit_hp=9..3", "is empty"),
        ("--vary spirit_hp=1,,2", "no value"),
        ("--vary spirit_hp=0..3", "spirit_hp"),
        ("--vary seed=1..99999999999", "more than 100,000 cells"),
        ("--vary effects.*=0..4", "more than 100,000 cells"),
        ("--vary actions.tir=0..2", "No cell can be dealt"),
        ("--vary actions.tir=99 --keep-size", "cannot bring actions back to 68"),
        ("--vary spirit_hp_offset=0..2 --set spirit_hp=9", "changes nothing"),
        ("--vary effects.*=0,1 --design each --set effects=none", "changes nothing"),
        ("--vary spirit_hp.4=9..12", "changes nothing without --players 4"),
        ("--vary spirit_hp=1,2 --design eech", "Did you mean “each”"),
        ("--vary spirit_hp=1,2 --design grid --samples 3", "--samples"),
        ("--vary deck=missing.xlsx", "missing.xlsx"),
    ],
)
def test_a_bad_sweep_is_refused_before_its_folder_is_made(tmp_path, words, cause):
    assert cause in refusal("sweep", *words.split(), "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_an_empty_list_of_values_is_refused():
    with pytest.raises(InputError, match="no value"):
        swept({"spirit_hp": []})
