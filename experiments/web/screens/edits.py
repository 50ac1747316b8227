"""What every screen can do to the draft: turn a knob, undo, take an edit back, and save a new version."""

import datetime
from dataclasses import replace

from flask import Blueprint, abort, request
from flask.typing import ResponseReturnValue

from experiments.language import LANGUAGES
from experiments.scenario import MAX_SEED
from experiments.studies.sweep import value_in
from experiments.studies.targets import METRICS, parse_targets
from experiments.web.desk import desk, workshop
from experiments.web.rendering import back
from experiments.web.workshop.versions import parsed, safe_bots, stem_of
from sim.problems import Message, Option
from sim.settings import whole_number

routes = Blueprint("edits", __name__)


@routes.post("/set")
def turn_knob() -> ResponseReturnValue:
    shop, given = workshop(), request.form["value"]
    with shop.lock:
        key = shop.versions.changed.key_of(request.form["key"])
        settings = {other: value for other, value in shop.draft.settings.items() if other != key}
        without = shop.versions_with(replace(shop.draft, settings=settings)).changed
        if given and (value := parsed(without, {key: given})[key]) != value_in(without, key):
            settings = shop.draft.settings | {key: value}
        shop.edit(key, settings=settings)
    return back()


@routes.post("/table")
def choose_table() -> ResponseReturnValue:
    shop = workshop()
    with shop.lock:
        bots = safe_bots(request.form["bots"], shop.folder)
        usual = shop.versions_with(replace(shop.draft, bots=None)).changed.roster.typed
        chosen = None if bots == usual else bots
        # The shares of one table mean nothing at another.
        seated = tuple(f"bot.{name}." for name in bots.split(","))
        kept = {
            k: v
            for k, v in shop.draft.settings.items()
            if chosen == shop.draft.bots or k.startswith(seated) or not k.startswith("bot.")
        }
        shop.edit(bots=chosen, settings=kept, same_bots="same_bots" in request.form)
    return back()


@routes.post("/totals")
def keep_totals() -> ResponseReturnValue:
    workshop().edit(keep_size="keep" in request.form)
    return back()


@routes.post("/seed")
def choose_seed() -> ResponseReturnValue:
    workshop().edit("seed", seed=whole_number(Option("seed"), request.form["value"] or 0, 0, MAX_SEED))
    return back()


@routes.post("/targets")
def set_targets() -> ResponseReturnValue:
    targets = []
    for metric in METRICS:
        unit = "" if metric == "turns" else "%"
        low, high = (request.form.get(f"{metric}.{end}", "") for end in ("low", "high"))
        if low and high:
            targets.append(f"{metric}={low}{unit}..{high}{unit}")
        elif low or high:
            targets.append(f"{metric}{'>=' if low else '<='}{low or high}{unit}")
    parse_targets(targets)
    workshop().edit(targets=targets)
    return back()


@routes.post("/take-back")
def take_back() -> ResponseReturnValue:
    shop, field, key = workshop(), request.form["field"], request.form["key"]
    with shop.lock:
        if field == "all":
            shop.edit(settings={}, cards={}, bots=None)
        elif field == "bots":
            shop.edit(
                bots=None, settings={k: v for k, v in shop.draft.settings.items() if not k.startswith("bot.")}
            )
        elif field in ("settings", "cards"):
            shop.edit("", **{field: {k: v for k, v in getattr(shop.draft, field).items() if k != key}})
    return back()


@routes.post("/<any(undo, redo):way>")
def undo_or_redo(way: str) -> ResponseReturnValue:
    with workshop().changing():
        workshop().history.move(-1 if way == "undo" else 1)
    return back()


@routes.post("/save")
def save_version() -> ResponseReturnValue:
    shop = workshop()
    with shop.changing():
        path = shop.folder.unused(f"{stem_of(shop.versions.start.file)}-{datetime.date.today()}.xlsx")
        left_out = shop.versions.write(path)
        shop.notices[:] = [
            Message(
                "Saved as {name}, in {folder}. To start from it, choose it with the button at the top right.",
                name=path.name,
                folder=str(path.parent),
            ),
            *left_out,
        ]
    return back()


@routes.post("/language")
def choose_language() -> ResponseReturnValue:
    if (language := request.form["language"]) not in LANGUAGES:
        abort(400)
    with workshop().changing():
        desk().language = workshop().memory.language = language
    return back()


@routes.post("/notices")
def close_notices() -> ResponseReturnValue:
    workshop().notices.clear()
    return back()
