"""A handler for each word of Where, named after it. `a` and `b` are its arguments, and it gives a mask."""

from sim.board import CENTRE, COLUMN, CORNERS, MAX_STEPS, RANGE, ROW, SIGHT, STEPS, WALK, WHOLE_BOARD
from sim.cards.vocabulary import Pick, Where
from sim.formulas.targets import picked
from sim.jit.bits import has, lowest, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.dispatch import dispatcher
from sim.jit.lanes import as_members
from sim.limits import ALL_SEATS, BOARD
from sim.state.codes import NO_SEAT
from sim.state.table import Table, Task


@compiled
def distance(one: int, other: int, in_steps: bool) -> int:
    """Between the nearest two of these Lieux. With none, it is more than any on the board."""
    least = 2 * MAX_STEPS + 1
    for here in members(one):
        for there in members(other):
            least = min(least, STEPS[here, there] if in_steps else RANGE[here, there])
    return least


@compiled
def _one_step(places: int, goal: int, change: int) -> int:
    found = 0
    for place in members(WALK[1, lowest(places)] if places else 0):
        found |= (distance(1 << place, goal, True) == distance(places, goal, True) + change) << place
    return found


@compiled
def bearing(table: Table, symbol: int) -> int:
    """The Lieux that bear this Anathème."""
    found = 0
    for place in range(BOARD):
        found |= has(table.rules.cards[table.places[place]].anathemas, symbol) << place
    return found


@inlined
def _of(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return as_members(table.position, a & ALL_SEATS) | (only(table.lair) if a & NO_SEAT else 0)


@inlined
def _this(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    for index in range(table.laid_count):
        if table.laid[index].copy == scope.copy:
            return only(table.laid[index].site)
    return only(scope.site)


@inlined
def _chosen(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(picked(scope, Pick.CHOSEN_PLACE))


@inlined
def _random(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(picked(scope, Pick.RANDOM_PLACE))


@inlined
def _all(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return WHOLE_BOARD


@inlined
def _adjacent(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    found = 0
    for place in members(a):
        found |= WALK[1, place] & ~(1 << place)
    return found


@inlined
def _around(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    found = 0
    for place in members(a):
        found |= SIGHT[1, place] & ~(1 << place)
    return found


@inlined
def _closer(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return _one_step(b, a, -1)


@inlined
def _farther(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return _one_step(b, a, 1)


@inlined
def _row(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return ROW[lowest(a)] if a else 0


@inlined
def _column(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return COLUMN[lowest(a)] if a else 0


@inlined
def _opposite(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return 1 << BOARD - 1 - lowest(a) if a else 0


@inlined
def _centre(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return 1 << CENTRE


@inlined
def _corners(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return CORNERS


@inlined
def _stations(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return table.stations


@inlined
def _halts(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    found = 0
    for place in members(table.stations):
        found |= table.rules.cards[table.places[place]].halt << place
    return found


@inlined
def _gares(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return table.stations & ~_halts(table, scope, hidden, a, b, c)


@inlined
def _lair(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(table.lair)


@inlined
def _candidates(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return table.candidates


@inlined
def _origin(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return 1 << scope.amount // BOARD


@inlined
def _destination(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return 1 << scope.amount % BOARD


@inlined
def _named(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    found = 0
    for place in range(BOARD):
        found |= (table.places[place] == a) << place
    return found


@inlined
def _bearing(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return bearing(table, a)


places_named = dispatcher(Where, globals())
