"""A power that can only help never wins less than a blank, and a useful one keeps its gain."""

import pytest

from experiments.decks.load import builtin_deck
from sim.cards.vocabulary import CardType
from strategies.gist.benefit import can_only_help, only_informs
from strategies.gist.reading import read_card
from strategies.match import Seated
from tests.strategies.powers import SPIRITS, card_of, gain, loss, optional_power
from tests.strategies.tables import match_of

BOONS = (
    "peut|fin_tour;;moi;déclencher;Furie",
    "moi peut|fin_tour;;choisi(voisins);déplacer;;1",
    "permanent;;moi;modifier;portée(Tir);1",
    "permanent;;moi;modifier;portée(Exorcisme);1",
    "permanent;;moi;modifier;pas;1",
    "permanent;;moi;compter_comme;toute_action;;;;;Rituel",
    "permanent;;moi;compter_comme;Exorcisme;;;;;Tir",
    "permanent;sur(coins);moi;autoriser;fuite",
    "joue(Rituel);;choisi(voisins);pv;;-1",
)
# Each is plainly worth several points in a hundred against that Esprit, and nothing to a bot that declines.
USEFUL = {
    "a cure for cards": ("voracharnel", "peut|fin_tour;;moi;défausser;;2", "alors|;;moi;pv;;1"),
    "a parry for cards": ("languenoire", "peut|subit(Tir);;moi;défausser;;2", "alors|;;;annuler"),
    "a harder blow, once": ("languenoire", "peut|inflige(Exorcisme);;;modifier;montant;2;;1/partie"),
    "a blow for a card": ("tranchemoelle", "peut|fin_tour;;moi;défausser;;1", "alors|;;même_lieu;pv;;-1"),
    "a Furie turned aside": (
        "tranchemoelle",
        "peut|subit(Furie);;moi;défausser;;1",
        "alors|;;choisi(voisins);rediriger",
    ),
    "a cure in place of a draw": (
        "voracharnel",
        "peut|pioche(Ravitaillement);;moi;pv;;1",
        "alors|;;;annuler",
    ),
    "a swap of PV, once": ("voracharnel", "moi peut|début_tour;;choisi(voisins);échanger;pv;;;1/partie"),
    "a win at a price": (
        "languenoire",
        "peut|fin_tour;main >= 12;moi;défausser;;toutes",
        "alors|;;moi;victoire",
    ),
}


def spirits(*ids):
    return [card for card in builtin_deck().of_type(CardType.SPIRIT) if card.id in ids]


@pytest.mark.parametrize("number", range(24))
def test_an_optional_power_wins_no_less_than_a_blank(number):
    rows, players = optional_power(number)
    assert can_only_help(card_of(rows), spirits(*SPIRITS))
    assert [loss(rows, spirit, players) for spirit in SPIRITS] == [0, 0, 0]


@pytest.mark.parametrize("row", BOONS)
def test_nor_does_a_boon(row):
    assert [loss((row,), spirit, 5) for spirit in SPIRITS] == [0, 0, 0]


def test_a_curse_is_seen_to_lose():
    assert loss(("mise_en_place;;moi;pv;;-2",), "voracharnel", 4) > 0.05


@pytest.mark.parametrize("case", USEFUL.values(), ids=USEFUL)
def test_a_useful_power_keeps_its_gain(case):
    found, error = gain(case[1:], case[0], 4, 1000)
    assert found - 2 * error > 0.02


@pytest.mark.parametrize(
    ("row", "against", "helps"),
    [
        ("subit(Tir);;source;pv;;-1", SPIRITS, True),
        ("fin_tour;;tous;pv;;1", SPIRITS, False),
        ("joue(Tir);;moi;défausser;;1", SPIRITS, False),
        ("joue(Tir);;moi;piocher;;1", ["languenoire"], True),
        ("joue(Tir);;moi;piocher;;1", ["tranchemoelle"], False),  # whose Furie wounds the fullest hand
    ],
)
def test_what_can_only_help_is_told_from_the_rows(row, against, helps):
    assert can_only_help(card_of((row,)), spirits(*against)) == helps


def test_so_is_what_only_informs():
    looks = "début_tour;;choisi(voisins);regarder"
    found = [only_informs(card_of(rows)) for rows in ((looks,), (looks, "puis|;;moi;piocher;;1"), ())]
    assert found == [True, False, False]


def test_a_count_has_no_card_read_again_and_an_edit_only_its_own():
    def cards_read(**settings):
        before = read_card.cache_info().misses
        Seated(match_of("hunter", **settings))
        return read_card.cache_info().misses - before

    cards_read()
    assert (cards_read(actions__tir=17, players=7), cards_read(card__horde__1__value=-37)) == (0, 1)
