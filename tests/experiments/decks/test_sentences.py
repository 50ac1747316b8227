"""A sentence says what will be played, defaults included."""

import pytest

from experiments.cardtext.say.sentences import describe_card
from experiments.decks.load import builtin_deck
from experiments.language import speaking


def test_a_place_gives_its_symbols():
    station = next(card for card in builtin_deck().cards if card.id == "gare_du_bayou")
    with speaking("fr"):
        assert describe_card(station) == ["Anathèmes : Corbeau, Œil, Serpent. C'est une Gare."]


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
