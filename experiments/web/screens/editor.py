"""The editor of one card. It says back its text as it is typed, and shows a moment in which it acts."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from experiments.cardtext.plain_form import plays_alike
from experiments.cardtext.read.reading import read
from experiments.cardtext.say.sentences import describe_card, describe_rows
from experiments.decks import editing
from experiments.decks.editing import NAME, ROWS, Cells, Fault, FaultyCards
from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS
from experiments.decks.texts import differences, reading_of
from experiments.decks.writing.choices import choices
from experiments.decks.writing.guide import column_help
from experiments.language import _, current
from experiments.web.desk import state, workshop
from experiments.web.parts.board import board_context
from experiments.web.parts.card_form import CardForm
from experiments.web.parts.moment import trial_of
from experiments.web.parts.reading import as_flavour, help_with, trouble_with
from experiments.web.parts.word_lists import known_lists
from experiments.web.rendering import screen
from experiments.web.workshop import changing
from experiments.web.workshop.errands import NotYet
from experiments.web.workshop.laid_cards import cards_of
from sim.cards.model import Card
from sim.problems import InputError
from sim.variant import TYPE_NAMES

routes = Blueprint("editor", __name__)


@routes.get("/cards/edit")
def show() -> ResponseReturnValue:
    asked = request.args
    if not {"add", "drop", "duplicate"} & asked.keys():
        return screen("editor.html", _context)
    form = _form()
    rows = [row for n, row in enumerate(form.rows) if asked.get("drop") not in (str(n), "all")]
    if "add" in asked:
        rows = [*rows, {}] if rows else _rows_of_text(form) or [{}]
    form = form.having(rows=rows)
    if "duplicate" in asked:
        form = CardForm("", form.cells | {NAME: _("{name} (copy)", name=form.cells[NAME])})
    wanted = len(rows) - 1 if "add" in asked else NAME if "duplicate" in asked else None
    return redirect(url_for(".show", **form.as_fields(), wanted=wanted, back=asked.get("back")), 303)  # type: ignore[arg-type]


@routes.post("/cards/edit")
def keep() -> ResponseReturnValue:
    form = _form()
    if "remove" in request.form:
        workshop().edit(lambda versions: changing.removing_card(versions, form.key))
    else:
        workshop().edit(lambda versions: changing.writing_card(versions, form.key, form.cells))
    return redirect(_way_back(), 303)


def _way_back() -> str:
    return url_for("texts.show" if request.values.get("back") == "texts" else "cards.show")


def _form() -> CardForm:
    """A card whose change is set aside, or that is taken out, is shown as it would be played."""
    fields = request.values
    if NAME in fields or not (key := fields.get("card")):
        return CardForm.of_fields(fields)
    versions = state().versions
    card = changing.card_played(versions, key) or cards_of(versions.start.file).get(key)
    cells = editing.cells_of(card, current()) if card else {}
    if card and (said := read(card, card.rule_text, versions.names).card) and not card.is_printed_action:
        cells = cells | {ROWS: []} if plays_alike(said, card) else cells  # to change its text is to change it
    if ("cards", key) in versions.aside:
        change = versions.draft.cards[key]
        cells = change.was | cells | (change.value or {})
    return CardForm.of_fields(CardForm(key, cells or abort(404)).as_fields())


def _named(form: CardForm) -> Cells:
    return form.cells if form.cells[NAME].strip() else form.cells | {NAME: _("Nameless card")}


def _rows_of_text(form: CardForm) -> list[dict[str, str]]:
    with suppress(FaultyCards):
        card = changing.card_read(state().versions, form.key, _named(form))[0]
        return editing.cells_of(replace(card, from_text=False), current())[ROWS]
    return []


def _context() -> dict[str, Any]:
    form = _form()
    context = {
        "form": form,
        "is_printed": form.key in editing.PRINTED_KEYS,
        "types": [(kind.value, words.KINDS.spell(kind)) for kind in TYPE_NAMES],
        "heading": words.COLUMNS.spell,
        "help": column_help(),
        "all_words": {column: [(w, w) for w in listed] for column, listed in choices(form.type).items()},
        "clause_columns": CLAUSE_COLUMNS,
        "clause_words": known_lists(form),
        "way_back": _way_back(),
        "faults": [],
        "card": None,
        "said": [],
        "reading": None,
        "offers": None,
        "trial": None,
        "differences": [],
    }
    if form.is_blank:
        return context | _of_its_text(Card("", form.type))
    try:
        card, doubts = changing.card_read(state().versions, form.key, _named(form))
        with suppress(NotYet):
            context["trial"] = trial = trial_of(state().versions, form.key, _named(form), card)
            context |= board_context(trial.moment.game) if trial.moment else {}
    except FaultyCards as error:
        own = state().versions.card_keys.get(form.key, changing.NEW)
        faults = zip(error.faults, error.messages, strict=True)
        return context | {"faults": [fault if fault.key == own else Fault(said) for fault, said in faults]}
    except InputError as error:
        return context | {"faults": list(map(Fault, error.messages))}
    said = describe_rows(card) if len(card.clauses) == len(form.rows) else []
    context |= {"faults": doubts, "card": card, "sentences": describe_card(card), "said": said}
    return context | _of_its_text(card)


def _of_its_text(card: Card) -> dict[str, Any]:
    names = state().versions.names
    if card.clauses and not card.from_text:
        return {"differences": list(differences(card, names)), "as_text": " ".join(describe_rows(card, "fr"))}
    shown: dict[str, Any] = {}
    if reading := reading_of(card, names):
        shown = {"reading": reading, "trouble": trouble_with(reading), "as_flavour": as_flavour(reading)}
    with suppress(NotYet):
        shown["offers"] = None if card.is_printed_action else help_with(card, names)
    return shown
