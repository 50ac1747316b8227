"""Minutes a turn, from the games for which both were noted."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from experiments.decks.playtests import LoggedGame
from experiments.stats.intervals import CONFIDENCE, Estimate, critical

# How far one game's pace is taken to stray, as a logarithm, and how many games that guess counts for.
_USUAL_SPREAD, _WORTH = 0.25, 2


@dataclass(frozen=True)
class Pace:
    minutes: float
    spread: float  # of one game's, as a logarithm
    error: float  # of its own logarithm
    games: int

    @classmethod
    def of(cls, games: Sequence[LoggedGame]) -> "Pace | None":
        both = np.array([(game.minutes, game.turns) for game in games if game.minutes and game.turns])
        if not len(both):
            return None
        logs = np.log(both[:, 0] / both[:, 1])
        squares = ((logs - logs.mean()) ** 2).sum() + _WORTH * _USUAL_SPREAD**2
        spread, (minutes, turns) = math.sqrt(squares / (len(both) - 1 + _WORTH)), both.sum(axis=0).tolist()
        return cls(minutes / turns, spread, spread * float(np.linalg.norm(both[:, 1])) / turns, len(both))

    @property
    def estimate(self) -> Estimate:
        factor = math.exp(critical(CONFIDENCE, self.games - 1 + _WORTH) * self.error)
        return Estimate(self.minutes, self.minutes / factor, self.minutes * factor)


def guessed_pace(games: Sequence[LoggedGame], turns: Estimate) -> Estimate | None:
    """Where no game has both: the minutes noted, over the turns that the bots would take in those games."""
    minutes = np.array([game.minutes for game in games if game.minutes])
    if not len(minutes):
        return None
    mean = float(minutes.mean())
    factor = math.exp(critical(CONFIDENCE) * 2 * _USUAL_SPREAD / math.sqrt(len(minutes)))
    return Estimate(mean / turns.value, mean / turns.high / factor, mean / turns.low * factor)
