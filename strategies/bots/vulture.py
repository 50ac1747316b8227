"""Lets the others hunt, gathers Tirs by the Gare nearest the lair, and kills whoever wins the Prime."""

from sim.jit.bits import only
from sim.jit.compiler import compiled, inlined
from strategies.api import NOBODY, Action, Decision, Parameter, Seat, Table
from strategies.tactics.habits import (
    NO_CHOICE,
    bide,
    is_moving,
    pick_victim,
    routine,
    urgent_card,
    walk,
    weapon,
)
from strategies.tactics.situation import closest, leaders, places_of, rivals, rivals_in_range

pounce_at = Parameter(0.5, 0, 1, "Starts to wound the leader once the Esprit has this share of its PV left.")
patience = Parameter(25, 0, 1000, "After this many turns it stops waiting and shoots at anyone.")
heal_at = Parameter(2, 0, 99, "Plays a Bandage at this many PV or fewer.")


@compiled
def vulture(table: Table, me: Seat) -> int:
    if is_moving(me):
        prey = _prey(table, me)
        return walk(table, me, places_of(table, prey) if prey else _ambush(table))
    if me.decision == Decision.SHOOT:
        return pick_victim(table, me, 0, 20)
    if me.decision != Decision.PLAY:
        return routine(table, me, True)
    card = urgent_card(table, me, heal_at(me))
    if card == NO_CHOICE and _prey(table, me) & rivals_in_range(table, me.seat, Action.SHOT):
        card = weapon(table, me)
    return bide(table, me) if card == NO_CHOICE else card


@inlined
def _prey(table: Table, me: Seat) -> int:
    if table.holder != NOBODY:
        return 1 << table.holder
    if table.turn > patience(me) or table.spirit_hp == 0:
        return rivals(table, me.seat)
    if table.spirit_hp <= pounce_at(me) * table.rules.spirit_hp:
        return leaders(table, rivals(table, me.seat))
    return 0


@inlined
def _ambush(table: Table) -> int:
    return closest(table.stations, only(table.lair))
