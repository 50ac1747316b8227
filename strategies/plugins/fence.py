"""The compiled fence round a plug-in: it plays on a copy of its view, with a budget of steps."""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import intrinsic

from sim.chance import next_word
from sim.jit.compiler import inlined, numba_type
from sim.jit.memory import record_reader
from sim.jit.records import Record, field
from sim.jit.whole_program import WHOLE
from sim.limits import BOT_MEMORY, KINDS
from sim.state.game import Seat
from sim.state.table import FIXED_SIZE, Table, copy_table

MAX_STEPS = 20_000_000  # statements, in one decision
_QUESTION_SIZE = Seat.offset("stream")


class Watch(Record):
    steps: int = field(np.int64)
    line: int = field(np.int64)
    kinds: int = field(np.int64)  # of Action, in this deck


class Enclosure(Record):
    failed: bool = field(np.bool_)
    wrote: bool = field(np.bool_)
    watch: Watch = field(Watch)
    me: Seat = field(Seat)
    table: Table = field(Table)


_enclosure_at = record_reader(Enclosure)


@numba.njit
def tick(watch: Watch, line: int) -> bool:
    watch.line = line
    watch.steps += 1
    if watch.steps > MAX_STEPS:
        raise TimeoutError
    return True


@intrinsic
def _same_start(typing: Any, one: Any, other: Any, size: Any) -> Any:
    """Whether two records begin with the same `size` bytes."""

    def build(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = ir.FunctionType(ir.IntType(32), [cgutils.voidptr_t, cgutils.voidptr_t, values[2].type])
        memcmp = cgutils.get_or_insert_function(builder.module, kind, "memcmp")
        starts = [builder.bitcast(value, cgutils.voidptr_t) for value in values[:2]]
        return cgutils.is_false(builder, builder.call(memcmp, [*starts, values[2]]))

    return numba.boolean(one, other, numba.int64), build


@inlined
def _is_intact(enclosure: Enclosure, table: Table, me: Seat) -> bool:
    """The rules are too large to compare at each decision: `Plugin.trouble` does that."""
    intact = _same_start(enclosure.table, table, FIXED_SIZE) and _same_start(enclosure.me, me, _QUESTION_SIZE)
    for kind in range(KINDS):
        intact &= enclosure.me.hand[kind] == me.hand[kind]
    for option in range(table.burnable_count):
        intact &= enclosure.table.burnable[option] == table.burnable[option]
    return intact


@inlined
def _hand_over(enclosure: Enclosure, table: Table, me: Seat, luck: int) -> None:
    copy_table(enclosure.table, table)
    enclosure.table.rules.gist = table.rules.gist
    enclosure.me = me
    enclosure.me.stream.state = luck
    enclosure.me.player.choose = enclosure.me.player.workspace = 0
    enclosure.watch.steps = 0


@inlined
def _fresh_luck(me: Seat) -> int:
    """The seat's own stream could be run backwards to the game's key, and from there to every secret."""
    return next_word(me.stream) ^ next_word(me.stream)


def fenced(choose: Any) -> Any:
    """A C function for the core, round a compiled `(Watch, Table, Seat) -> int64`.

    If that raises, the answer is -1, which is never legal, and the enclosure keeps the view it was shown.
    """

    def answer(table: Table, me: Seat) -> int:
        enclosure = _enclosure_at(me.player.workspace)
        if enclosure.failed or enclosure.wrote:
            return -1
        luck = _fresh_luck(me)
        _hand_over(enclosure, table, me, luck)
        option = -1
        try:
            option = choose(enclosure.watch, enclosure.table, enclosure.me)
        except Exception:
            enclosure.failed = True
        if enclosure.failed or enclosure.watch.steps > MAX_STEPS:
            enclosure.failed = True
            _hand_over(enclosure, table, me, luck)
            return -1
        if not _is_intact(enclosure, table, me):
            enclosure.wrote = True
            return -1
        for slot in range(BOT_MEMORY):
            me.memory[slot] = enclosure.me.memory[slot]
        return max(option, -1)

    signature = numba.int64(numba_type(Table), numba_type(Seat))
    return numba.cfunc(signature, pipeline_class=WHOLE["pipeline_class"])(answer)
