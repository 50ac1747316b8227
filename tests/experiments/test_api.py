"""The Python interface gives the command line's numbers."""

import re
from pathlib import Path

import pandas as pd
import pytest

from experiments import api
from tests.commands import answer

QUICK = {"bots": "random", "games": 400, "players": 4}


def test_simulate_agrees_with_the_command():
    frame = api.simulate(**QUICK, seed=3, settings={"rules.death": "end_of_turn"})
    data = answer(
        "simulate",
        "--bots=random",
        "--games=400",
        "--players=4",
        "--seed=3",
        "--set",
        "rules.death=end_of_turn",
    )
    rows = frame.set_index(["spirit", "measure"])
    assert rows.loc[("all", "wipe")].tolist() == [
        *(data["outcomes"]["wipe"][k] for k in ("rate", "low", "high")),
        400,
    ]
    assert rows.loc[("voracharnel", "turns"), "value"] == data["spirits"]["voracharnel"]["turns"]["mean"]
    assert any("stand-ins" in line for line in frame.attrs["caveats"])


def test_a_sweep_is_its_cells_file(tmp_path):
    frame = api.sweep({"spirit_hp": range(3, 6)}, **QUICK, spirit="languenoire", out=tmp_path)
    assert frame["spirit_hp"].tolist() == [3, 4, 5]
    pd.testing.assert_frame_equal(frame, pd.read_csv(tmp_path / "cells.csv"))
    pd.testing.assert_frame_equal(frame, api.load(tmp_path))


def test_compare_finds_that_more_hp_make_longer_games():
    rows = api.compare({"player_hp": 8}, **QUICK, spirit="tranchemoelle").set_index("measure")
    assert rows.loc["turns", "clear"]
    assert 0 < rows.loc["turns", "low"] < rows.loc["turns", "changed"] - rows.loc["turns", "base"]


def test_tournament_has_a_row_for_each_pair():
    frame = api.tournament(**QUICK | {"bots": ["hunter", "random"]}, spirit="languenoire")
    assert frame[["bot", "field", "side"]].to_numpy().tolist() == [
        ["hunter", "random", 1],
        ["random", "hunter", -1],
    ]


def test_tune_gives_its_changes():
    frame = api.tune(
        "turns<=6", only="spirit_hp", trials=25, **QUICK | {"bots": "hunter"}, spirit="languenoire"
    )
    assert frame.attrs["changes"]["spirit_hp.languenoire.4"] < 15
    assert frame["target"].tolist() == ["turns<=6"]


def test_audit_gives_its_findings():
    frame = api.audit(**QUICK, spirit="tranchemoelle")
    assert "spirit_survives" in frame["kind"].tolist()
    assert (frame["low"] <= frame["value"]).all()


def test_replay_speaks_the_language_asked():
    assert "Tour 1." in api.replay(0, bots="random", lang="fr")


@pytest.mark.parametrize(
    ("options", "said"),
    [({"player": 4}, "“players”"), ({"games": 2.5}, "`games`: "), ({"spirit": "x"}, "spirit")],
)
def test_bad_input(options, said):
    with pytest.raises(api.InputError, match=said):
        api.simulate(**options)


def test_the_manuals_example_runs(tmp_path, monkeypatch, capsys):
    manual = (Path(__file__).parents[2] / "docs" / "python.md").read_text("utf-8")
    monkeypatch.chdir(tmp_path)
    exec(re.search(r"```python\n(.*?)```", manual, re.DOTALL)[1], {})
    assert "escape_low" in capsys.readouterr().out
