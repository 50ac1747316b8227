"""Ignores the Esprit and plays for last survivor: stalks the weakest rival and shoots whenever it can."""

from sim.jit.compiler import compiled, inlined
from strategies.api import NOBODY, Action, Decision, Parameter, Seat, Table, can
from strategies.tactics.habits import NO_CHOICE, bide, is_moving, routine, urgent_card, walk, weapon
from strategies.tactics.situation import places_of, rivals, under_threat, weakest

heal_at = Parameter(2, 0, 99, "Plays a Bandage at this many PV or fewer.")
dodge_at = Parameter(1, 0, 99, "Unarmed and under threat, plays an Esquive at this many PV or fewer.")


@compiled
def gunslinger(table: Table, me: Seat) -> int:
    return fight(table, me, heal_at(me), dodge_at(me))


@inlined
def fight(table: Table, me: Seat, heals_at: int, dodges_at: int) -> int:
    if is_moving(me):
        prey = weakest(table, rivals(table, me.seat))
        return walk(table, me, places_of(table, prey if table.holder == NOBODY else 1 << table.holder))
    if me.decision != Decision.PLAY:
        return routine(table, me, True)
    card = urgent_card(table, me, heals_at)
    if card == NO_CHOICE:
        card = weapon(table, me)
    if card != NO_CHOICE:
        return card
    if table.hp[me.seat] <= dodges_at and can(me, Action.DODGE) and under_threat(table, me.seat):
        return Action.DODGE
    return bide(table, me)
