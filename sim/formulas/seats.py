"""Sets of players that the rules and the cards both name. Reads the public table and changes nothing."""

from sim.board import SIGHT
from sim.cards.vocabulary import Holding
from sim.jit.bits import clockwise, count, members
from sim.jit.compiler import compiled, inlined
from sim.jit.lanes import above, least, most, within
from sim.limits import MAX_ACTIONS
from sim.settings import reading
from sim.state.table import Table

_FIRST_TWO = reading("fury_ties", "first_two")


@inlined
def standing_on(table: Table, places: int) -> int:
    """The living players on any of these Lieux."""
    return within(table.position, places) & table.alive


@inlined
def rivals_within(table: Table, seat: int, reach: int) -> int:
    return standing_on(table, SIGHT[reach, table.position[seat]]) & ~(1 << seat)


@inlined
def extremes(table: Table, seats: int, holding: int, sign: int) -> int:
    """Those of `seats` tied for most (`sign` 1) or least (-1) PV, cards or points."""
    amounts = (
        table.hp if holding == Holding.HP else table.hand_size if holding == Holding.HAND else table.points
    )
    if sign > 0:
        return seats & above(amounts, most(amounts, seats) - 1)
    return seats & ~above(amounts, least(amounts, seats))


@compiled
def fury_victims(table: Table) -> int:
    """Most PV, then most cards in hand."""
    victims, record = 0, -(1 << 62)
    for seat in members(table.alive):  # quicker than `extremes`, as the hands have only just changed
        weight = table.hp[seat] * (MAX_ACTIONS + 1) + table.hand_size[seat]
        victims = victims * (weight <= record) | (weight >= record) << seat
        record = max(record, weight)
    if table.rules.fury_ties != _FIRST_TWO:
        return victims
    first_two = 0
    for seat in clockwise(victims, table.coin):
        if count(first_two) < 2:
            first_two |= 1 << seat
    return first_two
