"""What a release's manual showed is still offered. A pinned line goes only with an upgrade step."""

from pathlib import Path

from tests.commands import answer
from tests.released.surface import PLUG_IN, surface


def test_nothing_that_was_released_is_gone_or_renamed():
    released = Path(__file__).with_name("1.0.txt").read_text("utf-8").splitlines()
    assert sorted(set(released) - surface()) == []


def test_a_plug_in_written_for_the_release_conforms_and_beats_random_bots():
    assert answer("check-bot", PLUG_IN)["passed"]
    table = ("--bots", f"{PLUG_IN},random,random,random", "--players", 4)
    wins = answer("simulate", *table, "--set", "bot.veteran.heal_at=3", "--games", 2000)["bots"]
    assert wins["veteran"]["low"] > wins["random"]["high"]
