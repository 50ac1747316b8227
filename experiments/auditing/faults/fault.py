"""A fault: something that may be wrong, and how to measure it in any case at any stage."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from experiments.auditing.evidence import Seen
from experiments.auditing.versions import WIDE
from experiments.stats.intervals import Estimate
from sim.cards.model import Card


@dataclass(frozen=True)
class Gauge:
    """A fault matters from `line` on and could hardly be worse at `glaring`, which may be above or below.

    `healthy` is what no fault at all would show, where there is such a value: a fair share, or no change.
    """

    estimate: Estimate
    unit: str
    line: float
    glaring: float
    healthy: float | None = None
    slight: bool = False  # too small to matter in some other way

    @property
    def depth(self) -> float:
        """0 at the line, 1 at glaring."""
        return (self.estimate.value - self.line) / (self.glaring - self.line)

    @property
    def side(self) -> int:
        """1 if the interval shows the fault, -1 if it rules it out, else 0."""
        bar = self.line if self.healthy is None else (self.line + self.healthy) / 2
        return self.estimate.side(bar) * (1 if self.glaring > self.line else -1)

    @property
    def is_fault(self) -> bool:
        return self.side > 0 and self.depth >= 0 and not self.slight


@dataclass(frozen=True)
class Fault:
    """A subclass with a `kind` is looked for by every audit. Its fields say what is suspected."""

    kind: ClassVar[str]  # in findings.json
    weight: ClassVar[float]  # how much it spoils a game, from 0 to 1; it only orders the findings
    mendable: ClassVar[bool] = False  # a change of PV, count or reading may cure it
    everywhere: ClassVar[bool] = False  # it counts only if no case is free of it

    @classmethod
    def suspected(cls, seen: Seen) -> Iterator[Self]:
        yield cls()

    @property
    def topic(self) -> object:
        """Faults of one topic make one finding."""
        return self

    @property
    def versions(self) -> tuple[str, ...]:
        """The versions that measure it: one, or two to compare."""
        return (WIDE,)

    def gauge(self, seen: Seen, confidence: float) -> Gauge:
        raise NotImplementedError

    def claim(self, seen: Seen, size: str) -> str:
        """What follows "Against this Esprit with so many players, …"."""
        raise NotImplementedError

    def quantity(self, seen: Seen) -> str:
        """What the gauge measures, for a chart."""
        raise NotImplementedError

    def card(self, seen: Seen) -> Card | None:
        return None

    def subject(self, seen: Seen) -> str:
        return card.name if (card := self.card(seen)) else seen.spirit

    def example(self, seen: Seen) -> int | None:
        """A game of the first of its versions that shows it."""
        return None
