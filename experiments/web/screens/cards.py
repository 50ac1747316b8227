"""Cards: the deck laid out, with what each card is worth."""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from experiments.decks.editing import card_key
from experiments.decks.listing import all_cards
from experiments.scenario import Scenario
from experiments.studies.cards import LEVELS, Worths
from experiments.studies.grounds import caveats
from experiments.studies.live import LiveRun
from experiments.web.desk import desk, state
from experiments.web.parts.changes import lines_of
from experiments.web.parts.cuts import cuts_in
from experiments.web.parts.knobs import case_choices
from experiments.web.parts.links import card_address
from experiments.web.rendering import screen, watched
from experiments.web.workshop.versions import Versions
from sim.variant import TYPE_NAMES

routes = Blueprint("cards", __name__)


@routes.get("/cards")
def show() -> ResponseReturnValue:
    return screen("cards.html", _context, lambda: watched(_run()))


@lru_cache(maxsize=8)
def _dealt(versions: Versions, players: str | None) -> tuple[Scenario, Callable[[], Worths]]:
    now = versions.changed
    scenario = now.changed({"players": players or now.variant.players, "spirit": "random"})
    return scenario, cache(lambda: Worths(scenario))


def _run() -> LiveRun:
    scenario, worths = _dealt(state().versions, request.args.get("players"))
    return desk().live(scenario, list if scenario.problems() else lambda: worths().scenarios, LEVELS)


def _context() -> dict[str, Any]:
    versions, run = state().versions, _run()
    scenario, worths = _dealt(versions, request.args.get("players"))
    snapshot, cards = None if scenario.problems() else run.latest(), all_cards(scenario.variant)
    return {
        "groups": [(kind, title, [c for c in cards if c.type is kind]) for kind, title in TYPE_NAMES.items()],
        "worths": worths().read(snapshot) if snapshot else {},
        "fair_share": snapshot.result(worths().base).fair_share if snapshot else None,
        "scenario": scenario,
        "choices": case_choices(scenario),
        "run": run,
        "cuts": cuts_in(run),
        "games": snapshot.games if snapshot else 0,
        "changes": lines_of(versions),
        "caveats": caveats([scenario]),
        "address_of": lambda card: card_address(versions.origins[card_key(card)]),
    }
