"""The editor of one card. It says the card back as it is built, and shows a moment in which it acts."""

from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from experiments.cardtext.say.sentences import describe_card, describe_rows
from experiments.decks import editing
from experiments.decks.editing import NAME, ROWS, TEXT, Fault, FaultyCards
from experiments.decks.gallery import gallery
from experiments.decks.idle import idle_rows
from experiments.decks.spelling import words
from experiments.decks.spelling.words import CLAUSE_COLUMNS
from experiments.decks.writing.choices import choices
from experiments.decks.writing.guide import column_help
from experiments.language import _, current
from experiments.scenario import Scenario
from experiments.web.desk import state, workshop
from experiments.web.parts.board import board_context
from experiments.web.parts.card_form import CardForm
from experiments.web.parts.moment import GAMES, moment_of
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
    if not {"add", "drop", "model", "duplicate"} & asked.keys():
        return screen("editor.html", _context)
    form = _form()
    rows = [row for n, row in enumerate(form.rows) if str(n) != asked.get("drop")] + [{}] * ("add" in asked)
    form = form.having(rows=rows)
    if card := next((card for card in _models(form) if card.id == asked.get("model")), None):
        typed = {column: cell for column, cell in form.cells.items() if cell and column != ROWS}
        form = CardForm(form.key, editing.cells_of(card, current()) | typed)
    if "duplicate" in asked:
        form = CardForm("", form.cells | {NAME: _("{name} (copy)", name=form.cells[NAME])})
    wanted = {"wanted": len(rows) - 1} if "add" in asked else {"wanted": NAME} if "duplicate" in asked else {}
    return redirect(url_for(".show", **form.as_fields(), **wanted), 303)  # type: ignore[arg-type]


@routes.post("/cards/edit")
def keep() -> ResponseReturnValue:
    form = _form()
    if "remove" in request.form:
        workshop().edit(lambda versions: changing.removing_card(versions, form.key))
    else:
        workshop().edit(lambda versions: changing.writing_card(versions, form.key, form.cells))
    return redirect(url_for("cards.show"), 303)


def _form() -> CardForm:
    """A card whose change is set aside, or that is taken out, is shown as it would be played."""
    fields = request.values
    if NAME in fields:
        return CardForm.of_fields(fields)
    if not (key := fields.get("card")):
        return CardForm.of_fields(fields).having(rows=[{}])
    versions = state().versions
    played, saved = cards_of(versions.as_file), cards_of(versions.start.file)
    card = played[versions.card_keys[key]] if key in versions.card_keys else saved.get(key)
    cells = editing.cells_of(card, current()) if card else {}
    if ("cards", key) in versions.aside:
        change = versions.draft.cards[key]
        cells = change.was | cells | (change.value or {})
    return CardForm.of_fields(CardForm(key, cells or abort(404)).as_fields())


def _models(form: CardForm) -> list[Card]:
    alike = (card for card in gallery() if card.type is form.type and card.clauses)
    return editing.most_alike(f"{form.cells[NAME]} {form.cells[TEXT]}", alike)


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
        "models": _models(form),
        "faults": [],
        "card": None,
        "said": [],
    }
    named = form if form.cells[NAME].strip() else form.having(name=_("Nameless card"))
    try:
        return context if form.is_blank else context | _preview(named)
    except FaultyCards as error:
        own = state().versions.card_keys.get(form.key, changing.NEW)
        faults = zip(error.faults, error.messages, strict=True)
        return context | {"faults": [fault if fault.key == own else Fault(said) for fault, said in faults]}
    except InputError as error:
        return context | {"faults": list(map(Fault, error.messages))}


def _preview(form: CardForm) -> dict[str, Any]:
    now = state().versions.changed
    file, doubts = changing.card_tried(state().versions, form.key, form.cells)
    # Bots that choose their Personnage would first have to learn this deck, at each key that is typed.
    scenario = Scenario(file, now.roster, {"spirit": "random", "rules.character": "random"}, now.seed)
    key, deck = editing.key_in(form.cells), scenario.variant.played
    card = editing.cards_by_key(deck)[key]
    shown = {
        "card": card,
        "faults": doubts,
        "sentences": describe_card(card),
        "said": describe_rows(card) if len(card.clauses) == len(form.rows) else [],
        "idle": [(row, why) for _card, row, why in idle_rows(scenario.variant, card)],
        "searched": 0,
        "moment": None,
    }
    if not card.clauses or not card.copies or scenario.problems():
        return shown
    try:
        moment = moment_of(scenario, deck.cards.index(card))
    except NotYet:
        return shown | {"searched": None}
    is_played = scenario.variant.played == now.having({"spirit": "random"}).variant.played
    shown |= {
        "searched": GAMES,
        "moment": moment,
        "can_watch": is_played and now.variant["rules.character"] == "random",
    }
    return shown | (board_context(moment.game) if moment else {})
