"""Replays are the games that were counted. Stored ones show any change of the rules as a diff.

After an intended change, raise RULES_VERSION or BOTS_VERSION and run these with BALLOON_REWRITE=1.
"""

import os
from pathlib import Path

import pytest

from sim.state.codes import Event
from tests.commands import answer, balloon, refusal

STORED = Path(__file__).with_name("playthroughs")
OTHERS = "rules.dodge=reactive rules.death=end_of_turn rules.fury_every=round rules.resupply_move=anywhere"
PLAYTHROUGHS = {
    "random-tranchemoelle": "--bots random --players 4 --spirit tranchemoelle --game 0",
    "hunters-languenoire-fr": "--bots hunter --players 3 --spirit languenoire --game 1 --lang fr",
    "mixed-voracharnel": "--players 5 --spirit voracharnel --set spirit_hp=4 player_hp=2 --game 2",
    "other-readings": f"--bots gunslinger --spirit bladeclaw --set players=3 player_hp=2 {OTHERS} --game 3",
}


@pytest.mark.parametrize("name", PLAYTHROUGHS)
def test_a_stored_playthrough_has_not_changed(name):
    told = balloon("replay", *PLAYTHROUGHS[name].split()).out
    basis, summary, _chances, story = told.split("\n\n", 3)
    told = "\n\n".join([basis, summary, story])
    if os.environ.get("BALLOON_REWRITE"):
        (STORED / f"{name}.txt").write_text(told, "utf-8")
    assert told == (STORED / f"{name}.txt").read_text("utf-8")


def test_each_example_game_ends_as_it_was_counted():
    options = ("--bots", "hunter,random", "--set", "max_turns=15", "--seed", 4)
    for outcome, game in answer("simulate", *options, "--games", 2000)["examples"].items():
        assert answer("replay", *options, "--game", game)["outcome"] == outcome


def test_replays_add_up_to_the_run():
    run = answer("simulate", "--games", 12)
    games = [answer("replay", "--game", number) for number in range(12)]
    assert sum(game["decisions"] for game in games) == run["decisions"]
    assert [[game["winner"] for game in games].count(seat) for seat in range(5)] == [
        s["count"] for s in run["seats"]
    ]


def test_every_event_can_be_told():
    from experiments.play.narrator import _PLAIN, Narrator

    assert [event for event in Event if not hasattr(Narrator, f"_{event.name.lower()}")] == list(_PLAIN)


def test_a_game_of_a_stored_sweep(tmp_path):
    options = ("--bots", "random", "--spirit", "tranchemoelle", "--seed", 9)
    assert balloon("sweep", *options, "--vary", "player_hp=2,5", "--games", 10, "--out", tmp_path).code == 0
    wanted = answer("replay", *options, "--set", "player_hp=5", "--game", 3)
    assert answer("replay", tmp_path, "--cell", 2, "--game", 3) == wanted
    assert answer("replay", tmp_path, "--set", "player_hp=5", "--game", 3) == wanted
    assert "--cell 1 to 2" in refusal("replay", tmp_path, "--game", 3)
    assert "--cell 1 to 2" in refusal("replay", tmp_path, "--set", "player_hp=3", "--game", 3)
