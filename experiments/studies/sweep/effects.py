"""What each setting of a sweep does: the cells at one end of it, against those at the other."""

import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from experiments.language import _
from experiments.language.names import setting_name, value_name
from experiments.running.run import Cell
from experiments.scenario import CASE_KEYS
from experiments.stats.paired import Average, Paired
from experiments.stats.result import Result
from sim.cards.model import Deck

CHANGED = "changed"  # in a one-at-a-time sweep, the label that names the setting changed


@dataclass(frozen=True, eq=False)
class Contrast:
    key: str
    values: tuple[Sequence[Any], Sequence[Any]]  # on each side
    cells: tuple[frozenset[Cell], frozenset[Cell]]
    sampled: bool
    _averages: dict[tuple[int, str], Average] = field(default_factory=lambda: defaultdict(Average))

    def add(self, cell: Cell, result: Result, measures: Sequence[str]) -> None:
        for side in (side for side in (0, 1) if cell in self.cells[side]):
            for measure in measures:
                self._averages[side, measure].add(result.paired(measure))

    def level(self, side: int, measure: str) -> Paired:
        return self._averages[side, measure].paired(self.sampled)

    def change(self, measure: str) -> Paired:
        return self.level(1, measure) - self.level(0, measure)

    def in_words(self, deck: Deck) -> str:
        ends = (dict.fromkeys((side[0], side[-1])) for side in self.values)
        low, high = ("–".join(value_name(self.key, value, deck) for value in side) for side in ends)
        return _("{name}: from {low} to {high}", name=setting_name(self.key, deck), low=low, high=high)


def contrasts(cells: Sequence[Cell], keys: Sequence[str], design: str) -> Iterator[Contrast]:
    """Of each of the sweep's keys but the Esprit and the player count."""
    for key in (key for key in keys if key not in CASE_KEYS):
        concerned = [cell for cell in cells if cell.labels.get(CHANGED, "") in ("", key)]
        others = [other for other in keys if other != key and (design == "grid" or other in CASE_KEYS)]
        for sides in _sides([cell.labels[key] for cell in concerned], design):
            low, high = ([cell for cell in concerned if cell.labels[key] in side] for side in sides)
            if design != "sample":
                low, high = _matched(low, high, others), _matched(high, low, others)
            if low and high:
                yield Contrast(key, sides, (frozenset(low), frozenset(high)), design == "sample")


def _sides(values: list[Any], design: str) -> list[tuple[list[Any], list[Any]]]:
    """The ends of a number, or in a sample its two halves; else each value against the first."""
    levels = list(dict.fromkeys(values))
    if len(levels) < 2 or not all(type(level) in (int, float) for level in levels):
        return [([levels[0]], [level]) for level in levels[1:]]
    if design != "sample":
        return [([min(levels)], [max(levels)])]
    middle = min(statistics.median_low(values), sorted(levels)[-2])
    return [(sorted(v for v in levels if v <= middle), sorted(v for v in levels if v > middle))]


def _matched(cells: list[Cell], facing: list[Cell], keys: list[str]) -> list[Cell]:
    """Cells left out or not yet played must not tip the other settings to one side."""
    faced = {tuple(cell.labels[key] for key in keys) for cell in facing}
    return [cell for cell in cells if tuple(cell.labels[key] for key in keys) in faced]
