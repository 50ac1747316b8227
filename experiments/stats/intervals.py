"""Intervals for rates and means, with the game as the sampling unit."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from statistics import NormalDist

from experiments.language import _
from experiments.language.wording import figure

CONFIDENCE = 0.95
# Added to a sum of squares. It stands for a kind of game too rare to have been seen: the rule of three.
_UNSEEN = 3


@dataclass(frozen=True, slots=True)
class Estimate:
    """A value and its interval. All three are NaN when no game bears on it."""

    value: float
    low: float
    high: float

    @property
    def known(self) -> bool:
        return not math.isnan(self.value)

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    def side(self, of: float = 0.0) -> int:
        """1 if the whole interval is above `of`, -1 if it is below, else 0."""
        return int(self.low > of) - int(self.high < of)

    def __mul__(self, factor: float) -> "Estimate":
        return Estimate(self.value * factor, self.low * factor, self.high * factor)

    def as_data(self, name: str = "value") -> dict[str, float | None]:
        numbers = {name: self.value, "low": self.low, "high": self.high}
        return {key: value if math.isfinite(value) else None for key, value in numbers.items()}


UNKNOWN = Estimate(math.nan, math.nan, math.nan)


def jointly(comparisons: int) -> float:
    """The confidence at which this many intervals all hold together 95% of the time (Bonferroni)."""
    return 1 - (1 - CONFIDENCE) / max(comparisons, 1)


@lru_cache(maxsize=4096)
def critical(confidence: float, degrees: int | None = None) -> float:
    """Student's t, or the normal quantile."""
    if degrees is None:
        return NormalDist().inv_cdf((1 + confidence) / 2)
    from scipy.special import stdtrit  # only now: commands that play nothing are spared its import

    return float(stdtrit(degrees, (1 + confidence) / 2)) if degrees >= 1 else math.inf


def wilson(rate: float, trials: float, confidence: float = CONFIDENCE) -> Estimate:
    spread = critical(confidence) ** 2 / trials
    centre = (rate + spread / 2) / (1 + spread)
    half = math.sqrt(spread * (rate * (1 - rate) + spread / 4)) / (1 + spread)
    return Estimate(rate, centre - half if rate > 0 else 0.0, centre + half if rate < 1 else 1.0)


def apart(before: Estimate, after: Estimate) -> Estimate:
    """The difference of two estimates taken as independent (Newcombe). Shared deals only make it safer."""
    value = after.value - before.value
    below = math.hypot(after.value - after.low, before.high - before.value)
    return Estimate(
        value, value - below, value + math.hypot(after.high - after.value, before.value - before.low)
    )


def _squared_error(sums: Sequence[float]) -> float:
    """Σ (x - ratio × y)². Exact for Python integers, which may be too large for floats to subtract."""
    x, y, xx, yy, xy = sums
    return (xx * y * y - 2 * x * y * xy + x * x * yy) / (y * y)


def share(sums: Sequence[float], confidence: float = CONFIDENCE) -> Estimate:
    """Σx / Σy as a rate. Where a game holds several trials, Wilson takes their effective number."""
    x, y, _, yy, _ = sums
    if y == 0:
        return UNKNOWN
    rate = x / y
    fewest = y * y / yy  # if the trials of a game always went the same way
    if yy == y or x in (0, y):
        return wilson(rate, fewest, confidence)
    return wilson(rate, max(rate * (1 - rate) * y * y / (_squared_error(sums) + _UNSEEN), fewest), confidence)


def mean(sums: Sequence[float], confidence: float = CONFIDENCE) -> Estimate:
    """Σx / Σy for a quantity that is never negative, y being 1 in the games that count."""
    x, games = int(sums[0]), int(sums[1])
    if games == 0:
        return UNKNOWN
    if games == 1:
        return Estimate(x, 0.0, math.inf)
    variance = (_squared_error(sums) + _UNSEEN) / (games * (games - 1))
    half = critical(confidence, games - 1) * math.sqrt(variance)
    return Estimate(x / games, max(x / games - half, 0.0), x / games + half)


def bounds(estimate: Estimate, unit: str) -> str:
    return _("{low} to {high}", low=figure(estimate.low, unit), high=figure(estimate.high, unit))


def with_interval(estimate: Estimate, unit: str) -> str:
    return f"{figure(estimate.value, unit)} ({bounds(estimate, unit)})" if estimate.known else "–"
