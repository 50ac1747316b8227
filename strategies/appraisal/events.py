"""What an event that waits for a clause is worth, and so what it is to cancel, resize or redirect it."""

from sim.cards.vocabulary import Action, Operation
from sim.jit.bits import has
from sim.jit.compiler import compiled, inlined
from sim.limits import BOARD
from sim.state.codes import NOBODY, Pending
from sim.state.rules import FlatClause
from sim.state.table import Table
from strategies.appraisal.actions import action_worth, pile_worth
from strategies.appraisal.changes import change_hp, gain_cards, hit_spirit, journey_worth
from strategies.appraisal.sketch import Sketch, Walker, new_counters, restore, save
from strategies.gist.records import Fury, fury_kind
from strategies.tactics.rates import LIFE, PV, WIN, befalls

_A_MOVE = 8  # that the seat has chosen, whatever it had in mind
_A_RIVALS_CARD = 30
_HAMPERED = 10


@compiled
def fury_worth(sketch: Sketch, table: Table, seat: int) -> int:
    if fury_kind(table) == Fury.HAMPERS:
        return befalls(sketch.rates, table, seat, -_HAMPERED)
    return change_hp(sketch, table, seat, -1, NOBODY)


@inlined
def _happen(sketch: Sketch, table: Table, walker: Walker, seat: int, amount: int) -> int:
    pending, source, is_me = walker.pending, walker.scope.source, seat == sketch.rates.seat
    if pending == Pending.EXORCISM:
        return hit_spirit(sketch, table, amount, source)
    if seat == NOBODY:
        return 0
    if pending == Pending.LOSS or pending == Pending.HEALING:
        return change_hp(sketch, table, seat, amount if pending == Pending.HEALING else -amount, source)
    if pending == Pending.AIM or pending == Pending.DODGE:
        wound = change_hp(sketch, table, seat, -1, source)
        return -wound if pending == Pending.DODGE else wound * (not has(table.dodging, seat))
    if pending == Pending.DEATH:
        return befalls(sketch.rates, table, seat, -LIFE if is_me and table.hp[seat] <= 0 else -2 * PV)
    if pending == Pending.WAVE:
        return fury_worth(sketch, table, seat)
    if pending == Pending.DRAW:
        return gain_cards(sketch, table, seat, amount, 0)
    if pending == Pending.MOVE:
        worth = journey_worth(sketch, table, seat, amount // BOARD % BOARD, amount % BOARD)
        return worth + _A_MOVE * (is_me and worth >= 0)
    if pending == Pending.ESCAPE:
        return WIN if is_me else -LIFE
    if pending == Pending.EFFECT:
        return pile_worth(sketch, table, seat)
    if pending == Pending.PLAY and is_me:
        return action_worth(sketch, table, max(walker.scope.shared.card - 1, Action.EXORCISM))
    return befalls(sketch.rates, table, seat, _A_RIVALS_CARD)


@compiled
def event_worth(sketch: Sketch, table: Table, walker: Walker, seat: int, amount: int) -> int:
    """Were it to befall this player, at this size. The counters stay as they were."""
    if walker.scope.cancelled:
        return 0
    saved = new_counters()
    save(saved, sketch, table)
    worth = _happen(sketch, table, walker, seat, amount)
    restore(saved, sketch, table)
    return worth


@compiled
def alter(sketch: Sketch, table: Table, walker: Walker, clause: FlatClause, seat: int, size: int) -> int:
    scope = walker.scope
    before = event_worth(sketch, table, walker, scope.subject, scope.amount)
    if clause.operation == Operation.REDIRECT:
        scope.subject = seat
    elif clause.operation == Operation.MODIFY:
        scope.amount = max(scope.amount + size, 0)
    else:
        scope.cancelled = True
    return event_worth(sketch, table, walker, scope.subject, scope.amount) - before
