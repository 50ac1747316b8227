"""A deck as an xlsx workbook that teaches by itself: help, a sheet for each type of card, settings."""

import io
import re
import string
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from openpyxl import Workbook
from openpyxl.styles import Alignment, Border, Font, NamedStyle, PatternFill, Side
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation
from openpyxl.worksheet.worksheet import Worksheet

from experiments.cardtext.wordings import examples
from experiments.decks.gallery import gallery
from experiments.decks.reading.sheets import FORMULA_START
from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column
from experiments.decks.writing import guide
from experiments.decks.writing.choices import choices, columns_of
from experiments.decks.writing.playtests import Games, playtest_columns
from experiments.decks.writing.rows import Cells, card_rows, rows_of_card, setting_cell, value_cell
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
    Column.PLAYS_AS: 30,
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
_AS_TEXT = "@"  # so that a spreadsheet keeps the plus of +2, and takes -marqueurs for no formula
_TYPED_AS_TEXT = (Column.VALUE, Column.IF)  # where a cell may start with a sign
_RED, _SLATE, _PALE = "9B1C1C", "37474F", "F3E9E4"


def _styles() -> Iterator[NamedStyle]:
    """A named style is set much faster than its parts."""
    bold, white = Font("Calibri", 11, True), Font("Calibri", 11, True, color="FFFFFF")
    red, slate, pale = (PatternFill("solid", fgColor=colour) for colour in (_RED, _SLATE, _PALE))
    usual = {
        "font": Font("Calibri", 11),
        "alignment": Alignment(wrap_text=True, vertical="top", horizontal="left"),
        "border": Border(bottom=Side(style="thin", color="DDDDDD")),
    }
    for name, own in {
        "plain": {},
        "text": {"number_format": _AS_TEXT},
        "bold": {"font": bold},
        "pale": {"font": bold, "fill": pale},
        "setting": {"font": bold, "fill": pale, "number_format": _AS_TEXT},
        "red": {"font": white, "fill": red},
        "slate": {"font": white, "fill": slate},
    }.items():
        yield NamedStyle(f"Balloon {name}", **usual | own)
    yield NamedStyle("Balloon title", Font("Calibri", 16, True, color=_RED))


def workbook_bytes(deck: Deck, settings: Mapping[str, Value], games: Games = ()) -> bytes:
    book = Workbook()
    for style in _styles():
        book.add_named_style(style)
    _write_help(book.active)
    lists = _Lists(book.create_sheet(_("Lists")))
    for card_type in CardType:
        _write_cards(book.create_sheet(TYPE_NAMES[card_type]), deck, card_type, lists)
    _write_settings(book.create_sheet(_("Settings")), deck, settings, lists)
    _write_playtests(book.create_sheet("Parties"), deck, games, lists)
    _write_wordings(book.create_sheet(_("Wordings")))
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

    def offer(
        self, sheet: Worksheet, cells: str, offered: Sequence[str | int], title: str = "", hint: str = ""
    ) -> None:
        """Offers these, and accepts anything: the reader knows more spellings, and explains its refusals."""
        rule = DataValidation(sqref=cells, promptTitle=title, prompt=hint, showInputMessage=bool(hint))
        if offered:
            rule.type, rule.formula1, rule.allow_blank = "list", self._range(tuple(offered)), True
        sheet.add_data_validation(rule)

    def _range(self, offered: tuple[str | int, ...]) -> str:
        if offered not in self.ranges:
            column = len(self.ranges) + 1
            for row, word in enumerate(offered, start=2):
                _put(self.sheet, row, column, word)
            letter = get_column_letter(column)
            self.ranges[offered] = f"{self.sheet.title}!${letter}$2:${letter}${len(offered) + 1}"
        return self.ranges[offered]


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


def _put(sheet: Worksheet, row: int, column: int, value: str | int, style: str = "plain") -> None:
    cell = sheet.cell(row, column)
    cell.style = f"Balloon {style}"
    if isinstance(value, int | float):
        cell.value = value
    elif value:
        # In xlsx, _x0041_ stands for a character; the reader drops one apostrophe before a formula's sign.
        text = re.sub(r"_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", value)
        looks_like_formula = bool(FORMULA_START.match(text))
        cell.value = f"'{text}" if looks_like_formula and text[0] == "'" else text
        cell.data_type, cell.quotePrefix = "s", looks_like_formula


def _put_header(sheet: Worksheet, headings: Sequence[tuple[str, int, str]]) -> None:
    for index, (heading, width, style) in enumerate(headings, start=1):
        _put(sheet, 1, index, heading, style)
        sheet.column_dimensions[get_column_letter(index)].width = width
    sheet.freeze_panes, sheet.print_title_rows = "B2", "1:1"


def _put_cards(sheet: Worksheet, top: int, columns: Sequence[Column], rows: Iterable[Cells]) -> None:
    for number, row in enumerate(rows, start=top):
        for index, column in enumerate(columns, start=1):
            is_card = column is Column.NAME and Column.COPIES in row
            style = "bold" if is_card else "text" if column in _TYPED_AS_TEXT else "plain"
            _put(sheet, number, index, row.get(column, ""), style)


def _write_cards(sheet: Worksheet, deck: Deck, card_type: CardType, lists: _Lists) -> None:
    columns, rows = columns_of(card_type), list(card_rows(deck, card_type))
    styles = dict.fromkeys((Column.CLAUSE, *CLAUSE_COLUMNS), "slate")
    _put_header(sheet, [(words.COLUMNS.spell(c), _WIDTHS.get(c, 19), styles.get(c, "red")) for c in columns])
    _put_cards(sheet, 2, columns, rows)
    offered, hints = choices(card_type), guide.column_help()
    for letter, column in zip(string.ascii_uppercase, columns, strict=False):
        cells = f"{letter}2:{letter}{len(rows) + _SPARE_ROWS}"
        lists.offer(sheet, cells, offered.get(column, ()), words.COLUMNS.spell(column), hints[column])
        if column in _TYPED_AS_TEXT:
            sheet.column_dimensions[letter].number_format = _AS_TEXT
    sheet.auto_filter.ref = sheet.dimensions


def _write_wordings(sheet: Worksheet) -> None:
    _put(sheet, 1, 1, _mark("wordings"), "title")
    sheet["A2"] = _(
        "These texts, written by a model, are all understood. Change their numbers, Actions and players."
    )
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 20, 115
    for heading, alike in groupby(examples(), lambda example: example.heading):
        _put(sheet, sheet.max_row + 2, 2, heading, "pale")
        for example in alike:
            _put(sheet, sheet.max_row + 1, 1, words.KINDS.spell(example.type))
            _put(sheet, sheet.max_row, 2, example.text)


def _write_gallery(sheet: Worksheet) -> None:
    """A table for each type, with the columns of that type's sheet, so that rows can be pasted there."""
    _put(sheet, 1, 1, _mark("gallery"), "title")
    sheet["A2"] = _(
        "These examples, written by a model, are not played. Copy whole rows to the sheet of their type."
    )
    for index in range(1, len(Column) + 1):
        sheet.column_dimensions[get_column_letter(index)].width = {1: 25, 3: 52, 5: 52}.get(index, 19)
    for card_type in CardType:
        columns, number = columns_of(card_type), sheet.max_row + 2
        _put(sheet, number, 1, TYPE_NAMES[card_type], "bold")
        for index, column in enumerate(columns, start=1):
            _put(sheet, number + 1, index, words.COLUMNS.spell(column), "pale")
        cards = [card for card in gallery() if card.type is card_type and card.clauses]
        _put_cards(sheet, number + 2, columns, (row for card in cards for row in rows_of_card(card)))


def _write_settings(sheet: Worksheet, deck: Deck, settings: Mapping[str, Value], lists: _Lists) -> None:
    notes = [words.SETTING_NOTES.spell(note) for note in ("default", "meaning", "choices")]
    _put_header(
        sheet,
        [
            (words.KINDS.spell(words.SETTING).lower(), 28, "red"),
            (words.COLUMNS.spell(Column.VALUE), 16, "red"),
            *((note, width, "slate") for note, width in zip(notes, (14, 58, 78), strict=True)),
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
            _put(sheet, number, index, cell, "setting" if index == 2 else "plain")
        values = setting.values
        if key == "spirit":
            values = ["random", *(card.id for card in deck.of_type(CardType.SPIRIT))]
        if values:
            lists.offer(sheet, f"B{number}", [setting_cell(value) for value in values])


def _write_playtests(sheet: Worksheet, deck: Deck, games: Games, lists: _Lists) -> None:
    columns = playtest_columns(deck)
    _put_header(sheet, [(column.heading, column.width, "red") for column in columns])
    for row, game in enumerate(games, start=2):
        for index, cell in enumerate((game.get(column.key, "") for column in columns), start=1):
            _put(sheet, row, index, int(cell) if re.fullmatch("[1-9][0-9]{0,3}", cell) else cell)
    for letter, column in zip(string.ascii_uppercase, columns, strict=False):
        lists.offer(sheet, f"{letter}2:{letter}{_SPARE_ROWS}", column.offered, column.heading, column.hint)


def _explain(setting: Setting) -> str:
    if setting.bounds:
        return _("from {low} to {high}", low=setting.bounds[0], high=setting.bounds[1])
    return "\n".join(
        _("{place}: {problem}", place=setting_cell(v), problem=meaning) for v, meaning in setting.choices
    )


def _write_help(sheet: Worksheet) -> None:
    sheet.title, sheet.sheet_view.showGridLines = _("Help"), False
    sheet.column_dimensions["A"].width, sheet.column_dimensions["B"].width = 20, 115
    _put(sheet, 1, 1, _mark("help"), "title")
    for line in guide.introduction():
        sheet.append([line])
    row = sheet.max_row + 1
    vocabulary = guide.vocabulary()
    for column, purpose in guide.column_help().items():
        row += 1
        for index, text in enumerate((words.COLUMNS.spell(column), purpose), start=1):
            _put(sheet, row, index, text, "pale")
        for word, meaning in vocabulary.get(column, []):
            row += 1
            _put(sheet, row, 1, word)
            _put(sheet, row, 2, meaning)
