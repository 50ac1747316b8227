"""Starting an Action: in its line, or in the middle of a clause, which then waits for it."""

from sim.cards.vocabulary import LOSABLE, Action
from sim.hooks.ask import kinds_held
from sim.hooks.standing import apply_modifier, apply_shield, hears, modifier
from sim.hooks.tell import tell
from sim.hooks.triggers import fire_for, intercept
from sim.jit.bits import has, members
from sim.jit.compiler import compiled, inlined, seldom
from sim.state.codes import LIST_OF, NOBODY, Event, Hook, Pending, Phase
from sim.state.game import Game
from sim.state.table import Table, Task


@inlined
def begin_action(game: Game, seat: int, action: int) -> None:
    table = game.table
    table.actor, table.acting, table.aimed_at = seat, action, NOBODY
    tell(game, Event.RESOLVES, seat, action, 0)
    # An Esquive is cancelled when it would stop a Tir, which is earlier.
    hook = Hook.CANCEL_CARD + action
    cancelled = (
        hears(table, hook, seat) and action != Action.DODGE and apply_shield(game, hook, seat, seat) != 0
    )
    table.phase = Phase.PUT_AWAY if cancelled else Phase.ACT
    fire_for(game, Hook.PLAYS + action, seat, seat, seat)
    if not cancelled:
        intercept(game, Pending.PLAY, Hook.EARLY_PLAYS + action, Hook.NONE, seat, seat, 0)


@inlined
def aim(game: Game, seat: int, target: int) -> None:
    """The Tir or Roulette that is resolving has its target, and lands in the next phase."""
    table = game.table
    table.aimed_at, table.phase = target, Phase.FOLLOW_UP
    table.attacks[seat, target] += 1
    tell(game, Event.AIMS, seat, target, 0)
    intercept(game, Pending.AIM, Hook.EARLY_AIMED_AT + table.acting, Hook.NONE, target, seat, 0)


@compiled
def suspend(table: Table, task: Task) -> None:
    """The tasks wait while the phases of an Action are gone through. `task` is the top one."""
    outer = task.outer
    outer.phase, outer.actor, outer.acting, outer.aimed_at = (
        table.phase,
        table.actor,
        table.acting,
        table.aimed_at,
    )
    outer.extra_damage, outer.floor = table.extra_damage, table.floor
    if table.floor == 0:
        table.turn_phase = table.phase
    table.floor, table.extra_damage = table.task_count, 0


@seldom
def resume(table: Table) -> None:
    outer = table.tasks[table.floor - 1].outer
    table.phase, table.actor, table.acting, table.aimed_at = (
        outer.phase,
        outer.actor,
        outer.acting,
        outer.aimed_at,
    )
    table.extra_damage, table.floor = outer.extra_damage, outer.floor


@compiled
def playable(game: Game, seat: int) -> int:
    """The Actions that this player holds, or holds a card that counts as."""
    table, held = game.table, kinds_held(game.seats[seat])
    options, index, actions = held, table.first[LIST_OF[Hook.COUNT_AS]], 0
    while index:
        actions |= table.in_play[index].things * has(table.in_play[index].watches, seat)
        index = table.in_play[index].next
    for action in members(actions & (1 << table.rules.kind_count) - 1):
        options |= (modifier(table, Hook.COUNT_AS + action, seat) & held & LOSABLE != 0) << action
    return options


@compiled
def card_for(game: Game, seat: int, action: int) -> int:
    """The card that is spent to play a `playable` Action: that one, or else the substitute held most."""
    hand, best = game.seats[seat].hand, action
    if hand[action] == 0:
        for kind in members(apply_modifier(game, Hook.COUNT_AS + action, seat) & LOSABLE):
            best = kind if hand[kind] > hand[best] else best
    return best
