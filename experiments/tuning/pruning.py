"""Takes back the changes that earn nothing.

The search meets the same deals hundreds of times, so some changes win there by luck. The judge given here
plays other deals, and more of them.
"""

from collections import Counter

from experiments.tuning.space import Design, Space
from experiments.tuning.trials import Judge, Trial

_ONE_STANDARD_ERROR = 0.6827
_ATTEMPTS = 2  # at taking back a card's change, each with another card that changed the other way


def pruned(design: Design, space: Space, judge: Judge) -> Design:
    best = Trial.of(design, space, judge)
    for group in ("effects", "actions"):
        best = _prune_cards(best, space.groups.get(group, []), space, judge)
    return _prune_hp(best, space, judge)


def _as_good(smaller: Trial, larger: Trial) -> bool:
    """Targets that are met must stay met. Otherwise, a change must show that it earns its price."""
    if not larger.miss:
        return not smaller.miss
    return (smaller.total - larger.total).estimate(_ONE_STANDARD_ERROR).low <= larger.price - smaller.price


def _prune_cards(best: Trial, keys: list[str], space: Space, judge: Judge) -> Trial:
    failed: set[tuple[str, str]] = set()
    while True:
        away = {key: best.design[key] - space.today[key] for key in keys}
        failures = Counter(key for pair in failed for key in pair)
        pairs = [
            (more, fewer)
            for more in keys
            for fewer in keys
            if away[more] > 0 > away[fewer]
            and (more, fewer) not in failed
            and min(failures[more], failures[fewer]) < _ATTEMPTS
        ]
        if not pairs:
            return best
        more, fewer = min(pairs, key=lambda p: (failures[p[0]] + failures[p[1]], away[p[0]] - away[p[1]]))
        cards = min(away[more], -away[fewer])
        back = {more: best.design[more] - cards, fewer: best.design[fewer] + cards}
        if _as_good(trial := Trial.of(best.design | back, space, judge), best):
            best = trial
        else:
            failed.add((more, fewer))


def _prune_hp(start: Trial, space: Space, judge: Judge) -> Design:
    """For every player count at once: today's PV if they will do, else a bisection towards them."""
    keys = {n: key for n in start.misses if (key := f"spirit_hp.{n}") in start.design}
    design = dict(start.design)
    too_near: dict[int, int] = {}
    while True:
        tried = {
            n: (design[key] + too_near[n]) // 2 if n in too_near else space.today[key]
            for n, key in keys.items()
            if (abs(design[key] - too_near[n]) > 1 if n in too_near else design[key] != space.today[key])
        }
        if not tried:
            return design
        trial = Trial.of(design | {keys[n]: hp for n, hp in tried.items()}, space, judge)
        for n, hp in tried.items():
            if _as_good(trial.at(n, space), start.at(n, space)):
                design[keys[n]] = hp
                too_near.setdefault(n, hp)
            else:
                too_near[n] = hp
