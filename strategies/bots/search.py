"""Information-set Monte Carlo: imagines the hidden cards, plays each option out, keeps the best.

It follows `adaptive` when that has found a way to win. Otherwise it knows no card: the real core plays them.
Every option meets the same imagined worlds, and the weaker half is dropped after each round. In them it plays
on as `adaptive`. So do its rivals, unless they were seen hunting: those mostly play as `hunter`.
"""

import numpy as np

from sim.chance import next_word
from sim.jit.compiler import address_of, compiled, inlined
from sim.jit.lanes import above
from sim.jit.memory import record_reader
from sim.jit.records import Array, Record, field
from sim.limits import LESS_WORK, MAX_SLOTS, MAX_WORK
from sim.state.game import Player
from sim.variant import Variant
from strategies.adviser import Adviser, advice_of, seat_adviser
from strategies.api import Decision, Parameter, Seat, Table, options
from strategies.catalogue import built_in
from strategies.lookahead.imagination import Imagination, has_won, picture, play_out, prepare
from strategies.tactics.notes import notes_of

rollouts = Parameter(400, 0, 100_000, "Games played out to choose a card; half as many for other decisions.")
horizon = Parameter(30, 1, 1000, "A game played out for this many turns counts as lost.")
QUICK = {"rollouts": 20}


class Workspace(Record):
    minds: list[Record | None]  # of the adviser and the models, so that they are not freed
    adviser: Adviser = field(Adviser)
    forced_player: Player = field(Player)
    models: Array = field(Player, 2)  # the first is also its own
    forced: int = field(np.int64)
    candidates: Array = field(np.int64, MAX_SLOTS)
    wins: Array = field(np.float64, MAX_SLOTS)
    imagination: Imagination = field(Imagination)


_workspace_at = record_reader(Workspace)


def workspace(variant: Variant) -> Workspace:
    space = Workspace()
    prepare(space.imagination)
    space.forced_player.choose, space.forced_player.workspace = address_of(_answer_forced), space.address
    space.minds = [seat_adviser(space.adviser, variant)]
    for index, name in enumerate(("adaptive", "hunter")):
        space.minds.append(built_in(name).seat(space.models[index], variant, {"foresight": 0}))
    return space


@compiled
def _answer_forced(table: Table, me: Seat) -> int:
    """Gives the option on trial, then hands the seat to the model."""
    space, never = _workspace_at(me.player.workspace), me.player.never
    me.player = space.models[0]
    me.player.never = never
    return space.forced


@inlined
def _wins(space: Workspace, table: Table, me: Seat, option: int, key: int) -> bool:
    world = picture(space.imagination, table, me, key)
    misjudged = key & key >> 8 & key >> 16 & key >> 24  # each seat, one time in sixteen
    hunters = (above(table.last_hit, 0) if table.spirit_hits else key >> 32) ^ misjudged
    for seat in range(table.rules.players):
        world.seats[seat].player = space.models[hunters >> seat & 1]
    world.seats[me.seat].player = space.forced_player
    world.seats[me.seat].player.never = me.player.never
    space.forced = option
    play_out(space.imagination, me.seat, horizon(me) + 1)
    return has_won(world, me.seat)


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
    usual = advice_of(space.adviser, table, me)
    is_running_away = table.work >= LESS_WORK // 4 or table.most_work < MAX_WORK  # a long chain of cards
    if notes_of(me).plan or me.decision == Decision.CHARACTER or is_running_away:
        return usual
    budget = rollouts(me) if me.decision == Decision.PLAY else rollouts(me) // 2
    head_start = 0.5 + 0.14 * budget**0.5  # so that noise alone seldom overrules the usual answer
    size = rounds = 0
    for option in options(me):
        space.candidates[size] = option
        space.wins[size] = head_start * (option == usual)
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
        if space.candidates[0] == usual and space.wins[0] - space.wins[1] >= head_start:
            break  # it leads without its head start
    return space.candidates[0]
