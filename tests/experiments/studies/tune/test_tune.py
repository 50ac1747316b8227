import lzma
import math
import shlex
from pathlib import Path
from unittest.mock import Mock, call

import pytest

from experiments.judging import Goal
from experiments.judging.goal import DEFAULT_TARGETS
from experiments.reports.pages import page_of
from experiments.running.store import stored_run
from experiments.scenario import DeckFile
from experiments.stats.intervals import Estimate
from experiments.studies.tune.answer import Tuning
from experiments.studies.tune.timing import Rounds
from experiments.studies.tune.tune import FINAL_FACTOR, tuning
from sim.cards.levers import with_levers
from tests.commands import answer, balloon, refusal
from tests.experiments.running.sweeps import Listener, interrupt_after, request, scenario, swept, trapped

TABLE = ("--players", 4, "--spirit", "tranchemoelle", "--bots", "random", "--workers", 1)


def tuned(targets, only=("readings",), said=None, base=None, within=None, **effort):
    trials = effort.pop("trials", None)
    with tuning(
        request(base, **{"games": 60} | effort), said or Listener(), targets, only, trials, (), within
    ) as run:
        return page_of(run).data


def test_the_largest_pv_that_meet_a_planted_target_are_proposed():
    two, three = (row["spirit_killed"] for row in swept({"spirit_hp": "2,3"}, games=10_000).rows)
    assert two > 3 * three
    target = f"spirit_killed>={(two + three) / 2:.3f}"
    found = tuned([target], ["spirit_hp"], within={"spirit_hp": "1.."}, games=300)
    assert found["met"] and found["proposal"]["changes"] == {"spirit_hp.tranchemoelle.4": 2}


def test_a_planted_number_is_undone():
    deck = DeckFile(with_levers(DeckFile.load(None).deck, {"card.tranchemoelle.1.value": -4}), {}, "")
    found = tuned(["turns>=6"], ["cards", "player_hp"], base=scenario(deck=deck), trials=60)
    assert found["met"] and found["finalists"][0]["status"] == "missed"
    assert (found["proposal"]["changes"], found["proposal"]["edits"]) == (
        {"card.tranchemoelle.1.value": -1},
        1,
    )


@pytest.mark.parametrize(("target", "games"), [("turns>=2", 300), ("turns>=200", 1200)])
def test_a_case_that_the_search_saw_surely_met_is_replayed_on_fewer_games(monkeypatch, target, games):
    monkeypatch.setattr("experiments.studies.tune.tune._FEWEST_SETTLED", 100)
    monkeypatch.setattr("experiments.studies.tune.tune._try_exploits", lambda *_: None)
    with tuning(request(games=60), Listener(), [target], ["player_hp"]) as run:
        assert [case.games for case in Tuning(run).finalists[0].version.cases] == [games]


def test_the_progress_shown_starts_again_with_each_round():
    shown = Mock()
    rounds = Rounds(shown, Mock(edits=range(100), cases=range(4)), games=10, trials=40)
    for _chunk in range(5):
        rounds.advance(1000)
    assert shown.begin.call_args_list == [call(2500)] * 2  # 40 edits in 3 cases, then the later heats


def test_a_deadly_card_is_found_and_mended(tmp_path):
    base = scenario("hunter", trapped(tmp_path / "deck.csv"), spirit="languenoire")
    with tuning(request(base, games=60), Listener(), ["escape>=85%"], ["cards"], 40, ["languenoire"]) as run:
        found = Tuning(run)
        assert list(found.proposal.changes) == ["card.piege.1.value"]


def test_a_deck_that_meets_the_targets_is_left_alone():
    found = tuned(["turns=1..60"])
    assert (found["trials"], found["proposal"]["changes"], found["alternatives"]) == (1, {}, [])
    assert found["verdict"][0].startswith("Today's deck already meets the targets")


def test_a_miss_is_called_a_miss_and_has_no_print_list(tmp_path):
    found = answer("tune", *TABLE, "--only", "spirit_hp", "--games", 60, "--out", tmp_path)
    assert found["targets"] == list(DEFAULT_TARGETS)
    assert not found["met"] and (found["proposal"]["binding"], found["alternatives"]) == ("escape>=60%", [])
    assert found["verdict"][0].startswith("Missed:") and "at least 60% of escapes" in found["verdict"][1]
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "Print list" not in page and "Proposal" not in page


def test_a_run_of_format_1_keeps_its_proposal(tmp_path):
    stored = Path(__file__).parents[2] / "running" / "format_1" / "tune.sqlite.xz"
    (tmp_path / "results.sqlite").write_bytes(lzma.decompress(stored.read_bytes()))
    with stored_run(tmp_path) as run:
        found = page_of(run).data
    assert (found["met"], found["proposal"]["changes"], found["again"]) == (True, {"spirit_hp.3": 8}, None)


def test_an_interrupted_search_resumes_and_a_finished_one_plays_nothing(tmp_path):
    whole = tuned(["turns>=11"])
    with pytest.raises(KeyboardInterrupt):
        tuned(["turns>=11"], said=interrupt_after(2), out=tmp_path)
    assert "This run is not finished" in balloon("report", tmp_path).out
    assert tuned(["turns>=11"], out=tmp_path) == whole
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("experiments.running.runner.Runner._chunks", lambda _, spans: [1 / 0 for _ in spans])
        patch.setattr("experiments.studies.train.learning.Training", None)
        assert tuned(["turns>=11"], out=tmp_path) == whole


def test_a_search_that_the_clock_stops_says_so_and_stops_there_again(tmp_path, monkeypatch):
    for module in ("studies.tune.timing", "running.session"):
        monkeypatch.setattr(f"experiments.{module}.now", lambda: 1e12)
    said = Listener()
    timed = tuned(["turns>=11"], said=said, hours=1, out=tmp_path)
    assert (timed["trials"], timed["again"]) == (1, None)
    assert any("ran out" in warning for warning in said.warnings)
    assert tuned(["turns>=11"], hours=1, out=tmp_path) == timed


def test_each_workbook_plays_its_figures_and_the_command_finds_them_again(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    limits = ("--lock", "player_hp", "effects", "--within", "actions.esquive=5..9", "--trials", 150)
    given = ("--set", "actions.tir=20", "--keep-size", "--seed", 3, "--games", 60)
    found = answer("tune", "--target", "turns>=11", *TABLE, *limits, *given, "--out", "first")
    proposals = [found["proposal"], *found["alternatives"]]
    assert found["met"] and len({str(proposal["changes"]) for proposal in proposals}) == 3
    assert any(key.startswith("card.") for proposal in proposals for key in proposal["changes"])
    for proposal in proposals:
        deck = ("--deck", tmp_path / "first" / proposal["workbook"])
        played = answer("simulate", *deck, *TABLE, "--seed", 1_000_003, "--games", FINAL_FACTOR * 60)
        assert [check["value"] for check in proposal["checks"]] == [played["turns"]["mean"]]
        cards = answer("check", deck[1])["cards"]
        assert [sum(c["copies"] for c in cards if c["type"] == t) for t in ("action", "effect")] == [68, 26]
        reworded = {c["text"] for c in cards} != {c["text"] for c in answer("check")["cards"]}
        assert reworded == any("card." in k for k in proposal["changes"])
        assert list(proposal["tables"]) == ["novices", "regulars", "sharks"]
    [exploit] = found["proposal"]["exploits"]
    assert exploit["wins"]["low"] > exploit["fair_share"]
    again = answer(*shlex.split(found["again"])[1:], "--workers", 1)
    assert again["finalists"] == found["finalists"]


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
    (target,) = Goal.parse([text])
    assert (target.measure, target.low, target.high) == expected


def test_a_target_is_met_or_missed_only_by_a_whole_interval():
    (target,) = Goal.parse(["escape>=60%"])
    found = [target.status(Estimate(rate, rate - 0.02, rate + 0.02)) for rate in (0.57, 0.59, 0.61, 0.63)]
    assert found == ["missed", "borderline", "borderline", "met"]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--target escape", "write escape>=60%"),
        ("--target escape>=60", "60% or 0.6"),
        ("--target escap>=60%", "Did you mean “escape”"),
        ("--target turns=15..10", "no value can meet"),
        ("--target escape>=60% --only actoins", "Did you mean “actions”"),
        ("--target escape>=60% --only spirit_hp --set spirit_hp=9", "Nothing is left to tune"),
        ("--target escape>=60% --precision 1%", "--precision"),
        ("--target escape>=60% --trials 0", "--trials"),
    ],
)
def test_a_bad_tuning_is_refused(tmp_path, words, cause):
    assert cause in refusal("tune", *words.split(), "--out", tmp_path / "out")
    assert not (tmp_path / "out").exists()
