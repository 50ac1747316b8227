"""The editor of one card. It says the card back as it is built, and shows a moment in which it acts."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, abort, redirect, request, url_for
from flask.typing import ResponseReturnValue

from experiments.decks import editing
from experiments.decks.gallery import gallery
from experiments.decks.idle import idle_rows
from experiments.decks.listing import all_cards
from experiments.decks.sentences import describe_card, describe_rows
from experiments.decks.spelling import words
from experiments.decks.spelling.words import Column
from experiments.decks.writing.choices import choices
from experiments.decks.writing.guide import column_help
from experiments.decks.writing.rows import rows_of_card
from experiments.language import _
from experiments.play.game import SteppedGame
from experiments.scenario import DeckFile, Scenario
from experiments.scenario.printing import as_printed
from experiments.studies.worth import game_where_it_acts
from experiments.web.desk import workshop
from experiments.web.parts.board import board_context
from experiments.web.parts.card_form import CardForm
from experiments.web.parts.story import steps_of
from experiments.web.parts.word_lists import find_lists, known_lists
from experiments.web.rendering import screen, tab_has_gone
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message, at
from sim.variant import TYPE_NAMES

routes = Blueprint("editor", __name__)
Errors = list[tuple[int | None, Column | None, Message]]  # the row and the column, if known, and the cause


@routes.get("/cards/edit")
def show() -> ResponseReturnValue:
    if not {"add", "drop", "model"} & request.args.keys():
        if "X-Seen" in request.headers and not workshop().deck_errors:
            find_lists(_form(), tab_has_gone)
        return screen("editor.html", _context, lambda: known_lists(_form()).count(None))
    form = _form()
    clauses = [row for n, row in enumerate(form.clauses) if str(n) != request.args.get("drop")]
    form = replace(form, clauses=clauses + [{}] * ("add" in request.args))
    if card := next((card for card in _models(form) if card.id == request.args.get("model")), None):
        model = CardForm.of_rows("", form.type, [editing.as_text(row) for row in rows_of_card(card)])
        form = replace(
            form, head=model.head | {k: v for k, v in form.head.items() if v}, clauses=model.clauses
        )
    return redirect(url_for(".show", **form.as_fields()), 303)  # type: ignore[arg-type]


@routes.post("/cards/edit")
def keep() -> ResponseReturnValue:
    with workshop().lock:
        form = _form()
        if "remove" in request.form:
            _store({form.original: []})
        elif errors := _errors(form):
            raise InputError(
                *(at(words.COLUMNS.spell(c), cause) if c else cause for _row, c, cause in errors)
            )
        else:
            _edited(form)  # refuses a card that the deck would not hold
            _store(_edits(form))
    return redirect(url_for("cards.show"), 303)


def _store(edits: dict[str, editing.Rows]) -> None:
    shop = workshop()
    file = shop.versions.start.file
    in_file = editing.rows_by_card(file.deck)
    cards = {key: rows for key, rows in (shop.draft.cards | edits).items() if rows or key in in_file}
    editing.with_cards(file.deck, file.settings, cards)  # refuses a deck that has grown too large
    # The editor showed the card with its settings applied, so its rows now hold them.
    settings = {
        k: v for k, v in shop.draft.settings.items() if not any(editing.is_about(k, key) for key in edits)
    }
    shop.edit(cards=cards, settings=settings)


def _scenario() -> Scenario:
    return workshop().versions.changed.having({"spirit": "random"})


def _form() -> CardForm:
    fields = request.values
    if "name" in fields or "card" not in fields:
        card_type = next((kind for kind in CardType if kind.value == fields.get("type")), CardType.EFFECT)
        form = CardForm.of_fields(card_type, fields)
        return form if "name" in fields or not form.clause_columns else replace(form, clauses=[{}])
    rows = editing.rows_by_card(_scenario().variant.played).get(fields["card"]) or abort(404)
    return CardForm.of_rows(fields["card"], editing.type_in(fields["card"]), rows)


def _edits(form: CardForm) -> dict[str, editing.Rows]:
    return ({form.original: []} if form.original else {}) | {form.key: form.rows}


def _errors(form: CardForm) -> Errors:
    return _name_errors(form) or editing.errors_in(_scenario().file.deck, _edits(form), form.key)


def _name_errors(form: CardForm) -> Errors:
    if not editing.name_in(form.rows).strip():
        return [(0, Column.NAME, Message("give the card a name."))]
    if form.key != form.original and form.key in editing.rows_by_card(_scenario().file.deck):
        return [(0, Column.NAME, Message("another card has this name."))]
    return []


def _models(form: CardForm) -> list[Card]:
    alike = (card for card in gallery() if card.type is form.type and card.clauses)
    return editing.most_alike(" ".join(form.head.values()), alike)


def _context() -> dict[str, Any]:
    form = _form()
    named = form  # a card is said back before it has a name
    if not editing.name_in(form.rows).strip():
        named = replace(form, head=form.head | {Column.NAME.value: _("Nameless card")})
    is_blank = not any(cell for row in form.rows for cell in row.values())
    errors = [] if is_blank else _name_errors(named)
    context = {
        "form": form,
        "types": [(kind.value, words.KINDS.spell(kind)) for kind in TYPE_NAMES],
        "heading": words.COLUMNS.spell,
        "help": column_help(),
        "all_words": {column: [(w, w) for w in listed] for column, listed in choices(form.type).items()},
        "clause_words": known_lists(form),
        "errors": errors,
        "models": _models(form),
        "card": None,
        "said": [],
    }
    try:
        return context if errors or is_blank else context | _preview(named)
    except InputError as error:  # only now is the deck read a second time, to place each error
        return context | {"errors": _errors(named) or [(None, None, message) for message in error.messages]}


def _edited(form: CardForm) -> tuple[Scenario, Card]:
    base = _scenario()
    deck, settings = as_printed(base)
    loaded = editing.with_cards(deck, settings, _edits(form))
    scenario = Scenario(DeckFile(loaded.deck, loaded.settings, ""), base.roster, {}, base.seed)
    return scenario, _card_of(form, all_cards(scenario.variant))


def _preview(form: CardForm) -> dict[str, Any]:
    scenario, card = _edited(form)
    shown: dict[str, Any] = {"card": card, "sentences": describe_card(card), "moment": None, "searched": 0}
    if len(card.rows) == len(form.clauses):
        shown["said"] = describe_rows(card)
    idle = idle_rows(scenario.variant)
    shown["idle"] = [(row, why) for other, row, why in idle if (other.type, other.id) == (card.type, card.id)]
    if not card.clauses or not card.copies or scenario.problems():
        return shown
    return shown | _moment(scenario, card)


def _card_of(form: CardForm, cards: list[Card]) -> Card:
    for card in cards:
        if editing.card_key(card.type, card.name) == form.key:
            return card
    raise InputError(Message("A spreadsheet would not read this name as a card's. Choose another."))


def _moment(scenario: Scenario, card: Card) -> dict[str, Any]:
    number = [(other.type, other.id) for other in scenario.file.deck.cards].index((card.type, card.id))
    # Bots that choose their Personnage would first have to learn this deck, at each key that is typed.
    is_as_played = scenario.variant["rules.character"] == "random"
    scenario = scenario.having({"rules.character": "random"})
    found, searched = game_where_it_acts(scenario, number)
    if found is None:
        return {"searched": searched}
    game = SteppedGame(scenario, found, people=())
    steps = steps_of(game)
    first = next((n for n, step in enumerate(steps) if step.card == number), 0)
    end = next((n for n in range(first + 1, len(steps)) if not steps[n].follows), len(steps))
    in_draft = is_as_played and card in _scenario().variant.played.cards
    link = url_for("game.watch", game=found, spirit="random", step=first) if in_draft else None
    return board_context(game) | {"moment": steps[first : min(end, first + 6)], "game": game, "link": link}
