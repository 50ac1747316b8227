"""A version of the game against the targets, and whether another does better. docs/method.md explains."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from experiments.language import _, number
from experiments.language.wording import listed, metric_name
from experiments.running.run import Run
from experiments.stats.intervals import CONFIDENCE, Estimate, critical, jointly
from experiments.stats.paired import Average, Paired
from experiments.stats.result import Result, level
from experiments.studies.targets import Target, parse_targets
from sim.counting import GROUPS

BETTER, WORSE, NEGLIGIBLE, UNCLEAR = "better", "worse", "negligible", "unclear"
MATTERS = 0.01  # of the miss: a point of a rate, or a hundredth of the intended length
_DRAWS = 1000


def targets_of(run: Run) -> list[Target]:
    return parse_targets(run.spec.get("targets", []))


def target_in_words(target: Target) -> str:
    def bound(value: float) -> str:
        shown = round(value * (1 if target.metric == "turns" else 100), 4)
        digits = number(shown, str(len(f"{shown:f}".rstrip("0").partition(".")[2])))
        return digits if target.metric == "turns" else _("{n}%", n=digits)

    if math.isinf(target.high):
        span = _("at least {low}", low=bound(target.low))
    elif not target.low:
        span = _("at most {high}", high=bound(target.high))
    else:
        span = _("{low} to {high}", low=bound(target.low), high=bound(target.high))
    counted = {
        "turns": _("{span} turns", span=span),
        "escape": _("{span} of escapes", span=span),
        "no_winner": _("{span} with no winner", span=span),
    }
    return counted.get(target.metric) or _("{span} of “{what}”", span=span, what=metric_name(target.metric))


def targets_in_words(targets: Sequence[Target]) -> str:
    return listed([target_in_words(target) for target in targets])


def cases_in(results: Iterable[Result]) -> list[Result]:
    """A result for each Esprit of each."""
    return [part for result in results for _spirit, part in result.by_spirit()]


def average(cases: Iterable[Result], metric: str) -> Paired:
    """Each case counts the same."""
    total = Average()
    for case in cases:
        total.add(case.paired(metric))
    return total.paired()


def level_over(results: Sequence[Result], metric: str) -> Estimate:
    return results[0].estimate(metric) if len(results) == 1 else level(average(results, metric), metric)


@dataclass(frozen=True)
class Standing:
    """Where one version stands. A case is the games against one Esprit at one player count."""

    cases: Sequence[Result]
    targets: Sequence[Target]

    def status(self, case: Result) -> str:
        statuses = {target.status(case.estimate(target.metric)) for target in self.targets}
        return next((status for status in ("missed", "borderline") if status in statuses), "met")

    def having(self, status: str) -> list[Result]:
        return [case for case in self.cases if self.status(case) == status]

    @cached_property
    def met(self) -> int:
        return len(self.having("met"))

    @cached_property
    def worst(self) -> tuple[Result, Target]:
        """The widest miss that is certain, else the likeliest."""

        def miss(check: tuple[Result, Target]) -> tuple[bool, float, float]:
            case, target = check
            estimate = case.estimate(target.metric)
            return target.status(estimate) == "missed", target.gap(estimate.value), target.miss(estimate)

        return max(((case, target) for case in self.cases for target in self.targets), key=miss)

    def as_data(self) -> dict[str, Any]:
        return {"cases": len(self.cases), "met": self.met, "missed": len(self.having("missed"))}


@dataclass(frozen=True)
class Judgement:
    closer: Estimate  # by how much the miss shrinks, in the average case
    by_target: Mapping[Target, Estimate]

    @property
    def verdict(self) -> str:
        return verdict_on(self.closer)

    def against_the_grain(self) -> list[Target]:
        """The targets that clearly fare otherwise than the whole."""
        others = {BETTER, WORSE} - {self.verdict}
        return [target for target, closer in self.by_target.items() if verdict_on(closer) in others]

    @property
    def most_moved(self) -> Target:
        return max(self.by_target, key=lambda target: abs(self.by_target[target].value))

    def as_data(self) -> dict[str, Any]:
        return {
            "verdict": self.verdict,
            "closer": self.closer.as_data(),
            "by_target": {target.text: verdict_on(closer) for target, closer in self.by_target.items()},
        }


def verdict_on(closer: Estimate) -> str:
    if closer.side() and abs(closer.value) >= MATTERS:
        return BETTER if closer.value > 0 else WORSE
    return NEGLIGIBLE if max(-closer.low, closer.high) < 2 * MATTERS else UNCLEAR


def verdict_name(verdict: str) -> str:
    return {BETTER: _("better"), WORSE: _("worse"), NEGLIGIBLE: _("negligible")}.get(verdict) or _("unclear")


def judge(
    before: Sequence[Result], after: Sequence[Result], targets: Sequence[Target], comparisons: int = 1
) -> Judgement:
    """Whether the cases `after` are nearer the targets. `comparisons` is how many were judged or chosen from.

    A miss stops shrinking once its target is met, so its interval comes from redrawing the error of each
    group of games: the same draw for both versions, which keeps what their shared deals give.
    """
    random = np.random.default_rng(0)
    by_group = random.standard_normal((_DRAWS, GROUPS))
    groups = min(case.paired("turns").groups for case in (*before, *after))
    reach = critical(jointly(comparisons), groups - 1) / critical(CONFIDENCE) if groups > 1 else 0

    def misses(cases: Sequence[Result], target: Target) -> Any:
        """The miss as it was seen, then in each draw."""
        total = np.zeros(1 + _DRAWS)
        for case in cases:
            seen = case.paired(target.metric)
            errors = by_group @ seen.errors + math.sqrt(seen.doubt) * random.standard_normal(_DRAWS)
            total += target.gap(seen.value + reach * np.append(0, errors))
        return total / len(cases)

    def estimate(values: Any) -> Estimate:
        low, high = np.quantile(values[1:], [0.025, 0.975]) if reach else (-math.inf, math.inf)
        return Estimate(float(values[0]), float(min(low, values[0])), float(max(high, values[0])))

    closer = {target: misses(before, target) - misses(after, target) for target in targets}
    return Judgement(estimate(sum(closer.values())), {target: estimate(c) for target, c in closer.items()})
