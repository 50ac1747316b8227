"""Twenty cards written by a model without sight of the vocabulary, and how far it can say each.

Each row holds the columns from `quand` on. docs/cards.md gives the counts and the kinds that do not fit.
"""

import pytest

from experiments.decks.sentences import describe_card
from experiments.language import speaking

WHOLE = {
    "Main du noyé": (
        "Effet",
        [";;choisi;voler;;1"],
        "Vous volez 1 carte au hasard à un rival de votre choix à portée.",
    ),
    "Sables mouvants": (
        "Effet",
        [
            ";;choisi(partout);interdire;toute_action;;1 tour",
            ";;choisi(partout);interdire;déplacement;;1 tour",
        ],
        "Pendant 1 tour, un rival de votre choix (à n'importe quelle distance) doit "
        "passer sans jouer de carte. "
        "Pendant 1 tour, ce même joueur doit rester sur place.",
    ),
    "Troc au carrefour": (
        "Effet",
        [";;choisi(partout);échanger;main"],
        "Vous échangez votre main (sauf les Ravitaillements) avec un rival de votre "
        "choix (à n'importe quelle distance).",
    ),
    "Tournée de tafia": (
        "Effet",
        [";;tous;pv;;1", ";;moins(main);piocher;;2"],
        "Chaque joueur gagne 1 PV. Le joueur qui a le moins de cartes (tous en cas "
        "d'égalité) pioche 2 cartes.",
    ),
    "Le Vieux Caïman": (
        "Personnage",
        ["subit(dégât);;source;voler;;1"],
        "Quand vous subissez une perte de PV, vous volez 1 carte au hasard à l'attaquant.",
    ),
}

# The comment above each says what is lost.
IN_PART = {
    # A die stands for the pile's top card, and the card stays with its player.
    "Dynamite suintante": (
        "Effet",
        ["fin_tour;dé = 1;moi;pv;;-3;;1/partie"],
        "Jusqu'à ce que cet Effet soit brûlé, à la fin de chaque tour, "
        "si un dé donne exactement 1, vous perdez 3 PV, au plus une fois par partie.",
    ),
    # The loss is cancelled, not passed on.
    "Poupée vaudou": (
        "Effet",
        ["subit(dégât);;moi;annuler;dégât;;;1/partie"],
        "Jusqu'à ce que cet Effet soit brûlé, quand vous devriez subir une perte de PV, "
        "cette perte est annulée, au plus une fois par partie.",
    ),
    # Whoever holds an Esquive has no choice.
    "Nuée de corbeaux": (
        "Effet",
        [";cible non a(Esquive);autres;pv;;-1", ";;autres;défausser;Esquive;1"],
        "Chaque rival qui n'a aucune carte Esquive en main perd 1 PV. Chaque rival défausse 1 carte Esquive.",
    ),
    # One exchange, with no back and forth.
    "Duel au crépuscule": (
        "Effet",
        [";cible non a(Tir);choisi;pv;;-1", ";;choisi;défausser;Tir;1"],
        "Un rival de votre choix à portée perd 1 PV, "
        "mais seulement si ce joueur n'a aucune carte Tir en main. Ce même joueur défausse 1 carte Tir.",
    ),
    # It stops the next Tir, not a card of its player's choice.
    "Cercle de sel": (
        "Effet",
        ["permanent;;moi;annuler;Tir;;;1/partie"],
        "Jusqu'à ce que cet Effet soit brûlé, vous ignorez les Tirs reçus, au plus une fois par partie.",
    ),
    # Two cards stand for half a hand.
    "Impôt du Baron": (
        "Effet",
        [";;plus(pv);voler;;2"],
        "Vous volez 2 cartes au hasard au joueur qui a le plus de PV (tous en cas d'égalité).",
    ),
    # The dead hand is already among the discards.
    "Odette la Fossoyeuse": (
        "Personnage",
        ["mort(rival);;moi;récupérer;;3"],
        "Quand un rival meurt, vous reprenez 3 cartes dans la défausse.",
    ),
    # A full hand sets it off, hurt or not, with no choice.
    "Sœur Célestine": (
        "Personnage",
        ["fin_tour;main >= 5;moi;pv;;1", "fin_tour;main >= 5;moi;défausser;;2"],
        "À la fin de chaque tour, si vous avez au moins 5 cartes en main, vous gagnez 1 PV. "
        "À la fin de chaque tour, si vous avez au moins 5 cartes en main, vous défaussez 2 cartes.",
    ),
    # He keeps his hand.
    "Lazare le Têtu": (
        "Personnage",
        ["mort(moi);;moi;annuler;mort;2;;1/partie"],
        "Quand vous devriez mourir, vous restez à 2 PV au lieu de mourir, au plus une fois par partie.",
    ),
    # No condition knows whether he moved.
    "Silas Œil-de-Héron": (
        "Personnage",
        ["permanent;;moi;modifier;portée(Tir);1"],
        "Vos Tirs portent 1 Lieu plus loin.",
    ),
    # No condition measures the distance to the shooter, so he is safe from his own Lieu too.
    "Ti-Jean l'Ombre": (
        "Personnage",
        ["permanent;pv = 1;moi;annuler;Tir"],
        "Si vous avez exactement 1 PV, vous ignorez les Tirs reçus.",
    ),
}

NOT_AT_ALL = {
    "Courant contraire": ("Effet", "La Pièce damnée circule dans l'autre sens."),
    "Lire dans les entrailles": ("Effet", "Regardez les 3 premières cartes de la pioche et réordonnez-les."),
    "Jeb Deux-Coups": ("Personnage", "Il faut deux Esquives pour annuler vos Tirs."),
    "Margot Vif-Argent": ("Personnage", "Jouez vos Tirs comme des Esquives et inversement."),
}


@pytest.mark.parametrize("name", WHOLE | IN_PART)
def test_a_card_that_fits_is_said_back(card_of, name):
    card_type, rows, said = (WHOLE | IN_PART)[name]
    with speaking("fr"):
        assert " ".join(describe_card(card_of(card_type, *rows))) == said


@pytest.mark.parametrize("name", NOT_AT_ALL)
def test_a_card_that_does_not_fit_is_named_as_not_simulated(load_rows, name):
    card_type, text = NOT_AT_ALL[name]
    assert str(load_rows(f"{name};{card_type};;{text}").warnings[-1]).endswith(f"does nothing): {name}.")
