"""Runs the stack of tasks: test a clause's conditions, aim it, carry it out.

An explicit stack, not recursion: the state then holds all progress, and cached recursive functions crash.
"""

from enum import IntEnum

from sim.cards.vocabulary import About, Operation, Target, Thing, When
from sim.chance import below
from sim.clauses.in_play import has_uses_left, put_in_play, use
from sim.clauses.operations import goes_one_by_one, operate_at_once, operate_once
from sim.clauses.standing import apply_shield, passes
from sim.clauses.targets import choosable, fury_victims, reached
from sim.clauses.triggers import fire_for, swap_tasks
from sim.jit.bits import clockwise, has
from sim.jit.compiler import compiled, inlined
from sim.limits import BOARD
from sim.rules.asking import ask, mark_fired, tell
from sim.state.codes import NOBODY, NOWHERE, Decision, Event, Hook, Phase
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import Table, Task


class Stage(IntEnum):
    TEST = 0
    AIM = 1
    OPERATE = 2


@inlined
def _may_fire(game: Game, task: Task, clause: FlatClause) -> bool:
    table = game.table
    if task.entry and not has_uses_left(table, table.in_play[task.entry]):
        return False
    chooses = clause.target == Target.CHOSEN and task.pick == NOBODY and clause.operation != Operation.TRIGGER
    needs_actor = chooses or (task.entry != 0 and clause.personal)
    if needs_actor and clause.trigger != Hook.DIES and not has(table.alive, task.actor):
        return False
    return (
        clause.condition_count == 0
        or clause.when == When.ALWAYS
        or passes(game, clause, About.ME, task.actor)
    )


@inlined
def _pick(game: Game, task: Task, clause: FlatClause) -> int:
    if clause.target == Target.VICTIMS:
        return fury_victims(game.table)
    if clause.target == Target.RANDOM_PLACE:
        place = below(game.secrets.place_stream, BOARD)
        tell(game, Event.PLACE_DRAWN, NOBODY, place, clause.card)
        return place
    options = choosable(game.table, clause, task.actor)
    return ask(game, task.actor, Decision.CHOOSE, options) if options else NOBODY


@inlined
def _share_pick(table: Table, task: Task, clause: FlatClause) -> None:
    """The clauses of one card that fired together speak of the same player, Lieu or victims."""
    for index in range(table.task_count - 1):
        other = table.tasks[index]
        sibling = table.rules.clauses[other.clause]
        same_card = sibling.card == clause.card and other.copy == task.copy and other.actor == task.actor
        if same_card and other.firing == task.firing and sibling.target == clause.target:
            other.pick = task.pick


@inlined
def _struck_by_fury(game: Game, targets: int) -> int:
    """However many clauses a Furie has, it reaches each player once, and is cancelled once."""
    table = game.table
    if table.watched[Hook.CANCEL_BLOW + Thing.FURY] | table.watched[Hook.SUFFERS + Thing.FURY]:
        for seat in clockwise(targets & ~table.struck, table.coin):
            if apply_shield(game, Hook.CANCEL_BLOW + Thing.FURY, seat, NOBODY):
                table.spared |= 1 << seat
            else:
                fire_for(game, Hook.SUFFERS + Thing.FURY, seat, seat, NOBODY)
        table.struck |= targets
    return targets & ~table.spared


@inlined
def _aim(game: Game, task: Task, clause: FlatClause) -> int:
    """The task's targets. A clause that is not aimed at players gets 1 if it has something to do."""
    table = game.table
    target = clause.target
    aims_at_players = clause.operation != Operation.TRIGGER
    picks = target == Target.VICTIMS or target == Target.RANDOM_PLACE or target == Target.CHOSEN
    if picks and aims_at_players and task.pick == NOBODY:
        task.pick = _pick(game, task, clause)
        _share_pick(table, task, clause)
    if clause.when == When.ALWAYS:
        put_in_play(
            game,
            task.clause,
            task.actor,
            NOWHERE,
            task.copy,
            NOBODY if target == Target.VICTIMS else task.pick,
        )
        return 0
    if aims_at_players and target != Target.SPIRIT:
        targets = reached(table, clause, task.actor, task.subject, task.source, task.pick)
        if clause.condition_count:
            for seat in clockwise(targets, table.coin):
                if not passes(game, clause, About.TARGET, seat):
                    targets &= ~(1 << seat)
    else:
        aims_at_players = False
        targets = int(clause.operation == Operation.TRIGGER or table.spirit_hp > 0)
    if targets == 0 or clause.value == 0:
        return 0
    if task.entry:
        use(table, table.in_play[task.entry])
    mark_fired(game, clause.card)
    tell(game, Event.FIRES, task.actor, task.clause, targets if aims_at_players else 0)
    return _struck_by_fury(game, targets) if task.fury and aims_at_players else targets


@inlined
def _advance(game: Game, task: Task) -> None:
    """Moves the top task on by at most one decision."""
    table = game.table
    clause = table.rules.clauses[task.clause]
    table.cause, table.depth, table.in_fury = task.clause, task.depth, task.fury
    if task.stage == Stage.OPERATE:
        operate_once(game, task, clause)
        return
    if task.stage == Stage.TEST and not _may_fire(game, task, clause):
        task.stage, task.targets = Stage.OPERATE, 0
        return
    task.stage = Stage.AIM
    task.targets = _aim(game, task, clause)
    task.stage, task.left = Stage.OPERATE, clause.value
    if task.targets and not goes_one_by_one(clause):
        operate_at_once(game, task, clause)


@compiled
def run_tasks(game: Game) -> None:
    table = game.table
    while table.task_count and table.phase != Phase.OVER:
        # New tasks were added in the order in which they should run, and the stack runs from its top.
        low, high = table.tasks_in_order, table.task_count - 1
        while low < high:
            swap_tasks(table, low, high)
            low, high = low + 1, high - 1
        table.tasks_in_order = table.task_count
        task = table.tasks[table.task_count - 1]
        if task.stage != Stage.OPERATE or task.targets:
            _advance(game, task)
        if task.targets == 0 and table.tasks_in_order == table.task_count:
            table.task_count -= 1
            table.tasks_in_order -= 1
    table.cause, table.depth, table.in_fury = NOBODY, 0, False


@inlined
def settle(game: Game) -> None:
    """Runs every clause that has fired, and those that they fire."""
    if game.table.task_count:
        run_tasks(game)
