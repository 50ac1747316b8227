"""Which game of which cell a user means."""

from collections.abc import Mapping
from pathlib import Path

from experiments.running.effort import MAX_GAMES
from experiments.running.store import reading
from experiments.scenario import Scenario
from sim.problems import InputError, Message, at
from sim.settings import whole_number


def game_number(given: object) -> int:
    return whole_number("--game", given, 0, MAX_GAMES)


def stored_scenario(folder: Path, cell: object, changes: Mapping[str, str]) -> Scenario:
    """A cell of a stored run, named by its number or by the settings that it varies."""
    with reading(folder) as run:
        if not run.plays_as_today:
            raise InputError(
                at(
                    folder,
                    Message("another version of the rules or bots played these games: they would differ."),
                )
            )
        if cell is not None:
            start = run.cells[whole_number("--cell", cell, 1, len(run.cells)) - 1].scenario
        else:
            start = run.cells[0].scenario if len(run.cells) == 1 else run.base
        scenario = start.changed(changes).checked()
        unclear = len(run.cells) > 1 and cell is None and not changes
        if unclear or all(other.scenario.match.key != scenario.match.key for other in run.cells):
            problem = Message(
                "name one of its cells, with --cell 1 to {cells} or with the settings that it varies.",
                cells=str(len(run.cells)),
            )
            raise InputError(at(folder, problem))
        return scenario
