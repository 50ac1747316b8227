"""Cards that set each other off are played out, or stopped and named."""

import pytest

from sim.limits import LESS_WORK, MAX_WORK
from sim.state.codes import Cut, Event
from strategies.match import play
from tests.sim.scene import RITUAL, SHOT, Scene, character, deck_of, effect, rule, variant_of
from tests.strategies.tables import match_of


def cut_by(scene):
    result = scene.game.result
    return result.cut and (scene.name(result.cut_by), Cut(result.cut_at))


def test_a_chain_that_ends_by_itself_is_played_to_its_end():
    scene = Scene(character("subit(dégât);pv > 2;moi;pv;;-1"), player_hp=99).turn({1: SHOT})
    assert (scene.hp[0], cut_by(scene)) == (2, False)


def test_even_through_the_largest_pile():
    cards = character("pioche;;moi;piocher;;1", "début_tour;;moi;piocher;;1")
    scene = Scene(cards, **{"actions.tir": 943}).turn()
    assert (scene.hand_sizes, cut_by(scene)) == ([988, 6, 6], False)


def test_the_whole_of_a_large_pile_can_be_looked_at():
    scene = Scene(character("début_tour;;moi;regarder;;toutes;;;pioche"), **{"actions.tir": 943}).turn()
    assert (scene.table.ordered, cut_by(scene)) == (982, False)


BYSTANDER = character("subit(soin);;moi;points;;1", "subit(dégât);;moi;points;;1")


@pytest.mark.parametrize(
    "rows",
    [
        ("subit(dégât);;moi;pv;;1", "subit(soin);;moi;pv;;-1"),
        ("subit(dégât);tour = 1;moi;désigner", "puis|;;moi;pv;;1", "puis|;;moi;pv;;-1"),
        ("fin_tour;;moi;pv;;-1", "puis|;;moi;pv;;1", "alors|;;;répéter"),
    ],
)
def test_an_endless_chain_is_stopped_and_its_own_card_is_named(rows):
    scene = Scene(rule(*rows, name="Manège"), BYSTANDER).turn({1: SHOT})
    assert (cut_by(scene), len(scene.told(Event.CUT))) == (("Manège", Cut.WORK), 1)


def test_a_turn_has_a_bound_on_its_work_and_a_lower_one_once_the_game_is_cut():
    scene = Scene(rule("horde;;tous;déclencher;Horde;9", name="Horde"), effect(";;;déclencher;Horde"))
    fired = [len(scene.turn({0: RITUAL}).told(Event.FIRES)) for _ in range(2)]
    assert LESS_WORK < fired[0] <= MAX_WORK
    assert 8 < fired[1] <= LESS_WORK


def test_a_card_that_undoes_each_discard_down_to_the_hand_limit_is_stopped():
    scene = Scene(character("défausse;;moi;récupérer;;1"), hand_limit=2).turn()
    assert cut_by(scene) == ("Héros", Cut.WORK)


def test_the_other_cards_go_on_acting_in_a_turn_that_is_cut():
    endless = rule("début_tour;;moi;désigner", "alors|;;;répéter")
    assert Scene(endless, character("fin_tour;;moi;points;;1")).turn().points[0] == 1


def test_the_totals_say_which_card_cut_how_many_games():
    deck = deck_of(rule("joue;;moi;jouer;;2", name="Frénésie"))
    match = match_of("hunter")
    tally = play(type(match)(variant_of(deck, {"max_turns": 3}), match.roster), 0, 4)
    cards, limits = tally.cuts.sum(axis=0).nonzero()
    assert ([deck.cards[card].name for card in cards], list(limits)) == (["Frénésie"], [Cut.WORK])
    assert tally.cuts.sum() == 4


def test_groups_within_groups_take_few_instructions_and_keep_their_meaning():
    deep = "ceux(" * 11 + "pv > 3" + ")" * 11
    assert Scene(character(f"fin_tour;;{deep};points;;1"), hp=[2] * 7 + [4]).turn().points == [1] * 8
    beside_the_strongest = "ceux(nombre(plus(pv) parmi même_lieu) > 0)"
    scene = Scene(character(f"fin_tour;;{beside_the_strongest};points;;1"), at=[0, 0, 1], hp=[2, 4, 3])
    assert scene.turn().points == [1, 0, 0]
