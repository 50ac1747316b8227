"""Events put the clauses that wait for them on a stack of tasks. Nothing here runs a clause."""

from sim.cards.vocabulary import When
from sim.clauses.in_play import is_awake, put_in_play
from sim.jit.bits import has
from sim.jit.compiler import compiled, inlined
from sim.limits import MAX_DEPTH, MAX_FIRINGS_PER_TURN, MAX_TASKS
from sim.rules.asking import cut_short, mark_seen, tell
from sim.state.codes import NOBODY, NOWHERE, Event, Hook, Zone
from sim.state.game import Game
from sim.state.table import Table, Task


@inlined
def _push(game: Game, number: int, actor: int, firing: int) -> Task:
    """A new task. Past the limits it is a spare one that never runs."""
    table = game.table
    if table.depth >= MAX_DEPTH or table.firings >= MAX_FIRINGS_PER_TURN or table.task_count == MAX_TASKS:
        cut_short(game)
        return table.tasks[MAX_TASKS]
    task = table.tasks[table.task_count]
    table.task_count += 1
    table.firings += 1
    task.clause, task.actor, task.firing = number, actor, firing
    task.depth = table.depth + 1
    task.pick = task.subject = task.source = task.copy = NOBODY
    task.stage = task.entry = 0
    task.fury = False
    return task


@inlined
def swap_tasks(table: Table, one: int, other: int) -> None:
    table.tasks[MAX_TASKS] = table.tasks[one]
    table.tasks[one] = table.tasks[other]
    table.tasks[other] = table.tasks[MAX_TASKS]


@inlined
def _rank(table: Table, index: int) -> int:
    """Cards of no player first, then the others in priority."""
    task = table.tasks[index]
    return (task.actor - table.coin) & 7 if table.rules.clauses[task.clause].personal else -1


@compiled
def _queue_listeners(game: Game, hook: int, watched: int, subject: int, source: int) -> None:
    table = game.table
    start, firing = table.task_count, table.firings
    index = table.first[hook]
    while index:
        entry = table.in_play[index]
        if (watched == NOBODY or has(entry.watches, watched)) and is_awake(table, entry):
            own = table.rules.clauses[entry.clause].personal or watched == NOBODY
            task = _push(game, entry.clause, entry.owner if own else watched, firing)
            task.entry, task.copy, task.subject, task.source = index, entry.copy, subject, source
            task.fury = hook == Hook.FURY or (hook == Hook.HORDE and table.in_fury)
            place = table.task_count - 1
            while place > start and _rank(table, place) < _rank(table, place - 1):
                swap_tasks(table, place, place - 1)
                place -= 1
        index = entry.next


@inlined
def fire_for(game: Game, hook: int, watched: int, subject: int, source: int) -> None:
    """An event that concerns one player: `watched` did or suffered it."""
    if has(game.table.watched[hook], watched):
        _queue_listeners(game, hook, watched, subject, source)


@inlined
def fire(game: Game, hook: int, source: int) -> None:
    """An event for the whole table."""
    if game.table.watched[hook]:
        _queue_listeners(game, hook, NOBODY, source, source)


@inlined
def fire_blow(game: Game, thing: int, victim: int, source: int) -> None:
    fire_for(game, Hook.SUFFERS + thing, victim, victim, source)
    if source != NOBODY and source != victim:
        fire_for(game, Hook.INFLICTS + thing, source, victim, source)


@compiled
def apply_effect(game: Game, copy: int, seat: int) -> None:
    """An Effet has been turned: its immediate clauses fire, and its lasting ones come into play."""
    table = game.table
    number = table.rules.effects[copy]
    card = table.rules.cards[number]
    mark_seen(game, number)
    tell(game, Event.EFFECT, seat, number, 0)
    if card.lasting:
        table.effect_zone[copy] = Zone.TABLE
        laid = table.laid[table.laid_count]
        laid.copy, laid.card, laid.owner = copy, number, seat
        table.laid_count += 1
        table.next_expiry = table.turn  # it leaves with this turn if none of its clauses takes hold
    firing = table.firings
    for clause in range(card.first_clause, card.first_clause + card.clause_count):
        if table.rules.clauses[clause].when <= When.ALWAYS:
            _push(game, clause, seat, firing).copy = copy
        else:
            put_in_play(game, clause, seat, NOWHERE, copy, NOBODY)
