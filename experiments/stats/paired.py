"""Differences and averages between runs that share deals.

Such runs are not independent, but their groups of game numbers are. So each ratio carries its error as one
term for each group, sums of ratios add those terms, and the interval comes from how the terms scatter.
"""

import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from experiments.stats.intervals import CONFIDENCE, UNKNOWN, Estimate, critical
from sim.batch import TRAININGS

# Games' worth of doubt added to each ratio, so that a difference never seen still gets an honest bound.
# One game moves a count by 1, and a length by about as much as lengths vary.
_UNSEEN = 1.5


@dataclass(frozen=True, eq=False)
class Paired:
    value: float
    errors: Any  # by group
    doubt: float  # variance that the groups cannot show
    groups: int  # how many hold a game
    slack: float = 0  # how far it may be off on either side, whatever the luck
    is_trained: bool = False  # experts played, whose trainings take the groups in turn

    @classmethod
    def ratio(cls, tops: Any, bottoms: Any) -> "Paired":
        total = float(bottoms.sum())
        if total == 0:
            return cls(math.nan, np.zeros(len(tops)), 0.0, 0)
        value = float(tops.sum()) / total
        errors = (tops - value * bottoms) / total
        one_game = max(float(errors @ errors) * total, 1)
        return cls(value, errors, _UNSEEN * one_game / total**2, int(np.count_nonzero(bottoms)))

    def __add__(self, other: "Paired") -> "Paired":
        errors, doubt = self.errors + other.errors, self.doubt + other.doubt
        groups, slack = min(self.groups, other.groups), self.slack + other.slack
        return Paired(
            self.value + other.value, errors, doubt, groups, slack, self.is_trained or other.is_trained
        )

    def __mul__(self, factor: float) -> "Paired":
        doubt, slack = self.doubt * factor**2, self.slack * abs(factor)
        return Paired(self.value * factor, self.errors * factor, doubt, self.groups, slack, self.is_trained)

    def __sub__(self, other: "Paired") -> "Paired":
        return self + other * -1

    @property
    def spread(self) -> float:
        """Student's half-width, at 95%, for how far the trainings differ beyond the luck of their games."""
        if not self.is_trained:
            return 0
        own = np.bincount(np.arange(len(self.errors)) % TRAININGS, self.errors)
        beyond = own @ own * TRAININGS / (TRAININGS - 1) - self.errors @ self.errors
        return critical(CONFIDENCE, TRAININGS - 1) * math.sqrt(max(beyond, 0))

    @property
    def leeway(self) -> float:
        return self.slack + self.spread

    def estimate(self, confidence: float = CONFIDENCE) -> Estimate:
        """Student's interval, lengthened on the side towards which the errors are skewed.

        A rare event that happens to be seen too seldom also looks too certain. So the variance is taken to
        grow with the value, as it does in Wilson's interval, at the rate that the errors' third moment gives.
        """
        if math.isnan(self.value):
            return UNKNOWN
        if self.groups < 2:
            return Estimate(self.value, -math.inf, math.inf)
        scatter, t = float(self.errors @ self.errors), critical(confidence, self.groups - 1)
        half = t * math.sqrt(scatter * self.groups / (self.groups - 1) + self.doubt)
        shift = t**2 / 2 * float((self.errors**3).sum()) / (scatter + self.doubt) if scatter else 0.0
        long = abs(shift) + math.hypot(shift, half)
        below, above = (half, long) if shift > 0 else (long, half)
        return Estimate(self.value, self.value - below - self.leeway, self.value + above + self.leeway)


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
        return replace(average, doubt=doubt)
