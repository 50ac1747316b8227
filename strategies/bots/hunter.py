"""Plays the game as its rulebook tells it: finds the Esprit, exorcises it, runs for a Gare."""

from sim.jit.compiler import compiled, inlined
from strategies.api import NOBODY, NOWHERE, Action, Decision, Parameter, Seat, Table, can
from strategies.tactics.habits import NO_CHOICE, idle_card, is_moving, routine, urgent_card, walk, weapon
from strategies.tactics.situation import can_hit_spirit, can_kill, hunting_ground, places_of, rivals

heal_at = Parameter(2, 0, 99, "Plays a Bandage at this many PV or fewer.")


@compiled
def hunter(table: Table, me: Seat) -> int:
    return hunt(table, me, heal_at(me))


@inlined
def hunt(table: Table, me: Seat, heals_at: int) -> int:
    if me.decision == Decision.PLAY:
        return _card(table, me, heals_at)
    if not is_moving(me):
        return routine(table, me, False)
    if table.spirit_hp == 0:
        chased = rivals(table, me.seat) if table.holder == NOBODY else 1 << table.holder
        return walk(table, me, places_of(table, chased))
    return walk(table, me, table.candidates if table.lair == NOWHERE else hunting_ground(table, me.seat))


@inlined
def _card(table: Table, me: Seat, heals_at: int) -> int:
    card = urgent_card(table, me, heals_at)
    if card != NO_CHOICE:
        return card
    if table.lair == NOWHERE and table.spirit_hp > 0 and can(me, Action.RITUAL):
        return Action.RITUAL
    if can(me, Action.EXORCISM) and can_hit_spirit(table, me.seat):
        return Action.EXORCISM
    if table.spirit_hp == 0 or (can(me, Action.SHOT) and can_kill(table, me.seat)):
        card = weapon(table, me)
    return idle_card(table, me, False) if card == NO_CHOICE else card
