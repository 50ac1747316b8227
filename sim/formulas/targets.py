"""A handler for each word of Target, named after it.

`a`, `b` and `c` are its arguments, and it gives a mask. The commonest words are Registers instead.
"""

from sim.board import MAX_RANGE, STEPS
from sim.cards.vocabulary import Pick, Target
from sim.formulas.seats import fury_victims, rivals_within, standing_on
from sim.jit.bits import first_clockwise, lowest, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.dispatch import dispatcher
from sim.limits import ALL_SEATS, LAST_SEAT
from sim.state.codes import NO_SEAT, Register
from sim.state.table import Table, Task

LEFT_OUT = -(1 << 40)  # the score of a player whom `ceux` does not keep


@inlined
def picked(scope: Task, pick: int) -> int:
    """-1 until it is made."""
    return scope.shared.picks.made[pick] - 1


@compiled
def _within(table: Table, seats: int, reach: int) -> int:
    found = 0
    for seat in members(seats & ALL_SEATS):
        found |= rivals_within(table, seat, max(0, min(reach, MAX_RANGE)))
    return found


@compiled
def seat_before(table: Table, seat: int) -> int:
    """The living player on that seat's right."""
    before = (seat - 1) & LAST_SEAT
    while table.alive >> before & 1 == 0 and before != seat:
        before = (before - 1) & LAST_SEAT
    return before


@compiled
def _by_steps(table: Table, seats: int, sign: int) -> int:
    found, record = 0, LEFT_OUT
    for rival in members(table.alive & ~seats if seats & ALL_SEATS else 0):
        score = sign * STEPS[table.position[lowest(seats)], table.position[rival]]
        found = 1 << rival if score > record else found | (score == record) << rival
        record = max(record, score)
    return found


@inlined
def _chosen(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(picked(scope, Pick.CHOSEN))


@inlined
def _second(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(picked(scope, Pick.SECOND))


@inlined
def _random(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(picked(scope, Pick.RANDOM_PLAYER))


@inlined
def _all(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return table.alive


@inlined
def _others(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return table.alive & ~a


@inlined
def _neighbours(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return _within(table, a, 1 + scope.reach)


@inlined
def _same_place(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return _within(table, a, 0)


@inlined
def _left(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return 1 << first_clockwise(table.alive, (lowest(a) + 1) & LAST_SEAT) if a & ALL_SEATS else 0


@inlined
def _right(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return 1 << seat_before(table, lowest(a)) if a & ALL_SEATS else 0


@inlined
def _nearest(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return _by_steps(table, a, -1)


@inlined
def _farthest(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return _by_steps(table, a, 1)


@inlined
def _most(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    """This and the next two score one player, and the best are kept."""
    return a


@inlined
def _least(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return -a


@inlined
def _those(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return 0 if a else LEFT_OUT


@inlined
def _source(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(scope.source)


@inlined
def _subject(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(scope.subject)


@inlined
def _attackers(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    found = 0
    for seat in members(a & ALL_SEATS):
        found |= table.logs[(table.turn - b) & 1].attackers[seat]
    return found


@inlined
def _holder(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(table.holder)


@inlined
def _first(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return 1 << table.coin


@inlined
def _owner(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    if picked(scope, Pick.LAYER) >= 0:
        return 1 << picked(scope, Pick.LAYER)
    for index in range(table.laid_count):
        if table.laid[index].copy == scope.copy:
            return only(table.laid[index].owner)
    return only(scope.actor)


@inlined
def _victims(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    """They stay the same while a Furie plays out; for a permanent clause they are looked up each time."""
    victims = picked(scope, Pick.VICTIMS)
    if victims >= 0:
        return victims
    return table.fury_victims if scope.fury and table.fury_victims else fury_victims(table)


@inlined
def _spirit(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return NO_SEAT if table.spirit_hp > 0 else 0


@inlined
def _dead(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return (1 << table.rules.players) - 1 & ~table.alive


@inlined
def _on(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return standing_on(table, a)


@inlined
def _last_hitter(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    for seat in members(table.alive if table.spirit_hits else 0):
        if table.last_hit[seat] == table.spirit_hits:
            return 1 << seat
    return 0


@inlined
def _given(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return scope.given


players_named = dispatcher([word for word in Target if word.name not in Register.__members__], globals())
