"""Fits the Esprits' PV to the aim. A case's PV touch no other case, so each is searched alone."""

from collections.abc import Mapping, Sequence

from experiments.scenario import Scenario
from experiments.studies.edits.cost import HP_TABLE, Changes, without
from experiments.studies.edits.space import Space, steps
from experiments.studies.edits.trials import CONFIRMING, Judge

# In the units of a miss: for missing at all, for doubling the PV, and for fewer PV with more players.
_MISSING, _DOUBLING, _DIPPING = 0.1, 0.03, 0.02
_MOST_PASSES = 8

Curve = dict[int, float]  # one case's miss, by PV


def fitted(space: Space, judge: Judge, changes: Changes, games: int) -> Changes:
    """These changes with the table of PV that suits them: the nearest to today's that reaches the aim."""
    others = without(changes, HP_TABLE)
    curves: dict[Scenario, Curve] = {case: {} for case in space.ranges.hps}

    def play(wanted: Sequence[tuple[Scenario, int]], games: int) -> None:
        scenarios = [case.having({**others, **space.hp_table({case: hp})}) for case, hp in wanted]
        for (case, hp), miss in zip(wanted, judge(scenarios, max(games, 1)), strict=True):
            curves[case][hp] = miss

    play([(case, hp) for case in curves for hp in _ladder(space, case)], games // 2)
    confirmed: set[tuple[Scenario, int]] = set()
    for _pass in range(_MOST_PASSES):
        best = _best_table(curves)
        if between := [(case, hp) for case in best for hp in _around(curves[case], best[case], case)]:
            play(between, games // 2)
        elif unsure := [pair for pair in best.items() if pair not in confirmed]:
            play(unsure, CONFIRMING * games)
            confirmed.update(unsure)
        else:
            break
    return space.applied(others, space.hp_table(_best_table(curves)))


def _ladder(space: Space, case: Scenario) -> list[int]:
    today, (low, high) = case.variant.spirit_hp, space.hp_range(case)
    may_stay = low <= today <= high or HP_TABLE not in space.ranges.imposed
    tables = case.value_of(f"spirit_hp.{case.variant.spirits[0].id}.{case.variant.players}")
    return [today] * may_stay + [hp for hp in steps(today, (low, high), 8) if 1 <= tables + hp - today <= 999]


def _around(curve: Curve, best: int, case: Scenario) -> list[int]:
    """Half-way to each neighbour but today's PV, which may lie outside the range."""
    today = case.variant.spirit_hp
    if best == today:
        return []
    below = max((hp for hp in curve if today != hp < best), default=best)
    above = min((hp for hp in curve if today != hp > best), default=best)
    return sorted({(below + best) // 2, (best + above) // 2} - curve.keys())


def _best_table(curves: Mapping[Scenario, Curve]) -> dict[Scenario, int]:
    """For each Esprit, the cheapest path through the player counts."""
    table: dict[Scenario, int] = {}
    for spirit in dict.fromkeys(case.variant.spirits[0].id for case in curves):
        cases = sorted(
            (c for c in curves if c.variant.spirits[0].id == spirit), key=lambda c: c.variant.players
        )
        paths: list[tuple[float, tuple[int, ...]]] = [(0, (0,))]
        for case in cases:
            today = case.variant.spirit_hp
            paths = [
                min(
                    (cost + own + _DIPPING * (hp < path[-1]), (*path, hp))
                    for own in [min(miss, 1e6) + _MISSING * (miss > 0) + _DOUBLING * abs(hp - today) / today]
                    for cost, path in paths
                )
                for hp, miss in curves[case].items()
            ]
        table |= zip(cases, min(paths)[1][1:], strict=True)
    return table
