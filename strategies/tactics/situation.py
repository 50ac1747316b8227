"""What a player can tell at a glance: distances, who is in range, who is dangerous."""

import numpy as np

from sim.board import MAX_STEPS, SIGHT, STEPS, WHOLE_BOARD
from sim.cards.vocabulary import Action, Thing
from sim.clauses.standing import modifier
from sim.clauses.targets import extremes, rivals_within
from sim.jit.bits import has, lowest, only
from sim.jit.compiler import inlined
from sim.jit.lanes import above, as_members
from sim.limits import BOARD, SEATS
from sim.rules.actions import reach
from sim.state.codes import NOBODY, NOWHERE, Hook
from sim.state.table import Table

_TO_NEAREST = np.array(
    [
        [min((STEPS[a, b] for b in range(BOARD) if mask >> b & 1), default=0) for a in range(BOARD)]
        for mask in range(512)
    ],
    np.int8,
)
# For a mask of Lieux: those at each number of steps from the nearest of them, nine bits for each number.
_RINGS = (1 << np.arange(BOARD) + BOARD * _TO_NEAREST.astype(np.int64)).sum(axis=1)
_EVERY_RING = sum(1 << BOARD * steps for steps in range(MAX_STEPS + 1))


@inlined
def steps_to(place: int, places: int) -> int:
    """Steps from a Lieu to the nearest of a mask of Lieux; 0 if the mask is empty."""
    return _TO_NEAREST[places & 511, place]


@inlined
def closest(among: int, goal: int) -> int:
    """The Lieux of a mask that are fewest steps from `goal`; all of them if `goal` is empty."""
    rings = _RINGS[goal & WHOLE_BOARD] & among * _EVERY_RING
    return rings >> BOARD * (lowest(rings | 1 << 62) // BOARD) & WHOLE_BOARD


@inlined
def places_in_range(table: Table, seat: int, action: int, place: int) -> int:
    """The Lieux that this player's Action would reach from `place`, their modifiers included."""
    return SIGHT[reach(table, action, modifier(table, Hook.RANGE + action, seat)), place]


@inlined
def rivals_in_range(table: Table, seat: int, action: int) -> int:
    return rivals_within(table, seat, reach(table, action, modifier(table, Hook.RANGE + action, seat)))


@inlined
def damage(table: Table, seat: int, action: int) -> int:
    """What this player's Tir, Roulette or Exorcisme would take away."""
    return (2 if action == Action.ROULETTE else 1) + modifier(table, Hook.DAMAGE + action, seat)


@inlined
def hunting_ground(table: Table, seat: int) -> int:
    """The Lieux from which this player can hit the Esprit; empty while it is hidden and once it is dead."""
    if table.lair == NOWHERE or table.spirit_hp == 0:
        return 0
    return places_in_range(table, seat, Action.EXORCISM, table.lair)


@inlined
def can_hit_spirit(table: Table, seat: int) -> bool:
    return has(hunting_ground(table, seat), table.position[seat])


@inlined
def missing_hp(table: Table, seat: int) -> int:
    return table.rules.player_hp + modifier(table, Hook.MAX_HP, seat) - table.hp[seat]


@inlined
def rivals(table: Table, seat: int) -> int:
    return table.alive & ~(1 << seat)


@inlined
def with_hp_at_most(table: Table, seats: int, hp: int) -> int:
    return seats & ~above(table.hp, hp)


@inlined
def weakest(table: Table, seats: int) -> int:
    """Those of these players who are tied for fewest PV."""
    return extremes(table, seats, Thing.HP, -1)


@inlined
def leaders(table: Table, seats: int) -> int:
    """Those of these players who are tied for most points."""
    return extremes(table, seats, Thing.POINTS, 1)


@inlined
def can_kill(table: Table, seat: int) -> bool:
    """Whether a Tir could finish a rival in range."""
    targets = rivals_in_range(table, seat, Action.SHOT)
    return with_hp_at_most(table, targets, damage(table, seat, Action.SHOT)) != 0


@inlined
def holder_in_range(table: Table, seat: int) -> bool:
    return table.holder != NOBODY and has(rivals_in_range(table, seat, Action.SHOT), table.holder)


@inlined
def maybe_armed(table: Table, seats: int) -> int:
    """Those known to hold a Tir, or holding cards enough to make it likely."""
    armed = above(table.hand_size, 3)
    for seat in range(SEATS):
        armed |= (table.known[seat, Action.SHOT] > 0) << seat
    return armed & seats


@inlined
def under_threat(table: Table, seat: int) -> bool:
    return maybe_armed(table, rivals_within(table, seat, 1)) != 0


@inlined
def places_of(table: Table, seats: int) -> int:
    """The Lieux on which these players stand."""
    return as_members(table.position, seats)


@inlined
def prime_goal(table: Table, seat: int) -> int:
    """Where the Prime calls a player: a Gare for its holder, its Lieu if it lies there, else nowhere."""
    return table.stations if table.holder == seat else only(table.prime_place)


@inlined
def seen_hunting(table: Table) -> int:
    """The living players who have hit the Esprit or, early on, opened the game with a Rituel."""
    opened = above(table.history[1], Action.RITUAL - 1) & ~above(table.history[1], Action.RITUAL)
    return (above(table.last_hit, 0) | opened * (table.turn < 8)) & table.alive
