"""A scenario's games, read as estimates."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from experiments.scenario import Scenario
from experiments.stats.fairness import SIGNS, extreme, in_fair_shares, ranked
from experiments.stats.intervals import CONFIDENCE, UNKNOWN, Estimate, critical, mean, share
from experiments.stats.measures import is_share, outcomes_of
from experiments.stats.paired import Paired
from sim.cards.model import Card
from sim.limits import GROUPS
from sim.measures import OF_CHANCES, declared
from sim.tally import Tally

_NO_GAME, _NO_IDEA = [0] * 5, 1e4
_IF_ANY = ("bot_", "pact", "picked", *OF_CHANCES)
# Win chances that are learnt again give other figures. Their standard deviation is at most about this share
# of a mean, or of √(rate × (1 - rate)): `python -m benchmarks.training chances`.
_RELEARNT = 0.03


class Result:
    """Any measure is read by its name. One that no game bears on is unknown.

    A game that a limit cut short could have gone any way, so every interval has room for all of those.
    """

    def __init__(
        self,
        scenario: Scenario,
        tally: Tally,
        spirits: tuple[Card, ...] | None = None,
        beside: Callable[[], Sequence[Tally]] = tuple,
    ) -> None:
        """`beside` gives the same game against the other Esprits, over which fairness is judged too."""
        self.scenario, self.tally, self.games = scenario, tally, tally.games
        self.spirits = spirits or scenario.variant.spirits
        self.players, self._beside, self._whole = scenario.variant.players, beside, self

    def by_spirit(self) -> Iterator[tuple[Card, "Result"]]:
        """The games against each Esprit that was met."""
        for index, spirit in enumerate(self.spirits):
            part = Result(self.scenario, self.tally.only(index), (spirit,)) if self.spirits[1:] else self
            part._whole = self._whole
            if part.games:
                yield spirit, part

    @cached_property
    def characters(self) -> dict[str, Paired]:
        """By measure, each Personnage's wins in fair shares, over the Esprits together."""
        if self._whole is not self:
            return self._whole.characters
        return self.over_spirits(self._characters)

    def over_spirits(self, wins: Sequence[str]) -> dict[str, Paired]:
        """These measures in fair shares, over the Esprits together."""
        return self._whole.shares(wins, self._whole._beside)

    def shares(self, wins: Sequence[str], beside: Callable[[], Sequence[Tally]] = tuple) -> dict[str, Paired]:
        """These measures in fair shares."""
        own = list(filter(self.has, wins))
        shares = in_fair_shares([self.tally, *beside()], own) if own else {}
        return {name: replace(share, is_trained=self._is_trained) for name, share in shares.items()}

    @cached_property
    def _characters(self) -> list[str]:
        return [name for name in self.tally.names if name.startswith("character_")]

    def has(self, measure: str) -> bool:
        return len(self._characters) > 1 if measure in SIGNS else measure in self.tally.rows

    def parts(self, measure: str) -> dict[str, Paired]:
        """What a target on it bears on, by measure: for an extreme, every Personnage, the furthest first."""
        if measure in SIGNS:
            return ranked(self.characters, SIGNS[measure])
        return {measure: self.paired(measure)} if self.sums(measure)[1] else {}

    @cached_property
    def _sums(self) -> list[list[int]]:
        return np.hstack([self.tally.groups.sum(axis=(0, 3)), self.tally.squares.sum(axis=0)]).tolist()

    def sums(self, measure: str) -> list[int]:
        return self._sums[self.tally.rows[measure]] if measure in self.tally.rows else _NO_GAME

    def measures(self, *starts: str) -> list[str]:
        """Those whose names begin so, and that some game bears on."""
        return [name for name in self.tally.names if name.startswith(starts) and self.sums(name)[1]]

    @property
    def shown(self) -> list[str]:
        """The measures that every table of results has. Some are left out if no game bears on them."""
        shown = (name for name in self.tally.names if declared(name)[0].shown)
        shown = (n for n in shown if self.sums(n)[1] or not n.startswith(_IF_ANY))
        return [*shown, *filter(self.has, SIGNS)]

    @property
    def outcomes(self) -> tuple[str, ...]:
        return outcomes_of(self.scenario.file.deck)

    def count(self, measure: str) -> int:
        return self.sums(measure)[0]

    def estimate(self, measure: str, confidence: float = CONFIDENCE) -> Estimate:
        if measure in SIGNS:
            return extreme(self.characters, SIGNS[measure], confidence)
        found = (share if is_share(measure) else mean)(self.sums(measure), confidence)
        relearnt = critical(confidence) * _relearnt(measure, found.value)
        if not (found.known and (slack := self._slack(measure) + self._spread(measure) + relearnt)):
            return found
        return _possible(Estimate(found.value, found.low - slack, found.high + slack), measure)

    def paired(self, measure: str) -> Paired:
        if measure in SIGNS and (parts := self.parts(measure)):
            return max(parts.values(), key=lambda part: SIGNS[measure] * part.value)
        if not self.sums(measure)[1]:
            return Paired(math.nan, np.zeros(GROUPS), 0.0, 0)
        tops, bottoms = self.tally.groups[:, self.tally.rows[measure]].sum(axis=0, dtype=float)
        found = Paired.ratio(tops, bottoms)
        if found.groups < 2:  # its own interval stands in for the groups
            doubt = (min(self.estimate(measure).half_width, _NO_IDEA) / critical(CONFIDENCE)) ** 2
            return Paired(found.value, np.zeros(GROUPS), doubt, min(self.games, GROUPS))
        doubt = found.doubt + _relearnt(measure, found.value) ** 2
        return Paired(found.value, found.errors, doubt, found.groups, self._slack(measure), self._is_trained)

    @cached_property
    def _is_trained(self) -> bool:
        return any(entrant.is_expert for entrant in self.scenario.roster.listed)

    def _spread(self, measure: str) -> float:
        """Between the trainings of experts."""
        if not (self._is_trained and declared(measure)[0].by_group and self.tally.groups.shape[3] > 1):
            return 0
        tops, bottoms = self.tally.groups[:, self.tally.rows[measure]].sum(axis=0, dtype=float)
        return replace(Paired.ratio(tops, bottoms), is_trained=True).spread

    def _slack(self, measure: str) -> float:
        """How far the games that were cut short could move it: each might have gone on to the last turn."""
        if not (cut := self.count("cut")) or measure == "cut":
            return 0
        x, y, _xx, yy, _xy = self.sums(measure)
        longest = self.scenario.variant.number("max_turns") * self.games / max(self.count("turns"), 1)
        return min(cut * yy / y**2, 1) * (1 if is_share(measure) else x / y * longest)

    @property
    def fair_share(self) -> float:
        """What each seat would win if all were equal. Games with no winner lower it."""
        return self.count("fair_share") / (self.games * self.players)

    def in_fair_shares(self, measure: str, confidence: float = CONFIDENCE) -> Estimate:
        return self.estimate(measure, confidence) * (1 / self.fair_share) if self.fair_share else UNKNOWN

    @cached_property
    def lengths(self) -> Any:
        """The games that ended on each turn, from turn 0."""
        return self.tally.lengths.sum(axis=0, dtype=np.int64)

    def spread(self, measure: str) -> float:
        """The standard deviation from game to game, of a measure that is a mean."""
        x, games, squares = self.sums(measure)[:3]
        return math.sqrt((squares * games - x**2) / (games * (games - 1))) if games > 1 else 0.0

    def length_quantile(self, percent: int) -> Estimate:
        """The shortest length that this share of games do not pass; its interval is from order statistics."""
        rank = self.games * percent / 100
        slack = critical(CONFIDENCE) * math.sqrt(rank * (1 - percent / 100)) + self.count("cut")
        ranks = np.clip([rank, rank - slack, rank + slack + 1], 1, self.games)
        value, low, high = np.searchsorted(self.lengths.cumsum(), ranks).tolist()
        spread = self._spread("turns") * self.games / max(self.count("turns"), 1)
        return Estimate(value, max(math.floor(low * (1 - spread)), 0), math.ceil(high * (1 + spread)))


def _relearnt(measure: str, value: float) -> float:
    if measure not in OF_CHANCES:
        return 0
    return _RELEARNT * (math.sqrt(value * (1 - value)) if is_share(measure) else value)


def _possible(estimate: Estimate, measure: str, lowest: int = 0) -> Estimate:
    most = 1 if is_share(measure) else math.inf
    return Estimate(estimate.value, max(estimate.low, lowest and -most), min(estimate.high, most))


def level(average: Paired, measure: str) -> Estimate:
    """A rate or a mean, and not a difference, though it gets as much doubt as one has."""
    return _possible(replace(average, doubt=2 * average.doubt).estimate(), measure)


def difference(before: Paired, after: Paired, measure: str, confidence: float) -> Estimate:
    """No rate can change by more than 100 points."""
    return _possible((after - before).estimate(confidence), measure, lowest=-1)
