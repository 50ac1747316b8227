"""Hunts while it can still win the Prime, then turns on the leader. It minds the Furie."""

from sim.jit.compiler import compiled, inlined
from sim.jit.lanes import most
from strategies.api import NOWHERE, Action, Decision, Seat, Table, can, can_hit_spirit, count
from strategies.tactics.aims import attack, duck_fury, hunt, is_hunt_on
from strategies.tactics.situation import foes, leaders, rivals, under_threat, with_hp_at_most


@inlined
def _prey(table: Table, me: Seat) -> int:
    """The rivals whom it would rather fight than race."""
    others = foes(table, me)
    if count(table.alive) == 2:
        return with_hp_at_most(table, others, me.hand[Action.SHOT])
    behind = most(table.points, others) - table.points[me.seat]
    return leaders(table, others) if behind > table.spirit_hp // 2 + 2 else 0


@inlined
def _draws_fury(table: Table, seat: int) -> bool:
    """Whether it would be the Furie's next victim after a Ravitaillement."""
    others = rivals(table, seat)
    as_healthy = others & ~with_hp_at_most(table, others, table.hp[seat] - 1)
    if as_healthy & ~with_hp_at_most(table, others, table.hp[seat]):
        return False
    return table.hand_size[seat] + 2 >= most(table.hand_size, as_healthy)


@compiled
def adaptive(table: Table, me: Seat) -> int:
    prey = _prey(table, me)
    wanted = attack(table, me, prey) if prey else hunt(table, me)
    if me.decision == Decision.PLAY and table.lair == NOWHERE and not prey and is_hunt_on(table, me):
        wanted &= ~(1 << Action.RITUAL)  # the others will find it, while this one draws
    if wanted or me.decision != Decision.PLAY:
        return wanted
    if table.hp[me.seat] == 1 and can(me, Action.DODGE) and under_threat(table, me.seat):
        return 1 << Action.DODGE
    if can(me, Action.EXORCISM) and can_hit_spirit(table, me.seat):
        return 1 << Action.EXORCISM
    keeps = 1 << Action.BANDAGE | (table.lair != NOWHERE) << Action.EXORCISM
    return duck_fury(table, me, ~keeps) if _draws_fury(table, me.seat) else 0
