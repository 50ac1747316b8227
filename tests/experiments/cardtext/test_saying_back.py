"""What is said back can be read back."""

import pytest

from experiments.cardtext.read.reading import read_any_length
from experiments.cardtext.say.sentences import describe_rows, names_in
from experiments.decks.load import builtin_deck
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from tests.experiments.cardtext.cards import card_of, groups
from tests.sim.random_variants import card_pool


@pytest.mark.parametrize("card_type", CardType)
def test_any_card_reads_back_as_its_rows(card_type):
    """The pool holds seeded random cards and the gallery's."""
    for card in (*card_pool(card_type, 3)[20:], *builtin_deck().of_type(card_type)):
        if text := " ".join(describe_rows(card, "fr")):
            found = read_any_length(Card("", card_type), text, names_in(card)).card
            assert found, text
            assert found.clauses == card.clauses, text
            assert len(describe_rows(card, "en")) == len(card.clauses)


@pytest.mark.parametrize(("heading", "said"), groups("said.txt"), ids=lambda value: str(value)[:40])
def test_rows_are_said_as_a_card_prints_them(heading, said):
    kind, _, rows = heading.partition(" ")
    card = card_of(kind, *rows.split(" || "))
    assert [" ".join(describe_rows(card, language)) for language in ("fr", "en")] == said
