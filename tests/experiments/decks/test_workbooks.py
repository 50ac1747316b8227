"""xlsx, xls and ods files."""

import datetime
import io
import zipfile

import openpyxl
import pytest
import xlwt
from odf import opendocument, table, text

from sim.cards.vocabulary import Action, CardType

FORMULA, ERROR = object(), object()
SHEETS = {
    "Actions": [[], ["Balloon Rouge"], ["", "Carte", "Quantité"], ["", "Tir", 13], ["", "Total", FORMULA]],
    "Effets": [["Nom", "Qté", "Cible", "Opération", "Valeur"], [1984, 26, "tous", "pv", -1]],
    "Illustrations": [["Nom", "Artiste"], ["Tir", "Anna"]],
    "Réglages": [["Réglage", "Valeur"], ["players", 4]],
}


def saved(save):
    content = io.BytesIO()
    save(content)
    return content.getvalue()


def xlsx(sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append([{FORMULA: "=1+1", ERROR: "#DIV/0!", "": None}.get(cell, cell) for cell in row])
    return saved(book.save)


def xls(sheets):
    book = xlwt.Workbook()
    for title, rows in sheets.items():
        sheet = book.add_sheet(title)
        for number, row in enumerate(rows):
            for column, cell in enumerate(row):
                if cell is ERROR:
                    sheet.row(number).set_cell_error(column, "#DIV/0!")
                else:
                    sheet.write(number, column, xlwt.Formula("1+1") if cell is FORMULA else cell)
    return saved(book.save)


def ods_cell(value):
    if value is FORMULA:
        return table.TableCell(formula="of:=1+1")
    if isinstance(value, int):
        return table.TableCell(valuetype="float", value=value)
    cell = table.TableCell(valuetype="string") if value else table.TableCell()
    if value:
        cell.addElement(text.P(text="#DIV/0!" if value is ERROR else value))
    return cell


def ods(sheets, repeated=1):
    book = opendocument.OpenDocumentSpreadsheet()
    for title, rows in sheets.items():
        sheet = table.Table(name=title)
        for row in rows:
            line = table.TableRow(numberrowsrepeated=repeated if row is rows[-1] else 1)
            for value in row or [""]:
                line.addElement(ods_cell(value))
            sheet.addElement(line)
        book.spreadsheet.addElement(sheet)
    return saved(book.write)


every_format = pytest.mark.parametrize("build", [xlsx, xls, ods])


@every_format
def test_a_workbook_gives_types_by_sheet_and_names_what_it_ignores(load_text, build):
    loaded = load_text(build(SHEETS), f"jeu.{build.__name__}")
    (effect,) = loaded.deck.of_type(CardType.EFFECT)
    assert (effect.name, effect.copies, effect.clauses[0].value) == ("1984", 26, -1)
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
    assert "Réglages: this sheet is ignored, because it is hidden." in map(str, loaded.warnings)


def test_a_sheet_of_cards_without_a_header_is_an_error(load_text, errors_of):
    (error,) = errors_of(load_text, xlsx(SHEETS | {"Effets": [["Brume", 2]]}))
    assert error.startswith("Effets: no header row")


def test_cells_far_away_are_refused_before_the_grid_is_built(load_text, errors_of):
    book = openpyxl.Workbook()
    book.active["A1"], book.active["XFD1048576"] = "nom", "stray"
    for content in (saved(book.save), ods({"Actions": [["nom"], ["Tir"]]}, repeated=1_000_000)):
        assert "at most 10000 rows" in errors_of(load_text, content)[0]


def test_a_workbook_that_unpacks_too_large_is_refused(load_text, errors_of):
    content = io.BytesIO(xlsx(SHEETS))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet9.xml", b" " * 21_000_000)
    assert "the limit is 20 MB" in errors_of(load_text, content.getvalue())[0]
