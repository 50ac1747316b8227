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
    return screen("cards.html", _context, lambda: list(map(watched, _runs())))


@lru_cache(maxsize=8)
def _dealt(versions: Versions, players: str | None) -> tuple[Scenario, Callable[[], Worths]]:
    now = versions.changed
    scenario = now.changed({"players": players or now.variant.players, "spirit": "random"})
    return scenario, cache(lambda: Worths(scenario))


def _runs() -> list[LiveRun]:
    """The deck as it is, which is soon played whatever its size; then with each card changed in turn."""
    scenario, worths = _dealt(state().versions, request.args.get("players"))
    first = desk().live((scenario, "alone"), lambda: [worths().base], LEVELS[:1])
    every = desk().live(scenario, lambda: worths().scenarios, LEVELS)
    return [] if scenario.problems() else [first, every] if first.games else [first]


def _context() -> dict[str, Any]:
    versions, runs = state().versions, _runs()
    scenario, worths = _dealt(versions, request.args.get("players"))
    first, every, *_none = *(run.latest() for run in runs), None, None
    snapshot, cards = every or first, all_cards(scenario.variant)
    return {
        "groups": [(kind, title, [c for c in cards if c.type is kind]) for kind, title in TYPE_NAMES.items()],
        "worths": worths().read(snapshot, only_base=not every) if snapshot else {},
        "fair_share": snapshot.result(worths().base).fair_share if snapshot else None,
        "scenario": scenario,
        "choices": case_choices(scenario),
        "levels": LEVELS,
        "cuts": cuts_in(runs[0], scenario) if runs else [],
        "games": every.games if every else 0,
        "changes": lines_of(versions),
        "caveats": caveats([scenario]),
        "address_of": lambda card: card_address(versions.origins[card_key(card)]),
    }
