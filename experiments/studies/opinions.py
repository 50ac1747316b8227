"""Second opinions: the same games at each named table, to tell how much an answer owes to who plays."""

from collections.abc import Callable, Mapping, Sequence
from statistics import fmean
from typing import TypeVar

from experiments.running.run import Cell
from experiments.running.session import Session
from experiments.running.work import work_of
from experiments.scenario import Scenario
from experiments.scenario.seating import at_table
from strategies.tables import MIXED, TABLES

NAMED_TABLES = tuple(table for table in TABLES if table != MIXED)
OWN_SHARE = 0.8  # of a command's work, for the games that were asked for: second opinions get the rest
_MOST_GAMES = 2000  # in each case, which gives a rate to within about two points
_SAMPLED, _SAMPLE_SHARE = 3, 1 / 300  # scenarios whose work is counted, and on how many of the run's games

Item = TypeVar("Item")


def ask_other_tables(
    session: Session,
    versions: Mapping[str, Sequence[Scenario]],
    beside: Sequence[Cell] = (),
    seat: Callable[[Scenario], Scenario] = lambda scenario: scenario,
) -> None:
    """Each version, by its name, at each table. `seat` may then change who sits there.

    They get a share of the work that the cells `beside` took: by default, all those of the run.
    """
    cells = [
        Cell({"table": table, "version": name}, seat(at_table(scenario, table)))
        for table in NAMED_TABLES
        for name, scenarios in versions.items()
        for scenario in scenarios
    ]
    beside = beside or session.run.cells
    few = int(_SAMPLE_SHARE * sum(cell.games or 0 for cell in beside))
    spent = len(beside) * fmean((cell.games or 0) * work_of(cell.scenario, few) for cell in _sample(beside))
    a_game = fmean(work_of(cell.scenario, few) for cell in _sample(cells, 2 * _SAMPLED))
    cases = sum(len(cell.scenario.variant.spirits) for cell in cells)
    each = min(max(int(spent * (1 / OWN_SHARE - 1) / a_game / cases), 1), _MOST_GAMES)
    for cell in cells:
        cell.games = each * len(cell.scenario.variant.spirits)
    session.play_aside(cells)


def _sample(items: Sequence[Item], most: int = _SAMPLED) -> list[Item]:
    """Evenly spaced."""
    count = min(most, len(items))
    return [items[(2 * n + 1) * len(items) // (2 * count)] for n in range(count)]
