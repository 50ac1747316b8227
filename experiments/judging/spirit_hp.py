"""Which PV to print for the Esprit. A sweep, a tuning and an audit all choose them here."""

from collections.abc import Mapping

# In the units of a miss: for missing at all, for doubling the PV, and for fewer PV with more players.
_MISSING, _DOUBLING, _DIPPING = 0.1, 0.03, 0.02


def cost_of(miss: float) -> float:
    """Meeting the goal beats coming near it."""
    return min(miss, 1e6) + _MISSING * (miss > 0)


def choose_hp(costs: Mapping[int, Mapping[int, float]], today: Mapping[int, int]) -> dict[int, int]:
    """One row of the table: by player count, the PV nearest to today's of those that cost least.

    `costs` has, by player count, the cost of each PV that was played.
    """
    counts, paths = sorted(costs), [(0.0, [0])]
    for players in counts:
        paths = [
            min(
                (
                    cost + own + _DOUBLING * abs(hp / today[players] - 1) + _DIPPING * (hp < path[-1]),
                    [*path, hp],
                )
                for cost, path in paths
            )
            for hp, own in costs[players].items()
        ]
    return dict(zip(counts, min(paths)[1][1:], strict=True))
