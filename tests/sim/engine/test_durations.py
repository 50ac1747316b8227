"""Columns `durée` and `limite`, and the bounds on clauses that trigger each other."""

from sim.state.codes import Decision
from tests.sim.scene import DODGE, EXTRACTION, RITUAL, SHOT, Scene, character, effect, rule


def pinned(scene, first, turns=4):
    """Whether seat 0 is kept from moving in a turn with these cards, and in each of the next."""
    return [int(0 not in scene.turn(cards).seats_asked(Decision.MOVE)) for cards in [first] + [{}] * turns]


def test_how_long_an_effect_stays():
    def ban(when, duration, **arrangement):
        scene = Scene(effect(f"{when};;moi;interdire;déplacement;;{duration}"), **arrangement)
        return pinned(scene.having(alive=0b111), {0: RITUAL}), scene.laid

    assert ban("permanent", "") == ban("permanent", "extraction") == ([1] * 5, ["Sort"])
    assert ban("immédiat", "partie") == ([1] * 5, ["Sort"])
    assert ban("immédiat", "") == ban("immédiat", "instant") == ([1, 0, 0, 0, 0], [])
    assert ban("immédiat", "2 tours") == ban("permanent", "2 tours") == ([1, 1, 0, 0, 0], [])
    assert ban("immédiat", "tour_de_table", players=5) == ([1, 1, 1, 0, 0], [])


def test_every_lasting_effect_can_be_burnt_unless_it_lasts_all_game():
    def after_extraction(duration):
        scene = Scene(effect(f"fin_tour;;moi;points;;1;{duration}")).turn({0: RITUAL}).turn({1: EXTRACTION})
        return scene.laid, scene.points[0]

    for duration in ("", "extraction", "9 tours", "tour_de_table"):
        assert after_extraction(duration) == ([], 1)
    assert after_extraction("partie") == (["Sort"], 2)


def test_a_duration_counts_this_turn_only_if_its_moment_is_to_come():
    def scores(when):
        scene = Scene(effect(f"{when};;moi;points;;1;2 tours"))
        return [scene.turn({0: RITUAL}).points[0], *scene.over(3, lambda s: s.points[0])]

    assert scores("fin_tour") == [1, 2, 2, 2]
    assert scores("début_tour") == [0, 1, 2, 2]
    scene = Scene(effect(";;moi;interdire;toute_action")).turn({0: RITUAL})
    assert scene.over(2, lambda s: s.seats_asked(Decision.PLAY), {0: DODGE}) == [[], [0]]


def test_what_an_effects_trigger_sets_off_lasts_the_current_turn():
    scene = Scene(effect("joue(Esquive);;moi;interdire;déplacement;;9 tours")).turn({0: RITUAL})
    assert pinned(scene, {0: DODGE}) == [1, 0, 0, 0, 0]


def test_on_another_card_the_duration_is_that_of_each_ban():
    def ban(duration):
        scene = Scene(character(f"joue(Esquive);;moi;interdire;déplacement;;{duration}"))
        return pinned(scene.turn().turn(), {0: DODGE})

    assert [ban(""), ban("2 tours"), ban("partie")] == [[1, 0, 0, 0, 0], [1, 1, 0, 0, 0], [1] * 5]


def test_on_another_card_anything_else_holds_for_the_first_turns():
    scene = Scene(character("début_tour;;moi;points;;1;2 tours"))
    assert scene.over(3, lambda s: s.points[0]) == [1, 2, 2]
    assert pinned(Scene(character("permanent;;moi;interdire;déplacement;;2 tours")), {}) == [1, 1, 0, 0, 0]


def test_limits():
    def scores(limit):
        scene = Scene(character(f"subit(Tir);;moi;points;;1;;{limit}"), at=[0] * 4, player_hp=20)
        return scene.over(2, lambda s: s.points[0], dict.fromkeys(range(1, 4), SHOT))

    assert [scores(""), scores("2/tour"), scores("4/partie")] == [[3, 6], [2, 4], [3, 4]]


def test_a_limit_is_each_players_when_each_has_the_clause():
    everyone = dict.fromkeys(range(3), DODGE)
    assert Scene(rule("joue(Esquive);;moi;points;;1;;1/partie")).turn(everyone).points == [1, 1, 1]
    assert Scene(rule("joue(Esquive);;source;points;;1;;1/partie")).turn(everyone).points == [1, 0, 0]


def test_a_failed_condition_spends_no_use():
    scene = Scene(character("fin_tour;tour >= 2;moi;points;;1;;1/partie"))
    assert scene.over(3, lambda s: s.points[0]) == [0, 1, 1]


def test_a_limited_modifier_is_spent_when_it_applies():
    scene = Scene(character("permanent;;moi;modifier;dégâts(Tir);1;;1/partie"))
    assert scene.turn({0: SHOT, 1: DODGE}).over(2, lambda s: s.hp[1], {0: SHOT}) == [2, 1]


def test_an_effect_outlives_whoever_turned_it():
    scene = Scene(effect("permanent;;moi;interdire;Tir"), hp=[4, 1, 4]).turn({1: RITUAL}).turn({0: SHOT})
    assert (scene.living, scene.laid) == ([0, 2], ["Sort"])
