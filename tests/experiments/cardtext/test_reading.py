"""A text is read as its rows, or gets a question, or is left unread. It is never guessed at."""

import re
from dataclasses import replace
from itertools import islice
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from experiments.cardtext.advice import advice_on
from experiments.cardtext.context import Names
from experiments.cardtext.grammar.rules import Call, Either, Words
from experiments.cardtext.plain_form import plays_alike
from experiments.cardtext.read.lattice import french
from experiments.cardtext.read.reading import LONGEST, Role, read
from experiments.cardtext.wordings import completions, examples
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from tests.experiments.cardtext.cards import NAME, NAMES, card_of, groups

EFFECT = Card(NAME, CardType.EFFECT)


@pytest.mark.parametrize(("heading", "texts"), groups(), ids=lambda value: str(value)[:40])
def test_texts_read_as_their_heading_says(heading, texts):
    kind, _, rows = heading.partition(" ")
    meant = card_of(kind, *([] if rows in "?!" else rows.split(" || ")))

    def is_right(text):
        reading = read(Card(NAME, meant.type), text, NAMES)
        if rows in ("?", "!"):
            return len(reading.cards) > 1 if rows == "?" else not reading.cards
        return reading.card and plays_alike(replace(reading.card, velocity=meant.velocity), meant)

    assert [text for text in texts if not is_right(text)] == []


def test_each_example_of_the_manual_reads_and_no_two_play_alike():
    cards = {one.text: read(Card(NAME, one.type), one.text, NAMES).card for one in examples()}
    assert [text for text, card in cards.items() if not card] == []
    assert len({(card.type, card.clauses) for card in cards.values()}) == len(cards) > 100


def test_flavour_is_shown_as_such():
    reading = read(EFFECT, "La brume se lève. Perdez 1 PV.", NAMES)
    assert (reading.words(Role.FLAVOUR), reading.words(Role.RULE)) == (["La brume se lève"], ["Perdez 1 PV"])


def test_the_words_that_stop_a_text_are_marked_and_a_wording_is_offered():
    reading = read(EFFECT, "Piochez 2 cartes. Chaque joueur défauce 1 carte.", NAMES)
    assert (reading.cards, reading.words(Role.UNREAD)) == ((), ["défauce"])
    assert advice_on(EFFECT, reading, NAMES).wordings == (
        "Piochez 2 cartes. Chaque joueur défausse 1 carte.",
    )


def test_a_question_offers_one_wording_for_each_reading():
    asked = [
        (heading.split()[0], text) for heading, texts in groups() if heading[-1] == "?" for text in texts
    ]
    for kind, text in asked:
        card = card_of(kind)
        reading = read(card, text, NAMES)
        answers = [read(card, wording, NAMES).card for wording in advice_on(card, reading, NAMES).wordings]
        assert [answer.clauses for answer in answers] == [one.clauses for one in reading.cards]
    assert asked


def test_a_hp_total_is_counted_from_the_decks():
    hero = Card(NAME, CardType.CHARACTER)
    five, more = "Vous commencez la partie avec 5 PV.", "Vous commencez la partie avec 2 PV de plus."
    assert read(hero, five, Names(starting_hp=3)).card == read(hero, more, NAMES).card


def test_a_text_being_typed_is_completed():
    found = completions(EFFECT, "Chaque joueur défau", NAMES)
    assert found
    assert all(text.startswith("Chaque joueur défausse") and read(EFFECT, text, NAMES).card for text in found)


def test_a_long_text_is_refused_unread(monkeypatch):
    monkeypatch.delattr("experiments.cardtext.read.reading.sentences_of")
    reading = read(EFFECT, "Perdez 1 PV. " * LONGEST, NAMES)
    assert not reading.cards
    assert "at most" in str(advice_on(EFFECT, reading, NAMES).message)


_WORDS = sorted({word for _, texts in groups() for text in texts for word in text.split()})
_TEXTS = st.sampled_from([one.text for one in examples()])


@st.composite
def _mangled(draw):
    """An example, or two, with words taken out and others put in."""
    words = " ".join(draw(st.lists(_TEXTS, min_size=1, max_size=2))).split()
    for _ in range(draw(st.integers(0, 3))):
        at = draw(st.integers(0, len(words)))
        words[at : at + draw(st.integers(0, 2))] = [draw(st.sampled_from(_WORDS) | st.text(max_size=4))]
    return " ".join(words)


def check_any(text, card_type):
    card = Card(NAME, card_type)
    reading = read(card, text, NAMES)
    assert all(0 <= start <= end <= len(text) for start, end, _ in reading.spans)
    if not reading.cards:
        assert all(read(card, wording, NAMES).card for wording in advice_on(card, reading, NAMES).wordings)
    return reading


@settings(max_examples=150)
@given(_mangled() | st.text(), st.sampled_from(CardType))
def test_no_text_crashes_the_reader(text, card_type):
    check_any(text, card_type)


_GIVEN = {"Int": "2", "Rank": "3e", "ActionName": "Bourrade", "PlaceName": "Chapelle", "MarkerName": "Poison"}
_GIVEN |= {"OwnName": NAME, "NoMore": "plus"}


def babble(items, dice, depth=0):
    """Words that the grammar allows, whether or not they make sense."""
    for item in items:
        if isinstance(item, Words):
            yield re.sub(r"<\w+>|\+[sxv]\b", "", item.said)
        elif isinstance(item, Either) and not (item.optional and dice.random() < 0.7):
            yield from babble(dice.choice(item.options), dice, depth)
        elif isinstance(item, Call) and item.category not in french().rules:
            yield _GIVEN.get(item.category, "")
        elif isinstance(item, Call) and not item.repeated:
            rules = french().rules[item.category]
            yield from babble(dice.choice(rules if depth < 5 else rules[:2]).items, dice, depth + 1)


def babbled(seed):
    dice = Random(seed)
    parts = [dice.choice(["Act", "Act", "Piece", "Moment"]) for _ in range(dice.randint(0, 2))] + ["Act"]
    phrases = (" ".join(islice(babble([Call(part)], dice), 40)) + dice.choice(",,.") for part in parts)
    return " ".join(phrases)[:-1], dice.choice([*CardType, CardType.EFFECT, CardType.CHARACTER])


def test_nor_does_any_run_of_the_grammars_own_phrases():
    assert sum(bool(check_any(*babbled(seed)).cards) for seed in range(200)) > 8
