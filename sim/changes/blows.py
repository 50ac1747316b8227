"""A Tir, a Roulette or an Exorcisme that reaches its target."""

import numpy as np

from sim.cards.vocabulary import Action
from sim.changes.life import judge_if_due, lose_hp
from sim.changes.spirit import change_spirit_hp
from sim.hooks.standing import apply_against, apply_shield
from sim.hooks.tell import tell
from sim.hooks.triggers import fire_blow, fire_for, fire_sized, intercept
from sim.jit.compiler import compiled, inlined
from sim.state.codes import NOBODY, Event, Hook, Pending
from sim.state.game import Game

DAMAGE = np.array([1, 1, 2], np.int8)  # as printed, by Action


@inlined
def _damage(game: Game, seat: int, action: int, victim: int) -> int:
    bonus = game.table.extra_damage + apply_against(game, Hook.DAMAGE + action, seat, victim)
    return max(DAMAGE[action] + bonus, 0)


@inlined
def land(game: Game, seat: int, victim: int, action: int, damage: int) -> None:
    fire_blow(game, action, victim, seat, damage)
    if lose_hp(game, victim, damage, seat):
        game.result.useful[action] += 1
        judge_if_due(game)


@compiled
def wound(game: Game, seat: int, victim: int, action: int) -> None:
    if not apply_shield(game, Hook.CANCEL_BLOW + action, victim, seat):
        damage = _damage(game, seat, action, victim)
        early, own = Hook.EARLY_SUFFERS + action, Hook.EARLY_INFLICTS + action
        if not intercept(game, Pending.BLOW, early, own, victim, seat, damage):
            land(game, seat, victim, action, damage)


@inlined
def dodge_now(game: Game, seat: int, shooter: int, from_hand: int) -> None:
    game.result.useful[Action.DODGE] += 1
    tell(game, Event.DODGES, seat, from_hand, 0)
    fire_for(game, Hook.DODGES, seat, seat, shooter)
    fire_for(game, Hook.MISSES, shooter, seat, shooter)


@inlined
def exorcise_now(game: Game, seat: int, damage: int) -> None:
    if damage > 0 and game.table.spirit_hp > 0:
        change_spirit_hp(game, -damage, seat)
        fire_sized(game, Hook.INFLICTS + Action.EXORCISM, seat, NOBODY, seat, damage)
        game.result.useful[Action.EXORCISM] += 1
    else:
        tell(game, Event.NO_EFFECT, seat, 0, 0)


@inlined
def exorcise(game: Game, seat: int) -> None:
    damage, hook = _damage(game, seat, Action.EXORCISM, NOBODY), Hook.EARLY_INFLICTS + Action.EXORCISM
    if not intercept(game, Pending.EXORCISM, hook, hook, NOBODY, seat, damage):
        exorcise_now(game, seat, damage)
