"""The ends of an axis, and the labels along it."""

import math
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator

from experiments.language import _, number
from experiments.reports.charts.lettering import SMALL
from experiments.stats.intervals import Estimate

MOST_ROWS = 40
Ends = tuple[float, float]


def ends_around(estimates: Iterable[Estimate], *others: float) -> Ends:
    values = [*others, *(value for e in estimates for value in (e.low, e.value, e.high))]
    finite = [value for value in values if math.isfinite(value)] or [0.0]
    margin = 0.04 * (max(finite) - min(finite)) or 0.01
    return min(finite) - margin, max(finite) + margin


def within(estimates: Sequence[Estimate], ends: Ends) -> np.ndarray:
    """Their lows, values and highs. An endless interval stops at the ends."""
    return np.clip(np.reshape([(e.low, e.value, e.high) for e in estimates], (-1, 3)), *ends).T


def ticks(ends: Ends, most: float, unit: str = "", whole: bool = False) -> dict[float, str]:
    """Round values, with their labels."""
    values = MaxNLocator(max(int(most), 1), steps=[1, 2, 5, 10], integer=whole).tick_values(*ends)
    return {value: tick(value, unit) for value in map(float, values) if ends[0] <= value <= ends[1]}


def tick(value: float, unit: str = "") -> str:
    """With no more decimals than it needs."""
    shown = value * 100 if unit.endswith(("%", "pt")) else value
    decimals = next(n for n in range(7) if abs(round(shown, n) - shown) < 1e-9 or n == 6)
    digits = number(shown, f"{'+' * unit.startswith('+')}{decimals}")
    return _("{n}%", n=digits) if unit == "%" else digits


def level_label(level: object) -> str:
    return tick(level) if isinstance(level, int | float) else str(level)


def label_along(axes: Axes, labels: Mapping[float, str], room: float, *, words: bool = False) -> float:
    """Writes labels under their places, `room` apart, and gives the height taken.

    Of crowded numbers only some are written. Crowded `words` stand upright, since none can be guessed.
    """
    longest = max((SMALL.width(word) for label in labels.values() for word in label.split(" ")), default=0)
    upright = words and longest + 3 > room
    step = math.ceil((SMALL.size if upright else longest + 3) / room)
    place, height = axes.get_xaxis_transform(), 0.0
    for x, label in list(labels.items())[::step]:
        text = SMALL.wrap(label, 90) if upright else SMALL.wrap(label, room * step - 2, 3)
        axes.text(
            x, -3 / axes.bbox.height, text, transform=place, ha="center", va="top", rotation=90 * upright
        )
        height = max(height, SMALL.width(text) if upright else SMALL.height(text))
    return height + 6


def label_beside(axes: Axes, labels: Mapping[float, str]) -> None:
    for y, label in labels.items():
        axes.text(
            -4 / axes.bbox.width, y, label, transform=axes.get_yaxis_transform(), ha="right", va="center"
        )
