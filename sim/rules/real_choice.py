"""Whether a player has a real choice: two different cards that could each do something, as things stand."""

from sim.board import SIGHT
from sim.cards.vocabulary import Action
from sim.changes.effects import effects_left
from sim.changes.life import CAPPED
from sim.hooks.standing import modifier, rivals_to_aim_at
from sim.jit.bits import count, has, members
from sim.jit.compiler import compiled, inlined, seldom
from sim.rules.actions import NEXT_EFFECT, NO_LATE_RITUAL, reach
from sim.state.codes import NOWHERE, Hook
from sim.state.game import Game
from sim.state.table import Table


@inlined
def _reach(table: Table, seat: int, action: int) -> int:
    return reach(table, action, modifier(table, Hook.RANGE + action, seat))


@compiled
def _in_range(table: Table, seat: int, action: int) -> int:
    return rivals_to_aim_at(table, seat, action, _reach(table, seat, action), 0)


@inlined
def _could_act(table: Table, seat: int, action: int) -> bool:
    """A Ravitaillement and a deck's own Actions always could. An Exorcisme that only draws does not count."""
    if action == Action.SHOT or action == Action.ROULETTE:
        return _in_range(table, seat, action) != 0
    if action == Action.EXORCISM:
        is_found = table.spirit_hp > 0 and table.lair != NOWHERE
        return is_found and has(SIGHT[_reach(table, seat, action), table.position[seat]], table.lair)
    if action == Action.RITUAL:
        is_late = table.rules.ritual_after_reveal == NO_LATE_RITUAL
        return table.lair == NOWHERE or (effects_left(table) and not is_late)
    could = False
    if action == Action.DODGE:
        for rival in members(table.alive & ~(1 << seat)):
            could |= has(_in_range(table, rival, Action.SHOT), seat)
    elif action == Action.BANDAGE:
        for patient in members(_in_range(table, seat, action) | 1 << seat):
            could |= table.hp[patient] < table.rules.player_hp + modifier(table, Hook.MAX_HP, patient)
        could |= table.rules.heal_cap != CAPPED
    elif action == Action.EXTRACTION:
        for index in range(table.laid_count):
            could |= table.rules.cards[table.laid[index].card].burnable != 0
        could |= table.rules.extraction == NEXT_EFFECT and effects_left(table)
    else:
        could = True
    return could


@seldom
def note_choice(game: Game, seat: int, options: int) -> None:
    able = 0
    for action in members(options):
        able |= _could_act(game.table, seat, action) << action
    game.result.hands += 1
    game.result.real_choices += count(able) > 1
