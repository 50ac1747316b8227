"""Sets an order in type. The designers' texts reach Typst as data, and are never read as markup."""

import json
import re
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import Any

import typst

from experiments.decks.writing.playtests import playtest_columns
from experiments.language import _, current, typeset
from experiments.printing.faces import TYPE_LABELS, Face
from experiments.printing.order import PrintOrder
from sim.cards.model import Deck
from sim.problems import fold
from sim.settings import PLAYER_COUNTS
from sim.variant import TYPE_NAMES

MAKER = "balloon-rouge print"  # among a PDF's keywords
# The largest grid that Tabletop Simulator imports. Its last cell is the face that hides a card.
_COLUMNS, _ROWS = 10, 7
_BEFORE_UNIT = re.compile(r"(?<=\d) (?=\w)")
_BEFORE_BLESSING = re.compile(r"(?<=\.) (?=Bénédiction ?:)")
_LONG_WORD = re.compile(r"(\S{22})(?=\S)")


def _breakable(text: str) -> str:
    """A number stays with its unit, and a word too long for a card may be cut."""
    return _LONG_WORD.sub("\\1\u200b", _BEFORE_UNIT.sub("\u00a0", typeset(text)))


def _card(face: Face, version: str) -> dict[str, Any]:
    return {
        "type": face.type.value,
        "label": TYPE_LABELS[face.type],
        "name": _breakable(face.name),
        "lines": [*map(_breakable, _BEFORE_BLESSING.sub("\n", face.text).splitlines())],
        "facts": [*map(_breakable, face.facts)],
        "stamp": _breakable(_("{version} · stand-in", version=version) if face.stand_in else version),
    }


def _compiled(template: str, data: dict[str, Any], **options: Any) -> Any:
    given = {"data": json.dumps({"language": current(), **data})}
    return typst.compile(Path(__file__).with_name(template), sys_inputs=given, **options)


def as_pdf(order: PrintOrder) -> bytes:
    since = _("Since {version}", version=order.since) if order.since else _("Against the rulebook")
    data = {
        "maker": MAKER,
        "version": order.version,
        "cards": [[_card(face, order.version), copies] for face, copies in order.cards.items()],
        "scale": _("Print at 100%: a card measures 63 × 88 mm."),
        "rules": {
            "title": _("Rules and PV"),
            "since": since,
            "lists": [[title, [*map(_breakable, items)]] for title, items in order.lists()],
            "hp_title": _("The Esprit's PV"),
            "hp_header": [_("Players"), *map(str, PLAYER_COUNTS)],
            "hp": [[_breakable(spirit), row] for spirit, row in order.spirit_hp.items()],
            "hp_note": _("What has changed is in bold, on grey."),
        },
        "log": {
            "title": _("The evening's games"),
            "hint": _("One row for each game, the failed ones too. Then copy them into the workshop."),
            "columns": [[column.heading, column.width] for column in playtest_columns(Deck((), ()))],
        },
    }
    return _compiled("sheets.typ", data, format="pdf", pdf_tags=False)


def as_images(order: PrintOrder) -> Iterator[tuple[str, bytes]]:
    """For each type of card, its back and its grids. A name says what a virtual table asks on import."""
    for card_type, faces in groupby(order.cards, lambda face: face.type):
        cards = [_card(face, order.version) for face in faces for _copy in range(order.cards[face])]
        back = {"type": card_type.value, "label": TYPE_LABELS[card_type]}
        stem, most = fold(TYPE_NAMES[card_type]), _COLUMNS * _ROWS - 1
        yield f"{stem}-{_('back')}.png", _grid([], back, 1, 1)
        for number, start in enumerate(range(0, len(cards), most), 1):
            some = cards[start : start + most]
            rows = max(2, len(some) // _COLUMNS + 1)
            columns = max(2, len(some) // rows + 1)
            name = f"{stem}-{number}-{columns}x{rows}-{len(some)}-{_('cards')}.png"
            yield name, _grid(some, back, columns, rows)


def _grid(cards: list[dict[str, Any]], back: dict[str, str], columns: int, rows: int) -> bytes:
    data = {"cards": cards, "back": back, "columns": columns, "rows": rows}
    return _compiled("grid.typ", data, format="png", ppi=144)
