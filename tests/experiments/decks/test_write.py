"""A written deck loads as the same deck, and any clause that can be played can be written and said."""

from dataclasses import replace

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from experiments.cardtext.say.sentences import describe_card
from experiments.decks.check import check_deck
from experiments.decks.load import builtin_deck, load_deck
from experiments.decks.reading.sheets import clean
from experiments.decks.write import write_deck
from experiments.language import LANGUAGES, say, speaking
from sim.cards.model import Card
from sim.cards.vocabulary import CardType, When
from sim.problems import fold
from sim.settings import SETTINGS
from tests.sim.random_variants import POOL_SIZE, card_pool

CHANGES = {
    "spirit_hp.4": 9,
    "spirit_hp_offset": -2,
    "rules.heal_cap": False,
    "rules.final_blow": 3,
    "spirit": "languenoire",
    "effects.disette": 0,
}
every_format = pytest.mark.parametrize("suffix", [".xlsx", ".csv", ".tsv"])
every_language = pytest.mark.parametrize("language", LANGUAGES)


def examples(count):
    return settings(
        derandomize=True, max_examples=count, deadline=None, suppress_health_check=list(HealthCheck)
    )


def with_cards(cards):
    types = {card.type for card in cards} - {CardType.SPIRIT, CardType.RULE}
    kept = [card for card in builtin_deck().cards if card.type not in types]
    if any(clause.moment is When.HORDE for card in cards for clause in card.clauses):
        kept = [card for card in kept if card.type is not CardType.RULE]
    return replace(builtin_deck(), cards=(*kept, *cards))


@every_format
@every_language
def test_the_builtin_deck_and_settings_come_back_with_no_warning(tmp_path, suffix, language):
    path = tmp_path / f"jeu{suffix}"
    with speaking(language):
        write_deck(path, builtin_deck(), CHANGES)
    loaded = load_deck(path)
    assert (loaded.deck, loaded.settings, loaded.warnings) == (builtin_deck(), CHANGES, ())


@every_language
@pytest.mark.parametrize("first", range(0, POOL_SIZE, 8))
def test_any_card_comes_back_and_can_be_said(tmp_path, language, first):
    cards = [
        replace(card, copies=int(n < 3))
        for card_type in list(CardType)[1:]
        for n, card in enumerate(card_pool(card_type, 3)[first : first + 8])
    ]
    with speaking(language):
        write_deck(tmp_path / "jeu.csv", with_cards(cards), overwrite=True)
        loaded = load_deck(tmp_path / "jeu.csv")
        said = [line for card in cards for line in describe_card(card)] + list(map(say, check_deck(loaded)))
    assert loaded.deck == with_cards(cards)
    assert [line for line in said if "None" in line or "{" in line or not line.endswith(".")] == []


TEXTS = st.text(st.characters(exclude_categories=["Cs"]) | st.sampled_from("=+-@'\";,\t\n _<&"), max_size=12)
TEXTS = TEXTS.map(lambda text: clean(f"'{text}").removeprefix("'").strip())
NAMES = TEXTS.map(lambda name: " ".join(name.split())).filter(fold)


@every_format
@examples(10)
@given(
    texts=st.lists(st.tuples(NAMES, TEXTS), min_size=10, max_size=20, unique_by=lambda pair: fold(pair[0]))
)
def test_any_name_and_text_come_back(tmp_path, suffix, texts):
    deck = with_cards([Card(name, CardType.EFFECT, text=text) for name, text in texts])
    write_deck(tmp_path / f"jeu{suffix}", deck, overwrite=True)
    assert load_deck(tmp_path / f"jeu{suffix}").deck == deck


@every_format
def test_awkward_names_stay_text(tmp_path, suffix):
    names = ["=1+1", "<b>", "+x", "@x", "-", "'=x", "'x", "007", "_x000D_", "Total", "nom", "Tir", "VRAI"]
    deck = with_cards(
        [Card(name, CardType.EFFECT, 0, text=name) for name in names] + [Card("Total", CardType.PLACE)]
    )
    path = tmp_path / f"jeu{suffix}"
    write_deck(path, deck)
    assert load_deck(path).deck == deck
    if suffix == ".xlsx":
        assert {cell.data_type for cell in openpyxl.load_workbook(path)["Effets"]["A"]} == {"s"}
    else:
        assert not [
            line for line in path.read_text("utf-8-sig").splitlines() if line.startswith(tuple("=+-@"))
        ]


def test_builtin_cards_that_a_deck_lacks_do_not_come_back_into_play(tmp_path):
    write_deck(tmp_path / "jeu.csv", replace(builtin_deck(), cards=builtin_deck().of_type(CardType.PLACE)))
    assert {card.type for card in load_deck(tmp_path / "jeu.csv").deck.cards if card.copies} == {
        CardType.PLACE
    }


def test_french_csv_is_what_french_excel_opens(tmp_path):
    with speaking("fr"):
        write_deck(tmp_path / "jeu.csv", builtin_deck())
    assert (tmp_path / "jeu.csv").read_bytes().startswith(b"\xef\xbb\xbfnom;type;exemplaires;")


def test_the_workbook_teaches(tmp_path):
    with speaking("fr"):
        write_deck(tmp_path / "jeu.xlsx", builtin_deck())
    book = openpyxl.load_workbook(tmp_path / "jeu.xlsx")
    assert book.sheetnames == [
        "Aide",
        "Actions",
        "Effets",
        "Personnages",
        "Lieux",
        "Esprits",
        "Règles",
        "Réglages",
        "Parties",
        "Formulations",
        "Galerie",
        "Listes",
    ]
    keys = [cell.value for cell in book["Réglages"]["A"][1:]]
    assert keys[: len(SETTINGS) + 1] == [*SETTINGS, "hand.exorcisme"]
    rules = {rule.promptTitle: rule for rule in book["Effets"].data_validations.dataValidation}
    sheet, cells = rules["quand"].formula1.replace("$", "").split("!")
    offered = [cell.value for (cell,) in book[sheet][cells]]
    assert "subit(Tir)" in offered
    assert "furie" not in offered


def test_nothing_is_overwritten_unasked_and_no_draft_is_left(tmp_path, errors_of):
    path = tmp_path / "jeu.csv"
    path.write_text("precious")
    assert "already exists" in errors_of(write_deck, path, builtin_deck())[0]
    assert (path.read_text(), list(tmp_path.iterdir())) == ("precious", [path])
    write_deck(path, builtin_deck(), overwrite=True)
    assert load_deck(path).deck == builtin_deck()


def test_paths_that_cannot_be_written(tmp_path, errors_of):
    (tmp_path / "file").touch()
    assert "must end in" in errors_of(write_deck, tmp_path / "jeu.pdf", builtin_deck())[0]
    assert "cannot be written" in errors_of(write_deck, tmp_path / "file" / "jeu.csv", builtin_deck())[0]


def test_a_value_is_typed_as_text_on_every_row(tmp_path):
    with speaking("fr"):
        write_deck(file := tmp_path / "jeu.xlsx", builtin_deck())
    sheet = openpyxl.load_workbook(file)["Effets"]
    (letter,) = (cell.column_letter for cell in sheet[1] if cell.value == "valeur")
    assert {cell.number_format for cell in (*sheet[letter][1:], sheet.column_dimensions[letter])} == {"@"}
