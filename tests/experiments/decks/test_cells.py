"""The spellings that a cell accepts."""

import pytest

from experiments.decks.spelling import cells, words
from experiments.decks.spelling.spell import spell_term
from experiments.decks.spelling.terms import Reader
from experiments.decks.spelling.words import Lexicon
from sim.cards.vocabulary import Duration, Period
from sim.problems import InputError

LEXICONS = {name: value for name, value in vars(words).items() if isinstance(value, Lexicon)}


@pytest.mark.parametrize("lexicon", LEXICONS.values(), ids=LEXICONS)
def test_no_spelling_has_two_meanings(lexicon):
    for meaning, spellings in lexicon.spellings.items():
        for word in spellings:
            assert lexicon.find(word.upper().replace("_", "\u00a0")) == meaning, word


def test_english_and_french_rows_make_the_same_card(card_of):
    french = card_of(
        "Personnage", "Début du tour;PV≤2 et non sur gare;Même lieu;Piocher;;+1;2 tours;1 fois par tour"
    )
    english = card_of(
        "character", "start_of_turn;hp <= 2 and not on station;same place;draw;;1;2 turns;once per turn"
    )
    assert french == english


@pytest.mark.parametrize("text", ["3", "3.0", "3,0", "3,00", "x3", "× 3", "3x", "+3", "3 ex.", "3E+00", "３"])
def test_counts(text):
    assert cells.count(text, 0, 9) == 3


@pytest.mark.parametrize("text", ["-2", "−2", "–2", "—2", "‑2", "- 2", "-2,0"])
def test_minus_signs(text):
    assert cells.number(text) == -2


@pytest.mark.parametrize("text", ["2,5", "1.000", "1,000", "1-", "(1)", "NaN", "2 3", "9" * 5000])
def test_doubtful_numbers_are_refused(text):
    with pytest.raises(InputError, match="not a whole number"):
        cells.number(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("cible.pv<=2", "pv(cible) <= 2"),
        ("non moi main > 3", "main(moi) <= 3"),
        ("dé ≠ 6", "dé != 6"),
        ("cible non a(Tir)", "non a(Tir, cible)"),
        ("prime = non", "non prime"),
        ("not revealed != 1", "révélé"),
    ],
)
def test_conditions(text, expected):
    assert Reader().conditions(text) == Reader().conditions(expected)


def test_sums_go_by_the_usual_order():
    [test] = Reader().conditions("pv + 2 * main > (points - 1) * 2 ou prime")
    assert spell_term(test) == "hp + 2 * hand > (points - 1) * 2 or prime"


@pytest.mark.parametrize(
    ("parse", "text", "advice"),
    [
        (Reader().conditions, "pv", "must be compared"),
        (Reader().conditions, "prime > 1", "true or false"),
        (Reader().conditions, "1 < pv < 3", "not understood from “<” on"),
        (Reader().conditions, "prime et", "stops short"),
        (cells.duration, "2", "2 turns"),
        (cells.duration, "extration", "extraction"),
        (cells.limit, "2", "1/turn"),
    ],
)
def test_a_refusal_says_what_to_write(parse, text, advice):
    with pytest.raises(InputError, match=advice):
        parse(text)


def test_durations_and_limits():
    assert cells.duration("un tour") == (Duration.TURNS, 1)
    assert cells.duration("1 tour de table") == (Duration.ROUND, 0)
    assert cells.limit("2 / Partie") == (2, Period.GAME, False)
    assert cells.limit("1 fois par tour en tout") == (1, Period.TURN, True)
