"""One imagined game at a time, for a style that looks ahead and for `search` alike."""

import numpy as np

from sim.jit.bits import has
from sim.jit.compiler import address_of, inlined
from sim.jit.memory import call, copy_start
from sim.jit.records import Record, field
from sim.rules.turn import play_on
from sim.state.codes import Phase
from sim.state.game import Game, Seat
from sim.state.rules import Rules
from sim.state.table import Table
from sim.worlds import imagine

_RULES_SIZE = Rules.dtype.itemsize
_STEPS_IN_A_TURN = 24  # of cards, that take as long as a plain turn


class Imagination(Record):
    imagine: int = field(np.int64)  # addresses, so that neither is compiled in again
    play_on: int = field(np.int64)
    turns_played: int = field(np.int64)  # in all its games; one with a long chain of cards counts for more
    world: Game = field(Game)


def prepare(imagination: Imagination) -> None:
    """It then serves one table. The rules are copied when it is first used."""
    imagination.imagine, imagination.play_on = address_of(imagine), address_of(play_on)


@inlined
def picture(imagination: Imagination, table: Table, me: Seat, key: int) -> Game:
    """A game that fits what the seat knows. The caller seats its players."""
    world = imagination.world
    if world.table.rules.gist != table.rules.gist:
        copy_start(world.table.rules, table.rules, _RULES_SIZE)
    call(imagination.imagine, world, table, me, key)
    return world


@inlined
def play_out(imagination: Imagination, seat: int, turns: int) -> int:
    """Until the game ends or this seat dies, for at most so many turns, this one included. Gives the cost."""
    world, cost = imagination.world, 0
    for turn in range(world.table.turn, world.table.turn + turns):
        call(imagination.play_on, world, turn)
        cost += 1 + world.table.work // _STEPS_IN_A_TURN
        if world.table.phase == Phase.OVER or not has(world.table.alive, seat) or cost > 4 * turns:
            break
    imagination.turns_played += cost
    return cost


@inlined
def has_won(world: Game, seat: int) -> bool:
    return world.table.phase == Phase.OVER and world.result.winner == seat
