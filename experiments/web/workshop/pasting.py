"""Makes a pasted list of cards a change of the draft."""

from collections.abc import Sequence
from dataclasses import replace

from experiments.decks.editing import COPIES, PLAYS_AS, ROWS, TEXT, TYPE, Cells, cells_of, key_in
from experiments.decks.spelling import words
from experiments.decks.spelling.words import Column
from experiments.language import _
from experiments.web.workshop.card_settings import owners
from experiments.web.workshop.changing import card_changes, new_key
from experiments.web.workshop.draft import Change, Draft
from experiments.web.workshop.laid_cards import cards_of, edited
from experiments.web.workshop.versions import Versions
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.limits import BOARD

_SYMBOLS, _GARE, _NOTE = (c.value for c in (Column.ANATHEMAS, Column.STATION, Column.APPROXIMATION))
_WHOLE_TYPES = (CardType.EFFECT, CardType.CHARACTER, CardType.PLACE)


def edits_of(versions: Versions, pasted: Sequence[Cells], way: str) -> dict[str, Cells | None]:
    """By each card's key as it is played. As in a spreadsheet, a type that is listed loses its stand-ins.

    With the way "replace" it loses its other cards too. With "reword", known cards keep their printed text.
    """
    cards, edits = cards_of(versions.as_file), dict[str, Cells | None]()
    types = {CardType(cells[TYPE]) for cells in pasted} & {*_WHOLE_TYPES}
    others = cards.keys() - map(key_in, pasted)
    going = {
        key: card
        for key, card in cards.items()
        if key in others and card.type in types and (card.stand_in or way == "replace") and way != "reword"
    }
    for cells in pasted:
        if (key := key_in(cells)) in cards and key not in edits:
            edits[key] = _rewritten(cards[key], cells, way)
            continue
        if cells[TYPE] == CardType.PLACE.value and not cells.get(_SYMBOLS):
            is_gare = bool(words.YES_NO.find(cells.get(_GARE, "")))
            if lender := next((k for k, c in going.items() if c.anathemas and c.station == is_gare), None):
                edits[lender], cells = None, cells | _borrowed(going.pop(lender))
        edits[new_key()] = cells
    # Lieux stay until there are enough of the designers' own, with their symbols, to make a board.
    places = [cells for cells in pasted if cells[TYPE] == CardType.PLACE.value]
    keeps_places = len(places) < BOARD or not all(cells.get(_SYMBOLS) for cells in places)
    return edits | {
        k: None for k, card in going.items() if not (keeps_places and card.type is CardType.PLACE)
    }


def _rewritten(card: Card, pasted: Cells, way: str) -> Cells:
    """A card keeps its rows and its rule for as long as it keeps its text. A stand-in keeps nothing."""
    known = cells_of(card)
    if card.stand_in and card.type in _WHOLE_TYPES:
        is_borrowing = card.anathemas and not pasted.get(_SYMBOLS)
        return {COPIES: "1", ROWS: [], _NOTE: ""} | (_borrowed(card) if is_borrowing else {}) | pasted
    text, others = pasted[TEXT], {c: cell for c, cell in pasted.items() if c != TEXT and cell}
    if not text or text.split() == known[TEXT].split():
        return others
    unruled = {ROWS: [], PLAYS_AS: ""} | ({_NOTE: ""} if known[ROWS] else {})
    return unruled | others | {PLAYS_AS if way == "reword" and known[TEXT] else TEXT: text}


def _borrowed(lender: Card) -> Cells:
    note = _(
        "Its Anathèmes are borrowed from {name}: give it its own, and erase this note.", name=lender.name
    )
    return {_SYMBOLS: cells_of(lender)[_SYMBOLS], _NOTE: note}


def pasting(versions: Versions, pasted: Sequence[Cells], way: str) -> Draft:
    edits, saved = edits_of(versions, pasted, way), cards_of(versions.start.file)
    tried = cards_of(edited(versions.as_file, edits))
    draft, about = versions.draft, owners(versions.changed.file.deck)
    for now, cells in edits.items():
        key = versions.origins.get(now, now)
        if cells is None:
            settings = {k: c for k, c in draft.settings.items() if k not in about or about[k].card != now}
            cards = {k: c for k, c in draft.cards.items() if k != key} | (
                {key: Change(None)} if key in saved else {}
            )
        else:
            settings, change = card_changes(
                replace(versions, draft=draft), key, cells_of(tried[key_in(cells)])
            )
            cards = draft.cards | {key: change}
        draft = replace(draft, settings=settings, cards=cards)
    return draft
