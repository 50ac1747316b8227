"""Win chances, the measures that rest on them, and a row for each game."""

import csv
from dataclasses import replace

import numpy as np
import pytest

from experiments import api
from experiments.play.course import Course
from experiments.scenario import Scenario
from experiments.stats.result import Result
from experiments.studies.audit.faults import KINDS
from experiments.studies.audit.versions import SHAPE, WIDE, scenario_of
from sim.measures import OF_CHANCES
from sim.state.codes import NOBODY
from sim.state.game import GameResult
from strategies.match import play
from strategies.training import chances, keeping
from strategies.training.following import Following, tell_shape
from tests.commands import answer, balloon, refusal

CASE = ("--players", 3, "--spirit", "tranchemoelle", "--bots", "hunter", "--workers", 1)
USUAL = chances.GAMES
# Whoever has the Élu outlives the others, who die as turn 3 ends. Nothing else can end the game by then.
FATE = """nom;type;exemplaires;quand;si;cible;opération;valeur
Élu;Personnage;1;fin de tour;tour = 3;autres;pv;-99
Un;Personnage;1;;;;;
Autre;Personnage;1;;;;;
"""


@pytest.fixture(scope="module", autouse=True)
def chances_are_learnt(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learnt")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(chances, "GAMES", USUAL)
        patch.setattr(keeping, "cache_folder", lambda *_: folder)
        chances.forecaster.cache_clear()
        yield folder
    chances.forecaster.cache_clear()


@pytest.fixture(scope="module")
def usual():
    return Scenario.build(None, "hunter", {"players": 3, "spirit": "tranchemoelle"})


def shape_of(rows, winner):
    following, result = Following(), GameResult()
    rows = [*rows, [seat == winner for seat in range(3)]]
    following.turns, following.fair, result.winner = len(rows) - 1, 1 / 3, winner
    following.chances[: len(rows), :3] = rows
    following.alive[: len(rows) - 1] = [sum((c > 0) << s for s, c in enumerate(row)) for row in rows[:-1]]
    tell_shape(following, result)
    return result.lead_changes, result.decided_on, result.comeback, result.hopeless, result.lived


@pytest.mark.parametrize(
    ("rows", "winner", "shape"),
    [
        ([(0.6, 0.2, 0.2), (0.9, 0.05, 0.05)], 0, (0, 0, False, 2, 6)),
        ([(0.6, 0.3, 0.1), (0.2, 0.7, 0.1), (0, 0.4, 0.6)], 2, (2, 2, True, 0, 8)),
        (
            [(0.34, 0.33, 0.33), (0.33, 0.34, 0.33), (0.5, 0.3, 0.2), (0.4, 0.42, 0.18)],
            0,
            (0, 2, False, 0, 12),
        ),
        ([(0.5, 0.3, 0.2), (0.6, 0.2, 0.2)], 1, (1, 2, False, 0, 6)),
        ([(0.5, 0.3, 0.2)], NOBODY, (0, 0, False, 0, 3)),
    ],
    ids=["led throughout", "a comeback", "near ties", "an upset", "no winner"],
)
def test_the_shape_of_known_curves(rows, winner, shape):
    assert shape_of(rows, winner) == shape


def test_a_game_that_the_deal_decides_has_no_suspense(tmp_path):
    (deck := tmp_path / "jeu.csv").write_text(FATE, "utf-8")
    story = answer("simulate", *CASE, "--deck", deck, "--set", "player_hp=30", "--games", 300, "--shape")[
        "story"
    ]
    assert [story[name]["value"] for name in OF_CHANCES] == pytest.approx([0, 0, 0, 2 / 3], abs=0.01)


def test_chances_come_true_on_other_games_and_following_changes_none(usual):
    courses = [Course.of(usual, game) for game in range(400)]
    given = np.concatenate([course.chances[:-1].ravel() for course in courses])
    won = np.concatenate([np.tile(course.chances[-1], len(course.chances) - 1) for course in courses])
    for band in (given < 0.2, (given >= 0.2) & (given < 0.6), given >= 0.6):
        assert won[band].mean() == pytest.approx(given[band].mean(), abs=0.05)
    assert np.mean((given - won) ** 2) < 0.8 * won.var()
    plain, followed = (play(replace(usual, followed=flag).match, 0, 400) for flag in (False, True))
    assert [name for name in plain.names if plain.sums(name) != followed.sums(name)] == list(OF_CHANCES)
    assert not set(OF_CHANCES) & set(Result(usual, plain).shown)


def test_a_rare_tenth_is_judged_with_the_next():
    forecasts = np.zeros((10, 3))
    forecasts[[1, 5, 9]] = (1000, 150, 140), (1000, 550, 510), (5, 4.75, 0)
    given, won = chances.by_tenth(forecasts)
    assert given - won == pytest.approx([0.01, 44.75 / 1005])


def test_what_is_not_calibrated_is_not_shown(monkeypatch):
    monkeypatch.setattr(chances, "TOLERANCE", 0.0001)
    monkeypatch.setattr(chances, "GAMES", 3000)
    case = (*CASE, "--set", "player_hp=2")
    told = balloon("simulate", *case, "--games", 50, "--target", "comeback>=10%", "--json")
    assert (
        '"comeback": {"value": null' in " ".join(told.out.split()).replace("{ ", "{")
        and "not shown" in told.err
    )
    assert answer("replay", *case, "--game", 0)["chances"] is None


def test_a_target_asks_for_them_in_every_table_of_results(tmp_path):
    asked = (*CASE, "--games", 300, "--out", tmp_path / "run")
    story = answer("simulate", *asked, "--shape")["story"]
    [cell] = csv.DictReader((tmp_path / "run" / "cells.csv").open(encoding="utf-8"))
    for name in ("choices", *OF_CHANCES):
        assert story[name]["low"] < story[name]["value"] == float(cell[name]) < float(cell[f"{name}_high"])
    assert answer("replay", tmp_path / "run", "--game", 3)["turning_point"] > 0
    found = answer(
        "compare", *CASE, "--games", 300, "--against", "bots=hunter,hunter,hunter", "--target", "remontée>=1%"
    )
    assert all(abs(found["differences"][name]["value"]) < 0.1 for name in OF_CHANCES)
    assert not found["any_difference"]


def test_a_replay_shows_the_curve_and_its_turning_point():
    told = next(
        t for game in range(9) if (t := answer("replay", *CASE, "--game", game))["winner"] is not None
    )
    own, turn = [row[told["winner"]] for row in told["chances"]], told["turning_point"]
    assert len(own) == told["turns"] + 1 and own[-1] == 1
    assert own[turn] - own[turn - 1] == max(np.diff(own))
    assert any(f"Turning point: on turn {turn}," in line for line in told["lines"])
    assert any(line.startswith(f"  P{told['winner'] + 1} ") and line.endswith("█") for line in told["lines"])


def test_what_is_kept_is_recalled_and_a_damaged_file_is_learnt_again(usual, chances_are_learnt):
    first = usual.match.chances()
    for damaged in (False, True):
        chances.forecaster.cache_clear()
        for file in chances_are_learnt.glob("*/*.npz") if damaged else ():
            file.write_bytes(file.read_bytes()[:999] + b"\1\2\3\4" + file.read_bytes()[1003:])
        again = replace(usual, seed=7).match.chances()
        assert again is not first and again.network.data.tobytes() == first.network.data.tobytes()


@pytest.mark.parametrize(
    ("held", "rate"), [("rituel", 1), ("exorcisme", 0), ("bandage", 0), ("extraction", 0)]
)
def test_on_the_first_turn_only_some_cards_are_a_choice_beside_the_ravitaillement(tmp_path, held, rate):
    (deck := tmp_path / "jeu.csv").write_text(FATE, "utf-8")
    dealt = dict.fromkeys(("exorcisme", "tir", "esquive", "roulette", "bandage", "extraction", "rituel"), 0)
    hand = {f"hand.{name}": n for name, n in (dealt | {held: 1}).items()}
    scenario = Scenario.build(deck, "hunter", {"players": 3, "max_turns": 1, **hand})
    assert Result(scenario, play(scenario.match, 0, 20)).sums("choices")[:2] == [60 * rate, 60]


def test_each_game_has_a_row_that_adds_up_to_the_answer(tmp_path):
    asked = (
        "--deck",
        "examples/bayou.csv",
        "--players",
        4,
        "--games",
        600,
        "--each-game",
        tmp_path / "a.csv",
    )
    found = answer("simulate", *asked)
    rows = list(csv.DictReader((tmp_path / "a.csv").open(encoding="utf-8")))
    assert [row["game"] for row in rows] == [str(game) for game in range(600)]
    for outcome, share in found["outcomes"].items():
        assert sum(row["outcome"] == outcome for row in rows) == share["count"]
    for name, share in found["characters"].items():
        assert sum(row["winner_character"] == name for row in rows) == share["count"]
    frame = api.games(deck="examples/bayou.csv", players=4, games=600)
    assert frame.to_csv(index=False, lineterminator="\n") == (tmp_path / "a.csv").read_text("utf-8")
    story = api.replay(599, deck="examples/bayou.csv", players=4, bots="mixed")
    assert all(effect in story for effect in rows[599]["effects"].split(" | ")) and rows[599]["effects"]


def test_rows_carry_the_shape_when_it_is_asked_for():
    case = {"players": 3, "spirit": "tranchemoelle", "bots": "hunter", "games": 200, "shape": True}
    frame, story = api.games(**case), api.simulate(**case).attrs["story"]
    for name in ("comeback", "lead_changes", "decided_at"):
        assert frame[name].mean() == pytest.approx(story[name]["value"], abs=0.002)


def test_only_a_list_of_games_is_replaced_and_names_stay_text(tmp_path):
    (deck := tmp_path / "jeu.csv").write_text(FATE.replace("Élu", "=1+1"), "utf-8")
    asked = ("simulate", *CASE, "--deck", deck, "--games", 5, "--each-game")
    assert "no list of games" in refusal(*asked, deck) and "Personnage" in deck.read_text("utf-8")
    assert ".csv" in refusal(*asked, tmp_path / "a.xlsx")
    for _ in range(2):
        answer(*asked, tmp_path / "a.csv")
    assert ",'=1+1" in (text := (tmp_path / "a.csv").read_text("utf-8")) and ",=" not in text
    assert "1,000,000" in refusal("simulate", "--games", 2_000_000, "--each-game", tmp_path / "b.csv")


class AuditedCase(dict):
    def has(self, version):
        return version in self


def test_an_audit_finds_a_game_that_the_deal_decides_and_no_fault_in_a_usual_one(tmp_path, usual):
    def found(scenario):
        played = {version: scenario_of(scenario, version) for version in (WIDE, SHAPE)}
        case = AuditedCase(
            {version: Result(one, play(one.match, 0, 2000)) for version, one in played.items()}
        )
        kinds = (kind for kind in KINDS if kind.__module__.endswith(".shape"))
        return {f.kind for kind in kinds for f in kind.suspected(case) if f.gauge(case, 0.95).is_fault}

    (deck := tmp_path / "jeu.csv").write_text(FATE, "utf-8")
    assert found(usual.changed({"deck": deck, "player_hp": 30})) == {
        "decided_early",
        "no_comeback",
        "no_hope",
    }
    assert found(usual) == set()
