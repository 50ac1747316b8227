"""What a row picks, and whether a row can be offered.

Neither tells a player anything that they cannot see.
"""

from sim.cards.vocabulary import Blow, Operation, Pick, Piece, Zone
from sim.chance import one_of
from sim.changes.hands import cards_held
from sim.clauses.transfers import effects_on_offer, kinds_of
from sim.hooks.ask import ask, ask_index
from sim.hooks.evaluate import evaluate, is_true, new_scope, value_for
from sim.hooks.quantities import cards_in, markers_in
from sim.hooks.seats import fury_victims
from sim.hooks.standing import modifier, targetable
from sim.hooks.targets import picked
from sim.hooks.tell import tell
from sim.hooks.zones import zone_of, zone_owners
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
        return ask_index(game, chooser, Decision.NUMBER, min(options, MAX_VALUE) + 1)
    return ask(game, chooser, Decision.KIND if pick == Pick.KIND else Decision.PLACE, options)


@compiled
def _can_pay(game: Game, scope: Task, clause: FlatClause, decider: int) -> bool:
    table, hidden, seat = game.table, address_in_memory(game), scope.target
    is_known = clause.fewest < 0 and not clause.rolls_value and clause.own_picks == 0
    size = value_for(table, scope, hidden, clause) if is_known and not clause.secret_value else clause.value
    if clause.operation == Operation.POINTS:
        return seat == NOBODY or table.points[seat] + size >= 0
    if clause.operation == Operation.MARK:
        return (
            markers_in(table, scope, evaluate(table, scope, hidden, clause.destination_code), clause.thing)
            + size
            >= 0
        )
    if clause.operation == Operation.SHOW and seat == decider and clause.thing != Piece.THIS:
        return cards_held(game, seat, kinds_of(scope, clause)) >= size
    if clause.origin_code == 0 or clause.own_picks & ~(1 << Pick.NUMBER):
        return True
    zone = evaluate(table, scope, hidden, clause.origin_code)
    if zone_of(zone) == Zone.PILE or zone_of(zone) == Zone.BOTTOM or clause.thing == Piece.ANATHEMA:
        return True
    if clause.thing == Piece.EFFECT:
        return effects_on_offer(game, scope, clause, zone) >= min(size, 1)
    kinds = kinds_of(scope, clause)
    if zone_of(zone) == Zone.HAND and zone_owners(zone) == 1 << decider:
        forbidden = modifier(table, Hook.FORBID, decider) if clause.operation == Operation.PLAY else 0
        return cards_held(game, decider, kinds & ~forbidden) >= size
    is_face_up = zone_of(zone) == Zone.DISCARDS or zone_of(zone) == Zone.PLAYED
    if zone_of(zone) == Zone.HAND and zone_owners(zone) & table.alive == 0:
        return clause.robs_dead
    return cards_in(table, scope, hidden, zone, kinds if is_face_up else 0) >= (size if is_face_up else 1)


@compiled
def can_be_done(game: Game, task: Task, number: int, decider: int) -> bool:
    """Whether a row's public conditions hold, it has a target, and what it costs can be paid in full."""
    table, hidden, scope = game.table, address_in_memory(game), new_scope()
    clause = table.rules.clauses[number]
    copy_start(scope, task, TASK_SIZE)
    scope.clause = number
    has_picked = True
    for pick in members(clause.all_picks & ~clause.own_picks):
        has_picked &= picked(task, pick) != NOBODY or pick == Pick.VICTIMS
    if has_picked and not clause.secret and not is_true(table, scope, hidden, clause.my_test_code):
        return False
    if not has_picked:
        is_chosen = clause.target_pick == Pick.CHOSEN or clause.target_pick == Pick.SECOND
        return not is_chosen or _candidates(game, scope, clause, clause.target_pick, 0) != 0
    if number == task.clause and clause.aims_first:
        targets = task.given
    else:
        targets = evaluate(table, scope, hidden, clause.target_code) if clause.aims else NO_SEAT
    if targets & NO_SEAT:
        scope.target = NOBODY
        return _can_pay(game, scope, clause, decider)
    for seat in members(targets & (ALL_SEATS if clause.robs_dead else table.alive)):
        scope.target = seat
        if (clause.secret or is_true(table, scope, hidden, clause.target_test_code)) and _can_pay(
            game, scope, clause, decider
        ):
            return True
    return False
