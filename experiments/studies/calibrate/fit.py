"""Which tables explain the logged games, and what those tables predict.

An interval is the range over all the tables that a likelihood-ratio test keeps. Unlike a posterior's, it
still covers the truth when that is an extreme table, such as one of hunters alone.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from experiments.decks.playtests import LoggedGame
from experiments.stats.intervals import CONFIDENCE, Estimate, critical
from experiments.studies.calibrate.forecasts import Forecast, tables
from experiments.studies.calibrate.pace import Pace
from experiments.studies.calibrate.stories import LOG_TURNS, STORIES, Floats, fitting, is_unfinished

# The forecasts come from sampled games. These allow for that, and set the coverage that the benchmark shows.
_LUCK = 0.75  # standard errors taken off a likelihood before it may count as the best
_MARGIN, _LEAST_MARGIN = 1.2, 0.0075  # round a rate: in its largest standard error, and at least
_MARGIN_OF_LENGTH = 1.5  # as a share of the length, in margins of a rate
_SLIPS = 0.002  # the share of rows taken to be noted wrongly, so that one row never rules a table out
_NEAR = 0.25  # a share this far from the default table's counts against a table as much as one standard error
_BAND_SPREAD = 0.08  # of the lengths within a band, as a logarithm
_PACE_ERRORS = (-2, -1, 0, 1, 2)  # in standard errors


class Fit:
    """`cases[g, c]` is the chance that logged game g was of case c: 1, unless a cell was left blank."""

    def __init__(
        self, games: Sequence[LoggedGame], cases: Floats, forecasts: Sequence[Forecast], max_turns: int
    ) -> None:
        self.games, self.cases, self.forecasts, self.max_turns = games, cases, forecasts, max_turns
        self.pace, self._errors = Pace.of(games), np.array([f.errors for f in forecasts], np.float32)
        guesses = (
            _PACE_ERRORS if self.pace and any(game.minutes and not game.turns for game in games) else (0,)
        )
        self.likelihoods, cautious = np.max(
            [self._likelihoods(error) - error**2 / 2 for error in guesses], axis=0
        )
        self.kept = np.flatnonzero(self.likelihoods >= cautious.max() - critical(CONFIDENCE) ** 2 / 2)
        distances = (((tables() - tables()[0]) / _NEAR) ** 2).sum(axis=1)
        self.table = int(self.kept[np.argmax((cautious - distances / 2)[self.kept])])

    def turns_of(self, game: LoggedGame) -> int | None:
        """As noted or, for an unfinished game, as far as can be told: it outlasted half the finished ones."""
        if game.turns or not is_unfinished(game, self.max_turns):
            return game.turns
        if game.minutes and self.pace:
            return max(1, int(game.minutes / self.pace.minutes / np.exp(self.pace.spread)))
        return self._usual_turns

    @cached_property
    def _usual_turns(self) -> int | None:
        noted = [game.turns for game in self.games if game.turns and not is_unfinished(game, self.max_turns)]
        return int(np.median(noted)) if noted else None

    def weights(self, game: LoggedGame, pace_error: float = 0) -> Floats:
        """How well each story fits what was noted. Minutes stand in for turns that were not."""
        weights = fitting(game, turns := self.turns_of(game), self.max_turns)
        if self.pace and game.minutes and not turns:
            pace = self.pace
            off = (
                np.log(game.minutes / pace.minutes) + pace.spread**2 / 2 - pace_error * pace.error - LOG_TURNS
            )
            weights = weights * (np.exp(-(off**2) / (2 * (pace.spread**2 + _BAND_SPREAD**2))) + 1e-9)
        return weights

    def _likelihoods(self, pace_error: float) -> Floats:
        """Each table's, as a logarithm; then the same, less what the luck of its games may have added."""
        weights = np.array([self.weights(game, pace_error) for game in self.games], np.float32)
        chances = np.zeros((len(tables()), len(self.games)), np.float32)
        for case, forecast in enumerate(self.forecasts):
            rows = np.flatnonzero(self.cases[:, case])
            chances[:, rows] += forecast.chances @ weights[rows].T * self.cases[rows, case]
        chances += _SLIPS * weights.mean(axis=1)
        errors = self._errors.T @ self.cases.T.astype(np.float32) ** 2
        likelihoods = np.log(chances).sum(axis=1, dtype=float)
        return np.array([likelihoods, likelihoods - _LUCK * (errors / (chances + errors)).sum(axis=1) ** 0.5])

    def chances(self, table: int) -> Floats:
        """Of each story, for each logged game."""
        chances = self.cases @ np.array([forecast.chances[table] for forecast in self.forecasts], float)
        chances += _SLIPS / STORIES
        return chances / chances.sum(axis=1, keepdims=True)

    def range_of(self, by_table: Floats) -> Estimate:
        return Estimate(
            *map(float, (by_table[self.table], by_table[self.kept].min(), by_table[self.kept].max()))
        )

    def prediction(self, by_table: Floats, is_rate: bool, table: int | None = None) -> Estimate:
        """The range of the tables that are kept, or one table's value, with the forecasts' own error."""
        by_table = by_table.round(4)
        found = self.range_of(by_table) if table is None else Estimate(*[float(by_table[table])] * 3)
        variances = self.cases.mean(axis=0) ** 2 @ self._errors[:, self.kept] / 4
        margin = max(_MARGIN * float(np.median(variances)) ** 0.5, _LEAST_MARGIN)
        if is_rate:
            return Estimate(found.value, max(found.low - margin, 0), min(found.high + margin, 1))
        factor = 1 + _MARGIN_OF_LENGTH * margin
        return Estimate(found.value, found.low / factor, found.high * factor)

    def by_table(self, stories: Floats | None, rows: Sequence[int] | None = None) -> Floats:
        """The share of these stories or, with None, the turns: the mean over the logged games in `rows`."""
        shares = self.cases[slice(None) if rows is None else list(rows)].mean(axis=0)
        return shares @ np.array(
            [f.turns if stories is None else f.chances @ stories for f in self.forecasts]
        )
