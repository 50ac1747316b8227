"""Outlasts the others: empties its hand to duck a Furie that wounds, keeps its distance, shoots to kill.

When nobody else is hunting, it hunts.
"""

from sim.jit.compiler import compiled
from strategies.api import NOBODY, Action, Decision, Parameter, Seat, Table, can, count
from strategies.tactics.aims import attack, duck_fury, hunt, is_hunt_on, keep_away
from strategies.tactics.habits import is_moving
from strategies.tactics.situation import doomed, foes, maybe_armed, places_of, under_threat

FIGHTS = True
DEFAULTS = {"heal_at": 3}

dodge_at = Parameter(2, 0, 99, "Under threat, plays an Esquive at this many PV or fewer.")
fight_at = Parameter(2, 0, 8, "Comes out to fight when this many players or fewer are left.")


@compiled
def survivor(table: Table, me: Seat) -> int:
    others, seat = foes(table, me), me.seat
    fights = count(table.alive) <= fight_at(me) or table.spirit_hp == 0
    if not fights and not is_hunt_on(table, me):
        return hunt(table, me)
    if is_moving(me) and table.holder == NOBODY and not (fights and me.hand[Action.SHOT]):
        return keep_away(me, places_of(table, maybe_armed(table, others)))
    wanted = attack(table, me, others if fights or me.hand[Action.SHOT] > 2 else doomed(table, seat) & others)
    if wanted or me.decision != Decision.PLAY:
        return wanted
    if table.hp[seat] <= dodge_at(me) and can(me, Action.DODGE) and under_threat(table, seat):
        return 1 << Action.DODGE
    return duck_fury(table, me, me.options)
