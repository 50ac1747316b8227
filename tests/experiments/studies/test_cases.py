"""A verdict covers every case that a change can touch, and one that was narrowed says what it left out."""

import pytest

from experiments import api
from tests.commands import answer

QUICK = ("--games", 1500, "--workers", 1)
# Its new card has every count played, and changes nothing.
LONGER_AT_FOUR = "type;nom;valeur\nRègle;Politesse;\nRéglage;pv_esprit.4;19\n"


def verdicts(found, verdict):
    return {case["players"] for case in found["judgement"]["by_case"] if case["verdict"] == verdict}


def test_a_change_is_judged_at_the_counts_that_it_touches():
    found = answer("compare", "--against", "spirit_hp.4=40", *QUICK)
    assert found["judgement"]["verdict"] == "worse" and verdicts(found, "worse") == {4}
    assert found["answer"][0].startswith("With 4 players") and found["not_played"] == []
    assert api.compare({"spirit_hp.4": 40}, games=1500).attrs["judgement"] == found["judgement"]


def test_harm_at_one_count_does_not_hide_in_the_average(tmp_path):
    (tmp_path / "old.csv").write_text("réglage;valeur\nplayers;5", "utf-8")
    (tmp_path / "new.csv").write_text(LONGER_AT_FOUR, "utf-8")
    found = answer("compare", tmp_path / "old.csv", tmp_path / "new.csv", "--target", "turns<=15", *QUICK)
    assert len(found["judgement"]["by_case"]) == 18
    assert found["judgement"]["verdict"] == "worse" and verdicts(found, "worse") == {4}


def test_a_gain_at_one_count_does_not_pay_for_harm_at_another():
    change = ("--set", "spirit_hp.5=60", "--against", "spirit_hp.5=17", "spirit_hp.4=22")
    found = answer("compare", *change, "--spirit", "languenoire", *QUICK)
    assert (verdicts(found, "better"), verdicts(found, "worse")) == ({5}, {4})
    assert "Do not print this as it is, since it makes the game worse with 4" in " ".join(found["answer"])


def test_a_version_that_some_tables_cannot_be_dealt_is_not_advised():
    found = answer("compare", "--against", "actions.extraction=5", *QUICK)
    assert "cannot be dealt to 6, 7, 8 players" in " ".join(found["answer"])


def test_a_narrowed_comparison_that_misses_the_change_advises_nothing():
    said = " ".join(answer("compare", "--against", "spirit_hp.4=40", "--players", 5, *QUICK)["answer"])
    assert "Nothing was compared" in said and "not with 3, 4, 6, 7 and 8 players" in said


def test_a_sweeps_choice_is_played_at_the_counts_that_the_sweep_left_out(tmp_path):
    sweep = ("sweep", "--vary", "player_hp=5,9", "--target", "turns>=15", "--spirit", "voracharnel", *QUICK)
    found = answer(*sweep, "--out", tmp_path / "all")
    assert len(found["cells"]) == 2 and "voracharnel" not in {case["spirit"] for case in found["not_played"]}
    narrowed = answer(*sweep, "--players", 5, "--out", tmp_path / "five")
    assert len(narrowed["not_played"]) == 17


def test_a_sweep_does_not_advise_what_spoils_another_count(tmp_path):
    """Fewer Exorcismes lengthen the hunt as asked, but are too few for the hands of 8 players."""
    sweep = ("sweep", "--vary", "actions.exorcisme=7,18", "--spirit", "languenoire", "--target", "turns>=18")
    assert (
        answer(*sweep, *QUICK, "--players", 5, "--out", tmp_path / "five")["choice"]["conclusion"] == "print"
    )
    found = answer(*sweep, *QUICK, "--out", tmp_path / "all")
    assert found["choice"]["conclusion"] == "nearer" and "dealt to 8 players" in " ".join(found["answer"])


@pytest.mark.parametrize(
    "command",
    [
        ("simulate",),
        ("tournament", "--bots", "hunter,random", "--ladder", "none"),
        ("tune", "--players", 5, "--only", "player_hp", "--trials", 2),
        ("train",),
    ],
    ids=lambda command: command[0],
)
def test_every_command_says_which_cases_its_advice_leaves_out(tmp_path, command):
    found = answer(*command, "--spirit", "languenoire", "--games", 20, "--workers", 1, "--out", tmp_path)
    others = "not with 3, 4, 6, 7 and 8 players, nor against Tranchemoelle and Voracharnel."
    assert others in " ".join(found["answer"]) and len(found["not_played"]) == 17
