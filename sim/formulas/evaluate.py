"""Works out an expression, which the assembler has turned into instructions."""

import numpy as np

from sim.cards.vocabulary import Target
from sim.formulas.operators import apply_operator
from sim.formulas.places import places_named
from sim.formulas.quantities import quantity_named
from sim.formulas.targets import LEFT_OUT, players_named
from sim.jit.bits import lowest, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import clear_start, local_record
from sim.jit.records import Array, Record, field
from sim.limits import ALL_SEATS, MAX_AMOUNT, MAX_TERMS, SEATS
from sim.state.codes import NOBODY, Code, Register
from sim.state.rules import FlatClause
from sim.state.table import TASK_SIZE, InPlay, Table, Task


class Registers(Record):
    values: Array = field(np.int64, Register.SCORES + SEATS * MAX_TERMS)


_new_registers = local_record(Registers)
new_scope = local_record(Task)


@inlined
def _best(word: int, table: Table, scope: Task, registers: Registers, players: int, scores: int) -> int:
    """Those of the players whom a `plus`, a `moins` or a `ceux` keeps."""
    kept, record = 0, LEFT_OUT + 1
    for seat in members(players & table.alive & ~scope.ignored):
        score = players_named(word, table, scope, 0, registers.values[scores + seat], 0, 0)
        kept = 1 << seat if score > record else kept | (score == record) << seat
        record = max(record, score)
    return kept


@compiled
def evaluate(table: Table, scope: Task, hidden: int, address: int) -> int:
    registers = _new_registers()
    values = registers.values
    values[Register.ZERO], values[Register.ME] = 0, only(scope.actor)
    values[Register.TARGET] = only(scope.target)
    while True:
        step = table.rules.code[address]
        address, at = address + 1, step.result
        a = values[step.registers[0]] + step.numbers[0]
        b = values[step.registers[1]] + step.numbers[1]
        c = values[step.registers[2]] + step.numbers[2]
        if step.code == Code.QUANTITY:
            a = quantity_named(step.word, table, scope, hidden, a, b, c)
        elif step.code == Code.OPERATOR:
            a = apply_operator(step.word, a, b, c)
        elif step.code == Code.TARGET:
            a = players_named(step.word, table, scope, hidden, a, b, c)
        elif step.code == Code.WHERE:
            a = places_named(step.word, table, scope, hidden, a, b, c)
        elif step.code == Code.ZONE:
            a = a << 8 | step.word
        elif step.code == Code.FIRST_PLAYER:
            a = table.alive & ~scope.ignored
            a = a & -a if a else 1
        elif step.code == Code.NEXT_PLAYER:
            values[b + lowest(values[Register.IT])] = a
            later = table.alive & ~scope.ignored & -2 * values[Register.IT]
            a, address = later & -later, c if later else address
        elif step.code == Code.BEST:
            a = _best(step.word, table, scope, registers, a, b)
        if step.is_last:
            return a
        values[at] = a


@inlined
def fill_scope(scope: Task, entry: InPlay, subject: int, source: int) -> None:
    """For the expressions of a clause in play."""
    clear_start(scope, TASK_SIZE)
    scope.clause, scope.actor, scope.copy, scope.site = entry.clause, entry.owner, entry.copy, entry.site
    scope.subject, scope.source, scope.target, scope.given = subject, source, NOBODY, entry.given
    scope.shared.picks = entry.picks


@inlined
def reached(table: Table, scope: Task, hidden: int, clause: FlatClause) -> int:
    """The living players that a clause's `cible` names."""
    if clause.target == Target.ME:
        return only(scope.actor) & table.alive
    if clause.target == Target.ALL:
        return table.alive
    return evaluate(table, scope, hidden, clause.target_code) & table.alive & ALL_SEATS


@inlined
def value_for(table: Table, scope: Task, hidden: int, clause: FlatClause) -> int:
    if clause.value_code == 0:
        return clause.value
    return max(-MAX_AMOUNT, min(evaluate(table, scope, hidden, clause.value_code), MAX_AMOUNT))


@inlined
def is_true(table: Table, scope: Task, hidden: int, address: int) -> bool:
    return address == 0 or evaluate(table, scope, hidden, address) != 0
