"""What a player can tell at a glance: distances, who is in range, who is dangerous."""

import numpy as np

from sim.board import MAX_STEPS, SIGHT, STEPS, WHOLE_BOARD
from sim.cards.vocabulary import Action, Holding
from sim.changes.blows import DAMAGE
from sim.formulas.seats import extremes, rivals_within
from sim.hooks.standing import modifier, rivals_to_aim_at
from sim.jit.bits import has, lowest, only
from sim.jit.compiler import inlined, seldom
from sim.jit.lanes import above, as_members
from sim.limits import BOARD, HISTORY, SEATS
from sim.rules.actions import reach
from sim.state.codes import NOBODY, NOWHERE, Hook, Phase
from sim.state.game import Seat
from sim.state.table import Table

_TO_NEAREST = np.array(
    [
        [min((STEPS[a, b] for b in range(BOARD) if mask >> b & 1), default=0) for a in range(BOARD)]
        for mask in range(1 << BOARD)
    ],
    np.int8,
)
# For a mask of Lieux: those at each number of steps from the nearest of them, nine bits for each number.
_RINGS = (1 << np.arange(BOARD) + BOARD * _TO_NEAREST.astype(np.int64)).sum(axis=1)
_EVERY_RING = sum(1 << BOARD * steps for steps in range(MAX_STEPS + 1))


@inlined
def steps_to(place: int, places: int) -> int:
    """Steps from a Lieu to the nearest of a mask of Lieux; 0 if the mask is empty."""
    return _TO_NEAREST[places & WHOLE_BOARD, place]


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
    return rivals_to_aim_at(
        table, seat, action, reach(table, action, modifier(table, Hook.RANGE + action, seat)), 0
    )


@inlined
def damage(table: Table, seat: int, action: int) -> int:
    """What this player's Tir, Roulette or Exorcisme would take away."""
    return DAMAGE[action] + modifier(table, Hook.DAMAGE + action, seat)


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
def allies(table: Table, me: Seat) -> int:
    """The living seats of this player's pact, which ends when a Prime appears or they are the last alive."""
    friends = me.player.allies & table.alive
    return friends if friends and table.spirit_hp > 0 and rivals(table, me.seat) != friends else 0


@inlined
def foes(table: Table, me: Seat) -> int:
    return rivals(table, me.seat) & ~allies(table, me)


@inlined
def with_hp_at_most(table: Table, seats: int, hp: int) -> int:
    return seats & ~above(table.hp, hp)


@inlined
def weakest(table: Table, seats: int) -> int:
    """Those of these players who are tied for fewest PV."""
    return extremes(table, seats, Holding.HP, -1)


@inlined
def leaders(table: Table, seats: int) -> int:
    """Those of these players who are tied for most points."""
    return extremes(table, seats, Holding.POINTS, 1)


@inlined
def doomed(table: Table, seat: int) -> int:
    """The rivals in range whom a Tir would finish."""
    targets = rivals_in_range(table, seat, Action.SHOT)
    return with_hp_at_most(table, targets, damage(table, seat, Action.SHOT))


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


@seldom
def _open_exits(table: Table, seat: int) -> int:
    here, found = table.position[seat], 0
    for place in range(BOARD):
        table.position[seat] = place  # for the rules' own look-up, and put back below
        is_way = has(table.stations, place) or modifier(table, Hook.FREE_ESCAPE, seat) > 0
        found |= (is_way and modifier(table, Hook.NO_ESCAPE, seat) == 0) << place
    table.position[seat] = here
    return found or table.stations


@inlined
def exits(table: Table, seat: int) -> int:
    """The Lieux from which this player could escape; the Gares if there is none."""
    is_altered = has(table.watched[Hook.NO_ESCAPE] | table.watched[Hook.FREE_ESCAPE], seat)
    return _open_exits(table, seat) if is_altered else table.stations


@inlined
def prime_goal(table: Table, seat: int) -> int:
    """Where the Prime calls a player: a Gare for its holder, its Lieu if it lies there, else nowhere."""
    return exits(table, seat) if table.holder == seat else only(table.prime_place)


@inlined
def who_played(table: Table, turn: int, action: int) -> int:
    """The seats that committed this Action on a recent turn."""
    cards = table.history[turn & HISTORY - 1]
    return above(cards, action - 1) & ~above(cards, action)


@inlined
def is_about_to_exorcise(table: Table, seat: int) -> bool:
    return table.played[seat] == Action.EXORCISM and Phase.COMMIT <= table.phase <= Phase.ACT
