"""format_1/ and format_2/ hold runs as those formats stored them. They must open for ever, as they are.

Beside each run of format 2 is what `api.load` then gave. The trials of its searches were taken out.
"""

import contextlib
import lzma
import shutil
import sqlite3
from pathlib import Path

import pandas as pd
import pytest

from experiments import api
from experiments.running.specs import SPECS
from tests.commands import answer, balloon, refusal

FORMAT_1 = Path(__file__).with_name("format_1")


@pytest.fixture
def folder(tmp_path):
    shutil.copy(FORMAT_1 / "results.sqlite", tmp_path)
    return tmp_path


@pytest.fixture(autouse=True)
def nothing_is_run(monkeypatch):
    """Neither a game, nor the plug-in whose source the run holds."""
    monkeypatch.setattr("strategies.match.Seated", None)
    monkeypatch.setattr("strategies.plugins.plugin.load_plugin", None)


def assert_whole(found):
    """Every column, and every figure but the intervals, whose method may improve."""
    expected = pd.read_csv(FORMAT_1 / "cells.csv")
    assert set(expected) <= set(found)
    counted = [name for name in expected if not name.endswith(("_low", "_high"))]
    pd.testing.assert_frame_equal(found[counted], expected[counted])


def execute(folder, statement):
    with contextlib.closing(sqlite3.connect(folder / "results.sqlite")) as database, database:
        database.execute(statement)


def test_format_1_opens_whole_in_report(folder):
    done = balloon("report", folder)
    assert done.code == 0, done.err
    assert_whole(pd.read_csv(folder / "cells.csv"))
    page = (folder / "report.html").read_text("utf-8")
    for fact in ("deck.csv", "bot.py:mine,random", "Seed: 3", "Copies of Roulette: 2", "rules version 1"):
        assert fact in page
    assert "Partial run" not in page
    assert all("Another version of the rules or the bots played" in said for said in (page, done.out))
    assert (folder / "results.sqlite").read_bytes() == (FORMAT_1 / "results.sqlite").read_bytes()


def test_format_1_opens_whole_in_python(folder):
    assert_whole(api.load(folder))


def test_format_1_can_be_compared(folder):
    found = answer("compare", folder, folder)
    assert found["games"] == {"base": 400, "changed": 400} and not found["any_difference"]


@pytest.mark.parametrize(
    ("kind", "cells", "games", "turns"),
    [
        ("audit", 77, 3360, 24772),
        ("compare", 2, 400, 3732),
        ("simulate", 1, 50, 338),
        ("tournament", 4, 120, 861),
        ("tune", 6, 2400, 16030),
    ],
)
def test_format_1_of_every_other_command_opens_whole(tmp_path, kind, cells, games, turns):
    (tmp_path / "results.sqlite").write_bytes(lzma.decompress((FORMAT_1 / f"{kind}.sqlite.xz").read_bytes()))
    found = api.load(tmp_path)
    assert (len(found), found.games.sum(), round((found.turns * found.games).sum())) == (cells, games, turns)
    report = answer("report", tmp_path)
    assert (report["command"], report["finished"]) == (kind, True)
    assert "<img" in (tmp_path / "report.html").read_text("utf-8")


AS_RELEASED = {
    "audit": lambda found: found["findings"][0]["remedy"]["change"] == "card.orage.1.value=-1",
    "compare": lambda found: found["judgement"]["verdict"] == "worse" and len(found["changed_cards"]) == 2,
    "history": lambda found: [step["verdict"] for step in found["history"]] == [None, "unclear", "worse"],
    "sweep": lambda found: found["choice"]["conclusion"] == "keep",
    "train": lambda found: (found["best_style"], len(found["habits"])) == ("adaptive", 2),
    "tune": lambda found: found["met"] and found["proposal"]["changes"] == {"spirit_hp.4": 13},
}


def unpacked(name, folder):
    stored = FORMAT_1.with_name("format_2") / f"{name}.sqlite.xz"
    (folder / "results.sqlite").write_bytes(lzma.decompress(stored.read_bytes()))
    return pd.read_csv(stored.with_name(f"{name}.csv.xz"))


@pytest.mark.parametrize("name", [*sorted(SPECS.keys() - {"cards"}), "history"])
def test_format_2_of_every_command_opens_whole(tmp_path, name):
    expected, found = unpacked(name, tmp_path), api.load(tmp_path)
    figures = expected.select_dtypes("number").dropna(axis="columns", how="all")
    figures = figures.drop(columns="finalist", errors="ignore")  # at another table, it is now `version`
    pd.testing.assert_frame_equal(found[figures.columns].astype(float), figures.astype(float))
    report = answer("report", tmp_path)
    assert (report["command"], report["finished"]) == (name.replace("history", "compare"), True)
    assert AS_RELEASED.get(name, bool)(report)
    assert "<img" in (tmp_path / "report.html").read_text("utf-8")


def test_a_newer_format_is_refused(folder):
    execute(folder, "PRAGMA user_version = 1000")
    assert "newer balloon" in refusal("report", folder)


@pytest.mark.parametrize(
    "damage", ["UPDATE tallies SET tally = x'00ff'", "UPDATE notes SET json = '{' WHERE name = 'run'"]
)
def test_damaged_contents_are_refused(folder, damage):
    execute(folder, damage)
    assert "damaged" in refusal("report", folder)


def test_a_file_cut_short_is_refused(folder):
    database = folder / "results.sqlite"
    database.write_bytes(database.read_bytes()[:20_000])
    assert "damaged" in refusal("report", folder)
