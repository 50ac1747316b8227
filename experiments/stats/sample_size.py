"""How many real games tell two predictions apart, and where to draw the line between them."""

import math
from typing import NamedTuple

import numpy as np

from experiments.stats.intervals import critical

RISK = 0.1  # of picking the wrong prediction, whichever is true
MOST_GAMES = 50  # some months of playtests
_FEWEST_FOR_A_MEAN = 4  # the normal curve is no guide to the mean of fewer


class Plan(NamedTuple):
    """Play `games`. A count, or a mean, of `line` or more speaks for the higher prediction."""

    games: int
    line: float


def plan_for_rates(low: float, high: float) -> Plan | None:
    """By the exact binomial. None if it takes more than MOST_GAMES."""
    from scipy.special import bdtr

    for games in range(1, MOST_GAMES + 1):
        below = np.arange(games)
        risks = np.maximum(1 - bdtr(below, games, low), bdtr(below, games, high))
        if risks.min() <= RISK:
            return Plan(games, int(risks.argmin()) + 1)
    return None


def plan_for_means(low: float, low_sd: float, high: float, high_sd: float) -> Plan | None:
    if high <= low:
        return None
    spread = low_sd + high_sd
    games = max(math.ceil((critical(1 - 2 * RISK) * spread / (high - low)) ** 2), _FEWEST_FOR_A_MEAN)
    line = low + (high - low) * (low_sd / spread if low_sd and high_sd else 0.5)
    return Plan(games, line) if games <= MOST_GAMES else None
