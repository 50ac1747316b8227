"""Settles which columns of a table are ours, by their headings and then by what they hold."""

import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from experiments.decks.reading import headings
from experiments.decks.reading.headers import bare, qualifiers
from experiments.decks.reading.headings import telling_words
from experiments.decks.reading.sheets import Log, column_letters
from experiments.decks.reading.table import CardTable
from experiments.decks.spelling import words
from experiments.decks.spelling.cells import find_number, link
from experiments.decks.spelling.words import CLAUSE_COLUMNS, Column, Kind, excerpt, word_key
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Location, Message, at, nearest
from sim.settings import action_named


def _is_number(cell: str) -> bool:
    return find_number(cell.lstrip("x×")) is not None


def _is_kind(cell: str) -> bool:
    return words.KINDS.find(cell[:80]) is not None


def _may_be_link(cell: str) -> bool:
    """Even with a slip, which is then refused and not passed over."""
    with suppress(InputError):
        return bool(link(cell))
    known = [
        word for lexicon in (words.LINKS, words.MAY) for all_ in lexicon.spellings.values() for word in all_
    ]
    return any(
        nearest(start, known) or words.LINKS.find(start) or words.MAY.find(start)
        for start in cell[:80].split()[:2]
    )


def _is_of_the_language(cell: str) -> bool:
    return _is_number(cell) or any(map(words.meanings_of, re.findall(r"\w+", cell[:80])))


_OF_ACTIONS = (Column.VELOCITY, Column.RANGE)
_ONLY_ON: dict[Column, Kind] = {
    **dict.fromkeys(_OF_ACTIONS, CardType.ACTION),
    **dict.fromkeys((Column.ANATHEMAS, Column.STATION), CardType.PLACE),
}
# What some cell of a column must be, for a heading close to ours to be a slip.
_FITS: dict[Column, Callable[[str], bool]] = {
    **dict.fromkeys(CLAUSE_COLUMNS, _is_of_the_language),
    Column.COPIES: _is_number,
    Column.CLAUSE: _is_number,
    Column.LINK: _may_be_link,
    Column.TEXT: lambda cell: " " in cell,
    Column.TYPE: _is_kind,
    Column.STATION: lambda cell: words.YES_NO.find(cell[:80]) is not None,
    Column.OPERATION: lambda cell: bool(words.GAINS.find(cell[:80])) or _is_of_the_language(cell),
}


@dataclass
class Columns:
    indices: dict[Column, list[int]]  # several only for the text and the Anathèmes
    only_for: dict[Column, Kind] = field(default_factory=dict)  # in other rows, it is the designer's own
    others: list[int] = field(default_factory=list)  # filled, and not ours


def settle_columns(table: CardTable) -> Columns:
    columns = Columns({column: table.header.surest(column) for column in table.header.claims})
    filled = {index for row in table.body for index, cell in enumerate(table.sheet.rows[row]) if cell}
    _settle_type(table, columns, filled)
    kinds = {table.kind, *table.banners.values()}
    kinds |= {
        words.KINDS.find(cell[:80]) for i in columns.indices.get(Column.TYPE, []) for cell in table.values(i)
    }
    if Column.OPERATION not in columns.indices:
        # With no operation there is no clause: `valeur` is then a number printed on the card.
        columns.only_for[Column.VALUE] = words.SETTING
        for column in {Column.CLAUSE, *CLAUSE_COLUMNS} - {Column.VALUE}:
            columns.indices.pop(column, None)
    for column in (Column.ANATHEMAS, Column.STATION):
        is_loose = any(table.header.is_loose(column, index) for index in columns.indices.get(column, []))
        if is_loose or CardType.PLACE not in kinds:
            columns.only_for[column] = CardType.PLACE
    _drop_namesakes(table, columns, kinds)
    _settle_text(table, columns)
    for column, kind in columns.only_for.items():
        if kind not in kinds:
            columns.indices.pop(column, None)
    for column, indices in columns.indices.items():  # of two for one thing, one may be empty or hidden
        shown = [i for i in indices if i in filled and i not in table.sheet.marks.hidden_columns]
        columns.indices[column] = shown or indices[:1]
    unused = sorted(filled - {index for indices in columns.indices.values() for index in indices})
    if Column.TEXT not in columns.indices and table.kind not in (words.SETTING, CardType.ACTION):
        if prose := [index for index in unused if _is_prose(table, index)]:
            columns.indices[Column.TEXT] = prose
        unused = [index for index in unused if index not in prose]
    is_note = words.SETTING_NOTES.find if table.kind == words.SETTING else lambda _: None
    columns.others = [index for index in unused if not is_note(table.heading(index))]
    return columns


def _settle_type(table: CardTable, columns: Columns, filled: set[int]) -> None:
    """The column of types is the one that holds ours. `Type` may well hold the designer's own."""
    claimed = table.header.claims.get(Column.TYPE, {})
    if typed := [index for index in claimed if any(map(_is_kind, table.values(index)))]:
        columns.indices[Column.TYPE] = table.header.surest(Column.TYPE, typed)
        return
    taken = {index for indices in columns.indices.values() for index in indices}
    kinds = {index: {words.KINDS.find(cell[:80]) for cell in table.values(index)} for index in filled - taken}
    if typed := [i for i, found in kinds.items() if None not in found and table.kind in (None, *found)]:
        columns.indices[Column.TYPE] = [min(typed)]
    elif (table.kind or table.banners) and filled & claimed.keys():
        del columns.indices[Column.TYPE]


def _drop_namesakes(table: CardTable, columns: Columns, kinds: set[Kind | None]) -> None:
    """`Lien` may be the designers' own. And only their Actions take a Vélocité or a range."""
    links = [cell for index in columns.indices.get(Column.LINK, []) for cell in table.values(index)]
    if links and not any(map(_may_be_link, links[:500])):
        del columns.indices[Column.LINK]
    names = [cell for index in columns.indices.get(Column.NAME, []) for cell in table.values(index)]
    if CardType.ACTION not in kinds or all(action_named(name[:80]) is not None for name in names):
        for column in _OF_ACTIONS:
            columns.indices.pop(column, None)


def _settle_text(table: CardTable, columns: Columns) -> None:
    """`Power` may hold numbers. And `Pouvoir` gives way to `Texte`, but for a row that has no other text."""
    texts = columns.indices.pop(Column.TEXT, [])
    untold = [row for row in table.body if not any(table.sheet.shown(row, index) for index in texts)]
    others = [index for index in table.header.claims.get(Column.TEXT, {}) if index not in texts]
    texts += [index for index in others if any(table.sheet.cell(row, index) for row in untold)]
    if worded := [
        index
        for index in texts
        if not table.header.is_loose(Column.TEXT, index)
        or not all(map(_is_number, table.values(index) or [""]))
    ]:
        columns.indices[Column.TEXT] = worded


def _is_prose(table: CardTable, index: int) -> bool:
    """Sentences under a heading that we do not know may say what the card does."""
    heading, cells = table.heading(index), table.values(index)
    if not heading or headings.OTHERS.intersection(telling_words(heading)) or words.COLUMNS.find(heading):
        return False
    sentences = [cell for cell in cells if len(cell.split()) > (1 if cell.endswith((".", "!")) else 2)]
    return len(sentences) >= len(cells) / 2


def name_of(table: CardTable, index: int) -> str:
    return excerpt(table.heading(index)) or column_letters(index)


def check_columns(table: CardTable, columns: Columns, log: Log) -> None:
    """Refuses two columns for one thing and a slip in a heading, and warns where a heading reads two ways."""
    place = Location(table.sheet.label, table.top + 1)
    for column, indices in columns.indices.items():
        names = [name_of(table, index) for index in indices]
        if len(indices) > 1 and column not in (Column.ANATHEMAS, Column.TEXT):
            log.error(at(place, same_thing(*names[:2])))
        elif column is Column.TEXT and column not in table.header:
            log.warnings.append(at(place, Message("taken for the cards' text: {names}.", names=names)))
        elif column is Column.TYPE and indices[0] not in table.header.claims.get(column, {}):
            log.warnings.append(at(place, Message("taken for the cards' type: {name}.", name=names[0])))
        elif column is Column.COPIES and qualifiers(names[0]) - headings.CARD_COUNTS:
            problem = Message(
                "“{name}” is taken for the number of copies. If it is not, rename it.", name=names[0]
            )
            log.warnings.append(at(place, problem))
    for index in columns.others:
        if guess := _misspelt(table, columns, index):
            log.error(at(place, slip_in_heading(name_of(table, index), guess)))
    numbers = [index for index in columns.others if any(map(_is_number, table.values(index)))]
    if numbers and table.kind != words.SETTING and Column.COPIES not in columns.indices:
        problem = Message("no column is called “copies”, so each row counts as one card.")
        log.warnings.append(at(table.sheet.label, problem))


def same_thing(first: str, second: str) -> Message:
    return Message(
        "the columns “{first}” and “{second}” say the same thing: rename one.", first=first, second=second
    )


def slip_in_heading(heading: str, guess: str) -> Message:
    return Message(
        "“{word}” is unknown. Did you mean “{guess}”? If the column is your own, give it another name.",
        word=heading,
        guess=guess.replace("_", " "),
    )


def _misspelt(table: CardTable, columns: Columns, index: int) -> str | None:
    """The missing column of which this one is a slip, if it holds what that one would."""
    heading = bare(table.heading(index))
    if heading in headings.OTHERS or words.COLUMNS.find(heading) or words.LOOSE_COLUMNS.find(heading):
        return None
    for column, spellings in words.COLUMNS.spellings.items():
        in_clause = column is Column.CLAUSE or (column in CLAUSE_COLUMNS and column is not Column.OPERATION)
        if column in columns.indices or (in_clause and Column.OPERATION not in columns.indices):
            continue
        # One letter for another makes another word of a short one: Voleur, Classe.
        known = [
            w for w in spellings if len(w) > 6 or (len(w) > 3 and not _one_replaced(heading, word_key(w)))
        ]
        rows = (row for row in table.body if _would_read(table, column, row))
        cells = filter(None, (table.sheet.cell(row, index) for row in rows))
        if (guess := nearest(heading, known)) and any(map(_FITS.get(column, bool), cells)):
            return guess
    return None


def _would_read(table: CardTable, column: Column, row: int) -> bool:
    """Only a Lieu is a Gare, so `Garde` is no slip beside a Personnage."""
    kind = words.KINDS.find(table.under(Column.TYPE, row)[:80]) or table.kind_at(row)
    return _ONLY_ON.get(column, kind) == kind


def _one_replaced(first: str, second: str) -> bool:
    return len(first) == len(second) and sum(map(str.__ne__, first, second)) == 1
