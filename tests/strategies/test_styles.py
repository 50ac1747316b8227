"""Each style does what its name says, on any deck. Scenes ask seat 0; the only Gare is Lieu 8."""

import numpy as np
import pytest

from sim.state.codes import Decision, Outcome, Phase
from strategies.tables import STYLES
from tests.sim.scene import (
    BANDAGE,
    DODGE,
    EXORCISM,
    EXTRACTION,
    RESUPPLY,
    RITUAL,
    SHOT,
    Scene,
    character,
    effect,
    spirit,
)
from tests.strategies.tables import Overheard, ask, moves, plays, results, wins

HAND = (EXORCISM, SHOT, DODGE, EXTRACTION, RITUAL, RESUPPLY)
SPIRITS = ("tranchemoelle", "languenoire", "voracharnel")
every_style = pytest.mark.parametrize("name", STYLES)


def test_hunter_finds_the_esprit_goes_there_and_exorcises_it():
    assert plays("hunter", Scene(), *HAND) == {RITUAL}
    assert moves("hunter", Scene(lair=6)) == {3}
    assert plays("hunter", Scene(lair=6), *HAND) == {RESUPPLY}
    assert plays("hunter", Scene(lair=0), *HAND) == {EXORCISM}
    assert moves("hunter", Scene(lair=0)) == {0}


def test_hunter_knows_its_reach():
    assert plays("hunter", Scene(lair=4, exorcism_range="adjacent"), *HAND) == {EXORCISM}
    far_sighted = character("permanent;;moi;modifier;portée(Exorcisme);2")
    assert plays("hunter", Scene(far_sighted, lair=8), *HAND) == {EXORCISM}


def test_hunter_heals_at_its_parameter():
    scene = Scene(lair=0, hp=[2, 4, 4])
    assert plays("hunter", scene, *HAND, BANDAGE) == {BANDAGE}
    assert plays("hunter", scene, *HAND, BANDAGE, heal_at=1) == {EXORCISM}


def hunted_by(seat, scene, turn=5):
    """A scene in which this seat has been playing Exorcismes."""
    scene.table.history[:, seat] = EXORCISM
    return scene.having(turn=turn)


@pytest.mark.parametrize("name", ["vulture", "survivor"])
@pytest.mark.parametrize("turn", [2, 90])
def test_those_who_wait_do_so_only_while_a_rival_hunts(name, turn):
    assert plays(name, hunted_by(1, Scene(at=[0, 0, 8], lair=0), turn), *HAND) == {RESUPPLY}
    assert plays(name, hunted_by(2, Scene(at=[0, 0, 8], lair=0), turn), *HAND) == {EXORCISM}
    assert plays(name, Scene().having(turn=turn), *HAND) == {RITUAL}


def test_vulture_waits_by_the_gare_then_pounces_on_the_leader():
    scene = hunted_by(1, Scene(at=[5, 2, 4], lair=2)).having(points=[0, 3, 1], stations=1 << 8 | 1 << 6)
    assert moves("vulture", scene) == {8}
    assert plays("vulture", scene, *HAND) == {RESUPPLY}
    scene.having(spirit_hp=3)
    assert moves("vulture", scene) == {2}
    assert plays("vulture", scene, *HAND) == {SHOT}
    assert set(ask("vulture", scene, Decision.SHOOT, [1, 2])) == {1}
    assert plays("vulture", scene, *HAND, pounce_at=0.1) == {RESUPPLY}


def test_gunslinger_stalks_and_shoots_the_weakest():
    assert moves("gunslinger", Scene(at=[0, 2, 6], hp=[4, 4, 2])) == {3}
    scene = Scene(at=[0, 1, 3], hp=[4, 4, 2], lair=0)
    assert plays("gunslinger", scene, *HAND) == {SHOT}
    assert set(ask("gunslinger", scene, Decision.SHOOT, [1, 2])) == {2}


def test_survivor_keeps_its_distance_until_it_is_time_to_fight():
    scene = hunted_by(1, Scene(at=[4, 0, 1], lair=0))
    assert moves("survivor", scene) == {7}
    assert plays("survivor", scene, *HAND) == {RESUPPLY}
    assert plays("survivor", scene, *HAND, fight_at=3) == {SHOT}


@pytest.mark.parametrize("name", ["survivor", "vulture", "gunslinger"])
def test_a_furie_that_wounds_is_ducked_whatever_the_esprit_is_called(name):
    wounds, hampers = spirit("furie;;victimes;pv;;-1"), spirit("furie;;victimes;défausser;;1")
    assert plays(name, Scene(wounds, at=[0, 8, 8]), *HAND) <= {EXORCISM, DODGE, EXTRACTION, RITUAL}
    assert plays(name, Scene(hampers, at=[0, 8, 8]), *HAND) == {RESUPPLY}


def test_casual_is_a_hunter_who_errs_as_often_as_it_is_told():
    chosen = ask("casual", Scene().holding(0, *HAND), Decision.PLAY, HAND, 3000, mistakes=0.3)
    assert set(chosen) == set(HAND)
    assert chosen[RITUAL] / 3000 == pytest.approx(0.7 + 0.3 / 6, abs=0.03)


def test_random_is_uniform_over_kinds_not_cards():
    chosen = ask("random", Scene().holding(0, SHOT, SHOT, SHOT, DODGE), Decision.PLAY, [SHOT, DODGE], 3000)
    assert chosen[SHOT] / 3000 == pytest.approx(0.5, abs=0.03)


@pytest.mark.parametrize("name", [*STYLES, "search"])
def test_nobody_ignores_a_win(name):
    scene = Scene(at=[7, 0, 1], lair=0).having(spirit_hp=0, holder=0, phase=Phase.MOVES, waiting=1, turn=5)
    assert moves(name, scene) == {8}


@every_style
@pytest.mark.parametrize("esprit", SPIRITS)
def test_the_prime_is_run_home_picked_up_and_fought_for(name, esprit):
    def scene(**fields):
        return Scene(at=[4, 5, 3], hp=[3, 1, 1], lair=0, spirit=esprit).having(spirit_hp=0, **fields)

    for hits in ([0, 0, 0], [0, 1, 2]):  # whether or not the rivals have hunted
        assert plays(name, scene(holder=0, last_hit=hits), *HAND) == {RESUPPLY}
        assert moves(name, scene(prime_place=1, last_hit=hits)) == {1}
        assert plays(name, scene(holder=1, last_hit=hits), *HAND) == {SHOT}
        assert set(ask(name, scene(holder=1, last_hit=hits), Decision.SHOOT, [1, 2])) == {1}


@every_style
def test_the_prime_stays_on_the_gare_even_in_careless_hands(name):
    def scene(place, **settings):
        return Scene(at=[place, 0, 0], lair=0, **settings).having(spirit_hp=0, holder=0)

    assert RESUPPLY not in plays(name, scene(8, escape="before_move"), *HAND, mistakes=1)
    assert plays(name, scene(7, escape="before_move"), *HAND, mistakes=1) == {RESUPPLY}
    assert BANDAGE not in plays(name, scene(7).having(hp=[1]), *HAND, BANDAGE, mistakes=1)
    assert moves(name, scene(8), mistakes=1) == {8}


@every_style
def test_the_final_blow_is_dealt_to_win_the_prime_and_not_to_hand_over_the_game(name):
    def cards(points):
        return plays(name, Scene(at=[0, 7, 2], lair=0).having(spirit_hp=1, points=points), *HAND, mistakes=1)

    assert cards([3, 5, 0]) == {EXORCISM}
    assert EXORCISM not in cards([2, 5, 0])


@every_style
def test_the_last_rival_is_finished(name):
    scene = Scene(at=[0, 1, 8], hp=[1, 1, 0], lair=0).having(alive=0b11)
    assert plays(name, scene, *HAND, BANDAGE, mistakes=1) == {SHOT}


@every_style
def test_nobody_hoards(name):
    scene = Scene(at=[0, 8, 8], lair=8)
    assert plays(name, scene, *[DODGE] * 4, RESUPPLY) == {RESUPPLY}
    assert plays(name, scene, *[DODGE] * 8, *[EXTRACTION] * 7, RESUPPLY) <= {DODGE, EXTRACTION}


@every_style
def test_a_tir_is_not_wasted_on_an_esquive(name):
    assert set(ask(name, Scene(hp=[4, 1, 4]).having(dodging=0b10), Decision.SHOOT, [1, 2])) == {2}


@every_style
def test_ties_favour_no_seat_and_no_lieu(name):
    targets = ask(name, Scene(at=[4] * 8), Decision.SHOOT, range(1, 8), 14_000)
    assert sorted(targets) == list(range(1, 8))
    assert all(abs(times - 2000) < 170 for times in targets.values())
    steps = ask(name, Scene(at=[4, 4, 4]).having(stations=1 << 4), Decision.STEP, [1, 3, 5, 7], 8000)
    assert sorted(steps) == [1, 3, 5, 7]
    assert all(abs(times - 2000) < 160 for times in steps.values())


def burnt(scene, option):
    return scene.name(scene.table.laid[scene.table.burnable[option]].card)


@every_style
@pytest.mark.parametrize(
    ("bane", "boon"),
    [
        ("fin_tour;;moi;défausser;;1;extraction", "fin_tour;;moi;piocher;;1;extraction"),
        ("permanent;;moi;interdire;Tir;;extraction", "permanent;;autres;interdire;Tir;;extraction"),
        ("permanent;;autres;modifier;pas;1;extraction", "permanent;;moi;modifier;pas;1;extraction"),
    ],
)
def test_the_effet_that_hurts_is_the_one_burnt(name, bane, boon):
    for names in ("AB", "BA"):
        scene = Overheard(effect(bane, name=names[0]), effect(boon, name=names[1])).listen(
            name, Decision.BURN, burnt
        )
        scene.turn({0: RITUAL}).turn({0: RITUAL}).turn({0: EXTRACTION})
        assert scene.heard == {names[0]}


@pytest.mark.parametrize("name", ["hunter", "vulture", "gunslinger", "survivor", "casual"])
def test_an_extraction_is_played_only_against_an_effet_that_hurts(name):
    def cards(turned_by):
        scene = Scene(effect("permanent;;moi;modifier;pioche;-1;extraction"), at=[0, 8, 8], lair=8)
        return plays(name, scene.turn({turned_by: RITUAL}), EXTRACTION, RESUPPLY)

    assert (cards(turned_by=0), cards(turned_by=1)) == ({EXTRACTION}, {RESUPPLY})


@every_style
@pytest.mark.parametrize(
    ("clauses", "chosen"),
    [
        (["immédiat;;choisi;pv;;-1"], 2),
        (["immédiat;;choisi;pv;;1"], 0),
        (["immédiat;;choisi;piocher;;2"], 0),
        (["immédiat;;choisi;piocher;;1", "immédiat;;choisi;pv;;-1"], 2),
        (["immédiat;;choisi;échanger;pv"], 1),
    ],
)
def test_choisi_is_aimed_the_right_way(name, clauses, chosen):
    scene = Overheard(effect(*clauses), at=[0, 1, 3], hp=[3, 4, 1]).listen(name, Decision.CHOOSE)
    assert scene.turn({0: RITUAL}).heard == {chosen}


@every_style
@pytest.mark.parametrize("esprit", SPIRITS)
def test_a_table_of_one_style_seldom_stalls(name, esprit):
    assert (results(name, players=4, spirit=esprit)["outcome"] == Outcome.TIMEOUT).mean() < 0.05


def test_hunters_win_by_escaping_and_gunslingers_by_surviving():
    def commonest(name):
        return np.bincount(results(name, players=4, spirit="languenoire")["outcome"]).argmax()

    assert (commonest("hunter"), commonest("gunslinger")) == (Outcome.ESCAPE, Outcome.LAST_SURVIVOR)


@pytest.mark.parametrize("field", ["random", "hunter", "mixed"])
def test_adaptive_wins_more_than_its_share(field):
    games = results(["trial=adaptive", field, field, field], 6144, players=4)
    assert wins(games) > 0.27 * 6144


@every_style
@pytest.mark.parametrize("esprit", SPIRITS)
def test_no_count_of_turns_changes_what_a_style_does(name, esprit):
    def answers(turn):
        scene = hunted_by(1, Scene(at=[4, 0, 1], lair=0, spirit=esprit), turn)
        return plays(name, scene, *HAND), moves(name, scene)

    assert answers(2) == answers(99)
