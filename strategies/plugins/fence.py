"""The compiled fence round a plug-in: it plays on a copy of its view, with a budget of steps."""

from typing import Any

import numba
import numpy as np

from sim.jit.compiler import numba_type
from sim.jit.memory import record_reader
from sim.jit.pipelines import WHOLE
from sim.jit.records import Record, field
from sim.limits import BOT_MEMORY
from sim.state.game import Seat
from sim.state.table import Table, copy_table

MAX_STEPS = 20_000_000  # statements, in one decision


class Watch(Record):
    steps: int = field(np.int64)
    line: int = field(np.int64)


class Enclosure(Record):
    failed: bool = field(np.bool_)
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


def fenced(choose: Any) -> Any:
    """A C function for the core, round a compiled `(Watch, Table, Seat) -> int64`.

    If that raises, the answer is -1, which is never legal, and the enclosure keeps the view that it was given.
    """

    @numba.njit
    def hand_over(enclosure: Enclosure, table: Table, me: Seat) -> None:
        copy_table(enclosure.table, table)
        enclosure.me = me
        enclosure.me.player.choose = enclosure.me.player.workspace = 0
        enclosure.watch.steps = 0

    def answer(table: Table, me: Seat) -> int:
        enclosure = _enclosure_at(me.player.workspace)
        if enclosure.failed:
            return -1
        hand_over(enclosure, table, me)
        option = -1
        try:
            option = choose(enclosure.watch, enclosure.table, enclosure.me)
        except Exception:
            enclosure.failed = True
        if enclosure.failed or enclosure.watch.steps > MAX_STEPS:
            enclosure.failed = True
            hand_over(enclosure, table, me)
            return -1
        me.stream.state = enclosure.me.stream.state
        for slot in range(BOT_MEMORY):
            me.memory[slot] = enclosure.me.memory[slot]
        return option

    return numba.cfunc(numba.int64(numba_type(Table), numba_type(Seat)), pipeline_class=WHOLE)(answer)
