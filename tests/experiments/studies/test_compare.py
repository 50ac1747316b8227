import pytest

from tests.commands import answer, balloon, refusal
from tests.experiments.running.sweeps import scenario, swept, write_deck

TABLE = ("--players", 4, "--spirit", "tranchemoelle", "--bots", "random", "--workers", 1)


def test_a_difference_is_the_changed_game_minus_the_base():
    found = answer("compare", "--set", "spirit_hp=9", "--against", "spirit_hp=1", *TABLE, "--games", 3000)
    base, changed = swept({"spirit_hp": "9,1"}, games=3000).rows
    for measure in ("escape", "wipe", "turns", "seat_0"):
        assert found["differences"][measure]["value"] == pytest.approx(changed[measure] - base[measure])
    assert found["differences"]["escape"]["low"] > 0
    assert found["any_difference"] and found["same_deals"]
    assert any(": up from" in line for line in found["verdict"])


def test_no_difference_comes_with_how_large_one_could_be():
    done = balloon("compare", "--against", "spirit_hp=15", *TABLE, "--games", 1000)
    assert "Both sides are the same game" in done.err
    assert "No difference shows. One could still be there, of up to 0.6" in done.out


def test_yesterdays_deck_and_todays_compare_as_a_change_does(tmp_path):
    for day, shots in (("yesterday", 6), ("today", 25)):
        deck = write_deck(tmp_path / "deck.csv", shots)
        swept({"spirit_hp": 5}, scenario(deck=deck), games=2000, out=tmp_path / day)
    stored = answer("compare", tmp_path / "yesterday", tmp_path / "today", "--out", tmp_path / "out")
    change = ("--set", "spirit_hp=5", "actions.tir=6", "--against", "actions.tir=25")
    assert stored["differences"] == answer("compare", *change, *TABLE, "--games", 2000)["differences"]
    assert stored["differences"]["turns"]["high"] < 0


def test_stored_sweeps_are_compared_on_the_cells_that_both_have(tmp_path):
    old = swept({"spirit_hp": "1,2,3"}, games=500, out=tmp_path / "old").rows
    new = swept({"spirit_hp": "3,2"}, scenario(seed=1), games=900, out=tmp_path / "new").rows
    assert "1 cell is in one run only" in balloon("compare", tmp_path / "old", tmp_path / "new").err
    found = answer("compare", tmp_path / "old", tmp_path / "new")
    gaps = {
        "spirit_hp=2": new[1]["turns"] - old[1]["turns"],
        "spirit_hp=3": new[0]["turns"] - old[2]["turns"],
    }
    assert {cell: c["turns"]["value"] for cell, c in found["breakdown"].items()} == pytest.approx(gaps)
    assert found["differences"]["turns"]["value"] == pytest.approx(sum(gaps.values()) / 2)
    assert not found["same_deals"]


def test_runs_of_other_versions_are_compared_with_a_warning(tmp_path, monkeypatch):
    swept({"spirit_hp": 5}, games=50, out=tmp_path / "old")
    monkeypatch.setattr("experiments.running.run.RULES_VERSION", 10**6)
    swept({"spirit_hp": 5}, games=50, out=tmp_path / "new")
    done = balloon("compare", tmp_path / "old", tmp_path / "new", "--out", tmp_path / "both")
    assert "Print nothing from this: the simulator changed" in " ".join(done.out.split())
    assert done.code == 0 and "different versions" in done.err
    assert "different versions" in (tmp_path / "both" / "report.html").read_text("utf-8")


def test_what_cannot_be_compared_is_refused(tmp_path):
    old, new = tmp_path / "old", tmp_path / "new"
    swept({"spirit_hp": 5}, games=10, out=old)
    assert "no stored results" in refusal("compare", old, new)
    swept({"spirit_hp": 6}, games=10, out=new)
    assert "no cell in common" in refusal("compare", old, new)
    assert "only --out" in refusal("compare", old, old, "--games", 5)
    assert "another command" in refusal("compare", old, old, "--out", new)
