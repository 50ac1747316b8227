"""The same games among other bots, to tell how much an answer owes to who plays."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from experiments.running.run import Cell, Run
from experiments.running.session import Session
from experiments.scenario import Scenario
from experiments.stats.result import Result
from strategies.roster import parse_roster
from strategies.tables import MIXED, TABLES

NAMED_TABLES = tuple(table for table in TABLES if table != MIXED)
_GAMES = 2000  # against each Esprit, which gives a rate to within about two points


def at_table(scenario: Scenario, table: str) -> Scenario:
    """A named table is the same for everyone, so the settings of the scenario's own bots are left behind."""

    def of_the_game(settings: Mapping[str, Any]) -> dict[str, Any]:
        return {key: value for key, value in settings.items() if not is_about_bots(key)}

    file = replace(scenario.file, settings=of_the_game(scenario.file.settings))
    return replace(scenario, file=file, roster=parse_roster(table), options=of_the_game(scenario.options))


def is_about_bots(key: str) -> bool:
    return key.partition(".")[0] in ("bots", "bot")


def table_cells(versions: Mapping[str, Sequence[Scenario]], played: int) -> list[Cell]:
    """Each version of the game at each named table, on at most half as many games as the run has `played`."""
    spirits = sum(len(scenario.variant.spirits) for scenarios in versions.values() for scenario in scenarios)
    each = min(max(played // (2 * len(NAMED_TABLES) * spirits), 1), _GAMES)
    return [
        Cell(
            {"table": table, "version": version}, at_table(one, table), games=each * len(one.variant.spirits)
        )
        for table in NAMED_TABLES
        for version, scenarios in versions.items()
        for one in scenarios
    ]


def play_named_tables(session: Session, versions: Mapping[str, Sequence[Scenario]]) -> None:
    session.play_aside(table_cells(versions, sum(cell.games or 0 for cell in session.run.cells)))


def by_table(run: Run, version: str) -> dict[str, list[Result]]:
    """Empty for a run that is unfinished, or older than the named tables."""
    found: dict[str, list[Result]] = {}
    for cell, result in run.aside_results(version=version):
        if "table" in cell.labels:
            found.setdefault(cell.labels["table"], []).append(result)
    return found
