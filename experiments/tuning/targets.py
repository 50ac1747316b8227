"""`--target`: a range that a measure must stay in, at every player count and against every Esprit."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from experiments.stats.intervals import Estimate
from experiments.stats.paired import Paired
from experiments.stats.result import HEADLINES, Result
from sim.problems import InputError, Message, at, fold, unknown_word

METRICS = (*HEADLINES, "no_winner")
_SYNONYMS = {
    "escapes": "escape",
    "fuite": "escape",
    "fuites": "escape",
    "dernier_survivant": "last_survivor",
    "sans_vainqueur": "no_winner",
    "esprit_tue": "spirit_killed",
    "tours": "turns",
    "length": "turns",
}
_NUMBER = r"(\d{1,6}(?:[.,]\d+)?|[.,]\d+)(%?)"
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
        return outside / self._unit

    def paired_miss(self, result: Result) -> Paired:
        """The miss with its sampling error, to tell whether two decks really differ."""
        estimate = result.estimate(self.metric)
        slope = (estimate.high > self.high) - (estimate.low < self.low)
        return replace(result.paired(self.metric) * (slope / self._unit), value=self.miss(estimate))

    @property
    def _unit(self) -> float:
        return max(self.low if math.isinf(self.high) else self.high, 1) if self.metric == "turns" else 1

    def status(self, estimate: Estimate) -> str:
        if self.low <= estimate.low and estimate.high <= self.high:
            return "met"
        return "missed" if estimate.high < self.low or estimate.low > self.high else "borderline"


def parse_targets(given: Sequence[str]) -> list[Target]:
    if not given:
        raise InputError(Message('Give a target, as in --target "escape>=60%" --target turns=10..15.'))
    targets = sorted({_parse(text) for text in given}, key=lambda target: target.text)
    for metric in METRICS:
        same = [target for target in targets if target.metric == metric]
        if same and max(target.low for target in same) > min(target.high for target in same):
            raise InputError(
                at("--target", Message("no value can meet {targets}.", targets=[t.text for t in same]))
            )
    return targets


def _parse(given: str) -> Target:
    text = "".join(given.replace("≥", ">=").replace("≤", "<=").split())
    low = high = None
    if bound := _BOUND.fullmatch(text):
        name, percent = bound[1], bool(bound[4])
        low, high = (bound[3], None) if ">" in bound[2] else (None, bound[3])
    elif (span := _RANGE.fullmatch(text)) and (span[2] or span[4]):
        name, percent, low, high = span[1], bool(span[3] or span[5]), span[2], span[4]
    else:
        raise InputError(
            at(
                "--target",
                Message("write escape>=60%, no_winner<=5% or turns=10..15, not “{given}”.", given=given[:80]),
            )
        )
    metric = _SYNONYMS.get(word := fold(name.replace("-", "_")), word)
    if metric not in METRICS:
        raise InputError(at("--target", unknown_word(name, METRICS)))
    numbers = [float(n.replace(",", ".")) / (100 if percent else 1) if n else None for n in (low, high)]
    if metric == "turns" and percent:
        raise InputError(
            at("--target", Message("in “{given}”, a length is in turns, not per cent.", given=given))
        )
    if metric != "turns" and any(n and n > 1 for n in numbers):
        raise InputError(at("--target", Message("in “{given}”, write a rate as 60% or 0.6.", given=given)))
    return Target(text, metric, numbers[0] or 0.0, math.inf if numbers[1] is None else numbers[1])
