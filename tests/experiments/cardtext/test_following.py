"""A text follows the change of its card, in its author's own words."""

from dataclasses import replace
from pathlib import Path

import pytest

from experiments.cardtext.following import reworded
from experiments.cardtext.plain_form import plays_alike
from experiments.cardtext.read.reading import read
from experiments.decks.load import load_deck
from sim.cards.levers import levers_of
from sim.cards.model import Deck
from sim.variant import Variant
from tests.experiments.cardtext.cards import NAMES, card_of


def changed(card, key, value):
    deck = Deck(load_deck(None).deck.actions, (card,))
    (new,) = Variant(deck, {f"card.{card.id}.{key}": value}).played.cards
    return reworded(card, new, NAMES, NAMES)


@pytest.mark.parametrize(
    ("kind", "text", "key", "value", "wanted"),
    [
        ("Effet", "La boue paie. Tu pioches 2 cartes !", "1.value", 1, "La boue paie. Tu pioches 1 carte !"),
        ("Effet", "Perdez un point de vie.", "1.value", -2, "Perdez deux points de vie."),
        (
            "Effet",
            "Piochez 2 cartes, puis défaussez-en 2.",
            "2.value",
            1,
            "Piochez 2 cartes, puis défaussez-en 1.",
        ),
        (
            "Effet",
            "Choisissez une carte dans la défausse et ajoutez-la à votre main.",
            "1.value",
            2,
            "Choisissez deux cartes dans la défausse et ajoutez-les à votre main.",
        ),
        ("Personnage", "Commence avec 5 PV.", "1.value", 2, "Commence avec 6 PV."),
        ("Personnage", "Ignore le premier Tir reçu.", "1.limit", 2, "Ignore les deux premiers Tirs reçus."),
        (
            "Personnage",
            "Vos Tirs font 2 dégâts.",
            "1.limit",
            1,
            "Une fois par partie, vos Tirs font 2 dégâts.",
        ),
        (
            "Effet",
            "Tous les joueurs perdent 1 PV.",
            "1.min_hp",
            3,
            "Tous les joueurs qui ont au moins 3 PV perdent 1 PV.",
        ),
        ("Effet", "Tu regagnes 1 PV.", "1.max_hp", 2, "Tu regagnes 1 PV si tu as au plus 2 PV."),
        ("Effet", "Perdez 1 PV", "bonus.cards", 2, "Perdez 1 PV. Piochez 2 cartes."),
    ],
)
def test_the_wording_is_kept(kind, text, key, value, wanted):
    card = replace(read(card_of(kind), text, NAMES).card, text=text, from_text=True)
    assert changed(card, key, value).text == wanted


def test_a_text_that_does_not_read_changes_only_a_number_that_cannot_be_mistaken():
    card = card_of("Effet", ";;;moi;pv;;-2", text="Une sangsue vous suce 2 PV.")
    assert changed(card, "1.value", -3).text == "Une sangsue vous suce 3 PV."
    twice = replace(card, text="2 sangsues vous sucent 2 PV.")
    assert changed(twice, "1.value", -3).text == "2 sangsues vous sucent 2 PV. Désormais : Perdez 3 PV."


def test_every_number_of_a_deck_leaves_a_text_that_reads_as_the_new_card():
    loaded, tried = load_deck(Path(__file__).parents[3] / "examples/bayou.csv"), 0
    for lever in levers_of(loaded.deck).values():
        old, said = lever.card, read(lever.card, lever.card.text, loaded.names).card
        if lever.kind == "value" and said and plays_alike(said, old):
            cards = Variant(loaded.deck, {lever.key: 2 * lever.value}).played.cards
            new = cards[loaded.deck.cards.index(old)]
            text = reworded(old, new, loaded.names, loaded.names).text
            assert plays_alike(read(new, text, loaded.names).card, new), text
            tried += 1
    assert tried > 30
