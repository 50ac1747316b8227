"""One version of the game against another: how each measure shifts, and whether it is nearer the goal."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import product
from operator import sub
from typing import Any

import numpy as np

from experiments.judging.cases import case_of
from experiments.judging.goal import Target
from experiments.judging.version import Version
from experiments.stats.intervals import CONFIDENCE, UNKNOWN, Estimate, critical, jointly
from experiments.stats.measures import card_of, is_share
from experiments.stats.result import Result, difference
from sim.counting import Worse
from sim.limits import GROUPS
from sim.measures import EXTREMES, declared

MATTERS = 0.01  # of the miss: a point of a rate, or a hundredth of the intended length
_NEGLIGIBLE_IN_A_CASE = 0.1  # what each case must surely be within, for the whole to be negligible
UNFAIR = 0.25  # of a fair share: wins that are this far off it are worth a word
_MENDED = 0.15  # and a card that comes back from this far has been mended
_HARM = 0.05  # the least shift that is a side effect: points of a rate, or a share of anything else
_DRAWS = 1000


class Judgement(StrEnum):
    BETTER = "better"
    WORSE = "worse"
    MIXED = "mixed"
    NEGLIGIBLE = "negligible"
    UNCLEAR = "unclear"

    @classmethod
    def of(cls, closer: Estimate, negligible: float = 2 * MATTERS) -> "Judgement":
        if closer.side() and abs(closer.value) >= MATTERS:
            return cls.BETTER if closer.value > 0 else cls.WORSE
        return cls.NEGLIGIBLE if max(-closer.low, closer.high) < negligible else cls.UNCLEAR


@dataclass(frozen=True)
class Shift:
    """One measure, before and after. A version that lacks its card leaves that side unknown."""

    measure: str
    before: Estimate
    after: Estimate
    difference: Estimate
    fair_shares: tuple[float, float]  # before and after
    relative: Estimate = UNKNOWN  # for wins: the difference in fair shares
    players: int = 0  # the one count that it is about, if the comparison has others

    @property
    def in_fair_shares(self) -> tuple[float, float]:
        """Wins before and after. What is unknown is taken as fair."""
        pairs = zip((self.before, self.after), self.fair_shares, strict=True)
        old, new = (wins.value / fair if wins.known and fair else 1 for wins, fair in pairs)
        return old, new

    @property
    def is_of_a_card(self) -> bool:
        return self.measure.startswith(("character_", "place_"))

    @property
    def harm(self) -> int:
        """1 if it is clearly worse by enough to matter, -1 if it is as clearly better, else 0."""
        worse, side = declared(self.measure)[0].worse, self.difference.side()
        if worse is Worse.UNFAIR:
            old, new = (abs(wins - 1) for wins in self.in_fair_shares)
            moved = self.relative if self.relative.known else self.difference
            is_clear = moved.side() if self.before.known else self.after.side(self.fair_shares[1])
            matters = (
                abs(new - old) >= _HARM and (new > UNFAIR or old > max(new, _MENDED)) and self.after.known
            )
            return (1 if new > old else -1) if is_clear and matters else 0
        if self.measure in EXTREMES and max(abs(self.before.value - 1), abs(self.after.value - 1)) <= UNFAIR:
            return 0
        matters = abs(self.difference.value) >= _HARM * (1 if is_share(self.measure) else self.before.value)
        return (side if worse is Worse.HIGHER else -side) if worse and matters else 0

    def as_data(self) -> dict[str, Any]:
        levels = {"base": self.before, "changed": self.after}
        known = {side: level.value if level.known else None for side, level in levels.items()}
        return self.difference.as_data() | known | {"clear": bool(self.difference.side())}


@dataclass(frozen=True, eq=False)
class Comparison:
    before: Version
    after: Version
    among: int = 1  # how many such comparisons were made, or chosen from: their intervals all hold at once

    def only(self, kept: Callable[[Result], bool]) -> "Comparison":
        return Comparison(self.before.only(kept), self.after.only(kept), self.among)

    def against(self, spirit: str) -> "Comparison":
        return self.only(lambda case: case_of(case).spirit == spirit)

    @cached_property
    def tables(self) -> dict[str, "Comparison"]:
        """The second opinions."""
        before, after = self.before.tables, self.after.tables
        return {name: Comparison(before[name], after[name], len(after)) for name in before if name in after}

    def shift(self, measure: str, among: int = 1) -> Shift:
        """`among` is how many shifts are looked at together."""
        before, after = self.before, self.after
        confidence, relative = jointly(among * self.among), UNKNOWN
        change = difference(before.paired(measure), after.paired(measure), measure, confidence)
        if declared(measure)[0].worse is Worse.UNFAIR:
            relative = (after.in_fair_shares(measure) - before.in_fair_shares(measure)).estimate(confidence)
        levels = before.level(measure), after.level(measure)
        return Shift(measure, *levels, change, self._fair_shares, relative)

    @cached_property
    def _fair_shares(self) -> tuple[float, float]:
        return self.before.paired("fair_share").value, self.after.paired("fair_share").value

    @cached_property
    def _moved(self) -> list[Shift]:
        """Each measure that is clearly worse or better, overall or else at some player count."""
        counts = {case.players for case in self.before.cases} & {case.players for case in self.after.cases}
        parts = {0: self} | {n: self._with(n) for n in sorted(counts) if len(counts) > 1}
        named = (*self.after.measures, *(m for r in self.after.results for m in r.measures("place_")))
        measures, found = [measure for measure in dict.fromkeys(named) if declared(measure)[0].worse], []
        for measure in measures:
            shifts = (
                replace(part.shift(measure, 2 * len(measures) * (len(counts) if n else 1)), players=n)
                for n, part in parts.items()
            )
            whole, *by_count = shifts
            by_count.sort(key=lambda shift: -abs(shift.difference.value))
            found += [shift for harm in (1, -1) for shift in (whole, *by_count) if shift.harm == harm][:1]
        return sorted(found, key=lambda s: -abs(sub(*s.in_fair_shares)) if s.is_of_a_card else 0)

    def _with(self, players: int) -> "Comparison":
        before, after = (
            Version([result for result in side.results if result.players == players], side.goal)
            for side in (self.before, self.after)
        )
        return Comparison(before, after, self.among)

    @property
    def side_effects(self) -> list[Shift]:
        """The cards, then the measures, that are clearly worse, whatever the goal says of them."""
        return [shift for shift in self._moved if shift.harm > 0]

    @property
    def mended(self) -> list[Shift]:
        """The cards that come clearly nearer their fair share."""
        return [shift for shift in self._moved if shift.harm < 0 and shift.is_of_a_card]

    def side_effects_data(self) -> list[dict[str, Any]]:
        """A card goes by its own name."""
        deck = self.after.scenario.file.deck
        return [
            {
                "name": card.name if (card := s.is_of_a_card and card_of(s.measure, deck)) else s.measure,
                "measure": s.measure,
                "players": s.players or None,
                **s.as_data(),
            }
            for s in self.side_effects
        ]

    @cached_property
    def closer(self) -> Estimate:
        """By how much the miss shrinks, in the average case."""
        return self._closer(self.before.cases, self.after.cases, self.after.goal.targets, 1)

    @cached_property
    def by_target(self) -> dict[Target, Estimate]:
        return {aim: self._closer(self.before.cases, self.after.cases, [aim], 1) for aim in self.after.goal}

    @cached_property
    def by_case(self) -> dict[Result, Judgement]:
        """For each of the later version's cases that the earlier has too."""
        earlier: dict[object, list[Result]] = {}
        for case in self.before.cases:
            earlier.setdefault(case_of(case), []).append(case)
        pairs = [(own.pop(0), case) for case in self.after.cases if (own := earlier.get(case_of(case)))]
        targets = self.after.goal.targets
        return {
            new: Judgement.of(self._closer([old], [new], targets, len(pairs)), _NEGLIGIBLE_IN_A_CASE)
            for old, new in pairs
        }

    def cases(self, judgement: Judgement) -> list[Result]:
        return [case for case, own in self.by_case.items() if own is judgement]

    @cached_property
    def judgement(self) -> Judgement:
        """That of the average case if it is clear. Otherwise no case may hide in the average."""
        if (overall := Judgement.of(self.closer)) in (Judgement.BETTER, Judgement.WORSE):
            return overall
        if moved := [way for way in (Judgement.BETTER, Judgement.WORSE) if self.cases(way)]:
            return Judgement.MIXED if len(moved) > 1 else moved[0]
        return Judgement.UNCLEAR if self.cases(Judgement.UNCLEAR) else overall

    @property
    def against_the_grain(self) -> list[Target]:
        """The targets that clearly fare otherwise than the whole."""
        others = {Judgement.BETTER, Judgement.WORSE} - {self.judgement}
        return [target for target, closer in self.by_target.items() if Judgement.of(closer) in others]

    @property
    def most_moved(self) -> Target:
        return max(self.by_target, key=lambda target: abs(self.by_target[target].value))

    @cached_property
    def _draws(self) -> dict[tuple[Result, Target], list[tuple[float, Any, float]]]:
        """A miss stops shrinking once its target is met, so no formula gives its interval. The error of each
        group of games is drawn again instead: the same draw for both versions, as they share their deals.
        """
        random, draws = np.random.default_rng(0), defaultdict(list)
        by_group = random.standard_normal((_DRAWS, GROUPS))
        for case in dict.fromkeys((*self.before.cases, *self.after.cases)):
            for target in self.after.goal.applying(case):
                for seen in case.parts(target.measure).values():
                    errors = by_group @ seen.errors + math.sqrt(seen.doubt) * random.standard_normal(_DRAWS)
                    draws[case, target].append((seen.value, np.append(0, errors), seen.leeway / target.scale))
        return draws

    def _closer(
        self, before: Sequence[Result], after: Sequence[Result], targets: Sequence[Target], among: int
    ) -> Estimate:
        groups = min(GROUPS, *(case.games for case in (*before, *after)))
        reach = critical(jointly(among * self.among), groups - 1) / critical(CONFIDENCE) if groups > 1 else 0
        values, slack = np.zeros(1 + _DRAWS), 0.0 if reach else math.inf  # as it was seen, then in each draw
        for cases, weight in ((before, 1 / len(before)), (after, -1 / len(after))):
            for case, target in product(cases, targets):
                for n, (value, errors, own) in enumerate(self._draws[case, target]):
                    values += weight * (target.gap_of if n else target.gap)(value + reach * errors)
                    slack += 0 if n else abs(weight) * own
        seen, (low, high) = float(values[0]), np.quantile(values[1:], [0.025, 0.975]).tolist()
        return Estimate(seen, min(low, seen) - slack, max(high, seen) + slack)

    def as_data(self) -> dict[str, Any]:
        return {
            "verdict": self.judgement,
            "closer": self.closer.as_data(),
            "by_target": {target.text: Judgement.of(closer) for target, closer in self.by_target.items()},
            "by_case": [{**case_of(case)._asdict(), "verdict": own} for case, own in self.by_case.items()],
        }
