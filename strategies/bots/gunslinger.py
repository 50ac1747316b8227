"""Ignores the Esprit and plays for last survivor: stalks the weakest rival and shoots whenever it can."""

from sim.jit.compiler import compiled
from strategies.api import Action, Decision, Parameter, Seat, Table, can
from strategies.tactics.aims import EXPENDABLE, attack, duck_fury
from strategies.tactics.situation import foes, under_threat, weakest

FIGHTS = True

dodge_at = Parameter(1, 0, 99, "Unarmed and under threat, plays an Esquive at this many PV or fewer.")


@compiled
def gunslinger(table: Table, me: Seat) -> int:
    plays = me.decision == Decision.PLAY
    wanted = attack(table, me, foes(table, me) if plays else weakest(table, foes(table, me)))
    if wanted or not plays:
        return wanted
    if table.hp[me.seat] <= dodge_at(me) and can(me, Action.DODGE) and under_threat(table, me.seat):
        return 1 << Action.DODGE
    return duck_fury(table, me, EXPENDABLE)
