import math

import pytest

from experiments.running.effort import Effort
from experiments.stats.intervals import Estimate
from experiments.tuning.outcome import Outcome
from experiments.tuning.space import LEVERS
from experiments.tuning.targets import parse_targets
from experiments.tuning.tune import FINAL_FACTOR, Tuning, tuning
from tests.commands import answer, balloon, refusal
from tests.experiments.running.sweeps import Listener, interrupt_after, scenario, swept

TABLE = ("--players", 4, "--spirit", "tranchemoelle", "--bots", "random", "--workers", 1)


def tuned(targets, levers=LEVERS, trials=20, said=None, **effort):
    asked = Tuning(scenario(), targets, {}, levers, trials)
    with tuning(asked, Effort(**{"games": 200, "workers": 1} | effort), said or Listener()) as run:
        return Outcome(run).as_data()


def test_the_largest_pv_that_meet_a_planted_target_are_proposed():
    two, three = (row["spirit_killed"] for row in swept({"spirit_hp": "2,3"}, games=10_000).rows)
    assert two > 3 * three
    found = tuned([f"spirit_killed>={(two + three) / 2:.3f}"], ["spirit_hp"], 40, games=1000)
    assert found["met"] and found["proposal"]["changes"] == {"spirit_hp.4": 2}


def test_a_deck_that_meets_the_targets_is_left_alone():
    found = tuned(["turns=1..60"])
    assert (found["trials"], found["proposal"]["changes"]) == (1, {})
    assert found["verdict"][0] == "Today's deck already meets the targets."


def test_the_target_that_binds_is_named():
    found = tuned(["turns=1..60", "timeout>=90%", "wipe<=99%"], ["spirit_hp"])
    assert not found["met"] and found["proposal"]["binding"] == "timeout>=90%"
    assert found["verdict"][1].startswith("The target that binds: timeout>=90% is at")


def test_an_interrupted_search_resumes_and_a_finished_one_plays_nothing(tmp_path):
    whole = tuned(["escape>=20%"])
    with pytest.raises(KeyboardInterrupt):
        tuned(["escape>=20%"], said=interrupt_after(10), out=tmp_path)
    assert "no proposal yet" in balloon("report", tmp_path).out
    assert tuned(["escape>=20%"], out=tmp_path) == whole
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("experiments.running.runner.Runner._chunks", lambda _, spans: [1 / 0 for _ in spans])
        assert tuned(["escape>=20%"], out=tmp_path) == whole


def test_hours_give_the_counts_that_reproduce_them(tmp_path):
    said = Listener()
    asked = {"trials": None, "games": None, "hours": 7 / 3600, "out": tmp_path}
    timed = tuned(["escape>=20%"], said=said, **asked)
    _, trials, _, games, *_ = next(line for line in said.lines if line.startswith("--trials")).split()
    assert tuned(["escape>=20%"], trials=int(trials), games=int(games)) == timed
    assert tuned(["escape>=20%"], **asked) == timed


@pytest.mark.parametrize("options", [(), ("--set", "actions.tir=20", "player_hp=4", "--keep-size")])
def test_the_workbook_plays_the_figures_reported(tmp_path, options):
    target = ("--target", "spirit_killed>=70%", "turns<=50")
    proposal = answer("tune", *target, *TABLE, *options, "--games", 200, "--trials", 80, "--out", tmp_path)[
        "proposal"
    ]
    assert {key.partition(".")[0] for key in proposal["changes"]} >= {"spirit_hp", "actions"}
    deck = ("--deck", tmp_path / "proposal.xlsx")
    played = answer("simulate", *deck, *TABLE, "--seed", 1_000_000, "--games", FINAL_FACTOR * 200)
    assert [check["value"] for check in proposal["checks"]] == [
        played["spirit_killed"]["rate"],
        played["turns"]["mean"],
    ]
    cards = answer("check", deck[1])["cards"]
    assert [sum(c["copies"] for c in cards if c["type"] == kind) for kind in ("action", "effect")] == [68, 26]
    assert proposal["second_population"]["checks"] != proposal["checks"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("escape>=60%", ("escape", 0.6, math.inf)),
        ("Fuites ≥ 0,6", ("escape", 0.6, math.inf)),
        ("no-winner<5%", ("no_winner", 0, 0.05)),
        ("wipe=10..20%", ("wipe", 0.1, 0.2)),
        ("turns=10..15", ("turns", 10, 15)),
    ],
)
def test_targets_are_read(text, expected):
    (target,) = parse_targets([text])
    assert (target.metric, target.low, target.high) == expected


def test_a_target_is_met_or_missed_only_by_a_whole_interval():
    (target,) = parse_targets(["escape>=60%"])
    found = [target.status(Estimate(rate, rate - 0.02, rate + 0.02)) for rate in (0.57, 0.59, 0.61, 0.63)]
    assert found == ["missed", "borderline", "borderline", "met"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "Give a target"),
        ("--target escape", "write escape>=60%"),
        ("--target escape>=60", "60% or 0.6"),
        ("--target escap>=60%", "Did you mean “escape”"),
        ("--target turns=15..10", "no value can meet"),
        ("--target escape>=60% --only action", "Did you mean “actions”"),
        ("--target escape>=60% --only spirit_hp --set spirit_hp=9", "Nothing is left to tune"),
        ("--target escape>=60% --precision 1%", "--precision"),
        ("--target escape>=60% --trials 0", "--trials"),
    ],
)
def test_a_bad_tuning_is_refused(tmp_path, words, cause):
    assert cause in refusal("tune", *words.split(), "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
