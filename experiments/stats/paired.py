"""Differences and averages between runs that share deals.

Such runs are not independent, but their groups of game numbers are. So each ratio carries its error as one
term for each group, sums of ratios add those terms, and the interval comes from how the terms scatter.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from experiments.stats.intervals import CONFIDENCE, UNKNOWN, Estimate, critical

# Games' worth of doubt added to each ratio, so that a difference never seen still gets an honest bound.
_UNSEEN = 1.5


@dataclass(frozen=True, eq=False)
class Paired:
    value: float
    errors: Any  # by group
    doubt: float  # variance that the groups cannot show
    groups: int  # how many hold a game

    @classmethod
    def ratio(cls, tops: Any, bottoms: Any) -> "Paired":
        total = float(bottoms.sum())
        if total == 0:
            return cls(math.nan, np.zeros(len(tops)), 0.0, 0)
        value = float(tops.sum()) / total
        return cls(
            value, (tops - value * bottoms) / total, _UNSEEN / total**2, int(np.count_nonzero(bottoms))
        )

    def __add__(self, other: "Paired") -> "Paired":
        groups = min(self.groups, other.groups)
        return Paired(self.value + other.value, self.errors + other.errors, self.doubt + other.doubt, groups)

    def __mul__(self, factor: float) -> "Paired":
        return Paired(self.value * factor, self.errors * factor, self.doubt * factor**2, self.groups)

    def __sub__(self, other: "Paired") -> "Paired":
        return self + other * -1

    def estimate(self, confidence: float = CONFIDENCE) -> Estimate:
        if math.isnan(self.value):
            return UNKNOWN
        if self.groups < 2:
            return Estimate(self.value, -math.inf, math.inf)
        variance = float(self.errors @ self.errors) * self.groups / (self.groups - 1) + self.doubt
        half = critical(confidence, self.groups - 1) * math.sqrt(variance)
        return Estimate(self.value, self.value - half, self.value + half)


class Average:
    """A running average of Paired values, each counting the same."""

    def __init__(self) -> None:
        self.count = 0
        self._sum: Paired | None = None
        self._squares = 0.0

    def add(self, value: Paired) -> None:
        if not math.isnan(value.value):
            self._sum = self._sum + value if self._sum else value
            self._squares += value.value**2
            self.count += 1

    def paired(self, sampled: bool = False) -> Paired:
        """With `sampled`, the values stand for others not played, and their scatter is error too."""
        if self._sum is None:
            return Paired(math.nan, 0.0, 0.0, 0)
        average = self._sum * (1 / self.count)
        doubt = average.doubt * self.count  # a game unseen in one run is unseen in all
        if sampled:
            scatter = max(self._squares / self.count - average.value**2, 0.0)
            doubt += scatter / (self.count - 1) if self.count > 1 else math.inf
        return Paired(average.value, average.errors, doubt, average.groups)
