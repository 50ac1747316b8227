"""Which game of which cell a user means, and how it is told."""

from pathlib import Path
from typing import Any

from experiments.play.course import Course, not_calibrated
from experiments.play.replay import replay
from experiments.running.effort import MAX_GAMES
from experiments.running.progress import Progress
from experiments.running.store import stored_run
from experiments.running.teaching import teach_experts
from experiments.running.workers import Threads
from experiments.scenario import Scenario
from experiments.studies.request import Request
from sim.problems import InputError, Message, Option, at
from sim.settings import whole_number
from strategies.roster import Roster


def game_number(given: object) -> int:
    return whole_number(Option("game"), given, 0, MAX_GAMES)


def told(scenario: Scenario, number: int, progress: Progress) -> tuple[list[str], dict[str, Any]]:
    """The game's summary, its win chances and its story; and all that as data."""
    teach_experts([scenario.checked().match], Threads(None).cores, progress)
    (lines, ending), course = replay(scenario, number), Course.of(scenario, number)
    place, curves = lines.index(""), course.lines() if course else [not_calibrated()]
    data = course.as_data() if course else {"chances": None, "turning_point": None}
    return [*lines[:place], "", *curves, *lines[place:]], ending | data


def scenario_to_replay(request: Request, progress: Progress, cell: object = None) -> Scenario:
    """What the request describes, or if it names a folder, a cell of the run that is stored there."""
    if request.folder:
        others = {key: value for key in ("deck", "seed") if (value := getattr(request, key))}
        named = Scenario.build(bots=request.bots).roster if request.bots else None
        return _stored_scenario(request.folder, cell, request.changes | others, named)
    if cell:
        raise InputError(at(Option("cell"), Message("this needs a folder of stored results.")))
    return request.scenario(progress)


def _stored_scenario(folder: Path, cell: object, changes: dict[str, Any], bots: Roster | None) -> Scenario:
    """A cell of a stored run, named by its number or by the settings that it varies.

    `bots` is one of those settings, unless it only brings the files of that cell's plug-ins.
    """
    with stored_run(folder) as run:
        if not run.plays_as_today:
            problem = Message("another version of the rules or bots played these games: they would differ.")
            raise InputError(at(folder, problem))
        if cell is not None:
            start = run.cells[whole_number(Option("cell"), cell, 1, len(run.cells)) - 1].scenario
        else:
            start = run.cells[0].scenario if len(run.cells) == 1 else run.base
        if (
            bots
            and (cell is not None or len(run.cells) == 1)
            and any(e.is_plug_in for e in start.roster.listed)
        ):
            start = start.having({"bots": start.roster.with_code_of(bots)})
        elif bots:
            changes = changes | {"bots": bots}
        for entrant in (e for e in start.roster.listed if e.is_plug_in and "bots" not in changes):
            entrant.bot.address()  # which refuses one whose file was not named
        scenario = start.changed(changes).checked()
        unclear = len(run.cells) > 1 and cell is None and not changes
        if unclear or not any(other.key.endswith(scenario.match.key) for other in run.cells):
            problem = Message(
                "name one of its cells, with {@cell} 1 to {cells} or with the settings that it varies.",
                cells=str(len(run.cells)),
            )
            raise InputError(at(folder, problem))
        return scenario
