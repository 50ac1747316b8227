"""Cards: the deck laid out, with what each card is worth."""

from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from experiments.decks.editing import card_key
from experiments.decks.listing import all_cards
from experiments.scenario import Scenario
from experiments.studies.caveats import caveats
from experiments.studies.live import LiveRun
from experiments.studies.worth import LEVELS, Worths
from experiments.web.desk import workshop
from experiments.web.parts.changes import changes_in
from experiments.web.parts.knobs import case_choices
from experiments.web.rendering import screen
from sim.variant import TYPE_NAMES

routes = Blueprint("cards", __name__)


@routes.get("/cards")
def show() -> ResponseReturnValue:
    return screen("cards.html", _context, live=_run)


def _scenario() -> Scenario:
    now = workshop().versions.changed
    return now.changed({"players": request.args.get("players", now.variant.players), "spirit": "random"})


def _run() -> LiveRun:
    scenario = _scenario()
    wanted = list if scenario.problems() else lambda: Worths(scenario).scenarios
    return workshop().live("cards", wanted, scenario.variant.players, LEVELS)


def _context() -> dict[str, Any]:
    scenario, run = _scenario(), _run()
    snapshot = None if scenario.problems() else run.latest()
    worths, cards = snapshot and Worths(scenario), all_cards(scenario.variant)
    return {
        "groups": [(kind, title, [c for c in cards if c.type is kind]) for kind, title in TYPE_NAMES.items()],
        "worths": worths.read(snapshot) if worths and snapshot else {},
        "fair_share": snapshot.result(worths.base).fair_share if worths and snapshot else None,
        "scenario": scenario,
        "choices": case_choices(scenario),
        "run": run,
        "games": snapshot.games if snapshot else 0,
        "changes": changes_in(workshop()),
        "caveats": caveats([scenario]),
        "card_key": card_key,
    }
