"""A local search from today's deck: take a small step, and keep it if it does better on the same deals.

docs/method.md compares it with Optuna.
"""

from collections.abc import Iterator
from random import Random

from experiments.tuning.space import Design, Space
from experiments.tuning.trials import Judge, Trial

# The first trials scale every PV, since small steps learn nothing where the Esprit is never killed.
_OPENING = (1 / 2, 1 / 4, 1 / 8, 3 / 4, 3 / 2, 2)


def search(space: Space, judge: Judge, seed: int) -> Iterator[Trial]:
    """Today's deck, then one trial after another without end. Each draws from its own number."""
    best = Trial.of(space.today, space, judge)
    yield best
    opening = [space.scaled(factor) for factor in _OPENING if "spirit_hp" in space.groups]
    number = 0
    onward: Design | None = None  # the last step again, if it paid
    while True:
        number += 1
        design = opening.pop(0) if opening else onward or _neighbour(space, best, Random(f"{seed}/{number}"))
        trial = Trial.of(design, space, judge)
        if all(key.startswith("spirit_hp.") for key in design if design[key] != best.design[key]):
            trial = Trial.of(_best_of_each(space, best, trial), space, judge)
        onward = None
        if trial.merit < best.merit:
            onward = space.beyond(best.design, trial.design) if trial.miss else None
            best = trial
        yield trial


def _neighbour(space: Space, best: Trial, random: Random) -> Design:
    design = space.step(best.design, random, homeward=random.random() < (0.15 if best.miss else 0.6))
    if not best.miss and sum(space.moved(design)) > best.distance:
        # With the targets met only a smaller change can win, so pay for this step with others back.
        for _ in range(20):
            if sum(space.moved(design)) >= best.distance:
                design = space.step(design, random, homeward=True)
    return design


def _best_of_each(space: Space, best: Trial, trial: Trial) -> Design:
    """One player count's PV touch no other, so a step in all of them is so many trials at once."""
    design = dict(best.design)
    for players in trial.misses:
        if (key := f"spirit_hp.{players}") in design:
            design[key] = min((t.at(players, space) for t in (best, trial)), key=lambda t: t.merit).design[
                key
            ]
    return design


def cheaper(trials: list[Trial], distance: int) -> list[Design]:
    """The best trials within two thirds and one third of this much change."""
    within = ([t for t in trials if t.distance <= share * distance] for share in (2 / 3, 1 / 3))
    return [min(some, key=lambda trial: trial.merit).design for some in within]
