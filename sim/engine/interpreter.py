"""Runs the stack of tasks, and takes each from one row of its clause to the next.

An explicit stack, not recursion: the state then holds all progress, and cached recursive functions crash.
"""

from sim.cards.vocabulary import Link, Pick, Target
from sim.changes.life import judge_if_due
from sim.engine.leftovers import clear_aside
from sim.engine.pending import carry_out, pending_event
from sim.engine.stages import FAILED, GO_ON, PASSED_OVER, next_target, note_max_hp, run_stages
from sim.formulas.targets import picked
from sim.hooks.in_play import has_uses_left, put_with_picks
from sim.hooks.tell import tell
from sim.hooks.triggers import is_overworked, stop_chains
from sim.jit.bits import has
from sim.jit.compiler import apart, compiled, inlined, seldom
from sim.jit.memory import swap
from sim.jit.odds import rarely, usually
from sim.state.codes import NOBODY, NOWHERE, Event, Hook, Phase, Stage
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import Table, Task


@seldom
def _event_still_stands(table: Table, task: Task) -> bool:
    """For a clause that comes before its event: another may have cancelled, redirected or resized it."""
    event = pending_event(table, task)
    task.amount = event.amount
    return not event.cancelled and event.subject == task.subject


@inlined
def _may_begin(table: Table, task: Task, clause: FlatClause) -> bool:
    if task.entry and rarely(not has_uses_left(table, table.in_play[task.entry])):
        return False
    chooses = (
        rarely(clause.target == Target.CHOSEN)
        and picked(task, Pick.CHOSEN) == NOBODY
        and task.actor != NOBODY
    )
    needs_actor = chooses or (task.entry != 0 and clause.personal)
    if needs_actor and clause.trigger != Hook.DEATH and rarely(not has(table.alive, task.actor)):
        return False
    return not clause.early or _event_still_stands(table, task)


@inlined
def _is_due(task: Task, clause: FlatClause, head: int) -> bool:
    if clause.link == Link.OR:
        return task.taken == task.clause
    if clause.link == Link.THEN:
        return True
    return has(task.happened if clause.link == Link.IF_SO else task.failed, clause.tested - head)


@apart
def _leave_row(game: Game, task: Task) -> None:
    """On to the next row that is due, or back for the next target."""
    table = game.table
    clause = table.rules.clauses[task.clause]
    head, following = clause.head, clause.next
    while True:
        if clause.loops_to != NOBODY and clause.head == head and task.round & table.alive:
            task.clause = clause.loops_to
            next_target(table, task, table.rules.clauses[task.clause])
            return
        if following == NOBODY:
            task.finished = True
            return
        task.clause, task.stage = following, 0
        clause = table.rules.clauses[following]
        is_due, following = _is_due(task, clause, head), clause.next_armed if clause.armed else clause.next
        if is_due and not clause.armed:
            return
        if is_due:
            put_with_picks(game, task.clause, task, task.actor, NOWHERE)
            tell(game, Event.ALTERS, task.actor, head, 0)


@inlined
def _advance(game: Game, task: Task) -> None:
    """Moves the top task on, until it is finished or something else must come first."""
    table, floor, waiting = game.table, game.table.floor, game.table.task_count
    if usually(not task.begun):
        task.begun, task.head = True, task.clause
        task.finished = not _may_begin(table, task, table.rules.clauses[task.clause])
    while (
        not task.finished
        and table.task_count == waiting
        and table.floor == floor
        and table.phase != Phase.OVER
    ):
        number = table.cause = task.clause
        if rarely(is_overworked(table, task.depth > 1)):
            stop_chains(game, number)
            task.finished = True
            return
        clause = table.rules.clauses[number]
        if task.stage == 0:
            note_max_hp(game)
        verdict = run_stages(game, task, clause)
        task.stage += verdict == GO_ON
        table.work, task.work = table.work + 1, task.work + 1
        if (
            verdict == FAILED
            or verdict == PASSED_OVER
            or (verdict == GO_ON and clause.plan[task.stage] == Stage.END)
        ):
            if task.finished or (usually(clause.next == NOBODY) and usually(clause.loops_to == NOBODY)):
                task.finished = True
                return
            if verdict != PASSED_OVER:
                row = 1 << number - clause.head
                task.happened |= row * (verdict == GO_ON and not task.short)
                task.failed |= row & ~task.happened
            task.short = False
            _leave_row(game, task)


@compiled
def _hand_on(table: Table, task: Task, head: FlatClause) -> bool:
    """The clauses of one card that fired together speak of the same player, Lieu, die and cards."""
    for index in range(table.task_count - 1, table.floor - 1, -1):
        other = table.tasks[index]
        is_same_card = other.pending == 0 and table.rules.clauses[other.clause].card == head.card
        if (
            is_same_card
            and other.firing == task.firing
            and other.copy == task.copy
            and other.actor == task.actor
        ):
            other.shared = task.shared
            for die in range(len(other.shared.dice) if other.clause <= head.head else 0):  # its second copy
                other.shared.dice[die] = 0
            return True
    return False


@seldom
def _wrap_up(game: Game, task: Task, head: FlatClause) -> None:
    """For a task that has just left the stack."""
    table = game.table
    if not (head.shares and _hand_on(table, task, head)) and task.shared.aside:
        clear_aside(game, task.shared.aside)
    if head.together:
        following = table.tasks[max(table.task_count - 1, 0)]
        if table.task_count == table.floor or following.begun or following.clause != head.head:
            judge_if_due(game)


@compiled
def run_tasks(game: Game) -> None:
    table = game.table
    while table.task_count > table.floor and table.phase != Phase.OVER:
        # New tasks were added in the order in which they should run, and the stack runs from its top.
        low, high = table.tasks_in_order, table.task_count - 1
        while rarely(low < high):
            swap(table.tasks[low], table.tasks[high])
            low, high = low + 1, high - 1
        table.tasks_in_order = table.task_count
        task = table.tasks[table.task_count - 1]
        table.cause, table.depth, table.in_fury = task.clause, task.depth, task.fury
        if rarely(task.pending) and not task.finished:
            task.finished = True
            carry_out(task.pending, game, task)
        elif usually(not task.finished):
            _advance(game, task)
        if task.finished and table.tasks_in_order == table.task_count > table.floor:
            table.task_count -= 1
            table.tasks_in_order -= 1
            if usually(not task.pending):
                head = table.rules.clauses[task.head]
                if head.shares or head.together or task.shared.aside:
                    _wrap_up(game, task, head)
    table.cause, table.in_fury = NOBODY, False
    table.depth = table.tasks[table.floor - 1].depth if table.floor else 0


@inlined
def run_pending(game: Game) -> None:
    """Runs every clause that has fired, and those that they fire."""
    if game.table.task_count > game.table.floor:
        run_tasks(game)
