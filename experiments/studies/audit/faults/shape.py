"""Faults of a game's shape: it is decided too soon, leaves players with no hope, or gives them no choice."""

from collections.abc import Iterator
from typing import Self

from experiments.language import _
from experiments.stats.measures import unit_of
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Gauge, Observation
from experiments.studies.audit.faults.game import Level
from experiments.studies.audit.versions import SHAPE


class OfChances(Level):
    """It has no remedy, as every edit tried would need its own chances. Nor can a playtest note it."""

    has_remedy = False

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        return map(cls, case[SHAPE].measures(*cls.measures) if case.has(SHAPE) else ())

    @property
    def versions(self) -> tuple[str, ...]:
        return (SHAPE,)

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        return Gauge(case[SHAPE].estimate(self.measure, confidence), unit_of(self.measure), *self.lines)

    def observation(self, case: CaseResults) -> Observation | None:
        return None


class DecidedEarly(OfChances):
    kind, weight, measures, lines, family = "decided_early", 0.6, ("decided_at",), (0.4, 0.1), "suspense"

    def claim(self, case: CaseResults, size: str) -> str:
        return _("the winner is the favourite for good after only {size} of the game", size=size)


class NoComeback(OfChances):
    kind, weight, measures, lines, family = "no_comeback", 0.4, ("comeback",), (0.05, 0.0), "suspense"

    def claim(self, case: CaseResults, size: str) -> str:
        return _("only {size} of winners were ever under half a fair chance: nobody comes back", size=size)


class NoHope(OfChances):
    kind, weight, measures, lines, family = "no_hope", 0.55, ("hopeless",), (0.2, 0.5), "suspense"

    def claim(self, case: CaseResults, size: str) -> str:
        return _("living players spend {size} of their turns with almost no chance of winning", size=size)


class FewChoices(Level):
    kind, weight, measures, lines = "few_choices", 0.5, ("choices",), (0.6, 0.2)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "a player holds two different cards that could do something on only {size} of turns", size=size
        )

    def observation(self, case: CaseResults) -> Observation | None:
        return None
