"""A trial: some changes, and how far they leave each case from the aim."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from statistics import fmean

from experiments.scenario import Scenario
from experiments.studies.edits.cost import Changes, count_edits, levers_moved, subjects_of
from experiments.studies.edits.space import Space

# For each scenario, over so many games: 0 where the aim is reached, else how far off it is. 0.01 is a point.
Scorer = Callable[[Sequence[Scenario], int], Sequence[float]]
CONFIRMING = 4  # times the usual games, before a trial is believed
EDIT_PRICE, _SIZE_PRICE = 0.005, 0.001


@dataclass(frozen=True, eq=False)
class Trial:
    changes: Changes
    misses: Mapping[Scenario, float]  # by case
    size: float

    @property
    def miss(self) -> float:
        return fmean(self.misses.values())

    @property
    def edits(self) -> int:
        return count_edits(self.changes)

    @property
    def subjects(self) -> frozenset[str]:
        return subjects_of(self.changes)

    @cached_property
    def levers(self) -> frozenset[str]:
        return levers_moved(self.changes)

    @property
    def score(self) -> float:
        """Lower is better. Each edit must earn half a point in the average case."""
        return self.miss + EDIT_PRICE * self.edits + _SIZE_PRICE * self.size

    @property
    def rank(self) -> tuple[float, ...]:
        """Reaching the aim comes first, and then the fewest edits."""
        return (1, self.score) if self.miss else (0, self.edits, self.size)


def tried(
    space: Space, score: Scorer, candidates: Sequence[Changes], cases: Sequence[Scenario], games: int
) -> list[Trial]:
    """Best first. All play the same deals."""
    misses = iter(score([case.having(changes) for changes in candidates for case in cases], max(games, 1)))
    trials = [Trial(c, {case: next(misses) for case in cases}, space.size(c)) for c in candidates]
    return sorted(trials, key=lambda trial: trial.score)


def varied(trials: Sequence[Trial], most: int, alike: int) -> list[Trial]:
    """The first so many, of which at most `alike` move the same levers."""
    kept: list[Trial] = []
    for trial in trials:
        if len(kept) < most and sum(other.levers == trial.levers for other in kept) < alike:
            kept.append(trial)
    return kept
