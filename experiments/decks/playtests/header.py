"""The header of the Parties sheet: which row it is, and what each of its columns holds."""

import re
from collections.abc import Sequence

from experiments.decks.playtests.game import COLUMNS
from experiments.decks.reading.sheets import Log, Sheet
from experiments.decks.spelling.words import excerpt
from experiments.language.typed import word_key
from sim.problems import Location, Message, at, nearest

_HEADER_WITHIN = 50  # rows
FREE_TEXT = ("date", "winner", "note")  # no figure rests on them
_FILLER = {"nb", "nbr", "nbre", "nombre", "n", "no", "number", "en", "in", "partie", "game", "nom", "name"}


def headings() -> list[str]:
    return [COLUMNS.spell(column).replace("_", " ") for column in COLUMNS.spellings]


def _column(cell: str) -> str | None:
    """`Nb de joueurs`, `Durée (min)`, `Esprit tué ? (o/n)`. A bracket is dropped, unless it is a unit."""
    whole = cell[:100]
    has_unit = re.search(
        r"[(\[]\s*(en |in )?(h|heures?|hours?|s|secondes?|seconds?)\s*[)\]]", whole, re.IGNORECASE
    )
    for text in (whole,) if has_unit else (whole, re.sub(r"\(.*\)|\[.*\]", "", whole)):
        if column := COLUMNS.find(
            "_".join(word for word in re.split(r"[\W_]+", word_key(text)) if word not in _FILLER)
        ):
            return column
    return None


def columns_of(row: Sequence[str]) -> dict[int, str]:
    return {index: column for index, cell in enumerate(row) if cell and (column := _column(cell))}


def find_header(sheet: Sheet) -> tuple[int, dict[int, str]]:
    """The row that names most columns, and those columns by their place."""
    rows = enumerate(map(columns_of, sheet.rows[:_HEADER_WITHIN]))
    return max(rows, key=lambda row: len(set(row[1].values())), default=(0, {}))


def check_header(sheet: Sheet, top: int, columns: dict[int, str], log: Log) -> None:
    header, first = sheet.rows[top], dict[str, int]()
    for index, column in list(columns.items()):
        if first.setdefault(column, index) == index:
            continue
        if column in FREE_TEXT:  # `gagnant` beside `personnage gagnant`: the longer says more
            shorter, first[column] = sorted((index, first[column]), key=lambda i: len(header[i]))
            del columns[shorter]
        else:
            twice = Message(
                "the columns “{first}” and “{second}” say the same thing: rename one.",
                first=excerpt(header[first[column]]),
                second=excerpt(header[index]),
            )
            log.error(at(Location(sheet.label, top + 1), twice))
    missing = [
        word for column, words in COLUMNS.spellings.items() if column not in first for word in words[:2]
    ]
    others = [excerpt(cell) for index, cell in enumerate(header) if cell and index not in columns]
    for cell in others:
        if (guess := nearest(cell, missing)) and COLUMNS.find(guess) not in FREE_TEXT:
            problem = Message(
                "“{word}” is unknown. Did you mean “{guess}”?", word=cell, guess=guess.replace("_", " ")
            )
            log.error(at(Location(sheet.label, top + 1), problem))
    if others:
        log.warnings.append(
            at(sheet.label, Message("columns that are not read: {names}.", names=others[:10]))
        )
