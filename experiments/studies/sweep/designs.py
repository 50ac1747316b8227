"""Which combinations of values get a cell: all of them, one change at a time, or a space-filling sample."""

import itertools
import math
from collections.abc import Sequence
from typing import Any

from experiments.scenario import CASE_KEYS, Scenario
from experiments.scenario.axes import MAX_CELLS, Axis, is_count, label_of, too_many_cells
from experiments.scenario.counts import counts_of, fewest, group_of, spread
from sim.problems import InputError

DESIGNS = ("grid", "each", "sample")
Point = dict[str, Any]


def points(base: Scenario, axes: Sequence[Axis], design: str, samples: int) -> list[Point]:
    """Whatever the design, each point is played at every player count and Esprit that is varied."""
    cases = _grid([axis for axis in axes if axis.key in CASE_KEYS])
    others = [axis for axis in axes if axis.key not in CASE_KEYS]
    if design == "each":
        chosen = [{}, *({axis.key: value} for axis in others for value in axis.values)]
    elif design == "sample" and others:
        most_players = max(case.get("players", base.variant.players) for case in cases)
        chosen = _sample(base, others, samples, most_players)
    else:
        chosen = _grid(others)
    if len(cases) * len(chosen) > MAX_CELLS:
        raise InputError(too_many_cells())
    return [case | point for case in cases for point in chosen]


def _grid(axes: Sequence[Axis]) -> list[Point]:
    if math.prod(len(axis.values) for axis in axes) > MAX_CELLS:
        raise InputError(too_many_cells())
    keys = [axis.key for axis in axes]
    return [dict(zip(keys, values, strict=True)) for values in itertools.product(*(a.values for a in axes))]


def _sample(base: Scenario, axes: Sequence[Axis], samples: int, players: int) -> list[Point]:
    """A scrambled Halton sequence: asking for more samples keeps the earlier ones."""
    from scipy.stats import qmc

    found = {}
    for row in qmc.Halton(len(axes), seed=base.seed).random(samples):
        point = {a.key: a.values[int(x * len(a.values))] for a, x in zip(axes, row, strict=True)}
        if base.keep_size:
            for group in {group_of(key) for key in point if is_count(key)}:
                point |= _onto_total(base, axes, point, group, players)
        found[tuple(map(label_of, point.values()))] = point
    return list(found.values())


def _onto_total(base: Scenario, axes: Sequence[Axis], point: Point, group: str, players: int) -> Point:
    """When every card of a type is varied, none is left to make up the total, so the sample itself must."""
    counts = counts_of(base.file.deck, base.file.settings, group)
    if counts.keys() - point.keys() - base.options.keys():
        return {}
    bounds = {
        a.key: (max(min(a.values), fewest(a.key, base.variant, players)), max(a.values))
        for a in axes
        if a.key in counts
    }
    drawn = {key: max(point[key], low) for key, (low, _high) in bounds.items()}
    fixed = sum(base.options[key] for key in counts if key not in drawn)
    return spread(drawn, sum(counts.values()) - fixed - sum(drawn.values()), bounds) or {}
