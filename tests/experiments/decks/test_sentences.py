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
            "Jusqu'à la fin de ce tour, vous devez rester sur place.",
            "Until the end of this turn, you must stay in place.",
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
            "si un dé donne 6, vous gagnez 1 point.",
            "For every player (“you”), during the first 3 turns, at the end of each turn, "
            "if a die shows 6, you gain 1 point.",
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


@pytest.mark.parametrize(
    ("cells", "french"),
    [
        (";;moi;piocher;;min(morts, 3)", "Vous piochez 1 carte par joueur mort (3 au maximum)."),
        (";;moi;pv;;-2 * main(Tir)", "Vous perdez 2 PV par carte Tir dans votre main."),
        (";;moi;pv;;main / 3", "Vous gagnez 1 PV par tranche de 3 cartes dans votre main."),
        (";;moi;pv;;4 - pv", "Vous passez à 4 PV."),
        (";;moi;pv;;si(prime, 2, 1)", "Vous gagnez 1 PV (2 PV si vous avez la Prime)."),
        (
            ";;moi;piocher;;pv * tour",
            "Vous piochez X cartes, où X est le nombre de vos PV × le numéro du tour.",
        ),
        (
            ";;tous;défausser;;(main + 1) / 2",
            "Chaque joueur défausse la moitié de ses cartes (arrondie au supérieur).",
        ),
        (";;tous;piocher;;5 - main", "Chaque joueur pioche des cartes jusqu'à en avoir 5 en main."),
        (";;tous;défausser;Tir;toutes", "Chaque joueur défausse toutes ses cartes Tir."),
        (";;moi;piocher;Tir;2", "Vous piochez 2 cartes Tir en fouillant la pioche."),
        (";;moi;regarder;;3", "Vous regardez en secret les 3 premières cartes de la pioche."),
        (";;tous;mélanger;;toutes", "Chaque joueur mélange toutes ses cartes dans la pioche."),
        (";;tous;marqueur;Poison;1", "Chaque joueur prend 1 marqueur Poison."),
        (";dé = 5-6;moi;pv;;1", "Si un dé donne 5 ou 6, vous gagnez 1 PV."),
        (";dé = 1, 2 ou 6;tous;pv;;1", "Chaque joueur qui obtient 1, 2 ou 6 au dé gagne 1 PV."),
        (";pv_perdus = 0;moi;pv;;1", "Si vous n'avez pas perdu de PV ce tour-ci, vous gagnez 1 PV."),
        (";;chaque rival;défausser;;toute la main", "Chaque rival défausse toutes ses cartes."),
        (
            ";;plus_proche(esprit);pv;;-1",
            "Le joueur le plus proche du Lieu de l'Esprit (tous en cas d'égalité) perd 1 PV.",
        ),
        (
            ";;gauche;défausser;mon_choix",
            "Le joueur à votre gauche défausse 1 carte de votre choix (en voyant sa main).",
        ),
        (
            "inflige(dégât, tous);prime(concerné);source;piocher",
            "Jusqu'à ce que cet Effet soit brûlé, quand un joueur blesse un rival, "
            "si le joueur touché a la Prime, l'attaquant pioche 1 carte.",
        ),
        (
            ";pv(autres) <= 9;moi;piocher",
            "Si le nombre de PV de chaque rival vaut au plus 9, vous piochez 1 carte "
            "(en faisant le total de ces joueurs).",
        ),
        (";ceux(pv = 1, autres);moi;pv;;1", "S'il y a un rival qui a exactement 1 PV, vous gagnez 1 PV."),
        (";dé impair;moi;pv;;1", "Si un dé donne un nombre impair, vous gagnez 1 PV."),
        (";voisins = 0;moi;pv;;1", "Si vous n'avez pas de rival à portée, vous gagnez 1 PV."),
        (";pv(cible) > pv(moi);autres;pv;;-1", "Chaque rival qui a plus de PV que vous perd 1 PV."),
        (
            ";;choisi(plus(pv, autres));pv;;-1",
            "Le rival qui a le plus de PV (au choix en cas d'égalité) perd 1 PV.",
        ),
        (
            ";;tous;modifier;dégâts(Tir);1;2 tours",
            "Pendant les 2 prochains tours, les Tirs de chaque joueur infligent 1 dégât de plus.",
        ),
        (
            "subit(Bandage);;moi;piocher",
            "Jusqu'à ce que cet Effet soit brûlé, quand vous recevez un Bandage, vous piochez 1 carte.",
        ),
    ],
)
def test_french_as_a_card_prints_it(card_of, cells, french):
    with speaking("fr"):
        assert describe_card(card_of("Effet", cells)) == [french]


@pytest.mark.parametrize(
    ("row", "expected"),
    [
        ("Lieu;;fin_tour;;;marqueur;;1", "played once for each player who stands there"),
        ("Effet;;;;un rival;pv;;-1", "say which one"),
        ("Effet;;;;un voisin;pv;;-1", "chosen(neighbours)"),
        ("Effet;;;;rival au hasard;pv;;-1", "random(others)"),
        ("Effet;;;;un lieu adjacent;pv;;-1", "chosen_place(adjacent)"),
        ("Effet;;;;gauche ou droite;pv;;-1", "for one of them"),
        ("Effet;;;;moi;défausser;Tir et Esquive", "For one of each"),
        ("Effet;;;a(Tir et Esquive);moi;piocher", "For one of each"),
        ("Effet;;;;agresseurs(esprit);pv;;-1", "an Esprit has only PV and a Lieu"),
        ("Effet;;;;choisi;désigner\n;;puis;joue(Tir);;cible;pv;;-1", "say whose event this is"),
    ],
)
def test_a_row_that_would_not_do_what_it_says_is_refused(load_text, errors_of, row, expected):
    errors = errors_of(load_text, f"nom;type;lien;quand;si;cible;opération;quoi;valeur\nEssai;{row}")
    assert any(expected in error for error in errors)


@pytest.mark.parametrize(
    ("printed", "plain"),
    [
        ("dé entre 2 et 4 et prime", "dé >= 2 et dé <= 4 et prime"),
        ("prime ou dé de 2 à 4", "prime ou (dé >= 2 et dé <= 4)"),
        ("2 <= main(cible, Tir) <= 4", "main(cible, Tir) >= 2 et main(cible, Tir) <= 4"),
        ("pv_perdus = 1 ou 2 et prime", "(pv_perdus = 1 ou pv_perdus = 2) et prime"),
        ("dé 4+", "dé >= 4"),
        ("pv = 2 ou moins", "pv <= 2"),
        ("pv = 6-1", "pv = (6 - 1)"),
        ("pv = 1 ou 2 * pv > main", "pv = 1 ou (2 * pv > main)"),
    ],
)
def test_several_numbers_may_be_written_as_a_card_prints_them(card_of, printed, plain):
    one, other = (card_of("Effet", f";{test};autres;pv;;1").clauses for test in (printed, plain))
    assert one == other


@pytest.mark.parametrize(
    ("moment", "opening"),
    [("entre", "Pour chaque joueur (« vous »)"), ("fin_tour", "Pour quiconque est sur ce Lieu")],
)
def test_an_effet_on_a_lieu_says_that_it_is_for_anyone(load_text, moment, opening):
    rows = "nom;type;quand;opération;quoi;valeur;vers\nPiège;Effet;;placer;cette_carte;;lieu(moi)\n"
    rows += f";;{moment};pv;;-1;"
    card = next(card for card in load_text(rows).deck.cards if card.id == "piege")
    with speaking("fr"):
        assert describe_card(card)[1].startswith(opening)
