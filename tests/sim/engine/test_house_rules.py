"""Each of our house rules plays as its text says."""

from functools import partial

import pytest

from experiments.decks.load import builtin_deck
from sim.state.codes import Decision, Outcome
from tests.sim.scene import EXORCISM, RITUAL, SHOT, STATION, Scene, effect, spirit

TESTED = set()


def scene_for(rule):
    def declared(test):
        TESTED.add(rule)
        return pytest.mark.parametrize("scene", [partial(Scene, **{f"house.{rule}": True})])(test)

    return declared


def with_prime(s):
    """Seat 0 kills the Esprit on turn 1."""
    return s.having(spirit_hp=1, lair=s.at[0]).turn({0: EXORCISM})


def escapes_on(s):
    while not s.ending:
        s.turn()
    assert s.ending[:2] == (Outcome.ESCAPE, s.table.holder)
    return s.ending[2]


AT_THE_GARE = {"at": [STATION, 5, 0], "lair": STATION}


@scene_for("prime_encombrante")
def test_the_holder_waits_three_turns(scene):
    assert escapes_on(with_prime(Scene(**AT_THE_GARE))) == 1
    assert escapes_on(with_prime(scene(**AT_THE_GARE))) == 4


@scene_for("prime_arrachee")
def test_a_tir_takes_the_prime(scene):
    assert with_prime(scene(lair=0)).turn({1: SHOT}, shoot=0).table.holder == 1
    assert with_prime(scene(lair=0)).turn({1: SHOT}, shoot=2).table.holder == 0


@scene_for("grande_poursuite")
def test_only_the_first_holder_waits(scene):
    assert escapes_on(with_prime(scene(**AT_THE_GARE))) == 4
    s = with_prime(scene(at=[5, STATION, 0], lair=5)).turn({1: SHOT}, shoot=0)
    assert s.ending == (Outcome.ESCAPE, 1, 2)


@scene_for("prime_disputee")
def test_two_cards_buy_the_prime_on_its_lieu(scene):
    s = scene(at=[0, 0, 1]).having(holder=0).turn(option=1)
    assert (s.table.holder, s.hand_sizes, s.seats_asked(Decision.OPTION)) == (1, [6, 4, 6], [1])


@scene_for("prime_maudite")
def test_the_holder_waits_and_is_frail(scene):
    assert escapes_on(with_prime(scene(**AT_THE_GARE))) == 3
    assert [with_prime(scene(lair=0)).turn({1: SHOT}, shoot=n).hp[n] for n in (0, 2)] == [2, 3]


@scene_for("dernier_train")
def test_the_holder_waits_for_the_coin(scene):
    assert escapes_on(scene(**AT_THE_GARE).turn().having(holder=0)) == 4


@scene_for("un_rituel_par_tour")
def test_one_rituel_acts_each_turn(scene):
    s = scene(effect(";;moi;points;;1", copies=9))
    assert s.over(2, lambda s: sum(s.points), dict.fromkeys(range(3), RITUAL)) == [1, 2]


def may_play(s, action):
    return [seat for seat, options in s.asked(Decision.PLAY) if action in options]


EVERYONE_HUNTS = dict.fromkeys(range(3), EXORCISM)


@scene_for("maitre_de_ceremonie")
def test_the_coin_gives_the_right_to_a_rituel(scene):
    assert scene().over(2, lambda s: may_play(s, RITUAL), EVERYONE_HUNTS) == [[0], [1]]


@scene_for("rituel_incertain")
def test_half_the_rituels_fail(scene):
    s = scene(effect(";;moi;points;;1", copies=9))
    assert 30 < s.over(90, lambda s: s.points[0], {0: RITUAL})[-1] < 60


@scene_for("longue_veillee")
def test_no_rituel_before_turn_three(scene):
    assert scene().over(3, lambda s: len(may_play(s, RITUAL)), EVERYONE_HUNTS) == [0, 0, 3]


@scene_for("droit_du_chasseur")
def test_it_takes_two_points_to_escape(scene):
    endings = [scene(**AT_THE_GARE).having(holder=0, points=[n]).turn().ending for n in (1, 2)]
    assert endings == [None, (Outcome.ESCAPE, 0, 1)]


@scene_for("malheur_aux_laches")
def test_those_with_no_point_bleed_once_the_esprit_is_found(scene):
    assert scene(lair=0).having(points=[1]).over(2, lambda s: s.hp) == [[4, 4, 4], [4, 3, 3]]
    assert scene().turn().turn().hp == [4, 4, 4]


@scene_for("butin_de_chasse")
def test_a_hit_draws_a_card(scene):
    assert scene(lair=0).turn({0: EXORCISM}).hand_sizes[0] == 6


@scene_for("sang_du_monstre")
def test_a_hit_heals_the_weak(scene):
    assert scene(at=[0, 0, 0], hp=[2, 3, 4], lair=0).turn(EVERYONE_HUNTS).hp == [3, 3, 4]


@scene_for("treve_de_chasse")
def test_no_tir_while_the_esprit_lives(scene):
    s = with_prime(scene(lair=0))
    assert may_play(s, SHOT) == []
    assert may_play(s.turn({0: EXORCISM}), SHOT) == [0]


@scene_for("gloire_du_vainqueur")
def test_the_prime_heals(scene):
    assert with_prime(scene(hp=[1, 1, 1], lair=0)).hp == [3, 1, 1]


@scene_for("esprit_epuise")
def test_the_esprit_wanes_and_never_dies_of_it(scene):
    assert scene().having(spirit_hp=3).over(10, lambda s: s.table.spirit_hp)[6:] == [3, 2, 1, 1]


@scene_for("mort_subite")
def test_the_last_in_points_bleed_from_turn_fifteen(scene):
    assert scene().having(points=[1]).over(15, lambda s: s.hp)[13:] == [[4, 4, 4], [4, 3, 3]]


@scene_for("second_souffle")
def test_each_player_survives_once(scene):
    s = scene(hp=[1, 1, 4]).turn({0: SHOT, 1: SHOT}, shoot={0: 1, 1: 0})
    assert s.hp == [2, 2, 4]
    assert s.having(hp=[1]).turn({1: SHOT}, shoot=0).living == [1, 2]


@scene_for("furie_clemente")
def test_the_furie_kills_nobody(scene):
    assert scene(spirit("furie;;tous;pv;;-1"), hp=[1, 2, 3]).turn().hp == [1, 1, 2]


@scene_for("coup_de_pouce")
def test_the_last_in_points_draw(scene):
    assert scene(lair=0).having(points=[1, 1]).over(2, lambda s: s.hand_sizes) == [[6, 6, 6], [6, 6, 7]]


@scene_for("troc")
def test_two_cards_buy_one(scene):
    assert scene().turn(option={0: 1}).hand_sizes == [5, 6, 6]


def test_each_has_its_scene_and_is_in_the_manual(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "rules.md").read_text("utf-8")
    assert {rule.id for rule in builtin_deck().house_rules if f"`{rule.id}`" in manual} == TESTED
    assert len(TESTED) == len(builtin_deck().house_rules)
