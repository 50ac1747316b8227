"""Outlasts the others: empties its hand to duck a Furie that wounds, keeps its distance, shoots to kill."""

from sim.jit.compiler import compiled, inlined
from strategies.api import Action, Decision, Parameter, Seat, Table, can, count
from strategies.tactics.card_sense import Fury, fury_kind
from strategies.tactics.habits import (
    NO_CHOICE,
    flee,
    idle_card,
    is_moving,
    routine,
    spare_card,
    urgent_card,
    walk,
    weapon,
)
from strategies.tactics.situation import can_kill, maybe_armed, places_of, rivals, under_threat

heal_at = Parameter(3, 0, 99, "Plays a Bandage at this many PV or fewer.")
dodge_at = Parameter(2, 0, 99, "Under threat, plays an Esquive at this many PV or fewer.")
fight_at = Parameter(2, 0, 8, "Comes out to fight when this many players or fewer are left.")
patience = Parameter(20, 0, 1000, "After this many turns it stops waiting and shoots at anyone.")


@compiled
def survivor(table: Table, me: Seat) -> int:
    if me.decision == Decision.PLAY:
        return _card(table, me)
    if not is_moving(me):
        return routine(table, me, True)
    others = rivals(table, me.seat)
    if me.hand[Action.SHOT] and _is_out(table, me):
        return walk(table, me, places_of(table, others))
    return flee(table, me, places_of(table, maybe_armed(table, others)))


@inlined
def _is_out(table: Table, me: Seat) -> bool:
    return count(table.alive) <= fight_at(me) or table.turn > patience(me)


@inlined
def _card(table: Table, me: Seat) -> int:
    card = urgent_card(table, me, heal_at(me))
    ducks = fury_kind(table) == Fury.WOUNDS
    fights = _is_out(table, me) or me.hand[Action.SHOT] > 2 or can_kill(table, me.seat)
    if card == NO_CHOICE and fights:
        card = weapon(table, me)
    if card != NO_CHOICE:
        return card
    if table.hp[me.seat] <= dodge_at(me) and can(me, Action.DODGE) and under_threat(table, me.seat):
        return Action.DODGE
    return spare_card(table, me, True, me.options) if ducks else idle_card(table, me, True)
