"""xlsx, xls, xlsb and ods files."""

import datetime
import io
import re
import zipfile

import openpyxl
import pytest
import xlwt
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

from sim.cards.vocabulary import Action, CardType
from tests.experiments.decks.workbooks import (
    ERROR,
    FORMULA,
    Formula,
    excel_95,
    ods,
    repacked,
    saved,
    xls,
    xlsb,
    xlsx,
    zipped,
)

SHEETS = {
    "Actions": [[], ["Balloon Rouge"], ["", "Carte", "Quantité"], ["", "Tir", 13], ["", "Total", FORMULA]],
    "Effets": [["Nom", "Qté", "Cible", "Opération", "Valeur"], [1984, 26, "tous", "pv", -1]],
    "Illustrations": [["Nom", "Artiste"], ["Tir", "Anna"]],
    "Réglages": [["Réglage", "Valeur"], ["players", 4]],
}


every_format = pytest.mark.parametrize("build", [xlsx, xls, ods])


@every_format
def test_a_workbook_gives_types_by_sheet_and_names_what_it_ignores(load_text, build):
    loaded = load_text(build(SHEETS), f"jeu.{build.__name__}")
    (effect,) = loaded.deck.of_type(CardType.EFFECT)
    assert (effect.name, effect.copies, effect.clauses[0].value.value) == ("1984", 26, -1)
    assert (loaded.deck.actions[Action.SHOT], loaded.settings) == (13, {"players": 4})
    assert [str(warning) for warning in loaded.warnings[:2]] == [
        "Actions, row 5: this row is taken for a total, and ignored.",
        "Illustrations: this sheet is ignored: neither its name nor a column “type” says what it holds.",
    ]


@every_format
@pytest.mark.parametrize(("cell", "cause"), [(FORMULA, "has no saved value"), (ERROR, "shows an error")])
def test_a_cell_without_a_value_is_not_a_blank(load_text, errors_of, build, cell, cause):
    (error,) = errors_of(load_text, build({"Actions": [[], ["nom", "copies"], ["Tir", cell]]}))
    assert error.startswith("Actions, row 3, column copies:")
    assert cause in error


def test_an_error_cell_of_a_binary_workbook_is_not_a_blank(load_text, errors_of):
    assert "shows an error" in errors_of(load_text, xlsb({"Actions": [["nom", "copies"], ["Tir", ERROR]]}))[0]


CARDS = {"Effets": [["Nom", "Qté"], ["Étang", 2], ["Fagot", 3]]}


def backslashed(name, part):
    return name.replace("/", "\\"), part


def with_macro_sheet(name, part):
    return name, part.replace(b"</sheets>", MACRO_SHEET) if name == "xl/workbook.xml" else part


MACRO_SHEET = (
    b'<sheet xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships" name="Macro1" '
    b'sheetId="9" state="veryHidden" r:id=""/></sheets>'
)


@pytest.mark.parametrize(
    "build",
    [
        xlsb,
        excel_95,
        lambda sheets: repacked(xlsx(sheets), backslashed),
        lambda sheets: repacked(xlsb(sheets), backslashed),
        lambda sheets: repacked(xlsx(sheets), with_macro_sheet),
    ],
)
def test_older_and_odder_workbooks(load_text, build):
    cards = load_text(build(CARDS)).deck.of_type(CardType.EFFECT)
    assert [(card.name, card.copies) for card in cards] == [("Étang", 2), ("Fagot", 3)]


def counted(*counts):
    return {"Effets": [["Nom", "Qté"], *([f"Carte {n}", count] for n, count in enumerate(counts))]}


def test_formulas_that_were_all_saved_as_0_are_refused(load_text, errors_of):
    (error,) = errors_of(load_text, xlsx(counted(Formula(0), 3)))
    assert error.startswith("Effets, row 2, column Qté: this formula was saved as 0 without being computed")


@pytest.mark.parametrize("build", [xlsx, xls, xlsb, ods])
def test_a_formula_that_may_really_give_0_is_named(load_text, build):
    loaded = load_text(build(counted(Formula(0), Formula(4), 0)))
    assert [card.copies for card in loaded.deck.of_type(CardType.EFFECT)] == [0, 4, 0]
    (warning,) = (warning for warning in loaded.warnings if "formula" in str(warning))
    assert (warning.location.row, warning.location.column) == (2, "Qté")


def test_empty_text_in_xls_is_believed_only_beside_a_computed_formula(load_text, errors_of):
    assert "save it as xlsx, or type the value" in errors_of(load_text, xls(counted(FORMULA)))[0]
    loaded = load_text(xls(counted(FORMULA, Formula(3))))
    assert [card.copies for card in loaded.deck.of_type(CardType.EFFECT)] == [1, 3]


@every_format
def test_a_truncated_workbook_is_refused(load_text, errors_of, build):
    content = build(SHEETS)
    assert "damaged" in errors_of(load_text, content[: len(content) // 2])[0]


def test_a_date_is_not_read_as_text(load_text, errors_of):
    content = xlsx({"Actions": [["nom", "copies"], ["Tir", datetime.date(2025, 2, 1)]]})
    assert "into a date" in errors_of(load_text, content)[0]


def test_a_lone_sheet_may_take_its_type_from_the_file(load_text):
    loaded = load_text(xlsx({"Feuil1": [["nom"], ["Nemo"]]}), "personnages.xlsx")
    assert [card.name for card in loaded.deck.of_type(CardType.CHARACTER)] == ["Nemo"]


def test_a_hidden_sheet_is_named_and_not_played(load_text):
    book = openpyxl.load_workbook(io.BytesIO(xlsx(SHEETS)))
    book["Réglages"].sheet_state = "hidden"
    loaded = load_text(saved(book.save))
    assert loaded.settings == {}
    assert "Réglages: this sheet is ignored: it is hidden." in map(str, loaded.warnings)


def test_a_sheet_of_cards_without_a_header_is_an_error(load_text, errors_of):
    (error,) = errors_of(load_text, xlsx(SHEETS | {"Effets": [["Brume", 2]]}))
    assert error.startswith("Effets: no header row")


def test_cells_far_away_are_refused_before_the_grid_is_built(load_text, errors_of):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "nom", "stray"
    tall = {"Actions": [["nom"], *[[]] * 10_000, ["Tir"]]}
    repeated = ods({"Actions": [["nom"], ["Tir"]]}, repeated=1_000_000)
    for content in (saved(book.save), repeated, xls(tall), xlsb(tall)):
        assert "at most 10000 rows" in errors_of(load_text, content)[0]


def test_a_workbook_that_unpacks_too_large_is_refused(load_text, errors_of):
    content = io.BytesIO(xlsx(SHEETS))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet9.xml", b" " * 21_000_000)
    assert "the limit is 20 MB" in errors_of(load_text, content.getvalue())[0]


def struck_xlsx():
    book = openpyxl.load_workbook(io.BytesIO(xlsx(CARDS, struck=[(1, 0), (1, 1)])))
    book.active["B3"] = CellRichText(TextBlock(InlineFont(strike=True), "1"), "3")
    return saved(book.save)


def struck_xls():
    book, struck = xlwt.Workbook(), xlwt.easyxf("font: struck_out on")
    sheet = book.add_sheet("Effets")
    for cell in ((0, 0, "Nom"), (0, 1, "Qté"), (1, 0, "Étang", struck), (1, 1, 2, struck), (2, 0, "Fagot")):
        sheet.write(*cell)
    sheet.write_rich_text(2, 1, [("1", struck.font), ("3", xlwt.Font())])
    return saved(book.save)


def struck_ods():
    style = b'<style:style style:name="s"><style:text-properties style:text-line-through-style="solid"/>'
    edits = {
        b"<office:automatic-styles/>": b"<office:automatic-styles>%b</style:style></office:automatic-styles>"
        % style,
        "Étang".encode(): '<text:span text:style-name="s">Étang</text:span>'.encode(),
        b">13<": b'><text:span text:style-name="s">1</text:span>3<',
    }
    plain = ods({"Effets": [*CARDS["Effets"][:2], ["Fagot", "13"]]})
    return repacked(plain, lambda name, part: (name, re.sub(b"|".join(edits), lambda m: edits[m[0]], part)))


@pytest.mark.parametrize("build", [struck_xlsx, struck_xls, struck_ods])
def test_what_is_struck_through_is_read_and_named(load_text, build):
    loaded = load_text(build())
    assert [card.copies for card in loaded.deck.of_type(CardType.EFFECT)] == [2, 13]
    card, count = (str(warning) for warning in loaded.warnings if warning.location)
    assert card.startswith("Effets, row 2, column Nom: “Étang” is struck through, yet it is played.")
    assert count.startswith("Effets, row 3, column Qté:") and "gives “13” and not “3”" in count


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("jeu.numbers", b"", "this is a Numbers file"),
        ("jeu.xlsx", zipped([("Index/Document.iwa", "")]), "this is a Numbers file"),
        ("jeu.gsheet", b'{"doc_id": "a"}', "a link to Google Sheets"),
        ("jeu.docx", zipped([("word/document.xml", "")]), "not an xlsx"),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "",
)
def test_another_programs_file_is_not_called_damaged(load_text, errors_of, name, content, said):
    assert said in errors_of(load_text, content, name)[0]
