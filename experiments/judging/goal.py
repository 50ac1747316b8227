"""The goal: for some measures, a range that each must stay in, in every case."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

import numpy as np

from experiments.language.typed_numbers import plain_target
from experiments.scenario import Scenario
from experiments.stats.intervals import CONFIDENCE, Estimate
from experiments.stats.measures import is_share, measures_of, typed_measure
from experiments.stats.result import Result
from sim.cards.vocabulary import CardType
from sim.measures import EXTREMES, OF_CHANCES, declared
from sim.problems import InputError, Message, Option, at, unknown_word

DEFAULT_TARGETS = ("escape>=60%", "no_winner<=5%", "turns=10..15")
STRONG, WEAK = 1.3, 0.7  # fair shares
FAIR_TARGETS = (f"strongest<={STRONG}", f"weakest>={WEAK}")  # by default too, for the designers' own cards
_NUMBER = r"(\d{1,6}(?:[.,]\d+)?|[.,]\d+)(%?)"
_NEXT = re.compile(r"(?<=[0-9%])(?: ?[,;] ?| et )(?=[^\W\d])")  # between two targets typed as one
_BOUND = re.compile(rf"([^<>=]+)(>=?|<=?){_NUMBER}")
_RANGE = re.compile(rf"([^<>=]+)=(?:{_NUMBER})?\.\.(?:{_NUMBER})?")
_FAR = 1e4  # in place of an interval's endless end


class Status(StrEnum):
    """From best to worst."""

    MET = "met"
    BORDERLINE = "borderline"
    MISSED = "missed"

    @classmethod
    def worst(cls, statuses: Iterable["Status"]) -> "Status":
        return max(statuses, key=list(cls).index, default=cls.MET)


@dataclass(frozen=True)
class Target:
    text: str
    measure: str
    low: float
    high: float

    @property
    def scale(self) -> float:
        """What a miss is divided by: ten points of a rate weigh as much as a fifth of a fair share, or a
        tenth of anything else.
        """
        if self.measure in EXTREMES:
            return 2
        return 1 if is_share(self.measure) else max(self.low if math.isinf(self.high) else self.high, 1)

    def gap(self, value: Any) -> Any:
        """The miss of a bare value, or of each in an array."""
        return (np.maximum(self.low - value, 0) + np.maximum(value - self.high, 0)) / self.scale

    def miss(self, estimate: Estimate, reach: float = 1) -> float:
        """How far the interval sticks out, once stretched by `reach`. No game at all is a whole miss."""
        if not estimate.known:
            return 1
        low = max(estimate.value - reach * (estimate.value - estimate.low), 0)
        high = estimate.value + reach * min(estimate.high - estimate.value, _FAR)
        return (max(self.low - low, 0) + max(high - self.high, 0)) / self.scale

    def miss_in(self, case: Result, reach: float = 1) -> float:
        """Each Personnage that is out of range adds its own gap, so that mending any of them counts."""
        others = list(case.parts(self.measure).values())[1:] if self.measure in EXTREMES else []
        return self.miss(case.estimate(self.measure), reach) + sum(self.gap_of(p.value) for p in others)

    def gap_of(self, part: Any) -> Any:
        """That of one of `Result.parts`. No card is at fault for being less extreme than is asked."""
        ends = {"strongest": (self.low, None), "weakest": (None, self.high)}.get(self.measure)
        return self.gap(np.clip(part, *ends) if ends else part)

    def status(self, estimate: Estimate) -> Status:
        if self.low <= estimate.low and estimate.high <= self.high:
            return Status.MET
        return Status.MISSED if estimate.high < self.low or estimate.low > self.high else Status.BORDERLINE


@dataclass(frozen=True)
class Goal:
    targets: tuple[Target, ...]

    @classmethod
    def parse(cls, given: Sequence[str] = (), played: Sequence[Scenario] = ()) -> "Goal":
        """With none given, our own. A card or a bot that none of the scenarios `played` has is refused."""
        texts = (text for listed in given or default_targets(played) for text in _NEXT.split(listed))
        goal = cls(tuple(sorted(set(map(_target, texts)), key=lambda target: target.text)))
        for measure in goal.measures:
            same = [target for target in goal if target.measure == measure]
            if max(target.low for target in same) > min(target.high for target in same):
                raise _refused(Message("no value can meet {targets}.", targets=[t.text for t in same]))
            if played and not any(measure in measures_of(scenario) for scenario in played):
                family = declared(measure)[0].name
                raise _refused(
                    unknown_word(measure, [m for m in measures_of(played[0]) if m.startswith(family)])
                )
        return goal

    def __iter__(self) -> Iterator[Target]:
        return iter(self.targets)

    @property
    def texts(self) -> list[str]:
        return [target.text for target in self]

    @property
    def measures(self) -> list[str]:
        return list(dict.fromkeys(target.measure for target in self))

    @property
    def case_by_case(self) -> "Goal":
        """Without the targets that are judged over the Esprits together."""
        return Goal(tuple(target for target in self if target.measure not in EXTREMES))

    @property
    def needs_chances(self) -> bool:
        return any(measure in OF_CHANCES for measure in self.measures)

    def applying(self, case: Result) -> list[Target]:
        """A target on a seat, a bot or a card does not apply where there is none."""
        return [target for target in self if case.has(target.measure)]

    def status(self, case: Result, confidence: float = CONFIDENCE) -> Status:
        return Status.worst(t.status(case.estimate(t.measure, confidence)) for t in self.applying(case))

    def miss(self, case: Result, reach: float = 1) -> float:
        """0 if every target is surely met. 0.01 is a point."""
        return sum(target.miss_in(case, reach) for target in self.applying(case))


def default_targets(played: Sequence[Scenario]) -> tuple[str, ...]:
    """Fairness is asked only of Personnages that are the designers' own."""
    dealt = ([c for c in one.variant.played.of_type(CardType.CHARACTER) if c.copies] for one in played)
    is_own = any(len(cards) > 1 and not any(card.stand_in for card in cards) for cards in dealt)
    return DEFAULT_TARGETS + FAIR_TARGETS * is_own


def _refused(problem: Message) -> InputError:
    return InputError(at(Option("targets"), problem))


def _target(given: str) -> Target:
    text = plain_target(given)
    low = high = None
    if bound := _BOUND.fullmatch(text):
        name, percent = bound[1], bool(bound[4])
        low, high = (bound[3], None) if ">" in bound[2] else (None, bound[3])
    elif (span := _RANGE.fullmatch(text)) and (span[2] or span[4]):
        name, percent, low, high = span[1], bool(span[3] or span[5]), span[2], span[4]
    else:
        problem = Message(
            "write escape>=60%, no_winner<=5% or turns=10..15, not “{given}”.", given=given[:80]
        )
        raise _refused(problem)
    measure = typed_measure(Option("targets"), name)
    numbers = [float(n.replace(",", ".")) / (100 if percent else 1) if n else None for n in (low, high)]
    if percent and not is_share(measure):
        raise _refused(Message("in “{given}”, write a number, not per cent.", given=given))
    if is_share(measure) and any(n and n > 1 for n in numbers):
        raise _refused(Message("in “{given}”, write a rate as 60% or 0.6.", given=given))
    return Target(text, measure, numbers[0] or 0.0, math.inf if numbers[1] is None else numbers[1])
