"""Recognises a table's header: which row it is, and what each of its columns holds."""

import difflib
import re
from dataclasses import dataclass, field

from experiments.decks.spelling import words
from experiments.decks.spelling.words import Column, Kind, word_key
from sim.problems import Message

_KEY_WORDS = ("cle", "key", "option")
_ORNAMENT = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|[:*?.]+$|^#")
_NUMBERED = re.compile(r"_?[1-6]$")


@dataclass
class Header:
    columns: dict[Column, list[int]] = field(default_factory=dict)  # several only for the Anathèmes
    kind: Kind | None = None  # when the names are headed `Personnage`, `Réglage` or the like
    clashes: list[Message] = field(default_factory=list)


def _bare(cell: str) -> str:
    return word_key(_ORNAMENT.sub("", cell[:80].strip()))


def read_header(row: list[str]) -> Header:
    header = Header()
    cells = {index: _bare(cell) for index, cell in enumerate(row) if cell}
    for lexicon in (words.COLUMNS, words.LOOSE_COLUMNS):
        found: dict[Column, list[int]] = {}
        for index, cell in cells.items():
            if lexicon.meanings.get(_NUMBERED.sub("", cell)) is Column.ANATHEMAS:
                found.setdefault(Column.ANATHEMAS, []).append(index)
            elif column := lexicon.meanings.get(cell):
                found.setdefault(column, []).append(index)
        header.columns = found | header.columns
    if Column.NAME not in header.columns:
        _name_by_kind(header, cells)
    for column, indices in header.columns.items():
        if len(indices) > 1 and column is not Column.ANATHEMAS:
            first, second = (words.excerpt(row[index]) for index in indices[:2])
            header.clashes.append(
                Message(
                    "the columns “{first}” and “{second}” say the same thing: rename one.",
                    first=first,
                    second=second,
                )
            )
    return header


def _name_by_kind(header: Header, cells: dict[int, str]) -> None:
    for index, cell in cells.items():
        if kind := words.SETTING if cell in _KEY_WORDS else words.KINDS.meanings.get(cell):
            others = {column: [i for i in at if i != index] for column, at in header.columns.items()}
            if any(others.values()):
                header.columns = {column: at for column, at in others.items() if at} | {Column.NAME: [index]}
                header.kind = kind
            return


def header_score(row: list[str]) -> int:
    """How many columns this row names; 0 if it has none for the cards' names."""
    columns = read_header(row).columns
    return len(columns) if Column.NAME in columns else 0


def misspelt(cell: str, header: Header) -> str | None:
    """The missing column whose name this unknown one nearly is."""
    missing = {
        word_key(word): word
        for column, spellings in words.COLUMNS.spellings.items()
        if column not in header.columns
        for word in spellings
        if len(word) > 3
    }
    matches = difflib.get_close_matches(_bare(cell), missing, n=1, cutoff=0.8)
    return missing[matches[0]] if matches else None
