"""What an ability is worth: when an option sets it off, and for as long as it stays in play."""

from sim.cards.vocabulary import Duration, Period, When
from sim.changes.spirit import fury_may_come
from sim.formulas.evaluate import fill_scope, is_true, reached, value_for
from sim.hooks.in_play import fill_entry, is_awake, lists_actions
from sim.hooks.standing import is_silenced
from sim.hooks.triggers import is_named
from sim.jit.bits import count, has, lowest, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import local_record
from sim.limits import ALL_SEATS, BOARD
from sim.state.codes import NO_SEAT, NOBODY, NOWHERE, Hook, Pending
from sim.state.rules import FlatClause
from sim.state.table import InPlay, Table
from strategies.appraisal.sketch import (
    Sketch,
    hidden,
    new_counters,
    new_walker,
    restore,
    save,
    set_out,
    walk_from,
)
from strategies.appraisal.standing import standing_worth
from strategies.gist.records import OFTEN, Occasion
from strategies.tactics.rates import PV, WIN
from strategies.tactics.situation import rivals

EVERYONE = ALL_SEATS | NO_SEAT
NO_BETTER_LATER = 7 * PV  # for so much, a power with few uses is spent at once
_PROJECTED = 4  # turns, for an ability that changes with time
_WARNING = 3  # turns
new_entry = local_record(InPlay)


@compiled
def _standing_now(sketch: Sketch, table: Table, entry: InPlay, among: int) -> int:
    clause, scope, worth = table.rules.clauses[entry.clause], new_walker().scope, 0
    fill_scope(scope, entry, NOBODY, NOBODY)
    seats = entry.bound & table.alive if entry.bound else reached(table, scope, hidden(sketch), clause)
    for seat in members(seats & among):
        scope.target, value = seat, entry.value
        if not entry.bound:
            scope.subject = seat
            scope.source = lowest(rivals(table, seat) | 1 << seat + 1) % table.rules.players
            if not is_true(table, scope, hidden(sketch), clause.my_test_code):
                continue
            if not is_true(table, scope, hidden(sketch), clause.target_test_code):
                continue
            value = value if lists_actions(entry.hook) else value_for(table, scope, hidden(sketch), clause)
        worth += standing_worth(sketch, table, clause, seat, value)
    return worth


@compiled
def firing_worth(
    sketch: Sketch, table: Table, entry: InPlay, watched: int, other: int, amount: int, kind: int, among: int
) -> int:
    """Once, at an event of `watched` with `other`, which is about this kind of Action or NOBODY."""
    clause, row, walker = table.rules.clauses[entry.clause], sketch.gist.rows[entry.clause], new_walker()
    if entry.hook == clause.standing:
        return _standing_now(sketch, table, entry, among)
    scope, when = walker.scope, clause.when
    deals = when == When.INFLICTS or when == When.MISSES or entry.hook == Hook.SPIRIT_DEATH
    receives = when == When.SUFFERS or when == When.AIMED_AT or when == When.DODGES or when == When.DEATH
    subject, source = other if deals else watched, other if receives and not deals else watched
    if clause.watch_code and not is_named(table, hidden(sketch), entry, watched, subject, source):
        return 0
    fill_scope(scope, entry, subject, source)
    scope.actor = watched if row.is_event and not clause.personal else entry.owner
    scope.amount, scope.shared.card = sketch.route if row.pending == Pending.MOVE else amount, kind + 1
    set_out(walker, row.pending)
    walker.among = among
    return walk_from(sketch, table, walker, row.opening)


@inlined
def _comes(sketch: Sketch, table: Table, entry: InPlay) -> bool:
    is_never_sent = entry.hook == Hook.HORDE and not sketch.gist.cards[table.spirit].sends_horde
    if is_never_sent or is_silenced(table, entry):
        return False
    return (entry.hook != Hook.FURY and entry.hook != Hook.HORDE) or fury_may_come(table)


@inlined
def can_wait(table: Table, seat: int) -> bool:
    """Whether a power with few uses may yet meet a better moment."""
    return table.hp[seat] > 1 and table.spirit_hp > 0 and rivals(table, seat) != 0


@compiled
def set_off(sketch: Sketch, table: Table, occasions: int, victim: int, amount: int, kind: int) -> int:
    """All the abilities in play that these occasions of the seat's would fire."""
    seat, worth = sketch.rates.seat, 0
    entries, index = sketch.entries, 0
    while True:
        index, entries = lowest(entries) if entries else max(index + 1, 64), entries & entries - 1
        if index >= table.in_play_count:
            return worth
        entry = table.in_play[index]
        row = sketch.gist.rows[entry.clause]
        met = occasions & (row.occasions if has(entry.watches, seat) else row.as_rival)
        if met == 0 or entry.bound:
            continue
        watched, other = (victim, seat) if met == 1 << Occasion.IS_SHOT else (seat, victim)
        stands = has(met, Occasion.STANDS)
        is_later = entry.hook == Hook.TURN_START or (stands and entry.hook != Hook.TURN_END)
        arrival = sketch.route % BOARD if entry.hook == Hook.EARLY_ENTERS and entry.owner == seat else NOWHERE
        is_heard = stands or entry.watches & only(watched) != 0
        among = EVERYONE if entry.owner == seat or not stands else 1 << seat
        # A peril that comes on a given turn is seen while there is still time to walk away.
        turn, is_timed = table.turn, stands and row.builds_up and has(row.occasions, Occasion.PERIL)
        for ahead in range(_WARNING if is_timed else 1):
            table.turn = turn + is_later + ahead
            if is_heard and is_awake(table, entry, arrival) and _comes(sketch, table, entry):
                found = firing_worth(sketch, table, entry, watched, other, amount, kind, among)
                is_declined = row.is_kept and found < NO_BETTER_LATER and can_wait(table, seat)
                worth += 0 if is_declined and entry.owner == seat else found >> ahead
        table.turn = turn


@inlined
def turns_of(sketch: Sketch, table: Table, clause: FlatClause) -> int:
    """For which a row that is played now would last."""
    turns = clause.turns if clause.duration == Duration.TURNS else sketch.rates.turns
    turns = count(table.alive) if clause.duration == Duration.ROUND else turns
    is_brief = clause.duration == Duration.INSTANT or clause.duration == Duration.NEXT_TURN
    return 1 if is_brief else min(turns, sketch.rates.turns)


@compiled
def _once(sketch: Sketch, table: Table, entry: InPlay, watched: int, other: int, turns: int) -> int:
    """Its mean over so many turns to come, with the counters left as they were."""
    saved, worth = new_counters(), 0
    save(saved, sketch, table)
    for _ in range(turns):
        worth += firing_worth(sketch, table, entry, watched, other, 1, NOBODY, EVERYONE)
        table.turn += 1
    restore(saved, sketch, table)
    return worth // turns


@compiled
def lasting_worth(sketch: Sketch, table: Table, entry: InPlay, turns: int) -> int:
    """Of its being in play for so many turns."""
    clause, row, seat = table.rules.clauses[entry.clause], sketch.gist.rows[entry.clause], sketch.rates.seat
    others = entry.watches & rivals(table, seat)
    rival = table.holder if others & only(table.holder) else lowest(others or rivals(table, seat) or 1)
    uses = entry.limit - entry.uses if entry.limit and clause.period == Period.GAME else OFTEN
    stands = entry.hook == clause.standing
    times = min(turns * (OFTEN if stands else row.frequency), OFTEN * (1 if row.is_spent else uses))
    if entry.hook == Hook.BURNT:
        return -_once(sketch, table, entry, entry.owner, seat, 1) * (entry.copy != NOBODY)
    if entry.hook == Hook.EARLY_ESCAPES:
        may_escape = entry.watches & only(table.holder) != 0
        return _once(sketch, table, entry, table.holder, NOBODY, 1) if may_escape else 0
    if stands or not row.is_event:
        ahead = min(turns, _PROJECTED) if row.builds_up and not stands else 1
        worth = _once(sketch, table, entry, seat, rival, ahead) * (ahead if row.is_spent else 1)
    else:
        worth = _once(sketch, table, entry, seat, rival, 1) if has(entry.watches, seat) else 0
        third = lowest(table.alive & ~(1 << rival | 1 << seat) or 1 << seat)
        worth += _once(sketch, table, entry, rival, third, 1) * count(others) if others else 0
    return max(-WIN, min(worth * times // OFTEN, WIN))


@compiled
def laid_worth(sketch: Sketch, table: Table, copy: int) -> int:
    """Of an Effet's staying on the table."""
    worth = 0
    for index in range(table.settled_count, table.in_play_count):
        entry = table.in_play[index]
        if entry.copy == copy and (entry.starts > table.turn or is_awake(table, entry, NOWHERE)):
            turns = min(entry.expires - table.turn + 1, sketch.rates.turns)
            worth += lasting_worth(sketch, table, entry, max(turns, 1))
    return worth


@compiled
def whole_card_worth(sketch: Sketch, table: Table, card: int, owner: int, at_once: bool, turns: int) -> int:
    """Of a card that is not in play, were it this player's: what lasts, and with `at_once` the rest too.

    With no `turns`, each ability lasts as its row says.
    """
    flat, entry, worth = table.rules.cards[card], new_entry(), 0
    for number in range(flat.first_clause, flat.first_clause + flat.clause_count):
        clause = table.rules.clauses[number]
        if not sketch.gist.rows[number].is_root or clause.when == When.SET_UP:
            continue
        if clause.when == When.NOW and at_once:
            fill_entry(entry, clause, number, -1, owner)
            worth += firing_worth(sketch, table, entry, owner, NOBODY, 0, NOBODY, EVERYONE)
        elif clause.when != When.NOW and (clause.on_effect or clause.on_character):
            fill_entry(entry, clause, number, clause.trigger if clause.trigger else clause.standing, owner)
            worth += lasting_worth(sketch, table, entry, turns if turns else turns_of(sketch, table, clause))
    return worth
