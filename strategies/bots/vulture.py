"""Lets the others hunt, gathers Tirs by the Gare nearest the lair, and kills whoever wins the Prime.

When nobody else is hunting, or it finds itself in the lead, it hunts.
"""

from sim.jit.bits import only
from sim.jit.compiler import compiled
from sim.jit.lanes import most
from strategies.api import Parameter, Seat, Table
from strategies.tactics.aims import EXPENDABLE, attack, duck_fury, hunt, is_hunt_on
from strategies.tactics.habits import is_moving
from strategies.tactics.situation import closest, foes, leaders

FIGHTS = True

pounce_at = Parameter(0.5, 0, 1, "Starts to wound the leader once the Esprit has this share of its PV left.")


@compiled
def vulture(table: Table, me: Seat) -> int:
    others = foes(table, me)
    if table.spirit_hp > 0:
        if table.points[me.seat] > most(table.points, others):
            return hunt(table, me)
        if table.spirit_hp <= pounce_at(me) * table.rules.spirit_hp:
            others = leaders(table, others)
        elif not is_hunt_on(table, me):
            return hunt(table, me)
        elif is_moving(me):
            return closest(me.options & ~only(table.lair), closest(table.stations, only(table.lair)))
        else:
            others = 0
    return attack(table, me, others) or duck_fury(table, me, EXPENDABLE)
