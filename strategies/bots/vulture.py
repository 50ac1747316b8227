"""Lets the others hunt, gathers Tirs by the Gare nearest the lair, and kills whoever wins the Prime."""

from sim.cards.vocabulary import Thing
from sim.clauses.targets import extremes
from sim.jit.compiler import compiled, inlined
from strategies.api import NOBODY, NOWHERE, Action, Decision, Parameter, Seat, Table, members, steps_to
from strategies.tactics.habits import (
    NO_CHOICE,
    by_habit,
    idle_card,
    is_moving,
    pick_victim,
    urgent_card,
    walk,
    weapon,
)
from strategies.tactics.situation import places_of, rivals, rivals_in_range

pounce_at = Parameter(0.5, 0, 1, "Starts to wound the leader once the Esprit has this share of its PV left.")
patience = Parameter(25, 0, 1000, "After this many turns it stops waiting and shoots at anyone.")
heal_at = Parameter(2, 0, 99, "Plays a Bandage at this many PV or fewer.")


@compiled
def vulture(table: Table, me: Seat) -> int:
    if is_moving(me):
        prey = _prey(table, me)
        return walk(table, me, places_of(table, prey) if prey else _ambush(table), 0)
    if me.decision == Decision.SHOOT:
        return pick_victim(table, me, 0, 20)
    if me.decision != Decision.PLAY:
        return by_habit(table, me, True)
    card = urgent_card(table, me, heal_at(me))
    if card == NO_CHOICE and _prey(table, me) & rivals_in_range(table, me.seat, Action.SHOT):
        card = weapon(table, me)
    return idle_card(table, me, True) if card == NO_CHOICE else card


@inlined
def _prey(table: Table, me: Seat) -> int:
    if table.holder != NOBODY:
        return 1 << table.holder
    if table.turn > patience(me) or table.spirit_hp == 0:
        return rivals(table, me.seat)
    if table.spirit_hp <= pounce_at(me) * table.rules.spirit_hp:
        return extremes(table, rivals(table, me.seat), Thing.POINTS, 1)
    return 0


@inlined
def _ambush(table: Table) -> int:
    if table.lair == NOWHERE:
        return table.stations
    nearest = 0
    for place in members(table.stations):
        nearest |= (steps_to(table.lair, 1 << place) == steps_to(table.lair, table.stations)) << place
    return nearest
