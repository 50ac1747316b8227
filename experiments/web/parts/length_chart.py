"""Where the lengths of games go in a drawing of 100 × 100, whose top is y = 0."""

from dataclasses import dataclass

import numpy as np

from experiments.judging import Comparison, Target

_AXES = (20, 30, 40, 60, 80, 100, 200, 500)  # few, so that the axis seldom jumps under a slider
_SHOWN = 0.99


@dataclass(frozen=True)
class LengthChart:
    after: str  # SVG paths
    before: str
    ticks: list[tuple[float, int]]
    band: tuple[float, float] | None  # the target's x and width


def length_chart(sides: Comparison, target: Target | None) -> LengthChart:
    played = [side.results for side in (sides.after, sides.before) if side.results]
    shares = [np.mean([result.lengths / result.games for result in results], axis=0) for results in played]
    needed = max(int(np.searchsorted(side.cumsum(), _SHOWN)) for side in shares)
    last = next((axis for axis in _AXES if axis >= needed), needed)
    tallest = max(side[: last + 1].max() for side in shares)

    def x(turn: float) -> float:
        return round(100 * (min(turn, last + 0.5) + 0.5) / (last + 1), 2)

    paths = [
        "M0 100"
        + "".join(
            f"V{100 - 92 * share / tallest:.1f}H{x(turn + 0.5)}"
            for turn, share in enumerate(side[: last + 1])
        )
        + "V100"
        for side in shares
    ]
    ticks = [(x(turn), turn) for turn in range(0, last + 1, max(5, last // 50 * 10 or last // 40 * 10))]
    band = (x(target.low), x(target.high) - x(target.low)) if target else None
    return LengthChart(paths[0], "".join(paths[1:]), ticks, band)
