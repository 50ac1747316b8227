"""Scales, and the labels along them."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from experiments.language import _, number
from experiments.reports.charts.drawing import SMALL, Drawing

MOST_ROWS = 40


@dataclass(frozen=True)
class Scale:
    """From values to pixels. A value beyond the ends stops at them."""

    low: float
    high: float
    start: float = 0
    end: float = 1

    @classmethod
    def spanning(cls, values: Iterable[float], start: float, end: float) -> "Scale":
        finite = [value for value in values if math.isfinite(value)] or [0.0]
        low, high = min(finite), max(finite)
        margin = 0.04 * (high - low) or 0.01
        return cls(low - margin, high + margin, start, end)

    def __call__(self, value: float) -> float:
        share = (min(max(value, self.low), self.high) - self.low) / (self.high - self.low)
        return self.start + share * (self.end - self.start)

    def ticks(self, unit: str, apart: float, whole: bool = False) -> dict[float, str]:
        """Round values at least `apart` pixels from each other, with their labels."""
        least = max((self.high - self.low) * min(apart / abs(self.end - self.start), 0.5), whole)
        power = 10 ** math.floor(math.log10(least))
        steps = [power * n for n in (1, 2, 5, 10)]
        values = self._multiples(next(step for step in steps if step >= least))
        if len(values) < 2:  # one label gives no scale
            finer = self._multiples(max(step for step in steps if step <= least))
            values = finer[:1] + finer[-1:]
        return {value: tick(value, unit) for value in values}

    def _multiples(self, step: float) -> list[float]:
        return [step * n for n in range(math.ceil(self.low / step), math.floor(self.high / step) + 1)]


def tick(value: float, unit: str = "") -> str:
    """With no more decimals than it needs."""
    shown = value * 100 if unit.endswith(("%", "pt")) else value
    decimals = next(n for n in range(7) if abs(round(shown, n) - shown) < 1e-9 or n == 6)
    digits = number(shown, f"{'+' * unit.startswith('+')}{decimals}")
    return _("{n}%", n=digits) if unit == "%" else digits


def level_label(level: object) -> str:
    return tick(level) if isinstance(level, int | float) else str(level)


def label_along(drawing: Drawing, labels: Mapping[float, str], top: float, room: float) -> float:
    """Writes labels under their places, `room` apart; if crowded, only some. Gives the height taken."""
    longest = max((SMALL.width(word) for label in labels.values() for word in label.split(" ")), default=0)
    step = math.ceil((min(longest, 80) + 4) / room)
    height = 0.0
    for x, label in list(labels.items())[::step]:
        lines = SMALL.wrap(label, room * step - 4, 3)
        half = max(map(SMALL.width, lines)) / 2
        drawing.text(lines, (min(max(x, half), drawing.width - half), top + 3), SMALL, "middle")
        height = max(height, SMALL.line * len(lines))
    return height + 6
