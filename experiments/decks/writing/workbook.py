"""A deck as an xlsx workbook that teaches by itself: help, a sheet for each type of card, settings."""

import io
import re
import string
import textwrap
from collections.abc import Mapping, Sequence

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from experiments.decks.gallery import gallery
from experiments.decks.reading.sheets import FORMULA_START
from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column
from experiments.decks.writing import guide
from experiments.decks.writing.choices import choices, columns_of
from experiments.decks.writing.playtests import playtest_columns
from experiments.decks.writing.rows import card_rows, rows_of_card, setting_cell, value_cell
from experiments.language import _, say
from sim.cards.model import Deck
from sim.cards.vocabulary import CardType
from sim.keys import deck_settings
from sim.problems import Message
from sim.settings import SETTINGS, Setting, Value
from sim.variant import TYPE_NAMES

_SPARE_ROWS = 500  # below the cards, with drop-down lists ready
_LINE_HEIGHT, _TALLEST_ROW = 15, 409  # in points
_WIDTHS = {
    Column.NAME: 25,
    Column.COPIES: 15,
    Column.TEXT: 52,
    Column.CLAUSE: 10,
    Column.IF: 21,
    Column.OPERATION: 13,
    Column.VALUE: 10,
    Column.DURATION: 14,
    Column.LIMIT: 11,
    Column.ANATHEMAS: 29,
    Column.STATION: 10,
    Column.LINK: 12,
    Column.FROM: 12,
    Column.TO: 12,
    Column.APPROXIMATION: 30,
}
_AS_TEXT = "@"  # so that a spreadsheet keeps the plus of +2
_RED, _SLATE, _PALE = "9B1C1C", "37474F", "F3E9E4"
_STYLES = {False: "Balloon", True: "Balloon bold"}  # a named style is set much faster than its parts
_WRAPPED = Alignment(wrap_text=True, vertical="top", horizontal="left")
_RULED = Border(bottom=Side(style="thin", color="DDDDDD"))


def workbook_bytes(deck: Deck, settings: Mapping[str, Value]) -> bytes:
    book = Workbook()
    for bold, name in _STYLES.items():
        book.add_named_style(NamedStyle(name, Font("Calibri", 11, bold), alignment=_WRAPPED, border=_RULED))
    _write_help(book.active)
    lists = _Lists(book.create_sheet(_("Lists")))
    for card_type in CardType:
        _write_cards(book.create_sheet(TYPE_NAMES[card_type]), deck, card_type, lists)
    _write_settings(book.create_sheet(_("Settings")), deck, settings, lists)
    _write_playtests(book.create_sheet("Parties"), deck, lists)
    _write_gallery(book.create_sheet(_("Gallery")))
    book.move_sheet(lists.sheet, len(book.worksheets))
    for sheet in book.worksheets:
        _fit_rows(sheet)
        sheet.page_setup.orientation, sheet.page_setup.fitToHeight = "landscape", 0
        sheet.sheet_properties.pageSetUpPr.fitToPage = True
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


class _Lists:
    """The hidden sheet that drop-down lists point to: an inline list stops at 255 characters."""

    def __init__(self, sheet: Worksheet) -> None:
        self.sheet = sheet
        self.ranges: dict[tuple[str | int, ...], str] = {}
        sheet.sheet_state = "hidden"
        _put(sheet, 1, 1, _mark("lists"))

    def rule(self, offered: Sequence[str | int]) -> DataValidation:
        """Offers these, and accepts anything: the reader knows more spellings, and explains its refusals."""
        key = tuple(offered)
        if key not in self.ranges:
            column = len(self.ranges) + 1
            for row, word in enumerate(offered, start=2):
                _put(self.sheet, row, column, word)
            letter = get_column_letter(column)
            self.ranges[key] = f"{self.sheet.title}!${letter}$2:${letter}${len(offered) + 1}"
        return DataValidation(
            type="list", formula1=self.ranges[key], allow_blank=True, showErrorMessage=False
        )


def _fit_rows(sheet: Worksheet) -> None:
    """Not every spreadsheet grows a row to its wrapped text on opening."""
    for row in sheet.iter_rows():
        wrapped = [cell for cell in row if isinstance(cell.value, str) and cell.alignment.wrap_text]
        lines = [
            sum(len(textwrap.wrap(line, width)) for line in cell.value.splitlines())
            for cell in wrapped
            if (width := int(sheet.column_dimensions[cell.column_letter].width))
        ]
        if max(lines, default=1) > 1:
            sheet.row_dimensions[row[0].row].height = min(_LINE_HEIGHT * max(lines), _TALLEST_ROW)


def _mark(sheet: str) -> str:
    return words.GUIDE_MARKS.spell(sheet).replace("_", " ")


def _put(sheet: Worksheet, row: int, column: int, value: str | int, *, bold: bool = False) -> None:
    cell = sheet.cell(row, column)
    cell.style = _STYLES[bold]
    if isinstance(value, int | float):
        cell.value = value
    elif value:
        # In xlsx, _x0041_ stands for a character; the reader drops one apostrophe before a formula's sign.
        text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
        looks_like_formula = bool(FORMULA_START.match(text))
        cell.value = f"'{text}" if looks_like_formula and text[0] == "'" else text
        cell.data_type, cell.quotePrefix = "s", looks_like_formula


def _put_header(sheet: Worksheet, headings: Sequence[tuple[str, int, str]]) -> None:
    for index, (heading, width, colour) in enumerate(headings, start=1):
        _put(sheet, 1, index, heading)
        cell = sheet.cell(1, index)
        cell.font = Font(name="Calibri", size=11, bold=True, color="FFFFFF")
        cell.fill = PatternFill("solid", fgColor=colour)
        sheet.column_dimensions[get_column_letter(index)].width = width
    sheet.freeze_panes, sheet.print_title_rows = "B2", "1:1"


def _write_cards(sheet: Worksheet, deck: Deck, card_type: CardType, lists: _Lists) -> None:
    columns, rows = columns_of(card_type), list(card_rows(deck, card_type))
    played = (Column.CLAUSE, *CLAUSE_COLUMNS)
    _put_header(
        sheet,
        [(words.COLUMNS.spell(c), _WIDTHS.get(c, 19), _SLATE if c in played else _RED) for c in columns],
    )
    offered, hints = choices(card_type), guide.column_help()
    for index, column in enumerate(columns, start=1):
        for number, row in enumerate(rows, start=2):
            _put(
                sheet, number, index, row.get(column, ""), bold=column is Column.NAME and Column.COPIES in row
            )
        rule = lists.rule(offered[column]) if column in offered else DataValidation()
        rule.promptTitle, rule.prompt, rule.showInputMessage = (
            words.COLUMNS.spell(column),
            hints[column],
            True,
        )
        letter = get_column_letter(index)
        rule.add(f"{letter}2:{letter}{len(rows) + _SPARE_ROWS}")
        sheet.add_data_validation(rule)
    sheet.auto_filter.ref = sheet.dimensions


def _write_gallery(sheet: Worksheet) -> None:
    """A table for each type, with the columns of that type's sheet, so that rows can be pasted there."""
    sheet["A1"], sheet["A1"].font = _mark("gallery"), Font(name="Calibri", size=16, bold=True, color=_RED)
    sheet["A2"] = _(
        "These examples, written by a model, are not played. Copy whole rows to the sheet of their type."
    )
    for index in range(1, len(Column) + 1):
        sheet.column_dimensions[get_column_letter(index)].width = {1: 25, 3: 52, 5: 52}.get(index, 19)
    for card_type in CardType:
        columns, number = columns_of(card_type), sheet.max_row + 2
        _put(sheet, number, 1, TYPE_NAMES[card_type], bold=True)
        for index, column in enumerate(columns, start=1):
            _put(sheet, number + 1, index, words.COLUMNS.spell(column), bold=True)
            sheet.cell(number + 1, index).fill = PatternFill("solid", fgColor=_PALE)
        cards = [card for card in gallery() if card.type is card_type and card.clauses]
        for line, row in enumerate((row for card in cards for row in rows_of_card(card)), start=number + 2):
            for index, column in enumerate(columns, start=1):
                _put(sheet, line, index, row.get(column, ""), bold=index == 1 and Column.COPIES in row)


def _write_settings(sheet: Worksheet, deck: Deck, settings: Mapping[str, Value], lists: _Lists) -> None:
    notes = [words.SETTING_NOTES.spell(note) for note in ("default", "meaning", "choices")]
    _put_header(
        sheet,
        [
            (words.KINDS.spell(words.SETTING).lower(), 28, _RED),
            (words.COLUMNS.spell(Column.VALUE), 16, _RED),
            *((note, width, _SLATE) for note, width in zip(notes, (14, 58, 78), strict=True)),
        ],
    )
    sheet.column_dimensions["B"].number_format = _AS_TEXT
    known = deck_settings(deck)
    listed = [key for key in known if key in SETTINGS or key.startswith(("hand.", "spirit_hp_offset."))]
    for number, key in enumerate(dict.fromkeys([*listed, *settings]), start=2):
        setting = known.get(key) or Setting(key, None, Message("A setting of the bots, or of the deals."))
        value = value_cell(key, settings.get(key, setting.default), given=key in settings)
        cells = (key, value, setting_cell(setting.default), say(setting.help), _explain(setting))
        for index, cell in enumerate(cells, start=1):
            _put(sheet, number, index, cell, bold=index == 2)
        sheet.cell(number, 2).number_format = _AS_TEXT
        sheet.cell(number, 2).fill = PatternFill("solid", fgColor=_PALE)
        values = setting.values
        if key == "spirit":
            values = ["random", *(card.id for card in deck.of_type(CardType.SPIRIT))]
        if values:
            rule = lists.rule([setting_cell(value) for value in values])
            rule.add(f"B{number}")
            sheet.add_data_validation(rule)


def _write_playtests(sheet: Worksheet, deck: Deck, lists: _Lists) -> None:
    columns = playtest_columns(deck)
    _put_header(sheet, [(column.heading, column.width, _RED) for column in columns])
    for letter, column in zip(string.ascii_uppercase, columns, strict=False):
        rule = lists.rule(column.offered) if column.offered else DataValidation()
        rule.promptTitle, rule.prompt, rule.showInputMessage = column.heading, column.hint, True
        rule.add(f"{letter}2:{letter}{_SPARE_ROWS}")
        sheet.add_data_validation(rule)


def _explain(setting: Setting) -> str:
    if setting.bounds:
        return _("from {low} to {high}", low=setting.bounds[0], high=setting.bounds[1])
    return "\n".join(
        _("{place}: {problem}", place=setting_cell(v), problem=meaning) for v, meaning in setting.choices
    )


def _write_help(sheet: Worksheet) -> None:
    sheet.title, sheet.sheet_view.showGridLines = _("Help"), False
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 20, 115
    sheet["A1"], sheet["A1"].font = _mark("help"), Font(name="Calibri", size=16, bold=True, color=_RED)
    for line in guide.introduction():
        sheet.append([line])
    row = sheet.max_row + 1
    vocabulary = guide.vocabulary()
    for column, purpose in guide.column_help().items():
        row += 1
        for index, text in enumerate((words.COLUMNS.spell(column), purpose), start=1):
            _put(sheet, row, index, text, bold=True)
            sheet.cell(row, index).fill = PatternFill("solid", fgColor=_PALE)
        for word, meaning in vocabulary.get(column, []):
            row += 1
            _put(sheet, row, 1, word)
            _put(sheet, row, 2, meaning)
