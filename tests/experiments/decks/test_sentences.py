"""A sentence says what will be played, defaults included."""

import pytest

from experiments.decks.load import builtin_deck
from experiments.decks.sentences import describe_card
from experiments.language import speaking


@pytest.mark.parametrize(
    ("card_type", "clause", "french", "english"),
    [
        (
            "Effet",
            ";pv>=3;tous;pv;;-1",
            "Chaque joueur qui a au moins 3 PV perd 1 PV.",
            "Each player who has at least 3 PV loses 1 PV.",
        ),
        (
            "Effet",
            ";moi pv>=3;tous;pv;;-1",
            "Si vous avez au moins 3 PV, chaque joueur perd 1 PV.",
            "If you have at least 3 PV, each player loses 1 PV.",
        ),
        (
            "Effet",
            ";;;interdire;déplacement",
            "Pendant 1 tour, vous devez rester sur place.",
            "For 1 turn, you must stay in place.",
        ),
        (
            "Effet",
            ";;porteur;voler;;2",
            "Vous volez 2 cartes au hasard au porteur de la Prime.",
            "You steal 2 cards at random from the holder of the Prime.",
        ),
        (
            "Effet",
            "joue(Tir);non prime;source;pv;;-1",
            "Jusqu'à ce que cet Effet soit brûlé, quand un joueur joue un Tir, "
            "si ce joueur n'a pas la Prime, ce joueur perd 1 PV.",
            "Until this Effet is burnt, when a player plays a Tir, "
            "if that player does not have the Prime, that player loses 1 PV.",
        ),
        (
            "Personnage",
            ";;;piocher;;2",
            "À la mise en place, vous piochez 2 cartes.",
            "At set-up, you draw 2 cards.",
        ),
        (
            "Personnage",
            "subit(Tir);;voisins;annuler;dégât;;;1/tour",
            "Quand un rival à portée devrait subir un Tir, ce coup est annulé, au plus une fois par tour.",
            "When a rival in range would suffer a Tir, it is cancelled, at most once a turn.",
        ),
        (
            "Personnage",
            "subit(Furie);;;modifier;pas;1;2 tours",
            "Quand vous subissez la Furie, vous avez droit à 1 pas de plus au déplacement du tour, "
            "pendant 2 tours.",
            "When you suffer the Furie, you may take 1 step more in the turn's move, for 2 turns.",
        ),
        (
            "Règle",
            "fin_tour;dé=6;moi;points;;1;3 tours",
            "Pour chaque joueur (« vous »), pendant les 3 premiers tours, à la fin de chaque tour, "
            "si un dé donne exactement 6, vous gagnez 1 point.",
            "For every player (“you”), during the first 3 turns, at the end of each turn, "
            "if a die shows exactly 6, you gain 1 point.",
        ),
        (
            "Lieu",
            ";;;modifier;dégâts(Tir);1",
            "Tant que vous êtes sur ce Lieu, vos Tirs infligent 1 dégât de plus.",
            "While you are on this Lieu, your Tirs deal 1 point of damage more.",
        ),
    ],
)
def test_a_clause_in_both_languages(card_of, card_type, clause, french, english):
    card = card_of(card_type, clause)
    assert describe_card(card)[-1] == english
    with speaking("fr"):
        assert describe_card(card)[-1] == french


def test_clauses_of_one_event_share_the_chosen_player(card_of):
    assert describe_card(card_of("Effet", ";;choisi;pv;;-1", ";;choisi;piocher;;2")) == [
        "A rival of your choice in range loses 1 PV.",
        "The chosen player draws 2 cards.",
    ]


def test_a_place_gives_its_symbols():
    station = next(card for card in builtin_deck().cards if card.id == "gare_du_bayou")
    with speaking("fr"):
        assert describe_card(station) == ["Anathèmes : Corbeau, Œil, Serpent. C'est une Gare."]
