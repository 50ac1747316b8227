"""Turns a list of cards, as it is pasted from a document or a spreadsheet, into cards for the editor."""

import re

from experiments.decks.editing import COPIES, NAME, TEXT, TYPE, Cells
from experiments.decks.reading.limits import MAX_NAME_LENGTH
from experiments.decks.spelling import words
from sim.cards.vocabulary import CardType
from sim.limits import MAX_CARDS
from sim.problems import InputError, Message

_LONGEST = 300_000  # characters
_BULLET = re.compile(r"^(?:[-–•*#>]+|\d{1,3}[.)])\s+")
_COUNT = re.compile(r"(?i)(?:[x×] ?(\d{1,3})|(\d{1,3}) ?(?:[x×]|ex\.?|exemplaires?|cartes?)?)")
_COUNTED = re.compile(r"(?i)^(\d{1,3}) ?[x×] +| [x×] ?(\d{1,3})$")
_BEFORE_TEXT = re.compile(r"\s*(?::| [—–-] |\*\*\s)\s*")


def pasted_cards(text: str, usual: CardType = CardType.EFFECT) -> list[Cells]:
    """A card is "Name (Effet, x2) : text", a name with its text below it, or a row of cells.

    A line that is only a type is that of the cards under it. A text with no name is given a number.
    """
    if len(text) > _LONGEST:
        raise InputError(Message("a pasted list has at most {most} characters.", most=_LONGEST))
    cards: list[Cells] = []
    is_open = False  # the last card has stood alone on its line, and takes the lines below
    for typed in text.splitlines():
        line = _BULLET.sub("", typed.strip(" \r")).strip(" ")
        kind = words.KINDS.find(re.sub(r"(?i)\(.*\)|^(les )?(cartes? )?|[*:#]", "", line[:80]))
        if isinstance(kind, CardType) or not line.strip():
            usual = kind if isinstance(kind, CardType) else usual
            is_open = is_open and not kind and not cards[-1][TEXT]
        elif "\t" in line:
            cells = [cell.strip().strip('"') for cell in line.split("\t")]
            if not words.COLUMNS.find(cells[0]):
                cards.append(_card(cells[0], cells[1:], usual))
            is_open = False
        elif is_open and (not cards[-1][TEXT] or not _is_name(line)):
            cards[-1][TEXT] = f"{cards[-1][TEXT]}\n{line}".strip()
        else:
            name, *rest = _BEFORE_TEXT.split(line, maxsplit=1)
            is_named = _is_name(name) and (rest or line[-1] not in ".!")
            name, rest = (name, rest) if is_named else (f"Carte {len(cards) + 1}", [line])
            bare, _, notes = name.strip("* ").partition("(")
            cards.append(_card(bare, [*re.split(r"[,;]", notes.rstrip(")* ")), *rest], usual))
            is_open = not cards[-1][TEXT]
    if len(cards) > MAX_CARDS:
        raise InputError(Message("a pasted list has at most {most} cards.", most=MAX_CARDS))
    return cards


def _is_name(line: str) -> bool:
    return (
        len(line) <= MAX_NAME_LENGTH
        and len(line.partition("(")[0].split()) <= 7
        and "." not in line.partition("(")[0]
    )


def _card(name: str, cells: list[str], usual: CardType) -> Cells:
    counted = _COUNTED.search(name := name.strip("* "))
    card = {
        NAME: _COUNTED.sub("", name).strip(),
        TYPE: usual.value,
        COPIES: counted[1] or counted[2] if counted else "1",
        TEXT: "",
    }
    for cell in filter(None, map(str.strip, cells)):
        if isinstance(kind := words.KINDS.find(cell[:80]), CardType):
            card[TYPE] = kind.value
        elif count := _COUNT.fullmatch(cell):
            card[COPIES] = count[1] or count[2]
        else:
            card[TEXT] = f"{card[TEXT]} {cell}".strip()
    return card
