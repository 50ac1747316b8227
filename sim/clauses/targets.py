"""Columns `cible` and `si`: whom a clause reaches. Reads the public table and changes nothing."""

from sim.board import SIGHT
from sim.cards.vocabulary import About, Quantity, Target, Thing
from sim.jit.bits import clockwise, count, has, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.lanes import above, least, most, within
from sim.settings import reading
from sim.state.codes import NOWHERE
from sim.state.rules import FlatClause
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
def extremes(table: Table, seats: int, thing: int, sign: int) -> int:
    """Those of `seats` tied for most (`sign` 1) or least (-1) PV, cards or points."""
    amounts = table.hp if thing == Thing.HP else table.hand_size if thing == Thing.HAND else table.points
    if sign > 0:
        return seats & above(amounts, most(amounts, seats) - 1)
    return seats & ~above(amounts, least(amounts, seats))


@compiled
def fury_victims(table: Table) -> int:
    """Most PV, then most cards in hand."""
    victims = extremes(table, extremes(table, table.alive, Thing.HP, 1), Thing.HAND, 1)
    if table.rules.fury_ties != _FIRST_TWO:
        return victims
    first_two = 0
    for seat in clockwise(victims, table.coin):
        if count(first_two) < 2:
            first_two |= 1 << seat
    return first_two


@compiled
def reached(table: Table, clause: FlatClause, actor: int, subject: int, source: int, pick: int) -> int:
    """The living players that a clause's `cible` names. `pick` is a seat, a Lieu or the Furie's victims."""
    target = clause.target
    seats = 0
    if target == Target.ME:
        seats = only(actor)
    elif target == Target.ALL:
        seats = table.alive
    elif target == Target.VICTIMS:
        seats = pick if pick >= 0 else fury_victims(table)
    elif target == Target.RANDOM_PLACE:
        seats = standing_on(table, only(pick))
    elif target == Target.CHOSEN:
        seats = only(pick)
    elif target == Target.OTHERS:
        seats = ~only(actor)
    elif target == Target.NEIGHBOURS or target == Target.SAME_PLACE:
        seats = rivals_within(table, actor, target == Target.NEIGHBOURS)
    elif target == Target.MOST or target == Target.LEAST:
        seats = extremes(table, table.alive, clause.target_thing, 1 if target == Target.MOST else -1)
    elif target == Target.SOURCE:
        seats = only(source)
    elif target == Target.SUBJECT:
        seats = only(subject)
    elif target == Target.HOLDER:
        seats = only(table.holder)
    return seats & table.alive


@inlined
def _measure(table: Table, quantity: int, seat: int) -> int:
    if quantity == Quantity.TURN:
        return table.turn
    if quantity == Quantity.REVEALED:
        return table.lair != NOWHERE
    if quantity == Quantity.HP:
        return table.hp[seat]
    if quantity == Quantity.HAND:
        return table.hand_size[seat]
    if quantity == Quantity.POINTS:
        return table.points[seat]
    if quantity == Quantity.NEIGHBOURS:
        return count(rivals_within(table, seat, 1))
    if quantity == Quantity.PRIME:
        return table.holder == seat
    return has(table.stations, table.position[seat])


@compiled
def meets(table: Table, clause: FlatClause, about: int, seat: int, die: int, kinds_held: int) -> bool:
    """Whether `seat` meets the clause's conditions about it. The caller supplies what is not public."""
    for index in range(clause.condition_count):
        condition = clause.conditions[index]
        if condition.about != about:
            continue
        if condition.quantity == Quantity.DIE:
            value = die
        elif condition.quantity == Quantity.HOLDS:
            value = kinds_held >> condition.thing & 1
        else:
            value = _measure(table, condition.quantity, seat)
        if (condition.low <= value <= condition.high) == condition.negated:
            return False
    return True


@compiled
def choosable(table: Table, clause: FlatClause, actor: int) -> int:
    """Whom a `choisi` clause lets its player pick."""
    seats = rivals_within(table, actor, 2 if clause.target_thing == Thing.ANYWHERE else 1)
    if not clause.rivals_only:
        seats |= table.alive & 1 << actor
    if not clause.secret:
        for seat in members(seats):
            if not meets(table, clause, About.TARGET, seat, 0, 0):
                seats &= ~(1 << seat)
    return seats
