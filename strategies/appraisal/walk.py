"""Goes through an ability's steps. The seat picks its best, a rival its worst, and chance is averaged."""

import numpy as np

from sim.cards.vocabulary import Action, Operation, Pick, Target
from sim.formulas.evaluate import evaluate, is_true, value_for
from sim.formulas.quantities import SECOND_DIE
from sim.formulas.targets import picked
from sim.hooks.in_play import fill_entry
from sim.jit.bits import clockwise, count, has, lowest, members, nth, only
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import copy_start, local_record
from sim.jit.odds import rarely
from sim.jit.records import Array, Record, field
from sim.limits import ALL_SEATS
from sim.state.codes import NO_SEAT, NOBODY, Pending
from sim.state.rules import FlatClause
from sim.state.table import Table
from strategies.appraisal.abilities import lasting_worth, new_entry, turns_of
from strategies.appraisal.operations import operate
from strategies.appraisal.sketch import (
    ALL_FACES,
    FACES,
    WALKER_SIZE,
    Sketch,
    Walker,
    hidden,
    new_counters,
    new_walker,
    restore,
    save,
    walk_from,
)
from strategies.gist.records import Step, StepKind
from strategies.tactics.rates import LIFE, WIN

IMPOSSIBLE = -(1 << 30)
_MOST_NUMBERS = 8
_MOST_REPEATS = 2
# By face: the card that is turned up, about as the printed pile has them, and the second die.
_CARDS = np.array(
    [Action.EXORCISM, Action.DODGE, Action.SHOT, Action.EXORCISM, Action.RITUAL, Action.EXTRACTION], np.int8
)
_SECOND_DIE = np.array([3, 6, 1, 4, 2, 5], np.int8)
_RANDOM_PICKS = 1 << Pick.RANDOM_PLAYER | 1 << Pick.RANDOM_PLACE


class _Outcomes(Record):
    by_face: Array = field(np.int64, FACES)


_new_outcomes = local_record(_Outcomes)


@compiled
def _targets(sketch: Sketch, table: Table, walker: Walker, clause: FlatClause, kind: int) -> int:
    scope = walker.scope
    if kind == StepKind.DO_NAMED:
        seats = scope.given
    elif not clause.aims:
        return NO_SEAT
    elif clause.target == Target.ME:
        seats = only(scope.actor)
    else:
        scope.ignored = ALL_SEATS & ~walker.among if sketch.gist.rows[scope.clause].is_each_alone else 0
        seats, scope.ignored = evaluate(table, scope, hidden(sketch), clause.target_code), 0
    seats &= ALL_SEATS if clause.robs_dead else table.alive | NO_SEAT
    seats &= walker.among if kind == StepKind.LOOP or count(seats) > 1 else -1
    is_sorted = clause.target_test_code and kind != StepKind.LOOP and kind != StepKind.NAME
    for seat in members(seats & ALL_SEATS if is_sorted else 0):
        scope.target = seat
        seats &= ~((not is_true(table, scope, hidden(sketch), clause.target_test_code)) << seat)
    return seats


@compiled
def _let_fall(sketch: Sketch, table: Table, walker: Walker, clause: FlatClause, face: int) -> None:
    """What has really fallen stays as it is."""
    shared, is_open = walker.scope.shared, walker.faces != 0
    for die in range(len(shared.dice)):
        if is_open or shared.dice[die] == 0:
            shared.dice[die] = _SECOND_DIE[face] if die == SECOND_DIE else face + 1
    shared.card = _CARDS[face] + 1 if walker.is_card_unseen else shared.card
    for pick in members(clause.all_picks & _RANDOM_PICKS):
        if is_open or shared.picks.made[pick] == 0:
            among = evaluate(table, walker.scope, hidden(sketch), clause.pick_code[pick])
            among &= table.alive if pick == Pick.RANDOM_PLAYER else -1
            rank = (2 * face + 1) * count(among) // (2 * FACES)
            shared.picks.made[pick] = nth(among, rank) + 1 if among else 0


@inlined
def _outcome(sketch: Sketch, table: Table, walker: Walker, clause: FlatClause, kind: int) -> int:
    """A number that is the same for two faces that lead the next step to do the same."""
    scope = walker.scope
    if kind == StepKind.TEST:
        scope.target = NOBODY
        return is_true(table, scope, hidden(sketch), clause.my_test_code)
    targets = _targets(sketch, table, walker, clause, kind)
    scope.target = lowest(targets) if targets & ALL_SEATS else NOBODY
    return targets + 2 * NO_SEAT * value_for(table, scope, hidden(sketch), clause)


@compiled
def _roll(sketch: Sketch, table: Table, walker: Walker, step: Step) -> int:
    clause, outcomes = table.rules.clauses[step.row], _new_outcomes().by_face
    left = faces = walker.faces if walker.faces else 1 << FACES // 2
    for face in members(faces):
        _let_fall(sketch, table, walker, clause, face)
        outcomes[face] = _outcome(sketch, table, walker, clause, sketch.gist.steps[step.done].kind)
    saved, other, worth = new_counters(), new_walker(), 0
    save(saved, sketch, table)
    while left:
        alike = 0
        for face in members(left):
            alike |= (outcomes[face] == outcomes[lowest(left)]) << face
        copy_start(other, walker, WALKER_SIZE)
        _let_fall(sketch, table, other, clause, nth(alike, count(alike) // 2))
        other.faces, other.offered = alike * (walker.faces != 0), NOBODY
        worth += count(alike) * walk_from(sketch, table, other, step.done)
        restore(saved, sketch, table)
        left &= ~alike
    return worth // count(faces)


@inlined
def _candidates(sketch: Sketch, table: Table, walker: Walker, clause: FlatClause, pick: int) -> int:
    found = evaluate(table, walker.scope, hidden(sketch), clause.pick_code[pick])
    if pick == Pick.NUMBER:
        return (2 << min(found, _MOST_NUMBERS)) - 1 if found > 0 else 0
    if pick == Pick.CHOSEN or pick == Pick.SECOND:
        return found & table.alive & ~only(picked(walker.scope, Pick.CHOSEN))
    return found


@compiled
def _choose(sketch: Sketch, table: Table, walker: Walker, step: Step) -> int:
    """Among the candidates of a pick, or the options of an offer."""
    clause, scope, is_offer = table.rules.clauses[step.row], walker.scope, step.kind == StepKind.OFFER
    is_theirs = clause.target_decides and (is_offer or has(clause.own_picks, step.detail))
    chooser = lowest(scope.given) if is_theirs and scope.given & ALL_SEATS else scope.actor
    sign, best = 1 if chooser == sketch.rates.seat else -1, IMPOSSIBLE
    saved, other = new_counters(), new_walker()
    save(saved, sketch, table)
    candidates = step.detail if is_offer else _candidates(sketch, table, walker, clause, step.detail)
    for option in members(candidates):
        copy_start(other, walker, WALKER_SIZE)
        if is_offer:
            other.offered = step.row + option
        else:
            other.scope.shared.picks.made[step.detail] = option + 1
        following = sketch.gist.rows[step.row + option].option if is_offer else step.done
        worth = walk_from(sketch, table, other, following)
        restore(saved, sketch, table)
        best = max(best, sign * worth) if worth > IMPOSSIBLE // 2 else best
    if best == IMPOSSIBLE and not is_offer and walker.offered == step.row:
        return IMPOSSIBLE
    if best == IMPOSSIBLE or (is_offer and clause.optional):
        best = max(best, sign * walk_from(sketch, table, walker, step.failed))
        restore(saved, sketch, table)
    return sign * best


@compiled
def _arm(sketch: Sketch, table: Table, walker: Walker, number: int) -> int:
    clause, entry = table.rules.clauses[number], new_entry()
    hook = clause.trigger if clause.trigger else clause.standing
    fill_entry(entry, clause, number, hook, walker.scope.actor)
    entry.picks, entry.given, entry.copy = walker.scope.shared.picks, walker.scope.given, walker.scope.copy
    turns = turns_of(sketch, table, clause) if clause.duration else sketch.rates.turns
    return lasting_worth(sketch, table, entry, turns)


@inlined
def _do(sketch: Sketch, table: Table, walker: Walker, clause: FlatClause, targets: int) -> int:
    """The seat comes first, since those who die together with it are no gain."""
    scope, worth, is_short = walker.scope, 0, False
    for seat in clockwise(targets & ALL_SEATS or 1, sketch.rates.seat):
        scope.target, scope.short = seat if targets & ALL_SEATS else NOBODY, False
        size = value_for(table, scope, hidden(sketch), clause)
        found = operate(sketch, table, walker, clause, scope.target, size)
        is_price = clause.optional and -LIFE < found < 0
        worth += found + found * is_price // 4  # a price is sure, and what it buys is a guess
        is_short |= scope.short or scope.done < (abs(size) if clause.fewest < 0 else clause.fewest)
    scope.short, scope.shared.done = is_short, scope.done
    if rarely(walker.pending == Pending.ESCAPE) and scope.subject == sketch.rates.seat:
        worth -= WIN * (table.hp[scope.subject] <= 0 and not scope.cancelled)  # the dead do not escape
    return worth


@compiled
def walk(sketch: Sketch, table: Table, walker: Walker, at: int) -> int:
    scope, worth = walker.scope, 0
    while at and sketch.fuel > 0 and not sketch.is_over:
        step = sketch.gist.steps[at]
        clause, kind, is_done = table.rules.clauses[step.row], step.kind, True
        scope.clause, scope.head, sketch.fuel = step.row, clause.head, sketch.fuel - 1
        if kind == StepKind.ROLL:
            return worth + _roll(sketch, table, walker, step)
        if kind == StepKind.OFFER and step.row == walker.asked:
            at = step.failed if walker.accepted == NOBODY else sketch.gist.rows[walker.accepted].option
            continue
        if kind == StepKind.OFFER or (kind == StepKind.PICK and picked(scope, step.detail) == NOBODY):
            return worth + _choose(sketch, table, walker, step)
        if kind == StepKind.TEST:
            scope.target = NOBODY
            is_done = is_true(table, scope, hidden(sketch), clause.my_test_code)
        elif kind == StepKind.ARM:
            worth += _arm(sketch, table, walker, step.row) if scope.actor != NOBODY else 0
        elif kind != StepKind.PICK:
            targets = _targets(sketch, table, walker, clause, kind)
            is_done = targets != 0
            if clause.names_players or kind == StepKind.NAME:
                scope.given = targets
            if kind == StepKind.LOOP:
                for seat in members(targets):
                    other = new_walker()
                    copy_start(other, walker, WALKER_SIZE)
                    other.scope.given, other.offered = 1 << seat, NOBODY
                    worth += walk_from(sketch, table, other, step.detail)
            elif kind != StepKind.NAME and is_done:
                worth += _do(sketch, table, walker, clause, targets)
                is_done = not scope.short or walker.accepted == step.row
        if not is_done and walker.offered == step.row:
            return IMPOSSIBLE
        at = step.done if is_done else step.failed
        repeats = kind >= StepKind.DO and is_done and clause.operation == Operation.REPEAT
        if repeats and step.detail and walker.repeats < _MOST_REPEATS:
            at, walker.repeats = sketch.gist.rows[step.row - step.detail].opening, walker.repeats + 1
            walker.faces, walker.offered, walker.asked = ALL_FACES, NOBODY, NOBODY
    return worth
