"""Printing: a saved version, the changed one or a study's proposal, whole or since another version."""

import io
import zipfile
from typing import Any

from flask import Blueprint, abort, request, send_file
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from experiments.language import _
from experiments.printing.faces import TYPE_LABELS
from experiments.printing.order import PrintOrder, print_order
from experiments.printing.typeset import as_images, as_pdf
from experiments.scenario import Scenario
from experiments.web.desk import desk, state, workshop
from experiments.web.parts.offers import as_played, offers_of
from experiments.web.rendering import screen
from experiments.web.workshop import runs
from experiments.web.workshop.folder import stamp_of
from sim.problems import InputError
from sim.settings import PLAYER_COUNTS

routes = Blueprint("printing", __name__)
_NOTHING = "/"  # to print since; no file has this name, and the empty one is the built-in deck's


@routes.get("/print")
def show() -> ResponseReturnValue:
    return screen("printing.html", _context, _stamps, plays=not {"version", "offer"} & request.args.keys())


@routes.get("/print/pdf")
def pdf() -> ResponseReturnValue:
    order = _order()
    return _download(order, ".pdf", io.BytesIO(as_pdf(order)))


@routes.get("/print/images")
def images() -> ResponseReturnValue:
    order = _order()
    with zipfile.ZipFile(content := io.BytesIO(), "w") as archive:
        for name, picture in as_images(order):
            archive.writestr(name, picture)
    return _download(order, ".zip", content)


def _download(order: PrintOrder, suffix: str, content: io.BytesIO) -> ResponseReturnValue:
    content.seek(0)
    name = secure_filename(
        _("{new} since {old}", new=order.version, old=order.since) if order.since else order.version
    )
    return send_file(content, as_attachment=True, download_name=name + suffix)


def _stamps() -> tuple[object, ...]:
    return tuple((name, stamp_of(workshop().folder.root / name)) for name in workshop().spreadsheets())


def _saved(name: str) -> Scenario:
    folder = workshop().folder
    return Scenario.build(folder.deck(folder.spreadsheet(name)))


def _subject() -> tuple[str, Scenario]:
    """What is to be printed, and its name."""
    asked = request.args
    if "version" in asked:
        return asked["version"] or _("Built-in deck"), _saved(asked["version"])
    if "offer" in asked:
        stored = runs.study(workshop().folder, asked["name"])
        offer = offers_of(runs.answer_of(stored)[0], stored.name).get(asked["offer"]) or abort(404)
        return f"{offer.title} · {stored.about}", as_played(stored.base, offer)
    if desk().saved[0] is state().versions and desk().saved[1] in workshop().spreadsheets():
        return desk().saved[1], _saved(desk().saved[1])  # the same cards, stamped with its name
    versions, name = state().versions, state().memory.deck or _("Built-in deck")
    return _("{name}, with your changes", name=name) if versions.changes_the_game else name, versions.changed


def _since() -> str:
    """A change to a spreadsheet is printed alone, unless another choice is made."""
    asked, followed = request.args, state().memory.deck
    is_a_change = "offer" in asked or ("version" not in asked and state().versions.changes_the_game)
    return asked.get("since", followed if followed and is_a_change else _NOTHING)


def _order(scenario: Scenario | None = None) -> PrintOrder:
    return print_order(scenario or _subject()[1], None if _since() == _NOTHING else _saved(_since()))


def _context() -> dict[str, Any]:
    others = [name for name in reversed(workshop().spreadsheets()) if name != request.args.get("version")]
    choices = {_NOTHING: _("Every card")}
    choices |= {name: _("What has changed since {name}", name=name) for name in others}
    choices |= {"": _("What has changed since the built-in deck")}
    shown = {"since": _since(), "choices": choices.items(), "title": ""}
    try:
        shown["title"], scenario = _subject()
        order = _order(scenario)
    except InputError as error:
        return shown | {"problems": error.messages}
    return shown | {"problems": (), "order": order, "labels": TYPE_LABELS, "player_counts": PLAYER_COUNTS}
