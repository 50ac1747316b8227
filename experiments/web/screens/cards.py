"""Cards: the deck laid out, with what each card is worth."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from experiments.decks.editing import card_key
from experiments.decks.listing import all_cards
from experiments.reports.verdict import card_verdict_name
from experiments.scenario import Scenario
from experiments.scenario.printing import as_printed
from experiments.scenario.special import played_as
from experiments.studies.cards.cards import as_judged, with_copies
from experiments.studies.cards.worth import TODAY, worths
from experiments.studies.grounds import caveats
from experiments.studies.live import LiveRun
from experiments.studies.survey import Survey
from experiments.web.desk import desk, state
from experiments.web.parts.changes import lines_of
from experiments.web.parts.cuts import cuts_in
from experiments.web.parts.knobs import case_choices
from experiments.web.parts.links import card_address, setting_address
from experiments.web.rendering import screen, watched
from experiments.web.workshop.versions import Versions
from sim.cards.model import Card
from sim.keys import HOUSE
from sim.variant import TYPE_NAMES, Variant

routes = Blueprint("cards", __name__)
LEVELS = (500, 2000, 8000, 20_000, 50_000)


@routes.get("/cards")
def show() -> ResponseReturnValue:
    return screen("cards.html", _context, lambda: list(map(watched, _runs())))


@lru_cache(maxsize=8)
def _dealt(versions: Versions, players: str | None) -> tuple[Scenario, Callable[[], dict[str, Scenario]]]:
    """The deck's table, and all that is played for it: its survey under "", then each change of a count."""
    now = versions.changed
    scenario = now.changed({"players": players or now.variant.players, "spirit": "random"})

    def played() -> dict[str, Scenario]:
        table = as_judged(scenario).checked()
        return {"": played_as(Survey, table)} | with_copies(table)

    return scenario, cache(played)


def _runs() -> list[LiveRun]:
    """The deck as it is, which is soon played whatever its size; then with each card changed in turn."""
    scenario, played = _dealt(state().versions, request.args.get("players"))
    first = desk().live((scenario, "alone"), lambda: [played()[TODAY]], LEVELS[:1])
    every = desk().live(scenario, lambda: list(played().values()), LEVELS)
    return [] if scenario.problems() else [first, every] if first.games else [first]


def _address(versions: Versions, card: Card) -> str:
    """A house rule is in no spreadsheet, and has a switch instead."""
    origin = versions.origins.get(card_key(card))
    return card_address(origin) if origin else setting_address(f"{HOUSE}.{card.id}")


def _context() -> dict[str, Any]:
    versions, runs = state().versions, _runs()
    scenario, played = _dealt(versions, request.args.get("players"))
    first, every, *_none = *(run.latest() for run in runs), None, None
    cards, found, cases = all_cards(Variant(as_printed(scenario)[0], {})), [], []
    if snapshot := every or first:
        results = {key: [snapshot.result(one)] for key, one in played().items() if every or key == TODAY}
        found, cases = worths(results.get("", results[TODAY]), results), list(results[TODAY][0].by_spirit())
    return {
        "groups": [(kind, title, [c for c in cards if c.type is kind]) for kind, title in TYPE_NAMES.items()],
        "worths": {(worth.card.type, worth.card.id): worth for worth in found},
        "escapes": {spirit.id: games.estimate("escape") for spirit, games in cases},
        "verdict_name": card_verdict_name,
        "scenario": scenario,
        "choices": case_choices(scenario),
        "levels": LEVELS,
        "cuts": cuts_in(runs[0], scenario) if runs else [],
        "games": every.games if every else 0,
        "changes": lines_of(versions),
        "caveats": caveats([scenario]),
        "address_of": partial(_address, versions),
    }
