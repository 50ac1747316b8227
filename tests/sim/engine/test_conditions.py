"""Column `si`."""

import pytest

from sim.cards.vocabulary import ACTION_NAMES, Action
from sim.state.codes import Decision
from tests.sim.scene import DODGE, RITUAL, SHOT, STATION, Scene, character, effect, rule, spirit


def sorting(condition, **arrangement):
    """Everyone who meets the condition at the end of the turn scores 10 points."""
    return Scene(rule(f"fin_tour;{condition};tous;points;;10"), **arrangement)


def met(scene):
    return [seat for seat, points in enumerate(scene.turn().points) if points >= 10]


def test_comparisons():
    expected = {"=": [1], "!=": [0, 2], "<": [0], "<=": [0, 1], ">": [2], ">=": [1, 2]}
    for sign, seats in expected.items():
        assert met(sorting(f"pv {sign} 2", hp=[1, 2, 3])) == seats
        assert met(sorting(f"non pv {sign} 2", hp=[1, 2, 3])) == sorted({0, 1, 2} - set(seats))


def test_hand():
    assert met(sorting("main = 2").holding(1, SHOT, SHOT)) == [1]


def test_points():
    assert met(sorting("points >= 2").having(points=[1, 0, 2])) == [2]


def test_neighbours_are_the_living_rivals_in_range():
    assert met(sorting("voisins = 1", at=[0, 4, 8, 0]).having(alive=0b0111)) == [0, 2]


def test_turn():
    assert sorting("tour = 2").over(3, lambda s: s.points[0]) == [0, 10, 10]


def test_the_die_has_six_sides_and_is_rolled_for_each_target():
    scene = sorting("dé >= 5", players=8)
    scene.over(60, lambda _: None)
    assert sum(scene.points) / 10 / 480 == pytest.approx(1 / 3, abs=0.07)
    assert len(set(scene.points)) > 1
    assert sorting("dé >= 1 et dé <= 6", players=8).over(10, lambda s: s.points)[-1] == [100] * 8


def test_prime():
    assert met(sorting("prime").having(holder=1)) == [1]
    assert met(sorting("non prime").having(holder=1)) == [0, 2]


def test_revealed():
    assert met(sorting("révélé")) == []
    assert met(sorting("révélé", lair=4)) == [0, 1, 2]


def test_on_station():
    assert met(sorting("sur_gare", at=[0, STATION, 1])) == [1]


def test_has():
    for action, name in zip(Action, ACTION_NAMES, strict=True):
        scene = sorting(f"a({name})").holding(0, *set(Action) - {action}).holding(1, action).holding(2)
        assert met(scene) == [1]


def test_four_conditions_must_all_hold():
    scene = sorting("pv = 4 et main = 6 et points = 0 et non prime", hp=[3, 4, 4, 4, 4])
    assert met(scene.holding(1).having(points=[0, 0, 1], holder=3)) == [4]


def test_whom_a_condition_measures():
    def scored(condition, target):
        return Scene(character(f"fin_tour;{condition};{target};points;;1"), hp=[2, 2, 4]).turn().points

    assert scored("pv = 2", "autres") == scored("moi pv = 2", "autres") == [0, 1, 1]
    assert scored("cible pv = 2", "autres") == [0, 1, 0]
    assert scored("pv = 2", "tous") == [1, 1, 0]
    assert scored("moi pv = 2", "tous") == [1, 1, 1]
    assert scored("moi pv = 4", "tous") == [0, 0, 0]


def test_with_no_moi_a_condition_sorts_the_targets():
    assert Scene(rule("fin_tour;pv = 2;plus(main);points;;1"), hp=[2, 4, 2]).turn().points == [1, 0, 1]
    scene = Scene(spirit("furie;prime;victimes;points;;1")).having(holder=2)
    assert scene.turn().points == [0, 0, 1]


def test_a_condition_on_the_target_narrows_the_choice():
    scene = Scene(effect(";cible pv <= 2;choisi;pv;;-1"), hp=[4, 4, 2]).turn({1: RITUAL})
    assert scene.asked(Decision.CHOOSE) == [(1, [2])]


def test_each_condition_is_tested_when_its_clause_runs():
    card = effect(";;moi;pv;;-1", ";pv = 3;moi;points;;1", ";pv = 4;moi;points;;10")
    assert Scene(card).turn({0: RITUAL}).points == [1, 0, 0]


def test_a_permanent_clause_follows_its_condition():
    scene = Scene(character("permanent;pv <= 2;moi;interdire;Tir")).holding(0, SHOT, DODGE, DODGE)
    assert scene.turn({0: DODGE}).asked(Decision.PLAY) == [(0, [SHOT, DODGE])]
    assert scene.having(hp=[2]).turn({0: DODGE}).asked(Decision.PLAY) == [(0, [DODGE])]
