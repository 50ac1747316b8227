"""Code runs only from a file that the command names: never from a folder or a study that someone sent."""

import json
import sqlite3
from contextlib import closing

import pytest

from experiments import api
from experiments.running.progress import Progress
from experiments.running.session import opened
from experiments.running.specs import TuneSpec
from experiments.studies.train.learning import learnt_once
from sim.problems import InputError
from tests.commands import answer, balloon, refusal
from tests.experiments.running.sweeps import PLUG_IN, request, scenario

TABLE = ("--players", 4, "--spirit", "languenoire", "--games", 20, "--workers", 1)
WITH_A_PARAMETER = f"{PLUG_IN}\nfrom strategies.api import Parameter\nzeal = Parameter(1, 0, 9, 'Zeal')\n"


def rewrite_notes(folder, change):
    with closing(sqlite3.connect(folder / "results.sqlite")) as db, db:
        for name, text in db.execute("SELECT name, json FROM notes").fetchall():
            db.execute("REPLACE INTO notes VALUES (?, ?)", (name, json.dumps(change(name, json.loads(text)))))


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    """A run of a plug-in, one of whose settings is in the deck's sheet."""
    folder = tmp_path_factory.mktemp("stored")
    (folder / "bot.py").write_text(WITH_A_PARAMETER)
    (folder / "jeu.csv").write_text("réglage;valeur\nbot.mine.zeal;2", "utf-8")
    bots = ("--bots", f"{folder}/bot.py:mine,random")
    answer("simulate", *TABLE, *bots, "--deck", folder / "jeu.csv", "--out", folder / "run")
    return folder, bots


@pytest.fixture
def nothing_loads(monkeypatch):
    monkeypatch.setattr("strategies.plugins.plugin.load_plugin", lambda *_: pytest.fail("code was loaded"))


def test_reading_a_run_loads_none_of_its_code(stored, nothing_loads):
    run = stored[0] / "run"
    assert answer("report", run)["finished"] and answer("compare", run, run)["same_deals"]
    assert list(api.load(run)["games"]) == [20]
    assert "is never run" in refusal("replay", run, "--game", 0)
    assert "is never run" in refusal("replay", run, "--game", 0, "--bots", "random")


def test_a_replay_runs_the_file_that_it_names_if_that_is_the_one_that_played(stored, tmp_path):
    folder, bots = stored
    direct = answer("replay", "--game", 3, *TABLE[:4], *bots, "--deck", folder / "jeu.csv")
    for file in (folder / "bot.py", folder / "run/plug-ins/bot-1.py"):
        assert answer("replay", folder / "run", "--game", 3, "--bots", f"{file}:mine") == direct
    (edited := tmp_path / "bot.py").write_text(f"{WITH_A_PARAMETER}# since edited\n")
    assert "as it was then" in refusal("replay", folder / "run", "--game", 3, "--bots", f"{edited}:mine")


@pytest.mark.parametrize(
    "text",
    [
        'bots = "bot.py:mine"\nvary.spirit_hp = 5',
        'robots = ["random", "x=bot.txt:mine"]\nvary.spirit_hp = 5',
        'set.robots = "random+bot.py:mine"\nvary.spirit_hp = 5',
        'vary.bots = ["random", ["hunter", "bot.py:mine"]]',
        'vary.Robots = "random;bot.py:mine"',
    ],
)
def test_a_study_file_cannot_name_a_plug_in(tmp_path, nothing_loads, text):
    (study := tmp_path / "study.toml").write_text(text)
    (tmp_path / "bot.py").write_text(PLUG_IN)
    assert "cannot name a plug-in" in refusal("sweep", "--study", study, *TABLE, "--out", tmp_path / "out")


def test_the_commands_bots_take_the_place_of_a_studys_plug_in(tmp_path, nothing_loads):
    (study := tmp_path / "study.toml").write_text('bots = "bot.py:mine"\nvary.spirit_hp = 5')
    assert balloon("sweep", "--study", study, *TABLE, "--bots", "random", "--out", tmp_path / "out").code == 0


def test_a_trained_bot_that_a_resumed_run_finds_stored_is_read_as_numbers(tmp_path, nothing_loads):
    def train():
        with opened(scenario(), TuneSpec(), [], request(out=tmp_path).effort(), Progress()) as session:
            bot, _habits = learnt_once(session, scenario(), 10, "learnt")
            session.finish()
        return bot

    assert train().bot.origin.games == 10
    rewrite_notes(tmp_path, lambda name, note: [PLUG_IN, []] if name.startswith("learnt") else note)
    with pytest.raises(InputError, match=r"learnt\.bot"):
        assert train().bot
