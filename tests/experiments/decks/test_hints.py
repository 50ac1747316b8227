"""Everyday wording that is refused says what to write, and that can be written."""

import pytest

from experiments.decks.spelling.hints import HINTS
from experiments.decks.spelling.terms import Reader
from experiments.decks.spelling.words import Column
from sim.cards.vocabulary import Sort


@pytest.mark.parametrize(
    ("cells", "advice"),
    [
        (";seul;tous;pv;;-1", "“same_place = 0”"),
        (";moins de 3 pv;;pv;;1", "“hp < 3”"),
        (";;;défausser;;la moitié", "“hand / 2”"),
        (";;;piocher;;1d6", "“die”"),
        (";;;pv;;-1 par Tir", "“-1 per hand(Tir)”"),
        (";;;piocher;;2 cartes", "“2”"),
        (";;un joueur;pv;;-1", "“chosen”"),
        ("inflige(mort);;;pv;;1", "“death(rival)”"),
        ("inflige(Tir);;cible;défausser", "“subject” is who it happens to"),
    ],
)
def test_a_refusal_says_what_to_write(card_of, errors_of, cells, advice):
    [error] = errors_of(card_of, "Effet", cells)
    assert advice in error


@pytest.mark.parametrize("column", HINTS)
def test_each_example_is_read_alike_in_both_languages(column):
    sorts = {Column.IF: Sort.TRUTH, Column.TARGET: Sort.PLAYERS, Column.VALUE: Sort.NUMBER}

    def read(examples):
        cells = examples.split("|")
        return [Reader().read(c, sorts[column]) if column in sorts else Reader().moment(c) for c in cells]

    for _pattern, french, english in HINTS[column]:
        assert read(french) == read(english)
