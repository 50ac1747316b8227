"""A cell that reads two ways keeps its meaning, and is named with what to type for each reading."""

import re

import pytest

from experiments.decks.gallery import gallery
from experiments.decks.load import builtin_deck, load_deck
from experiments.decks.spelling.spell import spell_rows
from experiments.decks.spelling.words import Column
from experiments.language import say, speaking
from sim.cards.vocabulary import CardType

HEADER = "nom;type;lien;quand;si;cible;opération;quoi;valeur"


def read(tmp_path, card_type, *rows):
    lines = [f"Essai;{card_type};{rows[0]}", *(f";;{row}" for row in rows[1:])]
    (path := tmp_path / "jeu.csv").write_text("\n".join([HEADER, *lines]), "utf-8")
    loaded = load_deck(path)
    with speaking("fr"):
        said = [text for text in map(say, loaded.warnings) if "deux façons" in text]
    return next(card for card in loaded.deck.cards if card.name == "Essai"), said


@pytest.mark.parametrize(
    ("card_type", "row", "column", "kept", "changed"),
    [
        ("Effet", ";;{};autres;pv;;-1|pv <= 2", "si", "pv(moi) <= 2", "pv(cible) <= 2"),
        ("Effet", ";;{};tous;pv;;-1|pv <= 2", "si", "pv(cible) <= 2", "pv(moi) <= 2"),
        ("Effet", ";;{};choisi;pv;;-1|sur_gare", "si", "sur_gare(moi)", "sur_gare(cible)"),
        ("Effet", ";;{};tous;pv;;-1|dé > 3", "si", "dé(cible) > 3", "dé(moi) > 3"),
        ("Effet", ";;;tous;piocher;;{}|points", "valeur", "points(cible)", "points(moi)"),
        ("Personnage", ";subit(Tir);{};source;pv;;-1|prime", "si", "prime(moi)", "prime(cible)"),
        ("Effet", ";{};;source;pv;;-1|subit(Tir)", "quand", "subit(Tir, tous)", "subit(Tir, moi)"),
        ("Effet", ";{};;moi;piocher;;1|joue(Rituel)", "quand", "joue(Rituel, moi)", "joue(Rituel, tous)"),
        ("Effet", ";{};;source;pv;;-1|mort(moi)", "quand", "mort(moi, tous)", "mort(moi, moi)"),
        ("Effet", ";subit(Tir);;{};annuler|", "cible", "moi", "tous"),
    ],
)
def test_both_readings_are_named_and_each_can_be_typed(tmp_path, card_type, row, column, kept, changed):
    row, bare = row.split("|")
    card, [said] = read(tmp_path, card_type, row.format(bare))
    assert f"ligne 2, colonne {column}" in said
    assert re.findall("écrivez « (.*?) »", said) == [kept, changed]
    assert read(tmp_path, card_type, row.format(kept)) == (card, [])
    other, said = read(tmp_path, card_type, row.format(changed))
    assert (other != card, said) == (True, [])


@pytest.mark.parametrize(
    ("card_type", "rows"),
    [
        ("Effet", [";;pv <= 2;moi;pv;;1"]),
        ("Effet", [";;dé > 3;choisi;pv;;-1"]),
        ("Effet", [";;tour > 3 et révélé;tous;pv;;-1"]),
        ("Effet", [";;;ceux(pv = 1);pv;;1"]),
        ("Effet", [";subit(Tir);;tous;annuler"]),
        ("Effet", [";joue(Tir, tous);pv > 2;concerné;pv;;-1"]),
        ("Effet", [";mort(moi);;même_lieu;pv;;-1"]),
        ("Personnage", [";subit(Tir);;source;pv;;-1"]),
        ("Règle", [";fin_tour;pv > 2;tous;pv;;-1"]),
        ("Esprit", [";furie;pv > 2;victimes;pv;;-1"]),
    ],
)
def test_a_cell_with_one_reading_is_let_be(tmp_path, card_type, rows):
    assert read(tmp_path, card_type, *rows)[1] == []


def test_what_we_write_says_whose_it_is():
    cards = {card.name: card for card in (*builtin_deck().of_type(CardType.EFFECT), *gallery())}
    with speaking("fr"):
        assert next(spell_rows(cards["Sangsues"]))[Column.IF] == "main(cible) >= 7"
        assert next(spell_rows(cards["Plastron de tôle"]))[Column.WHEN] == "subit(Tir, moi)"
