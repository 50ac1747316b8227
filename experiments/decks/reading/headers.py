"""Recognises a table's header: which row it is, and what each of its columns holds."""

import re
from collections.abc import Container
from dataclasses import dataclass, field

from experiments.decks.reading import headings
from experiments.decks.reading.headings import telling_words
from experiments.decks.spelling import words
from experiments.decks.spelling.words import Column, Kind, word_key

_KEY_WORDS = ("cle", "key", "option")
_BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_ORNAMENT = re.compile(r"[:*?.]+$|^#")
_NUMBERED = re.compile(r"_?[1-6]$")
_NAME_WORDS = ("nom", "name", "titre", "title")
_LANGUAGE = re.compile(
    r"(?i)[ _(\[/:–-]+(?:en )?(?:(?P<french>fra?|vf|fran[cç]aise?|french)"
    r"|eng?|us|uk|gb|vo|anglaise?|english|de|allemand|es|espagnol|it|italien|nl)[)\]]?$"
)
# How surely a heading names a column. Of several for one column, the surest is taken.
EXACT, QUALIFIED, LOOSE = range(3)


@dataclass
class Header:
    claims: dict[Column, dict[int, int]] = field(default_factory=dict)  # each heading's index and sureness
    kind: Kind | None = None  # when the names are headed `Personnage`, `Réglage` or the like

    def __contains__(self, column: Column) -> bool:
        return column in self.claims

    def surest(self, column: Column, among: Container[int] | None = None) -> list[int]:
        claims = {i: rank for i, rank in self.claims.get(column, {}).items() if among is None or i in among}
        return [index for index, rank in claims.items() if rank == min(claims.values())]

    def is_loose(self, column: Column, index: int) -> bool:
        return self.claims.get(column, {}).get(index, LOOSE) >= LOOSE


def bare(heading: str) -> str:
    return word_key(_ORNAMENT.sub("", _BRACKETS.sub("", heading[:80]).strip()))


def qualifiers(heading: str) -> set[str]:
    """The words that a heading adds in brackets."""
    return set(telling_words(" ".join(_BRACKETS.findall(heading[:80])).replace("(s)", "")))


def read_header(row: list[str]) -> Header:
    """Of a column that is given in several languages, the French one is read."""
    tags = [_LANGUAGE.search(heading[:80]) for heading in row]
    if not any(tags):
        return _read_header(row)
    stems = [heading[: tag.start()] if tag else heading for heading, tag in zip(row, tags, strict=True)]
    things = [(_claim(stem) or [bare(stem)])[0] for stem in stems]
    french = {thing for thing, tag in zip(things, tags, strict=True) if not tag or tag["french"]}
    twins = {i for i, tag in enumerate(tags) if tag and not tag["french"] and things[i] in french}
    as_typed, untagged = (
        ["" if i in twins else cell for i, cell in enumerate(line)] for line in (row, stems)
    )
    headers = [_read_header(line) for line in (as_typed, row, untagged)]
    return next((header for header in headers if Column.NAME in header), headers[0])


def _read_header(row: list[str]) -> Header:
    header = Header()
    for index, heading in enumerate(row):
        if heading and (claim := _claim(heading)):
            header.claims.setdefault(claim[0], {})[index] = claim[1]
    if Column.NAME not in header:
        _name_by_kind(header, row)
    return header


def _claim(heading: str) -> tuple[Column, int] | None:
    key, added = bare(heading), qualifiers(heading)
    for lexicon, rank in ((words.COLUMNS, QUALIFIED if added else EXACT), (words.LOOSE_COLUMNS, LOOSE)):
        if lexicon.meanings.get(_NUMBERED.sub("", key)) is Column.ANATHEMAS:
            return Column.ANATHEMAS, rank
        if column := lexicon.meanings.get(key):
            return None if _is_something_else(column, rank, added) else (column, rank)
    first, *rest = telling_words(key) or [""]
    counts = Column.COPIES in (words.COLUMNS.find(first), words.LOOSE_COLUMNS.find(first))
    if counts and headings.CARD_COUNTS.issuperset([*rest, *added]):  # `Nb ex.`, `Quantité dans la boîte`
        return Column.COPIES, LOOSE
    parts = {first, *rest}
    others = {part for part in parts - headings.TEXTS - headings.TEXT_PLACES if not words.KINDS.find(part)}
    return (
        (Column.TEXT, LOOSE)
        if parts & headings.TEXTS and not others and not added & headings.OTHERS
        else None
    )


def _is_something_else(column: Column, rank: int, added: set[str]) -> bool:
    """`Nombre (dégâts)` counts no cards, and `Texte (ambiance)` is no rule."""
    if column is Column.COPIES:
        return bool(added - headings.CARD_COUNTS if rank == LOOSE else added & headings.OTHER_COUNTS)
    return column is Column.TEXT and bool(added & headings.OTHERS)


def _name_by_kind(header: Header, row: list[str]) -> None:
    """`Nom du personnage`; or `Personnage` alone, beside another of our columns."""
    keys = [bare(heading).split("_") for heading in row]
    named = [i for i, key in enumerate(keys) if len(key) == 2 and (key[0] in _NAME_WORDS or key[1] == "name")]
    for index in (*named, *range(len(row))):
        key = "_".join(part for part in keys[index] if index not in named or part not in _NAME_WORDS)
        if kind := words.SETTING if key in _KEY_WORDS else words.KINDS.meanings.get(key):
            left = {
                column: {i: r for i, r in at.items() if i != index} for column, at in header.claims.items()
            }
            if any(left.values()) or index in named:
                header.claims = {column: at for column, at in left.items() if at}
                header.claims[Column.NAME], header.kind = (
                    {index: QUALIFIED if index in named else LOOSE},
                    kind,
                )
            return


def header_score(row: list[str]) -> int:
    """How many columns this row names; 0 if it has none for the cards' names."""
    header = read_header(row)
    return len(header.claims) if Column.NAME in header else 0
