"""Studies: start one, stop it, resume it, and read those that are stored."""

import datetime
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, abort, redirect, request, send_file, url_for
from flask.typing import ResponseReturnValue
from werkzeug.utils import secure_filename

from experiments.judging import Goal
from experiments.reports.charts import DESK, PHONE, as_svg
from experiments.reports.pages.audit.findings import listed_text
from experiments.reports.verdict import goal_in_words
from experiments.reports.write import REPORT
from experiments.running.specs import AuditSpec
from experiments.scenario import Scenario
from experiments.web.desk import desk, state, workshop
from experiments.web.guards import stored_address
from experiments.web.parts.changes import lines_of
from experiments.web.parts.knobs import case_choices
from experiments.web.parts.offers import differences, loading, offer_in_words, offers_of
from experiments.web.parts.target_fields import targets_of
from experiments.web.rendering import back, screen
from experiments.web.workshop import runs
from experiments.web.workshop.folder import OWN
from experiments.web.workshop.questions import Form, question_of
from experiments.web.workshop.versions import TOTALS

routes = Blueprint("studies", __name__)
_DOWNLOADS = (".xlsx", ".csv", ".png", ".bot")


@routes.get("/studies")
def listing() -> ResponseReturnValue:
    return screen("studies.html", _listing, desk().jobs.progress, plays=False)


def _listing() -> dict[str, Any]:
    folder, running = workshop().folder, desk().jobs.running
    names = [name for name in folder.runs() if not running or name != running.name]
    versions = state().versions if state().is_playable else None
    return {
        "stored": [runs.study(folder, name) for name in names],
        "spreadsheets": workshop().spreadsheets(),
        "changes": lines_of(versions) if versions else [],
        "choices": versions and case_choices(versions.changed),
        "pace": next(
            (form["pace"][0] for form in reversed(state().memory.studies.values()) if form.get("pace")), ""
        ),
        "usual_pace": AuditSpec.minutes_per_turn,
        "targets": versions and goal_in_words(Goal(tuple(targets_of(versions).values()))),
    }


@routes.post("/studies")
def start() -> ResponseReturnValue:
    versions = state().versions
    versions.write_cards()
    form = request.form.to_dict(flat=False) | {"targets": [t.text for t in targets_of(versions).values()]}
    keeps_totals = versions.draft.keep_size and TOTALS not in versions.aside
    _start(form, replace(versions.changed, keep_size=keeps_totals))
    return back() if request.form["kind"] == "calibrate" else redirect(url_for(".listing"), 303)


def _start(form: Form, base: Scenario, name: str = "") -> None:
    """In a new folder, unless one is named."""
    shop, kind = workshop(), form["kind"][0]
    with desk().writing:
        stem = f"{datetime.datetime.now():%Y-%m-%d-%Hh%M}-{secure_filename(kind[:12])}"
        name = name or shop.folder.name_of(shop.folder.unused(f"{OWN}/studies/{stem}"))
        question = question_of(form, base, shop, name, desk().workers)
        desk().jobs.start(kind, name, question, shop.folder.inside(name))
        shop.remember(lambda memory: {"studies": memory.studies | {name: dict(form)}})


@routes.post("/studies/stop")
def stop() -> ResponseReturnValue:
    if job := desk().jobs.running:
        job.cancel()
    return back()


def _study() -> runs.Study:
    return runs.study(workshop().folder, request.values["name"])


@routes.post("/studies/resume")
def resume() -> ResponseReturnValue:
    """With the cards that it began with, whatever the spreadsheet says now."""
    stored = _study()
    _start(state().memory.studies.get(stored.name) or abort(404), stored.base, stored.name)
    return redirect(url_for(".listing"), 303)


@routes.get("/study")
def show() -> ResponseReturnValue:
    def context() -> dict[str, Any]:
        page, grounds = runs.answer_of(stored := _study())
        return {
            "run": stored,
            "page": page,
            "grounds": grounds,
            "files": {
                file: stored_address(f"{stored.name}/{file}") for file in page.files if "/" not in file
            },
            "offers": offers_of(page, stored.name),
            "in_words": partial(offer_in_words, stored.base),
            "with_status": listed_text,
        }

    return screen("study.html", context, plays=False)


@routes.get("/study/chart")
def chart() -> ResponseReturnValue:
    shown = runs.answer_of(_study())[0].chart or abort(404)
    return Response(as_svg(shown, PHONE if "phone" in request.args else DESK), mimetype="image/svg+xml")


@routes.post("/study/load")
def load() -> ResponseReturnValue:
    shop, stored = workshop(), _study()
    offer = offers_of(runs.answer_of(stored)[0], stored.name).get(request.form["offer"]) or abort(404)
    shop.edit(lambda versions: loading(versions, stored.base, offer))
    shop.tell(*differences(shop.state.versions.changed, stored.base, offer))
    return redirect(url_for("balance.show"), 303)


@routes.get("/reports/<path:name>/game")
def game_of_a_report(name: str) -> ResponseReturnValue:
    """A report must not learn the key, so this leads to the bare address, where the browser adds it."""
    return redirect(f"/game?{urlencode({**request.args, 'run': name})}", 303)


@routes.get("/reports/<path:name>")
def stored_file(name: str) -> ResponseReturnValue:
    """A stored report as it is, or a file beside it."""
    folder = workshop().folder
    path = folder.inside(name)
    in_a_run = any(path.is_relative_to(folder.inside(run)) and run != "." for run in folder.runs())
    if not (in_a_run and path.is_file() and (path.name == REPORT or path.suffix in _DOWNLOADS)):
        abort(404)
    return send_file(path, as_attachment=path.name != REPORT)
