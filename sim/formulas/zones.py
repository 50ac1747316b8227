"""A zone as an expression gives it: its word, and above that the mask of its players or Lieux."""

from sim.cards.vocabulary import Zone
from sim.jit.bits import has, lowest
from sim.jit.compiler import compiled, inlined
from sim.limits import ALL_SEATS, BOARD, SEATS
from sim.state.codes import NOBODY, NOWHERE, Holder
from sim.state.table import NAMED_MARKERS, Table, Task


@inlined
def zone_of(zone: int) -> int:
    return zone & 0xFF


@inlined
def zone_owners(zone: int) -> int:
    return zone >> 8


@inlined
def zone_with(word: int, owners: int) -> int:
    return owners << 8 | word


@inlined
def _end_of_route(zone: int) -> int:
    return zone_of(zone) | (lowest(zone_owners(zone)) & 15) << 4


@inlined
def packed_route(origin: int, destination: int) -> int:
    """For an Event.TRANSFERS: a byte for each zone, with its word and its first player or Lieu."""
    return _end_of_route(origin) | _end_of_route(destination) << 8


def route_ends(route: int) -> list[tuple[Zone, int]]:
    """The origin and destination of a `packed_route`, each with its player or Lieu."""
    return [(list(Zone)[end & 15], end >> 4 & 15) for end in (route, route >> 8)]


@compiled
def own_holder(table: Table, scope: Task) -> int:
    """The Holder that is the card of this task."""
    clause = table.rules.clauses[scope.clause]
    if scope.copy != NOBODY:
        return Holder.EFFECT + scope.copy
    if clause.on_character:
        return Holder.SEAT + scope.actor
    return clause.holder if scope.site == NOWHERE else Holder.PLACE + scope.site


@inlined
def holders_of(table: Table, scope: Task, zone: int) -> tuple[int, int]:
    """A first Holder, and the mask of those of the zone, counted from it."""
    word = zone_of(zone)
    if word == Zone.ON_CARD:
        return own_holder(table, scope), 1
    if word == Zone.PLACE:
        return Holder.PLACE, zone_owners(zone)
    return Holder.SEAT, zone_owners(zone) & ALL_SEATS if word == Zone.FRONT else 0


@inlined
def marker_index(holder: int, name: int) -> int:
    """`name` counts from 1. Only seats and Lieux keep markers apart by name."""
    if name == 0 or not Holder.SEAT <= holder < Holder.SPIRIT:
        return holder
    return NAMED_MARKERS + (name - 1) * (SEATS + BOARD) + holder - Holder.SEAT


@compiled
def is_slot_in(table: Table, scope: Task, index: int, zone: int, family: int) -> bool:
    slot, word = table.slots[index], zone_of(zone)
    if slot.family != family:
        return False
    if word == Zone.ASIDE or word == Zone.OUT:
        return slot.zone == word and (word == Zone.OUT or slot.holder == scope.shared.aside)
    first, holders = holders_of(table, scope, zone)
    return (
        slot.zone == Zone.ON_CARD and 0 <= slot.holder - first < BOARD and has(holders, slot.holder - first)
    )


@compiled
def is_laid_in(table: Table, index: int, zone: int) -> bool:
    laid, word = table.laid[index], zone_of(zone)
    if word == Zone.FRONT:
        return (
            table.rules.cards[laid.card].personal
            and laid.site == NOWHERE
            and has(zone_owners(zone), laid.owner)
        )
    return word == Zone.TABLE or (
        word == Zone.PLACE and laid.site != NOWHERE and has(zone_owners(zone), laid.site)
    )
