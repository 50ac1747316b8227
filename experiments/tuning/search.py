"""A local search from today's deck: take a small step, and keep it if it does better on the same deals.

docs/method.md compares it with Optuna.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from random import Random

from experiments.tuning.space import Design, Space

# What one PV changed or one card replaced must earn, summed over the player counts, to be kept.
CHANGE_COST = 0.001

Misses = Mapping[int, float]  # by player count, how far the targets are missed


@dataclass(frozen=True)
class Trial:
    design: Design
    misses: Misses
    distance: float

    @property
    def miss(self) -> float:
        return sum(self.misses.values())

    @property
    def merit(self) -> tuple[bool, float]:
        """Lower is better. Meeting every target comes before any saving of changes."""
        return self.miss > 0, self.miss + CHANGE_COST * self.distance


def search(space: Space, judge: Callable[[Design], Misses], seed: int) -> Iterator[Trial]:
    """Today's deck, then one trial after another without end. Each draws from its own number."""

    def tried(design: Design) -> Trial:
        return Trial(design, judge(design), space.distance(design))

    best = tried(space.today)
    yield best
    number = 0
    while True:
        number += 1
        random = Random(f"{seed}/{number}")
        design = space.step(best.design, random, homeward=random.random() < (0.15 if best.miss else 0.6))
        if not best.miss and space.distance(design) > best.distance:
            # With the targets met only a smaller change can win, so pay for this step with others back.
            for _ in range(20):
                if space.distance(design) >= best.distance:
                    design = space.step(design, random, homeward=True)
        trial = tried(design)
        if all(key.startswith("spirit_hp.") for key in design if design[key] != best.design[key]):
            trial = tried(_best_of_each(space, best, trial))
        best = min(best, trial, key=lambda candidate: candidate.merit)
        yield trial


def _best_of_each(space: Space, best: Trial, trial: Trial) -> Design:
    """One player count's PV touch no other, so a step in all of them is so many trials at once."""
    design = dict(best.design)
    for players in trial.misses:
        if (key := f"spirit_hp.{players}") in design:
            options = [
                Trial(t.design, {players: t.misses[players]}, abs(t.design[key] - space.today[key]))
                for t in (best, trial)
            ]
            design[key] = min(options, key=lambda option: option.merit).design[key]
    return design


def finalists(trials: list[Trial]) -> list[Trial]:
    """The best trial, then up to two that trade some of its gain for fewer changes."""
    best = min(trials, key=lambda trial: trial.merit)
    chosen = [best]
    for share in (2 / 3, 1 / 3):
        cheaper = min(
            (t for t in trials if t.distance <= share * best.distance), key=lambda trial: trial.merit
        )
        if cheaper.distance and all(cheaper.design != trial.design for trial in chosen):
            chosen.append(cheaper)
    return chosen
