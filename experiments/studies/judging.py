"""A version of the game against the targets, and whether another does better. docs/method.md explains."""

import itertools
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

BETTER, WORSE, MIXED, NEGLIGIBLE, UNCLEAR = "better", "worse", "mixed", "negligible", "unclear"
MATTERS = 0.01  # of the miss: a point of a rate, or a hundredth of the intended length
_MATTERS_IN_A_CASE = 0.1  # what one case must surely be within, for the whole to be negligible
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
    by_case: Mapping[Result, Estimate]  # of the later version, allowing for their number

    def cases(self, verdict: str) -> list[Result]:
        return [case for case, closer in self.by_case.items() if verdict_on(closer) == verdict]

    @property
    def verdict(self) -> str:
        """That of the average case if it is clear. Otherwise no case may hide in the average."""
        if (overall := verdict_on(self.closer)) in (BETTER, WORSE):
            return overall
        if moved := [verdict for verdict in (BETTER, WORSE) if self.cases(verdict)]:
            return MIXED if len(moved) > 1 else moved[0]
        widest = max((max(-closer.low, closer.high) for closer in self.by_case.values()), default=0)
        return overall if widest < _MATTERS_IN_A_CASE else UNCLEAR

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
            "by_case": [
                {"spirit": case.spirits[0].id, "players": case.players, "verdict": verdict_on(closer)}
                for case, closer in self.by_case.items()
            ],
        }


def verdict_on(closer: Estimate) -> str:
    if closer.side() and abs(closer.value) >= MATTERS:
        return BETTER if closer.value > 0 else WORSE
    return NEGLIGIBLE if max(-closer.low, closer.high) < 2 * MATTERS else UNCLEAR


def verdict_name(verdict: str) -> str:
    names = {BETTER: _("better"), WORSE: _("worse"), MIXED: _("mixed"), NEGLIGIBLE: _("negligible")}
    return names.get(verdict) or _("unclear")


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
    earlier = {(case.spirits[0].id, case.players): case for case in before}
    pairs = [(earlier[key], case) for case in after if (key := (case.spirits[0].id, case.players)) in earlier]
    errors: dict[tuple[Result, Target], Any] = {}
    for case, target in itertools.product((*before, *after), targets):
        seen = case.paired(target.metric)
        errors[case, target] = by_group @ seen.errors + math.sqrt(seen.doubt) * random.standard_normal(_DRAWS)

    def closer(old: Sequence[Result], new: Sequence[Result], aims: Sequence[Target], among: int) -> Estimate:
        """As it was seen, then in each draw."""
        reach = critical(jointly(among), groups - 1) / critical(CONFIDENCE) if groups > 1 else 0
        values: Any = sum(
            sign * target.gap(case.paired(target.metric).value + reach * np.append(0, errors[case, target]))
            for cases, sign in ((old, 1 / len(old)), (new, -1 / len(new)))
            for case, target in itertools.product(cases, aims)
        )
        low, high = np.quantile(values[1:], [0.025, 0.975]) if reach else (-math.inf, math.inf)
        slack = sum(average(cases, aim.metric).slack / aim.unit for cases in (old, new) for aim in aims)
        return Estimate(float(values[0]), min(low, values[0]) - slack, max(high, values[0]) + slack)

    return Judgement(
        closer(before, after, targets, comparisons),
        {target: closer(before, after, [target], comparisons) for target in targets},
        {new: closer([old], [new], targets, comparisons * len(pairs)) for old, new in pairs},
    )
