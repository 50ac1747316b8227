"""The deck's texts: pasting a list of cards, those that need a look, and the wordings that read."""

from dataclasses import dataclass
from itertools import groupby
from typing import Any

from flask import Blueprint, redirect, request, url_for
from flask.typing import ResponseReturnValue

from experiments.cardtext.read.reading import Reading, Role
from experiments.cardtext.say.sentences import describe_card
from experiments.cardtext.wordings import PAGE, examples
from experiments.decks.editing import Cells, key_in
from experiments.decks.idle import idle_rows
from experiments.decks.pasting import pasted_cards
from experiments.decks.reading.sheets import Log
from experiments.decks.texts import differences, reading_of
from experiments.language import _, current, say, speaking
from experiments.printing.faces import TYPE_LABELS
from experiments.web.desk import desk, state, workshop
from experiments.web.parts.changes import lines_of
from experiments.web.parts.reading import trouble_with
from experiments.web.rendering import later, screen
from experiments.web.screens.deck import follow_new_workbook
from experiments.web.workshop.errands import Errands
from experiments.web.workshop.laid_cards import cards_of
from experiments.web.workshop.pasting import edits_of, pasting
from experiments.web.workshop.versions import Versions
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message

routes = Blueprint("texts", __name__)
_READING = Errands(patience=1, kept=2)


@dataclass(frozen=True)
class Text:
    key: str  # of its card, in the draft or the spreadsheet
    card: Card
    reading: Reading | None  # None for a card that is played from its rows
    said: list[str]
    remarks: list[Message]  # why it needs a look


@routes.get("/texts")
def show() -> ResponseReturnValue:
    return screen("texts.html", _context, lambda: desk().pasted)


@routes.post("/texts")
def paste() -> ResponseReturnValue:
    """The list is kept as it is typed, and shown as cards, until it is taken."""
    desk().pasted = {field: request.form.get(field, "") for field in ("list", "type", "way")}
    if "take" in request.form:
        cards, way = _pasted(Log()), desk().pasted["way"]
        if not cards:
            raise InputError(Message("No card was found in this list."))
        if state().memory.deck:
            workshop().edit(lambda versions: pasting(versions, cards, way))
        else:
            follow_new_workbook(state().versions.having(pasting(state().versions, cards, way)))
        desk().pasted = {}
    return redirect(url_for(".show"), 303)


def _pasted(log: Log) -> list[Cells]:
    usual = next((kind for kind in CardType if kind.value == desk().pasted.get("type")), CardType.EFFECT)
    return pasted_cards(
        desk().pasted.get("list", ""), usual, cards_of(state().versions.as_file).values(), log
    )


def _texts(versions: Versions) -> list[Text]:
    found, idle = [], list(idle_rows(versions.changed.variant))
    for key, card in cards_of(versions.as_file).items():
        if card.copies and card.rule_text and not card.stand_in:
            reading = reading_of(card, versions.names)
            remarks = [trouble_with(reading)] if reading and not card.simulated else []
            remarks += [said for _row, _column, said in differences(card, versions.names)][:1]
            remarks += [
                why if row is None else Message("Part of it does nothing: {why}", why=why)
                for other, row, why in idle
                if (other.type, other.id) == (card.type, card.id)
            ][:1]
            if reading or remarks:
                found.append(Text(versions.origins[key], card, reading, describe_card(card), remarks))
    return found


@speaking("fr")
def _request_for_help(unread: list[Text]) -> str:
    """The page of wordings, then the texts as a list that can be pasted back."""
    lines = [
        f"{one.card.name} ({TYPE_LABELS[one.card.type]}) : {' '.join(one.card.rule_text.split())}"
        for one in unread
    ]
    stops = [
        f"- {one.card.name} : {' / '.join(one.reading.words(Role.UNREAD)) or say(trouble_with(one.reading))}"
        for one in unread
        if one.reading
    ]
    asked = _(
        "Reword each of these cards with the wordings above, without changing what it does. "
        "Answer with one line for each card, in the same form. Leave out a card that cannot be said so."
    )
    rest = [
        "## " + _("Cards to reword"),
        asked,
        "",
        *lines,
        "",
        "## " + _("What stopped the simulator"),
        *stops,
    ]
    return "\n".join([PAGE.read_text("utf-8"), *rest])


def _context() -> dict[str, Any]:
    versions, log = state().versions, Log()
    texts = later(_READING, (versions, current()), lambda: _texts(versions))
    try:
        pasted, problems = _pasted(log), log.warnings
    except InputError as error:
        pasted, problems = [], list(error.messages)
    cards, edits = cards_of(versions.as_file), edits_of(versions, pasted, desk().pasted.get("way", ""))
    unread = [one for one in texts if not one.card.simulated]
    return {
        "changes": lines_of(versions),
        "types": {kind.value: label for kind, label in TYPE_LABELS.items()},
        "pasted": [(cells, key_in(cells) in cards) for cells in pasted],
        "going": [cards[key] for key, cells in edits.items() if cells is None],
        "problems": problems,
        "texts": texts,
        "request_for_help": _request_for_help(unread) if unread else "",
        "wordings": [(heading, list(some)) for heading, some in groupby(examples(), lambda one: one.heading)],
    }
