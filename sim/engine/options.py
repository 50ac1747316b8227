"""What a row picks, and whether a row can be offered.

Neither tells a player anything that they cannot see.
"""

from sim.cards.vocabulary import Blow, Pick
from sim.chance import one_of
from sim.engine.means import can_act
from sim.formulas.evaluate import evaluate, is_true, new_scope
from sim.formulas.seats import fury_victims
from sim.formulas.targets import picked
from sim.hooks.ask import ask, ask_index
from sim.hooks.standing import targetable
from sim.hooks.tell import tell
from sim.jit.bits import has, lowest, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import address_in_memory, copy_start
from sim.limits import ALL_SEATS, MAX_VALUE
from sim.state.codes import NO_SEAT, NOBODY, Decision, Event, Hook
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import TASK_SIZE, Table, Task


@inlined
def is_able(table: Table, clause: FlatClause, seat: int) -> bool:
    """The dead decide nothing, but for the clauses of their own death."""
    return seat != NOBODY and (
        has(table.alive, seat) or table.rules.clauses[clause.head].trigger == Hook.DEATH
    )


@compiled
def _candidates(game: Game, task: Task, clause: FlatClause, pick: int, applied: int) -> int:
    """Whom a `choisi` may pick, but for those that a ban protects or a public condition refuses."""
    table, hidden = game.table, address_in_memory(game)
    seats = evaluate(table, task, hidden, clause.pick_code[pick]) & table.alive
    if pick == Pick.SECOND:
        seats &= ~only(picked(task, Pick.CHOSEN))
    seats = targetable(
        table, seats, task.actor, Blow.OTHER if clause.action == NOBODY else clause.action, applied
    )
    target = task.target
    for seat in members(seats if pick == clause.target_pick and not clause.secret else 0):
        task.target = seat
        seats &= ~((not is_true(table, task, hidden, clause.target_test_code)) << seat)
    task.target = target
    return seats


@compiled
def _workable(game: Game, task: Task, clause: FlatClause, pick: int, seats: int, decider: int) -> int:
    """Those of these candidates with whom the row could be done."""
    scope = new_scope()
    copy_start(scope, task, TASK_SIZE)
    for seat in members(seats):
        scope.shared.picks.made[pick] = seat + 1
        scope.target = seat if pick == clause.target_pick else task.target
        if pick == clause.target_pick:
            scope.given = 1 << seat if clause.names_players else task.given
        seats &= ~((not can_act(game, scope, clause, decider)) << seat)
    return seats


@compiled
def make_pick(game: Game, task: Task, clause: FlatClause, pick: int) -> int:
    """NOBODY if there is nothing to pick."""
    table, hidden = game.table, address_in_memory(game)
    if pick == Pick.VICTIMS:
        return table.fury_victims if task.fury and table.fury_victims else fury_victims(table)
    is_theirs = task.actor == NOBODY or (clause.target_decides and has(clause.own_picks, pick))
    chooser = lowest(task.given) if is_theirs and task.given & ALL_SEATS else task.actor
    task.target = lowest(task.targets) if task.targets & ALL_SEATS else chooser
    if pick == Pick.CHOSEN or pick == Pick.SECOND:
        options = _candidates(game, task, clause, pick, hidden) if is_able(table, clause, chooser) else 0
        if clause.is_offered and pick == clause.target_pick and not clause.offer_names:
            options = _workable(game, task, clause, pick, options, chooser) or options
        return ask(game, chooser, Decision.CHOOSE, options) if options else NOBODY
    options = evaluate(table, task, hidden, clause.pick_code[pick])
    if pick == Pick.RANDOM_PLAYER:
        return one_of(game.secrets.dice_stream, options & table.alive) if options & table.alive else NOBODY
    if pick == Pick.RANDOM_PLACE and options:
        place = one_of(game.secrets.place_stream, options)
        tell(game, Event.PLACE_DRAWN, NOBODY, place, clause.card)
        return place
    if options <= 0 or not is_able(table, clause, chooser):
        return NOBODY
    if pick == Pick.NUMBER:
        decision, answer = (
            Decision.NUMBER,
            ask_index(game, chooser, Decision.NUMBER, min(options, MAX_VALUE) + 1),
        )
    else:
        decision = Decision.KIND if pick == Pick.KIND else Decision.PLACE
        answer = ask(game, chooser, decision, options)
    tell(game, Event.CHOOSES, chooser, decision, answer)
    return answer


@compiled
def can_be_done(game: Game, task: Task, number: int, decider: int) -> bool:
    """Whether a row's public conditions hold, and it has a target with whom it could be done in full."""
    table, hidden, scope = game.table, address_in_memory(game), new_scope()
    clause = table.rules.clauses[number]
    copy_start(scope, task, TASK_SIZE)
    scope.clause, unmade = number, 0
    for pick in members(clause.all_picks & ~clause.own_picks & ~(1 << Pick.VICTIMS)):
        unmade |= (picked(task, pick) == NOBODY) << pick
    if not unmade and not clause.secret and not is_true(table, scope, hidden, clause.my_test_code):
        return False
    pick = clause.target_pick
    if unmade & only(pick) and pick == Pick.RANDOM_PLAYER:
        seats = evaluate(table, scope, hidden, clause.pick_code[pick]) & table.alive
        return _workable(game, scope, clause, pick, seats, decider) != 0
    if unmade & only(pick):
        return _workable(game, scope, clause, pick, _candidates(game, scope, clause, pick, 0), decider) != 0
    if unmade:  # its targets hang on a Lieu or a player that is still to be picked
        return True
    if number == task.clause and clause.aims_first:
        targets = task.given
    else:
        targets = evaluate(table, scope, hidden, clause.target_code) if clause.aims else NO_SEAT
    if targets & NO_SEAT:
        scope.target = NOBODY
        return can_act(game, scope, clause, decider)
    for seat in members(targets & (ALL_SEATS if clause.robs_dead else table.alive)):
        scope.target = seat
        is_met = clause.secret or is_true(table, scope, hidden, clause.target_test_code)
        if is_met and can_act(game, scope, clause, decider):
            return True
    return False
