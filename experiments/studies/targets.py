"""`targets`: a range that a measure must stay in, at every player count and against every Esprit."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from experiments.language.typed import MEASURES
from experiments.language.typed_numbers import plain_target
from experiments.stats.intervals import Estimate
from experiments.stats.result import HEADLINES
from sim.problems import InputError, Message, Option, at

DEFAULT_TARGETS = ("escape>=60%", "no_winner<=5%", "turns=10..15")
METRICS = (*HEADLINES, "no_winner")
_NUMBER = r"(\d{1,6}(?:[.,]\d+)?|[.,]\d+)(%?)"
_NEXT = re.compile(r"(?<=[0-9%])(?: ?[,;] ?| et )(?=[^\W\d])")  # between two targets typed as one
_BOUND = re.compile(rf"([^<>=]+)(>=?|<=?){_NUMBER}")
_RANGE = re.compile(rf"([^<>=]+)=(?:{_NUMBER})?\.\.(?:{_NUMBER})?")


@dataclass(frozen=True)
class Target:
    text: str
    metric: str
    low: float
    high: float

    def miss(self, estimate: Estimate) -> float:
        """How far the interval sticks out. Ten points of a rate weigh as much as a tenth of the length."""
        outside = max(self.low - estimate.low, 0) + max(min(estimate.high, 1e4) - self.high, 0)
        return outside / self.unit

    def gap(self, value: Any) -> Any:
        """The miss of a bare value, or of each in an array."""
        return (np.maximum(self.low - value, 0) + np.maximum(value - self.high, 0)) / self.unit

    @property
    def unit(self) -> float:
        return max(self.low if math.isinf(self.high) else self.high, 1) if self.metric == "turns" else 1

    def status(self, estimate: Estimate) -> str:
        if self.low <= estimate.low and estimate.high <= self.high:
            return "met"
        return "missed" if estimate.high < self.low or estimate.low > self.high else "borderline"


def parse_targets(given: Sequence[str]) -> list[Target]:
    texts = (text for listed in given or DEFAULT_TARGETS for text in _NEXT.split(listed))
    targets = sorted(set(map(_parse, texts)), key=lambda target: target.text)
    for metric in METRICS:
        same = [target for target in targets if target.metric == metric]
        if same and max(target.low for target in same) > min(target.high for target in same):
            raise _refused(Message("no value can meet {targets}.", targets=[t.text for t in same]))
    return targets


def _refused(problem: Message) -> InputError:
    return InputError(at(Option("targets"), problem))


def _parse(given: str) -> Target:
    text = plain_target(given)
    low = high = None
    if bound := _BOUND.fullmatch(text):
        name, percent = bound[1], bool(bound[4])
        low, high = (bound[3], None) if ">" in bound[2] else (None, bound[3])
    elif (span := _RANGE.fullmatch(text)) and (span[2] or span[4]):
        name, percent, low, high = span[1], bool(span[3] or span[5]), span[2], span[4]
    else:
        typed = given[:80]
        raise _refused(
            Message("write escape>=60%, no_winner<=5% or turns=10..15, not “{given}”.", given=typed)
        )
    metric = MEASURES.parse(Option("targets"), name, METRICS)
    numbers = [float(n.replace(",", ".")) / (100 if percent else 1) if n else None for n in (low, high)]
    if metric == "turns" and percent:
        raise _refused(Message("in “{given}”, a length is in turns, not per cent.", given=given))
    if metric != "turns" and any(n and n > 1 for n in numbers):
        raise _refused(Message("in “{given}”, write a rate as 60% or 0.6.", given=given))
    return Target(text, metric, numbers[0] or 0.0, math.inf if numbers[1] is None else numbers[1])
