"""Balance: the knobs, and the figures that follow them."""

import math
from typing import Any

from flask import Blueprint, request
from flask.typing import ResponseReturnValue

from experiments.language.wording import bot_name
from experiments.scenario import Scenario
from experiments.stats.result import KEY_METRICS, OUTCOMES
from experiments.studies.caveats import caveats
from experiments.studies.judging import target_in_words
from experiments.studies.live import LiveRun
from experiments.studies.side_by_side import Case, SideBySide
from experiments.studies.targets import METRICS, Target, parse_targets
from experiments.web.desk import desk, workshop
from experiments.web.parts.bot_tables import table_choices, who_sits_at
from experiments.web.parts.changes import changes_in
from experiments.web.parts.knobs import Knobs
from experiments.web.parts.length_chart import length_chart
from experiments.web.rendering import screen
from sim.settings import PLAYER_COUNTS, READINGS
from strategies.tables import MISTAKES, TABLES

routes = Blueprint("balance", __name__)
_FIRST_GAMES_SECONDS = 0.4


@routes.get("/")
def show() -> ResponseReturnValue:
    if desk().engine.ready and not workshop().deck_errors:
        _wait_for_first_games()
    return screen("balance.html", _context, live=_run)


def _wait_for_first_games() -> None:
    """Briefly, so that the answer to a change brings its first figures with it."""
    heard = workshop().news
    if not _run().snapshot:
        workshop().wait_for_news(heard, _FIRST_GAMES_SECONDS)


def _run() -> LiveRun:
    return workshop().live(
        "balance", lambda: [s for case in workshop().versions.cases for s in case.scenarios]
    )


def _context() -> dict[str, Any]:
    shop, run, cases = workshop(), _run(), workshop().versions.cases
    now, snapshot = shop.versions.changed, run.latest()
    targets = {target.metric: target for target in parse_targets(shop.draft.targets)}
    dealt = [case for case in cases if case.scenarios]
    chosen = next((case for case in dealt if case.key == request.args.get("case")), None)
    metrics = list(dict.fromkeys([*KEY_METRICS, *targets]))
    metric = request.args.get("metric", "")
    each = {case.key: SideBySide([case], snapshot) for case in dealt} if snapshot else {}
    whole = SideBySide([chosen] if chosen else dealt, snapshot) if snapshot and dealt else None
    statuses = {
        name: {key: target.status(one.after[0].estimate(name)) for key, one in each.items()}
        for name, target in targets.items()
    }
    table = next(iter(now.roster.tables), "")
    return {
        "knobs": Knobs(shop.versions),
        "readings": [reading.key for reading in READINGS],
        "player_counts": PLAYER_COUNTS,
        "tables": table_choices(shop),
        "who": who_sits_at(table),
        "styles": [(f"bot.{table}.{style}", bot_name(style)) for style in TABLES.get(table, ())],
        "mistakes": f"bot.{table}.{MISTAKES}",
        "changes": changes_in(shop),
        "now": now,
        "run": run,
        "games": snapshot.games if snapshot else 0,
        "cases": cases,
        "dealt": dealt,
        "chosen": chosen,
        "each": each,
        "whole": whole,
        "metrics": metrics,
        "metric": metric if metric in metrics else metrics[0],
        "outcomes": OUTCOMES,
        "targets": targets,
        "target_in_words": target_in_words,
        "target_fields": {name: _ends(targets.get(name), name) for name in METRICS},
        "statuses": statuses,
        "lengths": length_chart(whole, targets.get("turns")) if whole else None,
        "caveats": caveats([case.changed for case in dealt] or [now], whole.cut_games if whole else 0),
        "command": _command(now, chosen, snapshot.games) if snapshot else "",
    }


def _ends(target: Target | None, metric: str) -> list[str]:
    ends = (target.low, target.high) if target else (0, math.inf)
    return [
        f"{end * (1 if metric == 'turns' else 100):g}" if 0 < end < math.inf or end == ends[1] == 0 else ""
        for end in ends
    ]


def _command(now: Scenario, case: Case | None, games: int) -> str:
    """What gives the same figures in a terminal."""
    if case:
        return case.changed.command("simulate", games=games)
    return now.command("sweep", vary=["players=3..8", "spirit=*"], games=games, out="grid")
