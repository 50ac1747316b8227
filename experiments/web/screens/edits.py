"""What every screen can do to the draft: turn a knob, undo, and take a change back."""

from dataclasses import replace

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from experiments.language import LANGUAGES, speaking
from experiments.scenario import MAX_SEED
from experiments.web.desk import desk, workshop
from experiments.web.parts.target_fields import with_target
from experiments.web.rendering import back
from experiments.web.workshop import changing
from sim.problems import Option
from sim.settings import whole_number

routes = Blueprint("edits", __name__)


@routes.post("/set")
def turn_knob() -> ResponseReturnValue:
    key, given = request.form["key"], request.form["value"]
    if given:
        workshop().edit(lambda versions: changing.setting(versions, {key: given}), key)
    else:
        workshop().edit(lambda versions: changing.taking_back(versions, "settings", key))
    return back()


@routes.post("/table")
def keep_table() -> ResponseReturnValue:
    workshop().edit(changing.keeping_table)
    return back()


@routes.post("/totals")
def keep_totals() -> ResponseReturnValue:
    workshop().edit(lambda versions: replace(versions.draft, keep_size="keep" in request.form))
    return back()


@routes.post("/seed")
def choose_seed() -> ResponseReturnValue:
    seed = whole_number(Option("seed"), request.form["value"] or 0, 0, MAX_SEED)
    workshop().edit(lambda versions: replace(versions.draft, seed=seed), "seed")
    return back()


@routes.post("/targets")
def set_target() -> ResponseReturnValue:
    ends = request.form["measure"], request.form.get("low", ""), request.form.get("high", "")
    workshop().edit(lambda versions: replace(versions.draft, targets=with_target(versions, *ends)))
    return back()


@routes.post("/<any('take-back', insist):way>")
def take_back_or_insist(way: str) -> ResponseReturnValue:
    change = changing.insisting if way == "insist" else changing.taking_back
    workshop().edit(lambda versions: change(versions, request.form["field"], request.form.get("key", "")))
    return back()


@routes.post("/<any(undo, redo):way>")
def undo_or_redo(way: str) -> ResponseReturnValue:
    workshop().undo(1 if way == "undo" else -1)
    return back()


@routes.post("/language")
def choose_language() -> ResponseReturnValue:
    if (language := request.form["language"]) not in LANGUAGES:
        abort(400)
    desk().language = language
    workshop().remember(lambda _memory: {"language": language})
    with speaking(language):  # a spreadsheet's errors offer words in the language in which it was read
        workshop().follow(workshop().state.memory.deck)
    return back()


@routes.post("/notices")
def close_notices() -> ResponseReturnValue:
    workshop().tell()
    return back()
