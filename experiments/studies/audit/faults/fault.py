"""A fault: something that may be wrong, and how to measure it in any case at any stage."""

from collections.abc import Iterator
from dataclasses import astuple, dataclass, replace
from typing import ClassVar, NamedTuple, Self

from experiments.stats.intervals import CONFIDENCE, Estimate
from experiments.stats.measures import card_of, is_share, measure_name
from experiments.stats.result import difference
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.versions import WIDE
from sim.cards.model import Card


@dataclass(frozen=True)
class Gauge:
    """A fault matters from `line` on and could hardly be worse at `severe`, which may be above or below.

    `healthy` is what no fault at all would show, where there is such a value: a fair share, or no change.
    """

    estimate: Estimate
    unit: str
    line: float
    severe: float
    healthy: float | None = None
    negligible: bool = False  # too small to matter in some other way

    @property
    def severity(self) -> float:
        """0 at the line, 1 at severe."""
        return (self.estimate.value - self.line) / (self.severe - self.line)

    @property
    def bar(self) -> float:
        """What an interval must lie beyond to show the fault, or short of to rule it out."""
        return self.line if self.healthy is None else (self.line + self.healthy) / 2

    @property
    def side(self) -> int:
        """1 if the interval shows the fault, -1 if it rules it out, else 0."""
        return self._side_of(self.bar)

    def _side_of(self, bar: float) -> int:
        return self.estimate.side(bar) * (1 if self.severe > self.line else -1)

    @property
    def is_fault(self) -> bool:
        return self.side > 0 and self.severity >= 0 and not self.negligible

    @property
    def is_short_of_the_line(self) -> bool:
        return self._side_of(self.line) < 0

    def improves_on(self, before: "Gauge", share: float) -> bool:
        """Whether it has clearly come this share of the way from `before` back to the line."""
        start = before.estimate.value
        return replace(self, line=start + share * (before.line - start), severe=start).is_short_of_the_line


class Observation(NamedTuple):
    """What people at a table could note of each game. `sd` is None for a thing that happens or does not."""

    name: str
    estimate: Estimate
    sd: float | None = None


def observed(case: CaseResults, measure: str, version: str = WIDE) -> Observation:
    result = case[version]
    estimate = result.estimate(measure, case.confidence(CONFIDENCE, version))
    sd = None if is_share(measure) else result.spread(measure)
    return Observation(measure_name(measure, case.evidence.deck), estimate, sd)


@dataclass(frozen=True)
class Fault:
    """A subclass with a `kind` is looked for by every audit, in each measure whose name begins as one of its
    `measures` does. Its fields say what is suspected.
    """

    measure: str

    kind: ClassVar[str]  # in findings.json
    measures: ClassVar[tuple[str, ...]]
    weight: ClassVar[float]  # how much it spoils a game, from 0 to 1; it only orders the findings
    has_remedy: ClassVar[bool] = True  # an edit that cures it is looked for
    is_symptom: ClassVar[bool] = False  # it names no cause, so another finding may account for it
    family: ClassVar[str] = ""  # in one case, the faults of a family are one thing said several ways
    everywhere: ClassVar[bool] = False  # it counts only if no case is free of it

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        return map(cls, case[WIDE].measures(*cls.measures))

    @property
    def topic(self) -> object:
        """Faults of one topic make one finding."""
        return self

    @property
    def key(self) -> str:
        """Its name in a stored audit."""
        return " ".join([self.kind, *map(str, astuple(self))])

    @property
    def versions(self) -> tuple[str, ...]:
        """The versions that measure it: one, or two to compare."""
        return (WIDE,)

    def gauged(self, case: CaseResults, confidence: float) -> Gauge | None:
        """None if it was not played, or if no game got far enough to show it."""
        if not case.has(*self.versions):
            return None
        gauge = self.gauge(case, case.confidence(confidence, *self.versions))
        return gauge if gauge.estimate.known else None

    def change(self, case: CaseResults, confidence: float) -> Estimate:
        """From the first of its two versions to the second."""
        before, after = (result.paired(self.measure) for result in case.pair(*self.versions))
        return difference(before, after, self.measure, confidence)

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        raise NotImplementedError

    def claim(self, case: CaseResults, size: str) -> str:
        """What follows "Against this Esprit with so many players, …"."""
        raise NotImplementedError

    def quantity(self, case: CaseResults) -> str:
        """What the gauge measures, for a chart."""
        return measure_name(self.measure, case.evidence.deck)

    def card(self, case: CaseResults) -> Card | None:
        return card_of(self.measure, case.evidence.deck)

    def subject(self, case: CaseResults) -> str:
        return card.name if (card := self.card(case)) else case.spirit

    def shown_by(self, case: CaseResults) -> str:
        """A measure whose first game shows the fault, if there is one."""
        return ""

    def example(self, case: CaseResults) -> int | None:
        return case[self.versions[0]].tally.example(self.shown_by(case))

    def observation(self, case: CaseResults) -> Observation | None:
        """How a playtest would measure it."""
        return observed(case, self.measure, self.versions[0])

    def ploy(self, case: CaseResults) -> str:
        """What a playtester is asked to do, if anything."""
        return ""

    def ploy_wins(self, case: CaseResults) -> tuple[Observation, Observation] | None:
        """That playtester's wins if it pays as it does here, and if it does not."""
        return None
