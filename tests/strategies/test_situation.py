"""The bots' quick readings of the table agree with plain loops."""

import numpy as np

from sim.jit.compiler import compiled
from sim.jit.lanes import above, as_members, least, most, within
from sim.state.table import Table
from strategies.tactics.situation import closest


@compiled
def lanes(table: Table, which: int, number: int) -> int:
    return (
        above(table.hp, number),
        above(table.played, number),
        within(table.position, number),
        as_members(table.position, number),
        most(table.hp, number),
        least(table.hp, number),
    )[which]


def mask(members):
    return sum({1 << int(member) for member in members})


def test_lanes_agree_with_loops(monkeypatch):
    monkeypatch.setattr("sim.jit.compiler.cache_folder", lambda *_: None)
    random, table = np.random.default_rng(0), Table()
    for seats in range(1, 256):
        table.hp, table.played, table.position = random.integers([[-3], [-1], [0]], 9, (3, 8))
        bound, listed = seats % 9 - 2, [seat for seat in range(8) if seats >> seat & 1]
        assert lanes(table, 0, bound) == mask(np.flatnonzero(table.hp > bound))
        assert lanes(table, 1, bound) == mask(np.flatnonzero(table.played > bound))
        assert lanes(table, 2, 2 * seats) == mask(np.flatnonzero(2 * seats >> table.position & 1))
        assert lanes(table, 3, seats) == mask(table.position[listed])
        assert (lanes(table, 4, seats), lanes(table, 5, seats)) == (
            max(table.hp[listed]),
            min(table.hp[listed]),
        )


def test_closest_agrees_with_counting_steps():
    def steps(place, goal):
        return min(
            (abs(place // 3 - g // 3) + abs(place % 3 - g % 3) for g in range(9) if goal >> g & 1), default=0
        )

    for goal in range(512):
        for among in (1, 11, 186, 260, 416, 511):
            places = [place for place in range(9) if among >> place & 1]
            least = min(steps(place, goal) for place in places)
            assert closest(among, goal) == sum(1 << place for place in places if steps(place, goal) == least)
