"""The stages in playing one row: a handler for each Stage, named after it. Each asks at most one question."""

from sim.cards.vocabulary import Blow, Operation, Pick, Target, When
from sim.changes.life import full_hp
from sim.engine.operations import operate, start_again
from sim.engine.options import can_be_done, is_able, make_pick
from sim.formulas.evaluate import evaluate, value_for
from sim.formulas.seats import fury_victims
from sim.formulas.targets import picked
from sim.hooks.ask import ask
from sim.hooks.dice import passes, roll
from sim.hooks.in_play import laid_index, put_with_picks, use
from sim.hooks.standing import apply_shield
from sim.hooks.tell import mark_fired, tell
from sim.hooks.triggers import fire_for, intercept
from sim.jit.bits import clockwise, count, first_clockwise, has, lowest, members, only
from sim.jit.compiler import apart, compiled, inlined, seldom
from sim.jit.dispatch import dispatcher
from sim.jit.lanes import above
from sim.jit.memory import address_in_memory
from sim.jit.odds import rarely, usually
from sim.limits import ALL_SEATS, MAX_VALUE
from sim.state.codes import NO_SEAT, NOBODY, Decision, Event, Hook, Pending, Stage
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import Table, Task

# What a stage says of its row. AGAIN leaves the task where the stage has put it.
GO_ON, FAILED, PASSED_OVER, AGAIN = range(4)


@apart
def _look_up_max_hp(game: Game) -> None:
    table = game.table
    usual = above(table.max_hp, table.rules.player_hp - 1) & ~above(table.max_hp, table.rules.player_hp)
    for seat in members(table.alive & (table.watched[Hook.MAX_HP] | ~usual)):
        table.max_hp[seat] = full_hp(game, seat)


@inlined
def note_max_hp(game: Game) -> None:
    """Expressions cannot look a modifier up, since modifiers are expressions."""
    if game.table.rules.reads_max_hp:
        _look_up_max_hp(game)


@compiled
def next_target(table: Table, task: Task, clause: FlatClause) -> None:
    """The row starts again, with the rest of its step, for the next player of the round."""
    task.given = task.targets = 1 << first_clockwise(task.round & table.alive, table.coin)
    task.round &= ~task.given
    start_again(task, clause, task.clause)
    task.stage = clause.loop_at


@inlined
def _pick(game: Game, task: Task, clause: FlatClause) -> int:
    pick = clause.plan_pick[task.stage]
    if picked(task, pick) == NOBODY:
        task.shared.picks.made[pick] = make_pick(game, task, clause, pick) + 1
    return GO_ON


@inlined
def _test(game: Game, task: Task, clause: FlatClause) -> int:
    if passes(game, task, clause, NOBODY):
        task.happened |= clause.is_branch << task.clause - clause.head
        return GO_ON
    task.finished = clause.is_gate and not task.fired
    return FAILED


@seldom
def _offer(game: Game, task: Task, clause: FlatClause) -> int:
    """Only rows that can be done in full are offered, and a single one that must be done is no question."""
    table, options = game.table, 0
    decider = lowest(task.given) if clause.target_decides and task.given & ALL_SEATS else task.actor
    for offset in members(clause.options if is_able(table, clause, decider) else 0):
        options |= can_be_done(game, task, task.clause + offset, decider) << offset + 1
    options |= clause.optional and options != 0
    choice = ask(game, decider, Decision.OPTION, options) if count(options) > 1 else lowest(options) & 63
    task.taken = task.clause + choice - 1
    if choice:
        return GO_ON if choice == 1 else PASSED_OVER
    if options:
        tell(game, Event.DECLINES, decider, task.clause, 0)
    task.failed |= clause.options << task.clause - clause.head
    return FAILED


@inlined
def _players_aimed_at(game: Game, task: Task, clause: FlatClause) -> int:
    table = game.table
    if rarely(not clause.aims):
        return NO_SEAT
    if clause.target == Target.ME:
        seats = only(task.actor)
    elif clause.target == Target.VICTIMS and picked(task, Pick.VICTIMS) == NOBODY and not table.fury_victims:
        seats = fury_victims(table)
    else:
        seats = evaluate(table, task, address_in_memory(game), clause.target_code)
    return seats if clause.robs_dead else seats & (table.alive | NO_SEAT)


@compiled
def _sorted_out(game: Game, task: Task, clause: FlatClause, targets: int) -> int:
    for seat in clockwise(targets & ALL_SEATS, game.table.coin):
        if not passes(game, task, clause, seat):
            targets &= ~(1 << seat)
    return targets


@inlined
def _fire(game: Game, task: Task, clause: FlatClause) -> int:
    """The row has its targets. The first of a clause to get this far spends one use."""
    table = game.table
    task.done = task.left = 0
    if task.targets == 0 or (clause.value == 0 and clause.operation != Operation.REPEAT):
        return FAILED
    if not task.fired and task.entry:
        use(table, table.in_play[task.entry])
    elif not task.fired and clause.action != NOBODY:
        game.result.useful[clause.action] += 1
    task.fired = True
    mark_fired(game, clause.card)
    tell(game, Event.FIRES, task.actor, task.clause, task.targets & ALL_SEATS)
    return GO_ON


@inlined
def _aim(game: Game, task: Task, clause: FlatClause) -> int:
    targets = _players_aimed_at(game, task, clause)
    task.targets = _sorted_out(game, task, clause, targets) if rarely(clause.tests) else targets
    if clause.names_players:
        task.given = task.targets
    return _fire(game, task, clause)


@compiled
def _name(game: Game, task: Task, clause: FlatClause) -> int:
    task.given = _players_aimed_at(game, task, clause)
    return GO_ON


@compiled
def _aim_each(game: Game, task: Task, clause: FlatClause) -> int:
    task.targets = task.given = _players_aimed_at(game, task, clause)
    return GO_ON if task.targets else FAILED


@compiled
def _first_target(game: Game, task: Task, clause: FlatClause) -> int:
    if clause.several and task.targets & game.table.alive:
        task.round = task.targets
        next_target(game.table, task, clause)
        return AGAIN
    task.given = task.targets
    return GO_ON if task.targets else FAILED


@compiled
def _filter(game: Game, task: Task, clause: FlatClause) -> int:
    task.targets = _sorted_out(game, task, clause, task.given) if clause.tests else task.given
    return _fire(game, task, clause)


@seldom
def _warn(game: Game, task: Task, clause: FlatClause) -> int:
    """Before a Furie or a Horde reaches a player, their clauses may cancel or redirect it."""
    table = game.table
    for blow in members(task.fury << Blow.FURY | (clause.when == When.HORDE) << Blow.HORDE):
        wave = table.waves[blow - Blow.FURY]
        for seat in clockwise(task.targets & ALL_SEATS & ~wave.warned, table.coin):
            intercept(game, Pending.WAVE, Hook.EARLY_SUFFERS + blow, Hook.NONE, seat, NOBODY, 0)
            wave.warned |= 1 << seat
    return GO_ON


@seldom
def _answer_wave(game: Game, task: Task, blow: int, answering: int) -> None:
    table, wave = game.table, game.table.waves[blow - Blow.FURY]
    targets = task.targets & ~wave.diverted
    for seat in members(task.targets & wave.diverted):
        targets |= only(wave.diverted_to[seat]) & table.alive
    for seat in clockwise(targets & answering & ~wave.struck, table.coin):
        if apply_shield(game, Hook.CANCEL_BLOW + blow, seat, NOBODY):
            wave.spared |= 1 << seat
        else:
            fire_for(game, Hook.SUFFERS + blow, seat, seat, NOBODY)
    wave.struck |= targets
    task.targets = targets & ~wave.spared


@inlined
def _strike_as(game: Game, task: Task, blow: int) -> None:
    table, wave = game.table, game.table.waves[blow - Blow.FURY]
    answering = table.watched[Hook.CANCEL_BLOW + blow] | table.watched[Hook.SUFFERS + blow]
    if task.targets & (answering | wave.diverted | wave.spared):
        _answer_wave(game, task, blow, answering)
    wave.struck |= task.targets
    task.given = task.targets


@inlined
def _strike(game: Game, task: Task, clause: FlatClause) -> int:
    """A Horde that a Furie sets off is both."""
    if task.fury:
        _strike_as(game, task, Blow.FURY)
    if clause.when == When.HORDE:
        _strike_as(game, task, Blow.HORDE)
    return GO_ON if task.targets else FAILED


@inlined
def _operate(game: Game, task: Task, clause: FlatClause) -> int:
    """For the first target in priority: once, or wholly.

    An operation that is `at_once` deals with them all.
    """
    table = game.table
    seats = task.targets & ALL_SEATS
    seat = task.target = first_clockwise(seats, table.coin) if seats else NOBODY
    if task.left == 0:
        if clause.rolls_value:
            roll(game, task, clause, NOBODY)
            for each in clockwise(seats, table.coin):
                roll(game, task, clause, each)
        task.size = value_for(table, task, address_in_memory(game), clause)
        task.left = abs(task.size) if clause.signed else max(task.size, 0)
        task.left = min(task.left, MAX_VALUE) if clause.repeats and not clause.origin_code else task.left
    can_act = clause.at_once or (task.left > 0 and (seats == 0 or has(table.alive, seat) or clause.robs_dead))
    done = operate(clause.operation, game, task, clause, seat) if can_act else 0
    if rarely(clause.operation == Operation.REPEAT) and done:
        return AGAIN
    task.done += done
    task.left = max(task.left - done, 0)
    if done and task.left and clause.repeats:
        return AGAIN
    task.short |= task.left > 0 and not clause.at_once if clause.fewest < 0 else task.done < clause.fewest
    task.targets, task.left = 0 if clause.at_once else seats & ~only(seat), 0
    task.shared.done = task.done
    return AGAIN if task.targets else GO_ON


@seldom
def _install(game: Game, task: Task, clause: FlatClause) -> int:
    """A permanent row of an Effet comes into play once it has made its picks."""
    index = laid_index(game.table, task.copy)
    if index != NOBODY:
        put_with_picks(game, task.clause, task, game.table.laid[index].owner, game.table.laid[index].site)
    return GO_ON


_USUAL = (Stage.END, Stage.TEST, Stage.AIM, Stage.STRIKE, Stage.OPERATE)
_run_other = dispatcher([stage for stage in Stage if stage not in _USUAL], globals())


@inlined
def _next_stage(task: Task, clause: FlatClause) -> int:
    task.stage += 1
    return clause.plan[task.stage]


@inlined
def run_stages(game: Game, task: Task, clause: FlatClause) -> int:
    """Plays the task's next stage, and gives its verdict. The usual ones lead straight into each other."""
    stage = clause.plan[task.stage]
    if stage == Stage.TEST:
        if _test(game, task, clause) == FAILED:
            return FAILED
        stage = _next_stage(task, clause)
    if stage == Stage.AIM:
        if _aim(game, task, clause) == FAILED:
            return FAILED
        stage = _next_stage(task, clause)
    if stage == Stage.STRIKE:
        verdict = _strike(game, task, clause)
        # What a Furie sets off waits for its blow, unless the blow asks a question.
        if verdict == FAILED or not clause.at_once or clause.plan[task.stage + 1] != Stage.OPERATE:
            return verdict
        stage = _next_stage(task, clause)
    return (
        _operate(game, task, clause)
        if usually(stage == Stage.OPERATE)
        else _run_other(stage, game, task, clause)
    )
