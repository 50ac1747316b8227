"""Fits the Esprits' PV to the goal. A case's PV touch no other case, so each is searched alone."""

from collections.abc import Mapping, Sequence

from experiments.judging import case_of
from experiments.judging.spirit_hp import choose_hp, cost_of
from experiments.scenario import Scenario
from experiments.studies.edits.cost import HP_TABLE, Changes, without
from experiments.studies.edits.space import Space, steps
from experiments.studies.edits.trials import CONFIRMING, Scorer

_MOST_PASSES = 8

Curve = dict[int, float]  # one case's miss, by PV


def fitted(space: Space, score: Scorer, changes: Changes, games: int) -> Changes:
    """These changes, with the table of PV that suits them."""
    others = without(changes, HP_TABLE)
    return space.applied(others, space.hp_table(best_hp(space, score, others, games)))


def best_hp(space: Space, score: Scorer, others: Changes, games: int) -> dict[Scenario, int]:
    """For each case whose PV may change, once `others` have."""
    curves: dict[Scenario, Curve] = {case: {} for case in space.ranges.hps}

    def play(wanted: Sequence[tuple[Scenario, int]], games: int) -> None:
        scenarios = [case.having({**others, **space.hp_table({case: hp})}) for case, hp in wanted]
        for (case, hp), miss in zip(wanted, score(scenarios, max(games, 1)), strict=True):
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
    return _best_table(curves)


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
    table: dict[Scenario, int] = {}
    for spirit in dict.fromkeys(case_of(case).spirit for case in curves):
        row = {case.variant.players: case for case in curves if case_of(case).spirit == spirit}
        costs = {n: {hp: cost_of(miss) for hp, miss in curves[case].items()} for n, case in row.items()}
        chosen = choose_hp(costs, {players: case.variant.spirit_hp for players, case in row.items()})
        table |= {row[players]: hp for players, hp in chosen.items()}
    return table
