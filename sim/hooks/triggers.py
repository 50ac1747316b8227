"""Events put the clauses that wait for them on a stack of tasks. Nothing here runs a clause."""

from sim.cards.vocabulary import When
from sim.formulas.evaluate import evaluate, fill_scope, new_scope
from sim.hooks.in_play import is_awake
from sim.hooks.standing import heard, hears, is_silenced
from sim.hooks.tell import cut_short
from sim.jit.bits import has
from sim.jit.compiler import compiled, inlined, seldom
from sim.jit.memory import address_in_memory, clear_start, swap
from sim.jit.odds import rarely
from sim.limits import ALL_SEATS, BOARD, LAST_SEAT, MAX_TASKS
from sim.state.codes import LIST_OF, NOBODY, NOWHERE, THING_OF, Cut, Hook, Pending
from sim.state.game import Game
from sim.state.table import SPARE_TASK, TASK_SIZE, InPlay, Table, Task


@inlined
def _new_task(table: Table, index: int, number: int, firing: int) -> Task:
    task = table.tasks[index]
    clear_start(task, TASK_SIZE)
    task.clause, task.firing, task.depth = number, firing, table.depth
    task.actor = task.subject = task.source = task.copy = task.site = task.target = NOBODY
    return task


@inlined
def is_overworked(table: Table, is_chained: bool) -> bool:
    """What cards set off stops first. What the rules fire goes on for as long again: that too can loop."""
    return table.work >= table.most_work and (is_chained or table.work >= 2 * table.most_work)


@inlined
def _busiest_row(table: Table, row: int) -> int:
    """A row of the card that took most of the steps of the waiting tasks, by a majority vote."""
    lead = 0
    for index in range(table.task_count):
        task = table.tasks[index]
        is_same = table.rules.clauses[task.head].card == table.rules.clauses[row].card
        lead += task.work if is_same else -task.work
        if lead < 0:
            row, lead = task.head, -lead
    return row


@seldom
def stop_chains(game: Game, row: int) -> None:
    """Cards no longer set each other off this turn."""
    table = game.table
    if not game.result.cut:
        cut_short(game, Cut.WORK, _busiest_row(table, row))
    table.work = max(table.work, table.most_work)


@inlined
def push(game: Game, number: int, actor: int, firing: int) -> Task:
    """A new task for a clause. Past the limits it is a spare one that never runs."""
    table = game.table
    if rarely(table.task_count >= MAX_TASKS or is_overworked(table, table.depth > 0)):
        stop_chains(game, number)
        return table.tasks[SPARE_TASK]
    task = _new_task(table, table.task_count, number, firing)
    table.task_count += 1
    table.work += 1
    task.actor = actor
    task.depth += 1
    return task


@seldom
def postpone(
    table: Table, pending: int, thing: int, subject: int, source: int, amount: int, firing: int
) -> None:
    """An event goes on once the tasks added so far are done. One of them must have just been added."""
    task = _new_task(table, table.task_count, table.cause, firing)
    table.task_count += 1
    task.pending, task.thing, task.fury = pending, thing, table.in_fury
    task.subject, task.source, task.target, task.amount = subject, source, subject, amount


@inlined
def _rank(table: Table, index: int) -> int:
    """Cards of no player first, then the others in priority."""
    task = table.tasks[index]
    return (task.actor - table.coin) & LAST_SEAT if table.rules.clauses[task.clause].personal else -1


@seldom
def is_named(table: Table, hidden: int, entry: InPlay, watched: int, subject: int, source: int) -> bool:
    """Whether this is one of the players whose events the row says that it waits for."""
    scope = new_scope()
    fill_scope(scope, entry, subject, source)
    alive = table.alive
    if table.rules.clauses[entry.clause].personal and watched != entry.owner and not has(alive, entry.owner):
        return False
    table.alive |= 1 << watched  # the dead still count among "the others" for their own death
    named = evaluate(table, scope, hidden, table.rules.clauses[entry.clause].watch_code)
    table.alive = alive
    return has(named, watched)


@inlined
def _queue(
    game: Game, index: int, hook: int, watched: int, subject: int, source: int, amount: int, firing: int
) -> None:
    table, entry = game.table, game.table.in_play[index]
    clause = table.rules.clauses[entry.clause]
    if clause.watch_code and not is_named(table, address_in_memory(game), entry, watched, subject, source):
        return
    if is_silenced(table, entry):
        return
    task = push(game, entry.clause, entry.owner if clause.personal or watched == NOBODY else watched, firing)
    task.entry, task.copy, task.site, task.given = index, entry.copy, entry.site, entry.given
    task.subject, task.source, task.amount, task.shared.picks = subject, source, amount, entry.picks
    is_about_a_card = (
        clause.when == When.PLAYS or clause.when == When.RESOLVES or clause.when == When.DISCARDS
    )
    task.shared.card = THING_OF[hook] + 1 if is_about_a_card else 0
    task.fury = hook == Hook.FURY or (hook == Hook.HORDE and table.in_fury)


@compiled
def queue_listeners(
    game: Game, hook: int, watched: int, subject: int, source: int, amount: int, firing: int
) -> None:
    table, thing = game.table, THING_OF[hook]
    start, index = table.task_count, table.first[LIST_OF[hook]]
    seats = ALL_SEATS if watched == NOBODY else 1 << watched
    while index:
        entry = table.in_play[index]
        arrival = amount % BOARD if rarely(hook == Hook.EARLY_ENTERS) and entry.owner == watched else NOWHERE
        place = table.position[entry.owner & LAST_SEAT] if arrival == NOWHERE else arrival
        # One test, with no branch: most entries are those of a Lieu, for players who stand elsewhere.
        is_near = (entry.site == NOWHERE) | (entry.site == place) | (entry.bound != 0)
        is_heard = is_near & (entry.watches & seats != 0) & has(entry.things, thing)
        if is_heard and is_awake(table, entry, arrival):
            _queue(game, index, hook, watched, subject, source, amount, firing)
            place = table.task_count - 1
            while place > start and rarely(_rank(table, place) < _rank(table, place - 1)):
                swap(table.tasks[place], table.tasks[place - 1])
                place -= 1
        index = entry.next


@inlined
def fire_sized(game: Game, hook: int, watched: int, subject: int, source: int, amount: int) -> None:
    """An event that concerns one player: `watched` did or suffered it."""
    if hears(game.table, hook, watched):
        queue_listeners(game, hook, watched, subject, source, amount, game.table.work)


@inlined
def fire_for(game: Game, hook: int, watched: int, subject: int, source: int) -> None:
    fire_sized(game, hook, watched, subject, source, 0)


@inlined
def fire(game: Game, hook: int, source: int) -> None:
    """An event for the whole table."""
    table = game.table
    if table.watched[hook] and heard(table, hook):
        queue_listeners(game, hook, NOBODY, source, source, 0, game.table.work)


@inlined
def fire_blow(game: Game, thing: int, victim: int, source: int, amount: int) -> None:
    fire_sized(game, Hook.SUFFERS + thing, victim, victim, source, amount)
    if source != NOBODY and source != victim:
        fire_sized(game, Hook.INFLICTS + thing, source, victim, source, amount)


@compiled
def _intercept(
    game: Game, pending: int, hook: int, source_hook: int, subject: int, source: int, amount: int
) -> bool:
    table = game.table
    start, firing = table.task_count, table.work
    is_own = pending == Pending.MOVE
    if (
        source_hook
        and source != NOBODY
        and (source != subject or is_own)
        and hears(table, source_hook, source)
    ):
        queue_listeners(game, source_hook, source, subject, source, amount, firing)
    if subject != NOBODY and (has(table.watched[hook], subject) if is_own else hears(table, hook, subject)):
        queue_listeners(game, hook, subject, subject, source, amount, firing)
    if table.task_count > start:
        postpone(table, pending, THING_OF[hook], subject, source, amount, firing)
    return table.task_count > start


@inlined
def intercept(
    game: Game, pending: int, hook: int, source_hook: int, subject: int, source: int, amount: int
) -> bool:
    """Whether an event must wait for clauses that may alter it: its source's first, then its subject's.

    If so it is Pending, and the caller leaves it at that.
    """
    is_watched = game.table.watched[hook] | game.table.watched[source_hook] != 0
    return is_watched and _intercept(game, pending, hook, source_hook, subject, source, amount)


@compiled
def play_card(game: Game, card: int, seat: int, copy: int, reach: int) -> None:
    """The rows that act when an Effet is turned or an Action resolves.

    An Effet's permanent ones may pick too.
    """
    table = game.table
    first, firing = table.rules.cards[card].first_clause, table.work
    for number in range(first, first + table.rules.cards[card].clause_count):
        clause = table.rules.clauses[number]
        if clause.link == 0 and (
            clause.when == When.NOW or (clause.when == When.ALWAYS and clause.on_effect)
        ):
            task = push(game, number, seat, firing)
            task.copy, task.reach = copy, reach
