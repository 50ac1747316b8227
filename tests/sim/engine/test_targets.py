"""Column `cible`."""

from sim.state.codes import NOBODY, Decision, Event
from tests.sim.scene import EXORCISM, RITUAL, SHOT, Scene, character, effect, rule, spirit


def around(*clauses, **arrangement):
    """Seat 1 shares seat 0's Lieu, seat 2 is in range, seat 3 is not, and seat 4 is dead."""
    return Scene(effect(*clauses), at=[0, 0, 4, 8, 0], **arrangement).having(alive=0b01111)


def reached(target, **fields):
    scene = around(f";;{target};points;;1").having(**fields).turn({0: RITUAL})
    return [seat for seat, _ in scene.told(Event.POINTS)]


def test_targets_seen_from_the_player():
    assert reached("moi") == reached("") == [0]
    assert reached("tous") == [0, 1, 2, 3]
    assert reached("autres") == [1, 2, 3]
    assert reached("voisins") == [1, 2]
    assert reached("même_lieu") == [1]


def test_targets_are_dealt_with_in_priority():
    assert reached("tous", coin=2) == [2, 3, 0, 1]


def test_most_and_least_keep_all_the_living_who_tie():
    assert reached("plus(pv)", hp=[4, 2, 4, 2, 9]) == [0, 2]
    assert reached("moins(pv)", hp=[4, 2, 4, 2, 0]) == [1, 3]
    assert reached("plus(points)", points=[0, 3, 1, 0, 9]) == [1]
    assert reached("moins(points)", points=[0, 3, 1, 0, 0]) == [0, 3]
    assert reached("plus(main)") == [1, 2, 3]
    assert reached("moins(main)") == [0]


def test_holder():
    assert reached("porteur", holder=2) == [2]
    assert reached("porteur") == []


def test_victims_are_the_furys_with_its_tie_breaks():
    assert reached("victimes", hp=[4, 4, 3, 4]) == [1, 3]
    scene = Scene(spirit("furie;;victimes;pv;;-2", "furie;;victimes;points;;1"), hp=[3, 4, 3])
    assert scene.turn().points == [0, 1, 0]


def test_the_choice_is_among_rivals_if_the_first_clause_harms_or_swaps():
    def options(*clauses):
        [(_, seats)] = around(*clauses).turn({0: RITUAL}).asked(Decision.CHOOSE)
        return seats

    assert options(";;choisi;pv;;1") == options(";;choisi;piocher", ";;choisi;pv;;-1") == [0, 1, 2]
    assert options(";;choisi;pv;;-1", ";;choisi;piocher") == options(";;choisi;échanger;pv") == [1, 2]
    assert options(";;choisi(partout);pv;;-1") == [1, 2, 3]
    assert options(";;choisi(partout);pv;;1") == [0, 1, 2, 3]


def test_clauses_fired_together_share_their_choice():
    scene = around(";;choisi;pv;;-1", ";;choisi;points;;1").turn({0: RITUAL}, choose=[2])
    assert (scene.hp[:3], scene.points[:3]) == ([4, 4, 3], [0, 0, 1])


def test_with_nobody_to_choose_there_is_no_decision():
    scene = around(";;choisi;pv;;-1").having(position=[0, 8, 8]).turn({0: RITUAL})
    assert (scene.asked(Decision.CHOOSE), scene.hp) == ([], [4] * 5)


def test_a_lasting_effect_keeps_its_choice():
    scene = around("permanent;;choisi;interdire;déplacement").turn({0: RITUAL}, choose=2)
    assert scene.turn().seats_asked(Decision.MOVE) == [1, 3, 0]


def test_clauses_fired_together_share_one_random_place():
    card, places = effect(";;lieu_au_hasard;pv;;-1", ";;lieu_au_hasard;points;;1"), set()
    for number in range(60):
        scene = Scene(card, at=[0, 0, 4, 8], number=number).turn({0: RITUAL})
        [(_, place)] = scene.told(Event.PLACE_DRAWN)
        assert scene.points == [4 - hp for hp in scene.hp] == [here == place for here in scene.at]
        places.add(place)
    assert places == set(range(9))


def test_source_and_subject():
    def scored(when):
        card = rule(f"{when};;source;points;;1", f"{when};;concerné;points;;10")
        return Scene(card).turn({0: SHOT}).points

    assert scored("subit(Tir)") == scored("inflige(Tir)") == [1, 10, 0]
    assert scored("joue(Tir)") == [11, 0, 0]
    assert Scene(rule("mort(rival);;source;points;;1"), hp=[4, 1, 4]).turn({2: SHOT}).points == [0, 0, 1]


def test_the_spirit_is_hurt_while_hidden_and_has_no_ceiling():
    assert Scene(effect(";;esprit;pv;;-2")).turn({0: RITUAL}).table.spirit_hp == 9
    assert Scene(effect(";;esprit;pv;;2")).turn({0: RITUAL}).table.spirit_hp == 13


def test_a_dead_spirit_stays_dead():
    scene = Scene(effect(";;esprit;pv;;2"), lair=0, spirit_hp=1).turn({0: EXORCISM, 1: RITUAL})
    assert scene.table.spirit_hp == 0


def test_only_a_character_scores_on_the_spirit():
    assert Scene(character("fin_tour;;esprit;pv;;-2")).turn().points == [2, 0, 0]
    scene = Scene(effect(";;esprit;pv;;-99")).having(points=[0, 0, 1]).turn({0: RITUAL})
    assert (scene.points, scene.table.holder) == ([0, 0, 1], 2)


def test_a_spirit_killed_by_an_effect_has_no_killer():
    scene = Scene(effect(";;esprit;pv;;-99"), spirit="tranchemoelle", prime="killer", blessing="killer")
    scene.having(points=[0, 0, 1]).turn({0: RITUAL})
    assert (scene.table.holder, scene.told(Event.DRAWS)) == (2, [])


def test_only_a_character_makes_its_owner_the_killer():
    def holder(card):
        return Scene(card, hp=[4, 1, 4]).having(holder=1).turn({0: RITUAL}).table.holder

    assert holder(character("joue(Rituel);;voisins;pv;;-1")) == 0
    assert holder(effect(";;voisins;pv;;-1")) == holder(rule("joue(Rituel);;voisins;pv;;-1")) == NOBODY
