"""A handler for each Quantity, named after it. `a`, `b` and `c` are its arguments.

`hidden` is the address of the Game, or 0 where only the table may be read. No word that needs it is then
allowed: see `clause.is_secret`.
"""

from sim.board import DIAGONAL
from sim.cards.vocabulary import Pick, Piece, Quantity, Zone
from sim.formulas.places import distance
from sim.formulas.seats import standing_on
from sim.formulas.targets import picked
from sim.formulas.zones import (
    holders_of,
    is_laid_in,
    is_slot_in,
    marker_index,
    zone_of,
    zone_owners,
    zone_with,
)
from sim.jit.bits import count, has, lowest, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.dispatch import dispatcher
from sim.limits import ALL_SEATS, ANATHEMAS, HISTORY, MAX_AMOUNT, SEATS
from sim.state.codes import NO_SEAT, NOBODY, NOWHERE
from sim.state.game import game_at
from sim.state.table import Table, Task

MY_DIE, SECOND_DIE = SEATS, SEATS + 1


@compiled
def cards_in(table: Table, scope: Task, hidden: int, zone: int, kinds: int) -> int:
    """The Action cards of these kinds in a zone; with no kinds, all of them."""
    word, total = zone_of(zone), 0
    if word == Zone.HAND:
        for seat in members(zone_owners(zone) & ALL_SEATS):
            total += 0 if kinds else table.hand_size[seat]
            for kind in members(kinds):
                total += game_at(hidden).seats[seat].hand[kind]
    elif word == Zone.DISCARDS:
        for kind in range(table.rules.kind_count):
            total += table.discards[kind] * (kinds == 0 or has(kinds, kind))
    elif word == Zone.LAST_DISCARD:
        return table.discard_count > 0 and (
            kinds == 0 or has(kinds, table.discard_order[table.discard_count - 1])
        )
    elif word == Zone.PLAYED:
        for seat in members(zone_owners(zone) & ALL_SEATS):
            total += only(table.played[seat]) & (kinds if kinds else -1) != 0
    elif word == Zone.PILE or word == Zone.BOTTOM:
        return table.pile_size
    else:
        for index in range(table.slot_count):
            if is_slot_in(table, scope, index, zone, Piece.ANY_ACTION):
                total += kinds == 0 or has(kinds, game_at(hidden).secrets.slotted[index])
    return total


@compiled
def effects_in(table: Table, scope: Task, zone: int) -> int:
    total = 0
    for index in range(table.laid_count):
        total += is_laid_in(table, index, zone)
    for index in range(table.slot_count):
        total += is_slot_in(table, scope, index, zone, Piece.EFFECT)
    return total


@compiled
def markers_in(table: Table, scope: Task, zone: int, name: int) -> int:
    first, holders = holders_of(table, scope, zone)
    total = 0
    for offset in members(holders):
        total += table.markers[marker_index(first + offset, name)]
    return total


@inlined
def _hp(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    total = table.spirit_hp if a & NO_SEAT else 0
    for seat in members(a & ALL_SEATS):
        total += table.hp[seat]
    return total


@inlined
def _missing_hp(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    total = max(table.rules.spirit_hp - table.spirit_hp, 0) if a & NO_SEAT else 0
    for seat in members(a & ALL_SEATS):
        total += max(table.max_hp[seat] - table.hp[seat], 0)
    return total


@inlined
def _max_hp(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return table.max_hp[lowest(a)] if a & ALL_SEATS else table.rules.spirit_hp if a else 0


@inlined
def _hand(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    if b == 0 and count(a & ALL_SEATS) == 1:
        return table.hand_size[lowest(a)]
    return cards_in(table, scope, hidden, zone_with(Zone.HAND, a), b)


@inlined
def _points(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    total = 0
    for seat in members(a & ALL_SEATS):
        total += table.points[seat]
    return total


@inlined
def _markers(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return markers_in(table, scope, a, b)


@inlined
def _cards(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return cards_in(table, scope, hidden, a, b)


@inlined
def _effects(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return effects_in(table, scope, a)


@inlined
def _anathemas(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return ANATHEMAS - count(table.anathemas_left)


@inlined
def _turn(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return table.turn


@inlined
def _die(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    """`a` is 0 for the card's own die."""
    return scope.shared.dice[lowest(a) if a & ALL_SEATS else MY_DIE]


@inlined
def _second_die(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return scope.shared.dice[SECOND_DIE]


@inlined
def _distance(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return distance(a, b, False)


@inlined
def _steps(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return distance(a, b, True)


@inlined
def _lost_hp(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    total = 0
    for seat in members(a & ALL_SEATS):
        total += table.logs[(table.turn - b) & 1].lost[seat]
    return total


@inlined
def _dealt(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    total = 0
    for seat in members(a & ALL_SEATS):
        total += table.logs[(table.turn - b) & 1].dealt[seat]
    return total


@inlined
def _amount(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return scope.amount


@inlined
def _done(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return scope.shared.done


@inlined
def _all(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return MAX_AMOUNT


@inlined
def _chosen(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return max(picked(scope, Pick.NUMBER), 0)


@inlined
def _named_kind(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(picked(scope, Pick.KIND))


@inlined
def _same_kind(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return only(scope.shared.card - 1)


@inlined
def _prime(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return a & only(table.holder) != 0


@inlined
def _revealed(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return table.lair != NOWHERE


@inlined
def _on_station(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    for seat in members(a & ALL_SEATS):
        if has(table.stations, table.position[seat]):
            return 1
    return 0


@inlined
def _holds(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return b != 0 and cards_in(table, scope, hidden, zone_with(Zone.HAND, a), b) > 0


@inlined
def _card_is(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return a & only(scope.shared.card - 1) != 0


@inlined
def _played(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    """A card committed face down is not known until all are shown."""
    for seat in members(a & ALL_SEATS):
        action = table.history[(table.turn - c) & HISTORY - 1, seat]
        if action != NOBODY and has(b, action):
            return 1
    return 0


@inlined
def _moved(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return table.logs[(table.turn - b) & 1].moved & a != 0


@inlined
def _is_on(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return standing_on(table, a) & b != 0


@inlined
def _diagonal(table: Table, scope: Task, hidden: int, a: int, b: int, c: int) -> int:
    return b != 0 and DIAGONAL[lowest(b)] & a != 0


quantity_named = dispatcher(Quantity, globals())
