"""Works out an expression, which `flatten` has turned into instructions for a stack."""

import numpy as np

from sim.cards.vocabulary import Target
from sim.hooks.operators import apply_operator
from sim.hooks.places import places_named
from sim.hooks.quantities import quantity_named
from sim.hooks.targets import LEFT_OUT, players_named
from sim.jit.bits import lowest, only
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import clear_start, local_record
from sim.jit.records import Array, Record, field
from sim.limits import ALL_SEATS, MAX_AMOUNT, MAX_TERMS
from sim.state.codes import NOBODY, Code
from sim.state.rules import FlatClause
from sim.state.table import TASK_SIZE, InPlay, Table, Task


class Stack(Record):
    values: Array = field(np.int64, 4 * MAX_TERMS)


_new_stack = local_record(Stack)
new_scope = local_record(Task)


@compiled
def evaluate(table: Table, scope: Task, hidden: int, address: int) -> int:
    """A loop keeps four values: the players still to come, the outer `it`, those kept, and their score."""
    stack, top = _new_stack().values, 0
    while True:
        step = table.rules.code[address]
        address += 1
        top -= step.arity
        a = stack[top] if step.arity > 0 else 0
        b = stack[top + 1] if step.arity > 1 else 0
        c = stack[top + 2] if step.arity > 2 else 0
        if step.code == Code.END:
            return a
        if step.code == Code.PUSH:
            a = step.number
        elif step.code == Code.TARGET or step.code == Code.KEEP_BEST:
            a = players_named(step.word, table, scope, hidden, a, b, c)
        elif step.code == Code.QUANTITY:
            a = quantity_named(step.word, table, scope, hidden, a, b, c)
        elif step.code == Code.OPERATOR:
            a = apply_operator(step.word, a, b, c)
        elif step.code == Code.WHERE:
            a = places_named(step.word, table, scope, hidden, a, b, c)
        elif step.code == Code.ZONE:
            a = a << 8 | step.word
        elif step.code == Code.OPEN_LOOP:
            stack[top], stack[top + 1], stack[top + 2] = a & table.alive, scope.it, 0
            top, a, address = top + 3, LEFT_OUT, step.number
        elif stack[top - 4]:  # NEXT_PLAYER
            scope.it, address = lowest(stack[top - 4]), step.number
            stack[top - 4] &= stack[top - 4] - 1
            continue
        else:
            top -= 4
            scope.it, a = stack[top + 1], stack[top + 2]
        if step.code != Code.KEEP_BEST:
            stack[top] = a
            top += 1
        elif a > LEFT_OUT and a >= stack[top - 1]:
            stack[top - 2] = 1 << scope.it | (stack[top - 2] if a == stack[top - 1] else 0)
            stack[top - 1] = a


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
