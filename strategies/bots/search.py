"""Information-set Monte Carlo: imagines the hidden cards, plays each option out, keeps the best.

It knows no card: the real core plays them. Every option meets the same imagined worlds, and the weaker half
is dropped after each round. In them it plays on as `adaptive`. So do its rivals, unless they were seen
hunting: those mostly play as `hunter`.
"""

import numpy as np

from sim.cards.flat import load_rules
from sim.chance import next_word
from sim.jit.compiler import address_of, compiled, inlined
from sim.jit.memory import call, record_reader
from sim.jit.records import Array, Record, field
from sim.limits import MAX_EFFECTS
from sim.rules.turn import play_on
from sim.state.codes import Phase
from sim.state.game import Game, Player
from sim.variant import Variant
from sim.worlds import imagine
from strategies.api import Decision, Parameter, Seat, Table, options
from strategies.catalogue import built_in
from strategies.tactics.situation import seen_hunting

rollouts = Parameter(400, 0, 100_000, "Games played out to choose a card; half as many for other decisions.")
horizon = Parameter(30, 1, 1000, "A game played out for this many turns counts as lost.")
QUICK = {"rollouts": 20}


class Workspace(Record):
    play_on: int = field(np.int64)
    obeying: Player = field(Player)
    models: Array = field(Player, 2)  # the first is also its own
    forced: int = field(np.int64)
    candidates: Array = field(np.int64, MAX_EFFECTS + 1)
    wins: Array = field(np.float64, MAX_EFFECTS + 1)
    world: Game = field(Game)


_workspace_at = record_reader(Workspace)


def workspace(variant: Variant) -> Workspace:
    space = Workspace()
    load_rules(space.world.table.rules, variant)
    space.play_on = address_of(play_on)
    space.obeying.choose, space.obeying.workspace = address_of(_obey), space.address
    for index, name in enumerate(("adaptive", "hunter")):
        built_in(name).seat(space.models[index], variant, {})
    return space


@compiled
def _obey(table: Table, me: Seat) -> int:
    """Gives the option on trial, then hands the seat to the model."""
    space, never = _workspace_at(me.player.workspace), me.player.never
    me.player = space.models[0]
    me.player.never = never
    return space.forced


@inlined
def _wins(space: Workspace, table: Table, me: Seat, option: int, key: int) -> bool:
    world = space.world
    imagine(world, table, me, key)
    misjudged = key & key >> 8 & key >> 16 & key >> 24  # each seat, one time in sixteen
    hunters = (seen_hunting(table) if table.turn > 1 else key >> 32) ^ misjudged
    for seat in range(table.rules.players):
        world.seats[seat].player = space.models[hunters >> seat & 1]
    world.seats[me.seat].player = space.obeying
    world.seats[me.seat].player.never = me.player.never
    space.forced = option
    call(space.play_on, world, table.turn + horizon(me))
    return world.table.phase == Phase.OVER and world.result.winner == me.seat


@inlined
def _first_instinct(space: Workspace, table: Table, me: Seat) -> int:
    stand_in = space.world.seats[0]
    stand_in.seat, stand_in.decision = me.seat, me.decision
    stand_in.options, stand_in.option_count = me.options, me.option_count
    stand_in.stream.state = next_word(me.stream)
    for kind in range(len(me.hand)):
        stand_in.hand[kind] = me.hand[kind]
    stand_in.player = space.models[0]
    return call(stand_in.player.choose, table, stand_in)


@inlined
def _sort_best_first(space: Workspace, size: int) -> None:
    for index in range(1, size):
        while index and space.wins[index] > space.wins[index - 1]:
            space.wins[index], space.wins[index - 1] = space.wins[index - 1], space.wins[index]
            better = space.candidates[index]
            space.candidates[index] = space.candidates[index - 1]
            space.candidates[index - 1] = better
            index -= 1


@compiled
def search(table: Table, me: Seat) -> int:
    space = _workspace_at(me.player.workspace)
    instinct = _first_instinct(space, table, me)
    budget = rollouts(me) if me.decision == Decision.PLAY else rollouts(me) // 2
    size = rounds = 0
    for option in options(me):
        space.candidates[size] = option
        # A head start, so that noise alone seldom overrules the instinct.
        space.wins[size] = 0.5 + 0.14 * budget**0.5 if option == instinct else 0.0
        size += 1
    while 1 << rounds < size:
        rounds += 1
    while size > 1:
        for _ in range(budget // (rounds * size)):
            key = next_word(me.stream)
            for index in range(size):
                space.wins[index] += _wins(space, table, me, space.candidates[index], key)
        _sort_best_first(space, size)
        size = (size + 1) // 2
    return space.candidates[0]
