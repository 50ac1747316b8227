"""Column `quand`, and whose events a clause watches."""

from sim.cards.vocabulary import ACTION_NAMES, Action
from sim.state.codes import Decision, Event, Outcome
from tests.sim.scene import (
    DODGE,
    EXORCISM,
    RITUAL,
    ROULETTE,
    SHOT,
    STATION,
    Scene,
    character,
    effect,
    place,
    rule,
    spirit,
)


def points(scene):
    return scene.points


def test_immediate_is_when_the_effect_is_turned():
    assert Scene(effect("immédiat;;moi;points;;1")).turn().turn({1: RITUAL}).turn().points == [0, 1, 0]


def test_immediate_on_another_card_is_set_up_or_permanent():
    assert Scene(character("immédiat;;moi;points;;1")).over(2, points) == [[1, 0, 0]] * 2
    scene = Scene(character("immédiat;;moi;modifier;dégâts(Tir);1"), player_hp=9)
    assert scene.over(2, lambda s: s.hp[1], {0: SHOT}) == [7, 5]


def test_set_up_is_before_the_first_turn():
    scene = Scene(character("mise_en_place;;moi;points;;1")).turn()
    assert scene.order(Event.POINTS, Event.TURN) == [Event.POINTS, Event.TURN]
    assert scene.turn().points == [1, 0, 0]


def test_turn_start_is_before_the_commit():
    scene = Scene(character("début_tour;;moi;piocher;;1")).holding(0, SHOT).piles([DODGE]).turn({0: SHOT})
    assert scene.asked(Decision.PLAY) == [(0, [SHOT, DODGE])]


def test_turn_end_is_after_the_moves_and_the_escape():
    card = character("fin_tour;sur_gare;moi;points;;1")
    assert Scene(card, at=[5, 0, 1]).turn(move={0: STATION}).points == [1, 0, 0]
    scene = Scene(card, at=[STATION, 0, 1]).having(holder=0).turn()
    assert (scene.ending, scene.points) == ((Outcome.ESCAPE, 0, 1), [0, 0, 0])


def test_plays_hears_one_kind_of_card():
    for action, name in zip(Action, ACTION_NAMES, strict=True):
        scene = Scene(rule(f"joue({name});;moi;points;;1"), players=8, player_hp=9)
        assert scene.turn(dict(enumerate(Action))).points == [seat == action for seat in Action]


def test_plays_is_just_before_the_card_acts():
    assert Scene(character("joue(Tir);;moi;déplacer"), at=[0, 2, 8]).turn({0: SHOT}, step=1).hp == [4, 3, 4]
    assert Scene(character("joue(Tir);;moi;pv;;-4")).turn({0: SHOT}).hp == [0, 4, 4]


def test_plays_hears_a_reactive_dodge():
    scene = Scene(character("joue(Esquive);;moi;points;;1"), dodge="reactive")
    assert scene.turn({1: SHOT}, dodge=1).points == [1, 0, 0]


def test_suffers_and_inflicts_tell_blows_apart():
    def heard(when, cards):
        scene = Scene(rule(f"{when};;moi;points;;1"), at=[0, 1, 2], lair=8).piles([SHOT])
        return scene.turn(cards).points

    for blow, shot, roulette in (("Tir", 1, 0), ("Roulette", 0, 1), ("dégât", 1, 1)):
        assert heard(f"subit({blow})", {0: SHOT}) == [0, shot, 0]
        assert heard(f"subit({blow})", {0: ROULETTE}) == [0, roulette, 0]
        assert heard(f"inflige({blow})", {0: SHOT}) == [shot, 0, 0]
        assert heard(f"inflige({blow})", {0: ROULETTE}) == [roulette, 0, 0]


def test_inflicts_an_exorcism_only_when_it_hits():
    scene = Scene(rule("inflige(Exorcisme);;moi;points;;10"), lair=0)
    assert scene.turn({0: EXORCISM, 1: EXORCISM}).points == [11, 0, 0]


def test_suffers_a_fury_once_however_many_clauses_it_has():
    cards = spirit("furie;;victimes;pv;;-1", "furie;;victimes;défausser"), rule("subit(Furie);;moi;points;;1")
    assert Scene(*cards, hp=[3, 4, 3]).turn().points == [0, 1, 0]


def test_the_horde_of_a_fury_is_a_fury_and_another_horde_is_not():
    cards = rule("horde;;tous;pv;;-1", name="Horde"), rule("subit(Furie);;moi;points;;1")
    assert Scene(*cards, spirit="voracharnel").turn().points == [1, 1, 1]
    scene = Scene(*cards, effect(";;;déclencher;Horde")).turn({0: RITUAL})
    assert (scene.hp, scene.points) == ([3, 3, 3], [0, 0, 0])


def test_death():
    assert Scene(character("mort(moi);;tous;points;;1"), hp=[1, 4, 4]).turn({1: SHOT}).points == [0, 1, 1]
    assert Scene(character("mort(moi);;tous;points;;1"), hp=[4, 1, 4]).turn({0: SHOT}).points == [0, 0, 0]
    assert Scene(character("mort(rival);;tous;points;;1"), hp=[1, 4, 4]).turn({1: SHOT}).points == [0, 0, 0]
    assert Scene(character("mort(rival);;tous;points;;1"), hp=[4, 1, 4]).turn({0: SHOT}).points == [1, 0, 1]


def test_the_dead_fire_nothing_else():
    card = character("subit(Tir);;tous;points;;1", "fin_tour;;tous;points;;10")
    assert Scene(card, hp=[2, 4, 4]).turn({1: SHOT}).points == [11, 11, 11]
    assert Scene(card, hp=[1, 4, 4]).turn({1: SHOT}).points == [0, 0, 0]


def test_the_last_survivor_wins_before_any_clause_answers_the_death():
    scene = Scene(character("mort(moi);;tous;pv;;-9"), hp=[1, 4, 4]).having(alive=0b011)
    assert scene.turn({1: SHOT}).ending == (Outcome.LAST_SURVIVOR, 1, 1)


def test_the_dead_choose_the_target_of_their_last_clause():
    assert Scene(character("mort(moi);;choisi;pv;;-1"), hp=[1, 4, 4]).turn({1: SHOT}).hp == [0, 3, 4]


def test_a_player_killed_by_their_blessing_chooses_nothing():
    card = spirit("bénédiction;;moi;pv;;-4", "bénédiction;;choisi;pv;;-1")
    scene = Scene(card, lair=0, spirit_hp=1).turn({0: EXORCISM})
    assert (scene.hp, scene.asked(Decision.CHOOSE)) == ([0, 4, 4], [])


def test_reveal():
    scene = Scene(rule("révélation;;source;points;;1"))
    for _ in range(6):
        assert scene.turn({1: RITUAL}).points == [0, scene.table.lair >= 0, 0]
    assert scene.points == [0, 1, 0]


def test_fury_and_blessing():
    scene = Scene(spirit("furie;;tous;points;;10", "bénédiction;;moi;points;;50"), lair=1, spirit_hp=1)
    assert scene.over(2, points, {1: EXORCISM}) == [[10, 62, 10]] * 2


def test_a_character_watches_its_owner_whatever_the_target():
    scene = Scene(character("joue(Esquive);;tous;points;;1"))
    assert scene.turn({1: DODGE}).points == [0, 0, 0]
    assert scene.turn({0: DODGE}).points == [1, 1, 1]


def test_a_personal_effect_watches_whoever_turned_it_until_they_die():
    scene = Scene(effect("joue(Esquive);;autres;points;;1")).turn({1: RITUAL})
    assert scene.turn({0: DODGE, 1: DODGE}).points == [1, 0, 1]
    scene = Scene(effect("fin_tour;;autres;points;;1"), hp=[4, 1, 4]).turn({1: RITUAL})
    assert scene.turn({0: SHOT}).points == [1, 0, 1]


def test_any_other_effect_watches_and_measures_every_player():
    scene = Scene(effect("joue(Esquive);moi pv = 3;tous;points;;1"), hp=[3, 4, 3]).turn({1: RITUAL})
    assert scene.turn(dict.fromkeys(range(3), DODGE)).points == [2, 2, 2]


def test_each_player_has_a_personal_rule_and_any_other_is_watched_once():
    assert Scene(rule("fin_tour;;voisins;points;;1")).turn().points == [1, 2, 1]
    assert Scene(rule("fin_tour;;tous;points;;1")).turn().points == [1, 1, 1]


def test_a_spirits_clauses_end_with_it():
    scene = Scene(spirit("début_tour;;moi;points;;10"), lair=0, spirit_hp=1)
    assert scene.over(2, points, {0: EXORCISM}) == [[12, 10, 10]] * 2


def test_a_place_acts_for_those_who_stand_there_in_priority():
    scene = Scene(place("fin_tour;;moi;points;;1"), at=[4, 1, 4]).having(coin=2).turn()
    assert scene.told(Event.POINTS) == [(2, 1), (0, 1)]
    assert scene.turn(move={0: 3, 1: 4}).points == [1, 1, 2]


def test_a_rule_on_oneself_hits_everyone_at_the_same_instant_even_if_it_is_limited():
    assert Scene(rule("fin_tour;;moi;pv;;-4")).turn().ending == (Outcome.WIPE, -1, 1)
    assert Scene(rule("fin_tour;;moi;pv;;-4;;1/partie")).turn().ending == (Outcome.WIPE, -1, 1)


def test_a_furie_hurts_before_what_it_sets_off():
    cards = character("subit(Furie);;moi;points;;pv"), spirit("furie;;victimes;pv;;-1")
    assert Scene(*cards, hp=[4, 3, 3]).turn().points[0] == 3


def test_the_owner_of_an_effet_chooses_though_it_is_a_rival_who_dies():
    s = Scene(effect("mort(rival);;choisi(partout);points;;1"), hp=[4, 4, 1]).turn({0: RITUAL})
    assert (s.turn({1: SHOT}, shoot=2, choose=1).points, s.seats_asked(Decision.CHOOSE)) == ([0, 1, 0], [0])
