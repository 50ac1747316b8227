"""The default table takes the wins and avoids the traps planted in a deck, whatever card holds them."""

import pytest

from tests.sim.scene import (
    DODGE,
    EXORCISM,
    RESUPPLY,
    Scene,
    character,
    effect,
    place,
    rule,
    spirit,
)
from tests.strategies.tables import TRUCE, deaths, games_with, moves, plays, wins_of_character

BLIND = {"bot.hunter.foresight": 0}


OWN_WINS = {
    "a card on one turn": "joue(Esquive);tour = 3;autres;pv;;-7",
    "a card on a Gare": "joue(Extraction);moi sur_gare;autres;pv;;-7",
    "a full hand": "début_tour;moi main >= 14;autres;pv;;-7",
    "an empty hand": "fin_tour;moi main <= 3;autres;pv;;-7",
    "a Gare": "fin_tour;moi sur_gare et tour >= 3;autres;pv;;-7",
    "a blow each turn on a Gare": "fin_tour;moi sur_gare;autres;pv;;-1",
    "two blows": "joue(Ravitaillement);;autres;pv;;-2",
}
TRAPS = {
    "a Personnage's card": [TRUCE, character("joue(Rituel);;moi;pv;;-7")],
    "a Personnage's hand": [TRUCE, character("fin_tour;main >= 9;moi;pv;;-7")],
    "a rival's thorns": [
        rule("permanent;;tous;modifier;dégâts(Tir);-1;partie", "permanent;;tous;interdire;Roulette;;partie"),
        character("subit(Tir);;source;pv;;-7"),
    ],
    "a Règle's die": [TRUCE, rule("joue(Exorcisme);dé >= 4;moi;pv;;-7")],
    "a Gare to reach in time": [TRUCE, rule("début_tour;tour = 5 et non cible sur_gare;tous;pv;;-7")],
    "cards to draw in time": [TRUCE, character("fin_tour;tour = 4 et main <= 11;moi;pv;;-7")],
    "an Effet to burn in time": [TRUCE, effect("fin_tour;tour >= 4;moi;pv;;-7;extraction", copies=4)],
    "finding the Esprit": [TRUCE, rule("révélation;;source;pv;;-7")],
    "a Lieu": [TRUCE, place("fin_tour;;moi;pv;;-7")],
    "a card on a Lieu": [TRUCE, place("joue(Ravitaillement);;moi;pv;;-7")],
    "a slow poison": [TRUCE, effect("fin_tour;;moi;pv;;-1;partie", copies=8)],
    "a Furie on the Gares": [TRUCE, spirit("furie;tour >= 2 et cible sur_gare;tous;pv;;-7")],
    "staying still": [TRUCE, character("reste;;moi;pv;;-7")],
    "turning any Effet": [TRUCE, character("retourne_effet;;moi;pv;;-7"), effect("immédiat;;moi;points;;1")],
    "the Esprit": [TRUCE, spirit("fin_tour;cible sur_gare;tous;pv;;-7")],
}


@pytest.mark.parametrize("clause", OWN_WINS.values(), ids=OWN_WINS)
def test_a_personnage_s_own_win_is_taken(clause):
    assert wins_of_character(games_with([TRUCE, character(clause)])) >= 0.9


@pytest.mark.parametrize(
    "card",
    [
        place("joue(Esquive);;autres;pv;;-7"),
        effect("immédiat;;autres;pv;;-7", copies=4),
        effect("joue(Esquive);;autres;pv;;-7;partie"),
    ],
)
def test_a_win_that_is_open_to_all_is_soon_taken(card):
    assert (games_with([TRUCE, card], max_turns=3)["winner"] >= 0).mean() >= 0.9


@pytest.mark.parametrize("cards", TRAPS.values(), ids=TRAPS)
def test_a_trap_is_avoided(cards):
    assert deaths(games_with(cards)) <= 0.1
    assert deaths(games_with(cards, "random")) > 0.3


@pytest.mark.parametrize(
    "card", [spirit("bénédiction;;moi;pv;;-7"), rule("mort(esprit);;source;pv;;-7")], ids=["blessing", "rule"]
)
def test_a_deadly_final_blow_is_not_dealt_even_by_several_at_once(card):
    cards = [TRUCE, card, rule("mort(moi);;autres;pv;;-20", name="Tocsin")]  # so that nobody gains by it
    settings = {"spirit_hp": 5, "max_turns": 10, "games": 40}
    assert deaths(games_with(cards, **settings)) <= 0.1
    assert deaths(games_with(cards, "hunter", bot_settings=BLIND, **settings)) > 0.6


def test_of_two_deadly_cards_neither_is_played():
    assert deaths(games_with([TRUCE, rule("pioche;;moi;pv;;-7")], max_turns=3)) <= 0.1


def test_without_foresight_the_trap_is_walked_into():
    cards = TRAPS["a Personnage's card"]
    assert deaths(games_with(cards, "hunter", bot_settings=BLIND)) > 0.9


def test_search_takes_the_win_and_avoids_the_trap():
    quick = {"bots": "search", "games": 20, "bot_settings": {"bot.search.rollouts": 20}}
    assert wins_of_character(games_with([TRUCE, character(OWN_WINS["a full hand"])], **quick)) >= 0.9
    assert deaths(games_with(TRAPS["a Lieu"], **quick)) <= 0.1


def test_a_price_is_paid_until_it_would_kill():
    def cards(hp):
        return plays(
            "hunter", Scene(rule("joue(Exorcisme);;moi;pv;;-1"), hp=[hp, 4, 4], lair=0), EXORCISM, RESUPPLY
        )

    assert (cards(2), cards(1)) == ({EXORCISM}, {RESUPPLY})


def test_a_trap_that_is_not_set_is_not_feared():
    def cards(turn):
        scene = Scene(rule("joue(Exorcisme);tour <= 2;moi;pv;;-7"), lair=0).having(turn=turn, phase=1)
        return plays("hunter", scene, EXORCISM, RESUPPLY)

    assert (cards(2), cards(3)) == ({RESUPPLY}, {EXORCISM})


def test_a_small_gift_is_used_when_there_is_nothing_better_to_do():
    scene = Scene(character("joue(Esquive);;moi;piocher;;3"), at=[0, 8, 8], lair=8)
    assert plays("hunter", scene, DODGE, RESUPPLY) == {DODGE}
    assert plays("hunter", scene.having(lair=0), DODGE, EXORCISM, RESUPPLY) == {EXORCISM}


def test_of_two_ways_the_kinder_lieu_is_taken():
    def steps(clause):
        return moves("hunter", Scene(place(clause), at=[1, 8, 8], lair=5))

    assert steps("fin_tour;;moi;piocher;;1") == {4}
    assert steps("fin_tour;;moi;défausser;;1") == {2}
