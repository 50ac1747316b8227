"""A row is offered only if it has something to act on, and each option plays as it is said."""

import pytest

from sim.state.codes import Decision
from tests.sim.scene import DODGE, RESUPPLY, RITUAL, SHOT, Scene, character, effect, spirit


def is_offered(row, arrange=lambda scene: scene, **settings):
    scene = arrange(Scene(character(f"moi peut|fin_tour;;{row}"), **settings))
    return bool(scene.turn().asked(Decision.OPTION))


def _rivals_hold(*cards):
    return lambda scene: scene.holding(1, *cards).holding(2, *cards)


@pytest.mark.parametrize(
    ("row", "idle", "useful"),
    [
        ("choisi;voler;;1", _rivals_hold(RESUPPLY), _rivals_hold(RESUPPLY, SHOT)),
        ("gauche;voler;;2", _rivals_hold(RESUPPLY, SHOT), _rivals_hold(DODGE, SHOT)),
        ("au_hasard(autres);défausser;Tir", _rivals_hold(DODGE), _rivals_hold(SHOT)),
        ("choisi;donner;;1", lambda s: s.holding(0, RESUPPLY), lambda s: s.holding(0, SHOT)),
        ("choisi;regarder", _rivals_hold(), _rivals_hold(SHOT)),
        ("gauche;montrer", _rivals_hold(), _rivals_hold(SHOT)),
        ("moi;piocher;;1", lambda s: s.piles(), lambda s: s.piles(discards=[SHOT])),
        ("moi;piocher;;points", lambda s: s, lambda s: s.having(points=[1])),
        ("moi;pv;;1", lambda s: s, lambda s: s.having(hp=[3])),
        ("choisi;voler;Prime", lambda s: s, lambda s: s.having(holder=1, spirit_hp=0)),
        ("choisi;donner;Prime", lambda s: s, lambda s: s.having(holder=0, spirit_hp=0)),
        (";déclencher;Furie", lambda s: s.having(spirit_hp=0), lambda s: s),
        (";déclencher;Anathème", lambda s: s.having(lair=4), lambda s: s),
        ("moi;regarder;Anathème", lambda s: s.having(lair=4), lambda s: s),
        ("esprit;déplacer", lambda s: s, lambda s: s.having(lair=4)),
        ("moi;déplacer;;1;;;;repaire", lambda s: s.having(lair=0), lambda s: s.having(lair=4)),
    ],
)
def test_an_option_with_nothing_to_act_on_is_not_offered(row, idle, useful):
    assert (is_offered(row, idle), is_offered(row, useful)) == (False, True)


def test_nor_is_one_that_no_card_in_the_game_allows():
    assert not is_offered("gauche;copier")
    assert not is_offered("moi;jouer;Effet")


def test_an_offer_does_not_tell_what_a_hand_hides():
    def hiding(scene):
        scene.holding(1, RESUPPLY, RESUPPLY).table.known[1, RESUPPLY] = 1
        return scene

    assert is_offered("gauche;voler;;1", hiding)


def test_only_the_players_with_whom_it_can_be_done_may_be_chosen():
    scene = Scene(character("moi peut|fin_tour;;choisi(autres);voler;;1")).holding(1, RESUPPLY)
    assert scene.turn(option=1).asked(Decision.CHOOSE) == [(0, [2])]


def test_a_heal_that_does_nothing_is_still_offered_if_more_hangs_on_it():
    scene = Scene(character("peut|fin_tour;;moi;pv;;1", "alors|;;moi;points;;1"))
    assert scene.turn(option=1).points[0] == 1


@pytest.mark.parametrize("second", ["choisi", "cible"])
def test_each_option_reaches_the_player_that_the_first_names(second):
    card = effect(";;choisi;pv;;-1", f"moi ou|;;{second};pv;;1")
    found = [Scene(card, hp=[4, 2, 4]).turn({0: RITUAL}, choose=1, option=n).hp for n in (1, 2)]
    assert found == [[4, 1, 4], [4, 3, 4]]


def test_or_the_whole_group():
    card = effect(";;autres;pv;;-1", "moi ou|;;cible;pv;;1")
    found = [Scene(card, hp=[2, 2, 2]).turn({0: RITUAL}, option=n) for n in (1, 2)]
    assert [(s.hp, len(s.asked(Decision.OPTION))) for s in found] == [([2, 1, 1], 1), ([2, 3, 3], 1)]


def test_and_so_does_the_row_for_an_offer_that_is_declined():
    card = effect("moi peut|;;gauche;pv;;-1", "sinon|;;cible;points;;1")
    assert Scene(card).turn({0: RITUAL}, option=0).points == [0, 1, 0]


def test_a_row_that_is_repeated_for_another_player_is_theirs():
    rows = (";;moi;retourner;;nombre(tous)", "puis|;;moi;récupérer;;1;;;retournées")
    scene = Scene(effect(*rows, "alors|;;gauche(cible);répéter;;1")).turn({0: RITUAL})
    assert scene.hand_sizes == [6, 7, 7]


def test_they_pay_from_their_own_hand_and_decide_for_themselves():
    rows = ("peut|;;moi;défausser;Esquive;1", "sinon|;;cible;pv;;-2", "alors|;;gauche(cible);répéter")
    scene = Scene(effect(*rows)).holding(2).turn({0: RITUAL}, option=1)
    assert (scene.seats_asked(Decision.OPTION), scene.hp) == ([0, 1], [4, 4, 2])
    assert DODGE not in scene.hand(1)


def test_a_furie_moves_the_esprit_at_random():
    card = spirit("furie;révélé;esprit;déplacer;;1")
    assert {Scene(card, lair=0, number=n).turn().table.lair for n in range(12)} == {1, 3}
