"""Balance: the knobs, and the figures that follow them."""

import hashlib
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from experiments.language.wording import bot_name
from experiments.play.course import not_calibrated
from experiments.reports.verdict import target_in_words
from experiments.scenario import Scenario
from experiments.scenario.seating import is_about_bots
from experiments.stats.measures import KEY_MEASURES, measure_name, outcomes_of
from experiments.studies.grounds import caveats
from experiments.studies.live import LiveRun
from experiments.web.desk import desk, state
from experiments.web.parts.bot_tables import own_table_name, table_choices, who_sits_at
from experiments.web.parts.changes import lines_of
from experiments.web.parts.cuts import cuts_in
from experiments.web.parts.grid import comparison_of, example_of
from experiments.web.parts.knobs import Knobs
from experiments.web.parts.length_chart import length_chart
from experiments.web.parts.target_fields import every_measure, target_fields, targets_of
from experiments.web.rendering import screen, watched
from experiments.web.wording import as_typed_here
from experiments.web.workshop.errands import Errands, NotYet
from experiments.web.workshop.folder import OWN
from experiments.web.workshop.versions import Pair, Versions
from sim.measures import OF_CHANCES
from sim.problems import InputError
from sim.settings import PLAYER_COUNTS, READINGS
from strategies.tables import MISTAKES, TABLES

routes = Blueprint("balance", __name__)
_WRITING = Errands(patience=0)


@routes.get("/")
def show() -> ResponseReturnValue:
    return screen("balance.html", _context, lambda: watched(_run()))


def _run() -> LiveRun:
    versions = state().versions
    followed = any(measure in OF_CHANCES for measure in (request.args.get("measure"), *targets_of(versions)))

    def scenarios() -> list[Scenario]:
        played = (scenario for case in versions.cases for scenario in case.scenarios)
        return [replace(scenario, followed=True) if followed else scenario for scenario in played]

    return desk().live("shape" if followed else "balance", scenarios)


def _context() -> dict[str, Any]:
    versions, run = state().versions, _run()
    now, cases, snapshot, targets = versions.changed, versions.cases, run.latest(), targets_of(versions)
    dealt = [case for case in cases if case.scenarios]
    chosen = next((case for case in dealt if case.key == request.args.get("case")), None)
    names = {measure: measure_name(measure, now.file.deck) for measure in (*every_measure(now), *targets)}
    measure = asked if (asked := request.args.get("measure", "")) in names else KEY_MEASURES[0]
    each = {case.key: comparison_of([case], snapshot) for case in dealt} if snapshot else {}
    whole = comparison_of([chosen] if chosen else dealt, snapshot) if snapshot and dealt else None
    statuses = {
        name: {key: target.status(one.after.level(name)) for key, one in each.items()}
        for name, target in targets.items()
    }
    lacks_chances = measure in OF_CHANCES and not all(one.after.level(measure).known for one in each.values())
    table = next(iter(now.roster.tables), "")
    return {
        "knobs": Knobs(versions, request.args.get("knob", "")),
        "readings": [reading.key for reading in READINGS],
        "player_counts": PLAYER_COUNTS,
        "tables": table_choices(versions),
        "own_table": versions.draft.table and own_table_name(versions.draft.table),
        "tries_a_table": any(map(is_about_bots, versions.draft.settings)),
        "who": who_sits_at(table or now.roster.typed),
        "styles": [(f"bot.{table}.{style}", bot_name(style)) for style in TABLES.get(table, ())],
        "mistakes": f"bot.{table}.{MISTAKES}",
        "changes": lines_of(versions),
        "now": now,
        "cuts": cuts_in(run, now),
        "run": run,
        "games": snapshot.games if snapshot else 0,
        "cases": cases,
        "dealt": dealt,
        "chosen": chosen,
        "each": each,
        "whole": whole,
        "names": names,
        "measures": list(dict.fromkeys([*KEY_MEASURES, *targets, measure])),
        "measure": measure,
        "example_of": example_of,
        "outcomes": outcomes_of(versions.base.file.deck, now.file.deck),
        "targets": targets,
        "target_in_words": partial(target_in_words, deck=now.file.deck),
        "target_fields": target_fields(versions, measure),
        "statuses": statuses,
        "lengths": length_chart(whole, targets.get("turns")) if whole else None,
        "caveats": caveats([case.changed for case in dealt] or [now]) + [not_calibrated()] * lacks_chances,
        "command": _command(versions, chosen, snapshot.games) if snapshot else "",
    }


def _command(versions: Versions, case: Pair | None, games: int) -> str:
    """What gives the same figures in a terminal. A folder holds one question, so each has its own."""
    with suppress(NotYet, InputError):
        _WRITING.get(versions.changed.file, versions.write_cards)
    if case:
        return as_typed_here(case.changed.command("simulate", games=games))
    now, targets = versions.changed, [target.text for target in targets_of(versions).values()]
    mark = hashlib.sha256(ascii((now.match.key, now.settings, targets, games)).encode()).hexdigest()[:6]
    cases = {"vary": ["players=3..8", "spirit=*"], "targets": targets, "games": games}
    return as_typed_here(now.command("sweep", **cases, out=f"{OWN}/studies/grid-{mark}"))
