"""Turns a list of cards, as it is pasted from a document or a spreadsheet, into cards for the editor."""

import re
from collections.abc import Iterable

from experiments.decks.editing import COPIES, NAME, ROWS, TEXT, TYPE, Cells, cells_of
from experiments.decks.load import read_cards
from experiments.decks.reading.formats.delimited import read_delimited
from experiments.decks.reading.limits import MAX_NAME_LENGTH
from experiments.decks.reading.sheets import Log
from experiments.decks.spelling import words
from experiments.decks.spelling.words import Column
from experiments.language import _
from sim.cards.model import ACTION_NAMES, Card
from sim.cards.vocabulary import Action, CardType
from sim.limits import MAX_CARDS
from sim.problems import InputError, Message, fold
from sim.variant import TYPE_NAMES

_LONGEST = 300_000  # characters
_BULLET = re.compile(r"^(?:[-–•*#>]+|\d{1,3}[.)])\s+")
_COUNT = re.compile(r"(?i)(?:[x×] ?(\d{1,3})|(\d{1,3}) ?(?:[x×]|ex\.?|exemplaires?|cartes?)?)")
_COUNTED = re.compile(r"(?i)^(\d{1,3}) ?[x×] +| [x×] ?(\d{1,3})$")
_WAYS_OUT = ("gare", "station")
_BEFORE_TEXT = re.compile(r"\s*(?::| [—–-] |\*\*\s(?![(:—–-]))\s*")


def pasted_cards(text: str, usual: CardType, deck: Iterable[Card], log: Log) -> list[Cells]:
    """Each has a type, a name and a text, and only those other cells that the list gives.

    Where the list gives no type, a card takes that of its namesake in the `deck`, or else the `usual` one.
    """
    if len(text) > _LONGEST:
        raise InputError(Message("a pasted list has at most {most} characters.", most=_LONGEST))
    lines = text.strip("\ufeff\r\n ").splitlines()
    headings = [words.COLUMNS.find(cell[:80].strip('" ')) for cell in re.split("[\t;,]", "".join(lines[:1]))]
    if len({*headings} - {None}) > 1:
        return _table("\n".join(lines), usual, log)
    cards, types = _listed(lines), {card.id: card.type for card in deck}
    if len(cards) > MAX_CARDS:
        raise InputError(Message("a pasted list has at most {most} cards.", most=MAX_CARDS))
    return [{TYPE: types.get(fold(card[NAME]), usual).value} | card for card in cards]


def _table(text: str, usual: CardType, log: Log) -> list[Cells]:
    """Under its headings, it is read as a spreadsheet is."""
    label = _("The list")
    listed, settings, _sources = read_cards([read_delimited(text, label, str(TYPE_NAMES[usual]))], label, log)
    log.raise_errors()
    if settings:
        log.warnings.append(Message("Settings are left out of a pasted list."))
    cards = {
        name: {TYPE: CardType.ACTION.value, NAME: name, TEXT: "", COPIES: str(listed.actions[action])}
        for action, name in zip(Action, ACTION_NAMES, strict=True)
        if action in listed.actions
    }
    given = [
        {
            column: cell
            for column, cell in cells_of(card).items()
            if column in (TYPE, NAME, TEXT, ROWS) or Column(column) in listed.heads[card.type, card.id].cells
        }
        for card in listed.cards
    ]
    counts = [cells for name, cells in cards.items() if all(card.name != name for card in listed.cards)]
    return [*counts, *given]


def _listed(lines: list[str]) -> list[Cells]:
    """A card is "Name (Effet, x2) : text", a name with its text below it, or a row of cells.

    A line that is only a type is that of the cards under it. A text with no name is given a number.
    """
    cards: list[Cells] = []
    under, is_open = None, False  # the last card has stood alone on its line, and takes the lines below
    for typed in lines:
        line = _BULLET.sub("", typed.strip(" ")).strip(" ")
        kind = words.KINDS.find(re.sub(r"(?i)\(.*\)|^(les )?(cartes? )?|[*:#]", "", line[:80]))
        if isinstance(kind, CardType) or not line.strip():
            under = kind if isinstance(kind, CardType) else under
            is_open = is_open and not kind and not cards[-1][TEXT]
        elif "\t" in line:
            name, *cells = (cell.strip().strip('"') for cell in line.split("\t"))
            cards.append(_card(name, [], cells, under))
            is_open = False
        elif is_open and not _is_card(line, bool(cards[-1][TEXT])):
            cards[-1][TEXT] = f"{cards[-1][TEXT]}\n{line}".strip()
        else:
            name, *rest = _BEFORE_TEXT.split(line, maxsplit=1)
            is_named = _is_name(name) and (rest or line[-1] not in ".!")
            name, rest = (name, rest) if is_named else (f"Carte {len(cards) + 1}", [line])
            bare, _bracket, notes = name.strip("* ").partition("(")
            cards.append(_card(bare, re.split(r"[,;]", notes.rstrip(")* ")), rest, under))
            is_open = not rest
    return cards


def _is_card(line: str, follows_a_text: bool) -> bool:
    """Whether a line starts another card, under one whose text may go on."""
    name, *rest = _BEFORE_TEXT.split(line, maxsplit=1)
    if rest:
        return bool(re.search(r"\(.*\)", name)) and _is_name(name)
    return _is_name(line) and (follows_a_text or bool(_COUNTED.search(line)) or line.endswith(")"))


def _is_name(line: str) -> bool:
    return (
        len(line) <= MAX_NAME_LENGTH
        and len(line.partition("(")[0].split()) <= 7
        and "." not in line.partition("(")[0]
    )


def _card(name: str, notes: list[str], cells: list[str], under: CardType | None) -> Cells:
    """`notes` were in brackets after the name. Those of a Lieu are its Gare and its Anathèmes."""
    counted = _COUNTED.search(name := name.strip("* "))
    card: Cells = {NAME: _COUNTED.sub("", name).strip()} | ({TYPE: under.value} if under else {})
    card |= {COPIES: counted[1] or counted[2]} if counted else {}

    def is_words(cell: str) -> bool:
        if isinstance(kind := words.KINDS.find(cell[:80]), CardType):
            card[TYPE] = kind.value
        elif count := _COUNT.fullmatch(cell):
            card[COPIES] = count[1] or count[2]
        else:
            return bool(cell)
        return False

    notes, cells = ([*filter(is_words, map(str.strip, some))] for some in (notes, cells))
    if card.get(TYPE) == CardType.PLACE.value:
        symbols = [note for note in notes if fold(note) not in _WAYS_OUT]
        is_way_out = len(symbols) < len(notes) or fold(card[NAME]).partition("_")[0] in _WAYS_OUT
        card |= {Column.STATION.value: words.YES_NO.spell(True)} if is_way_out else {}
        card |= {Column.ANATHEMAS.value: ", ".join(symbols)} if symbols else {}
        notes = []
    return card | {TEXT: " ".join([*(f"{note} :" for note in notes), *cells])}
