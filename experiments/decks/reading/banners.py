"""Rows of a table that are no cards: banners, which give a type to the rows below, titles and remarks."""

import re

from experiments.decks.reading.headings import kind_mentioned, kind_named, telling_words
from experiments.decks.reading.table import CardTable
from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column, Kind, excerpt
from sim.problems import Location, Message, at

_DECORATED = re.compile(r"^[-–—=*#_~•>]{2}|^[–—=*#•>] |:$")
_REMARK = re.compile(r"(?:notes?|nb|n\.b\.|remarques?|todo|à faire) ?:|\*\w|(?:\S+ ){8}", re.IGNORECASE)


def find_banners(table: CardTable) -> None:
    """A banner that names a type gives it to the rows below. Any other is a title."""
    if table.kind == words.SETTING:
        titles = {row for row in table.body if _looks_like_title(table, row)}
        table.body = [row for row in table.body if row not in titles]
        return
    cards = []
    for row in table.body:
        if kind := _banner(table, row):
            table.banners[row] = kind
            if not kind_named(text := next(filter(None, table.sheet.rows[row]))):
                problem = Message(
                    "“{text}” is taken for a banner: the rows below are of type {kind}.",
                    text=excerpt(text),
                    kind=words.KINDS.spell(kind),
                )
                table.notes.append(at(Location(table.sheet.label, row + 1), problem))
        elif _looks_like_title(table, row):
            note_title(table, row, table.sheet.lone_cell(row))
        else:
            cards.append(row)
    table.body = cards


def _banner(table: CardTable, row: int) -> Kind | None:
    """`Personnages`, `— EFFETS RARES —` or `Effets;26`. But `Effet 1` and `Esprit rouge` are cards."""
    text, *rest = (cell for cell in table.sheet.rows[row] if cell)
    in_clause = any(table.under(column, row) for column in (Column.CLAUSE, *CLAUSE_COLUMNS))
    if not all(map(str.isdigit, rest)) or (in_clause and Column.OPERATION in table.header):
        return None
    if _looks_like_title(table, row):
        return None if _REMARK.match(text) else kind_mentioned(text)
    is_plural = any(word.endswith(("s", "x")) for word in telling_words(text))
    if is_plural or (text.isalpha() and not rest):
        return kind_named(text) or (None if rest else _leading_plural(table, text))
    return None


def _leading_plural(table: CardTable, text: str) -> Kind | None:
    """`Personnages jouables`, where a card would have a count."""
    first = next(iter(telling_words(text)), "")
    return words.KINDS.find(first) if first.endswith(("s", "x")) and table.is_counted else None


def _looks_like_title(table: CardTable, row: int) -> bool:
    """A lone cell that is merged across, or decorated, or in capitals where the cards' names are not."""
    sheet = table.sheet
    if not (text := sheet.lone_cell(row)):
        return False
    index = sheet.rows[row].index(text)
    if table.header.claims.keys() - {Column.NAME} and sheet.origin(row, index + 1) == (row, index):
        return bool(table.heading(index + 1) or not table.heading(index))
    if index > min(table.header.surest(Column.NAME), default=0):
        return False
    is_remark = _REMARK.match(text) and len(table.header.claims) > 1
    return bool(is_remark or _DECORATED.search(text)) or (
        text.isupper() and len(text) > 3 and table.has_plain_names
    )


def take_title(above: CardTable) -> list[int]:
    """The last row of a table is the title of the next, if it is a lone cell that stands apart."""
    row = above.body[-1] if above.body else None
    if row is None or not above.sheet.lone_cell(row):
        return []
    apart = not any(above.sheet.rows[row - 1]) and len(above.header.claims) > 1
    return [above.body.pop()] if apart or _banner(above, row) or _looks_like_title(above, row) else []


def note_title(table: CardTable, row: int, text: str) -> None:
    problem = Message("“{text}” is taken for a title or a remark, not a card.", text=excerpt(text))
    table.notes.append(at(Location(table.sheet.label, row + 1), problem))
