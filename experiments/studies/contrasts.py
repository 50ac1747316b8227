"""The effect of each setting in a sweep of several: which cells to set against which."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from experiments.language import _
from experiments.language.names import setting_name, value_name
from experiments.running.run import Cell
from experiments.scenario import CASE_KEYS
from sim.cards.model import Deck

CHANGED = "changed"  # in a one-at-a-time sweep, the label that names the setting changed


@dataclass(frozen=True, eq=False)
class Contrast:
    key: str
    low: Sequence[Any]  # its values on one side
    high: Sequence[Any]
    before: frozenset[Cell]
    after: frozenset[Cell]

    def in_words(self, deck: Deck) -> str:
        def span(levels: Sequence[Any]) -> str:
            return "–".join(
                value_name(self.key, level, deck) for level in dict.fromkeys((levels[0], levels[-1]))
            )

        return _(
            "{name}: from {low} to {high}",
            name=setting_name(self.key, deck),
            low=span(self.low),
            high=span(self.high),
        )


def is_numeric(levels: Sequence[Any]) -> bool:
    return all(isinstance(level, int | float) and not isinstance(level, bool) for level in levels)


def contrasts(cells: Sequence[Cell], keys: Sequence[str], design: str) -> list[Contrast]:
    """Of each of the sweep's keys but the Esprit and the player count."""
    found = []
    for key in (key for key in keys if key not in CASE_KEYS):
        concerned = [cell for cell in cells if cell.labels.get(CHANGED, "") in ("", key)]
        levels = list(dict.fromkeys(cell.labels[key] for cell in concerned))
        if len(levels) < 2:
            continue
        sides: list[tuple[list[Any], list[Any]]] = [([levels[0]], [level]) for level in levels[1:]]
        if is_numeric(levels) and design == "sample":
            middle = min(statistics.median_low(cell.labels[key] for cell in concerned), sorted(levels)[-2])
            sides = [(sorted(v for v in levels if v <= middle), sorted(v for v in levels if v > middle))]
        elif is_numeric(levels):
            sides = [([min(levels)], [max(levels)])]
        for low, high in sides:
            before, after = ([cell for cell in concerned if cell.labels[key] in side] for side in (low, high))
            if design != "sample":
                others = [
                    other for other in keys if other != key and (design == "grid" or other in CASE_KEYS)
                ]
                before, after = _matched(before, after, others)
            if before and after:
                found.append(Contrast(key, low, high, frozenset(before), frozenset(after)))
    return found


def _matched(before: list[Cell], after: list[Cell], others: list[str]) -> tuple[list[Cell], list[Cell]]:
    """Cells left out or not yet played must not tip the other settings to one side."""
    sides = [{tuple(cell.labels[key] for key in others): cell for cell in side} for side in (before, after)]
    shared = sides[0].keys() & sides[1].keys()
    return [sides[0][rest] for rest in shared], [sides[1][rest] for rest in shared]
