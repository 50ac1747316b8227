"""One folder, several commands."""

import sqlite3

import pytest

from experiments.running.workers import Threads
from sim.problems import InputError, Message
from strategies.match import play
from tests.commands import refusal
from tests.experiments.running.sweeps import (
    PLUG_IN,
    Listener,
    interrupt_after,
    scenario,
    stored,
    swept,
    write_deck,
)

HP = {"spirit_hp": "5,9"}


def files_of(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.name != ".balloon-lock"}


@pytest.mark.parametrize(("workers", "chunk_seconds"), [(1, 1e-4), (3, 1e-3), (2, 100)])
def test_results_are_those_of_one_plain_call_whatever_the_workers_and_chunks(
    monkeypatch, workers, chunk_seconds
):
    monkeypatch.setattr(Threads, "chunk_seconds", chunk_seconds)
    base = scenario("mixed", spirit="random", seed=7)
    expected = [play(base.having({"spirit_hp": hp}).match, 0, 700).to_bytes() for hp in (5, 9)]
    assert swept(HP, base, games=700, workers=workers).tallies == expected


def test_the_order_of_options_changes_nothing():
    one = swept({"spirit_hp": "5,9", "player_hp": "3,4"}, scenario(stations=2, max_turns=30), games=100)
    other = swept({"player_hp": "3,4", "spirit_hp": "5,9"}, scenario(max_turns=30, stations=2), games=100)
    assert [list(row.items()) for row in one.rows] == [list(row.items()) for row in other.rows]


def test_more_games_and_more_cells_play_only_the_new_ones(tmp_path, played):
    swept(HP, games=300, out=tmp_path)
    swept(HP, games=300, out=tmp_path)
    assert sum(played) == 600
    swept(HP, games=500, out=tmp_path)
    assert sum(played) == 1000
    more = swept({"spirit_hp": "5,7,9"}, games=500, out=tmp_path)
    assert sum(played) == 1500
    assert more.said.warnings == []
    assert more.tallies == swept({"spirit_hp": "5,7,9"}, games=500).tallies


@pytest.mark.parametrize(
    ("vary", "games", "warning"),
    [
        ({"spirit_hp": "5,11"}, 300, "1 cell of this folder is not asked for now"),
        (HP, 100, "more games before"),
    ],
)
def test_asking_for_less_says_so_and_loses_no_game(tmp_path, played, vary, games, warning):
    first = swept(HP, games=300, out=tmp_path)
    less = swept(vary, games=games, out=tmp_path)
    assert [warning in line for line in less.said.warnings] == [True]
    assert less.tallies == swept(vary, games=games).tallies
    played.clear()
    assert swept(HP, games=300, out=tmp_path).tallies == first.tallies
    assert played == []


def test_a_rerun_stopped_before_any_game_leaves_the_finished_run(tmp_path):
    first = swept(HP, games=300, out=tmp_path)

    class Impatient(Listener):
        def begin(self, total):
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        swept({"spirit_hp": "6,7"}, games=900, out=tmp_path, said=Impatient())
    finished, found = stored(tmp_path)
    assert finished and found.rows == first.rows


def test_a_rerun_that_fails_midway_gives_the_finished_run_back(tmp_path):
    first = swept(HP, games=300, out=tmp_path)

    def fail():
        raise InputError(Message("A bot is at fault."))

    with pytest.raises(InputError, match="at fault"):
        swept({"spirit_hp": "6,7"}, games=900, out=tmp_path, said=Listener(fail))
    finished, found = stored(tmp_path)
    assert finished and found.rows == first.rows


def test_an_interrupted_extension_is_partial_and_shows_no_fewer_games(tmp_path):
    swept(HP, games=300, out=tmp_path)
    with pytest.raises(KeyboardInterrupt):
        swept(HP, games=10**9, out=tmp_path, said=interrupt_after(2))
    finished, found = stored(tmp_path)
    assert not finished and min(found.games) >= 300 < max(found.games)


def test_a_folder_with_no_game_yet_takes_the_mended_command(tmp_path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("experiments.running.workers.play", lambda *_: 1 / 0)
        swept(HP, scenario(seed=1), games=50, out=tmp_path)
    assert swept(HP, games=50, out=tmp_path).games == [50, 50]


@pytest.mark.parametrize(
    ("base", "vary", "cause"),
    [
        ({"seed": 1}, HP, "another seed, 0"),
        ({"bots": "hunter"}, HP, "different bots"),
        ({"player_hp": 9}, HP, r"other settings \(player_hp\)"),
        ({}, {"stations": "1,2"}, r"another question \(spirit_hp\)"),
    ],
)
def test_another_study_is_refused_and_the_folder_untouched(tmp_path, base, vary, cause):
    swept(HP, games=50, out=tmp_path)
    before = files_of(tmp_path)
    with pytest.raises(InputError, match=cause):
        swept(vary, scenario(**base), games=50, out=tmp_path)
    assert files_of(tmp_path) == before


@pytest.mark.parametrize("varied", [False, True])
def test_a_changed_deck_is_never_mixed(tmp_path, varied):
    def run(shots):
        deck = write_deck(tmp_path / "deck.csv", shots)
        vary, base = ({"deck": deck}, scenario()) if varied else (HP, scenario(deck=deck))
        swept(vary, base, games=50, out=tmp_path / "out")

    run(9)
    run(9)
    with pytest.raises(InputError, match="a different deck"):
        run(10)


def test_a_changed_plug_in_is_never_mixed(tmp_path):
    bot = tmp_path / "bot.py"
    bot.write_text(PLUG_IN)
    swept(HP, scenario(f"{bot}:mine"), games=50, out=tmp_path / "out")
    bot.write_text(PLUG_IN.replace("    return", "    random_option(me)\n    return"))
    with pytest.raises(InputError, match="a plug-in that has since changed"):
        swept(HP, scenario(f"{bot}:mine"), games=50, out=tmp_path / "out")


@pytest.mark.parametrize("version", ["RULES_VERSION", "BOTS_VERSION"])
def test_another_version_is_never_mixed(tmp_path, monkeypatch, version):
    swept(HP, games=50, out=tmp_path)
    monkeypatch.setattr(f"experiments.running.run.{version}", 10**6)
    with pytest.raises(InputError, match="another version"):
        swept(HP, games=50, out=tmp_path)


def test_another_command_is_refused(tmp_path):
    swept(HP, games=50, out=tmp_path)
    assert "another command, sweep" in refusal("simulate", "--bots", "random", "--out", tmp_path)


@pytest.mark.parametrize(
    "files",
    [
        {"report.html": b"mine"},
        {"results.sqlite": b"not a database" * 100},
        {"results.sqlite": b"", "cells.csv": b"mine"},
    ],
)
def test_a_foreign_folder_is_left_as_it_is(tmp_path, files):
    for name, content in files.items():
        (tmp_path / name).write_bytes(content)
    assert str(tmp_path) in refusal("sweep", "--vary", "spirit_hp=5,9", "--out", tmp_path)
    assert files_of(tmp_path) == files


def test_another_programs_database_is_left_as_it_is(tmp_path):
    connection = sqlite3.connect(tmp_path / "results.sqlite")
    connection.execute("CREATE TABLE notes (text)")
    connection.close()
    before = files_of(tmp_path)
    assert "not ours" in refusal("sweep", "--vary", "spirit_hp=5,9", "--out", tmp_path)
    assert files_of(tmp_path) == before


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").write_text("mine")
    assert "cannot be used as a folder" in refusal(
        "sweep", "--vary", "spirit_hp=5,9", "--out", tmp_path / "file"
    )
