"""A sketch of what rows would do, drawn on the table's public counters and then rubbed out.

The real formulas read those counters, so each row sees what the rows above it did. Nothing sets anything else
off, and no card is drawn. Whoever changes a counter has first called `save`, and ends with `restore`.
"""

import numpy as np

from sim.jit.compiler import inlined
from sim.jit.memory import address_in_memory, call, copy_items, local_record, record_reader
from sim.jit.odds import rarely
from sim.jit.records import Array, Record, field
from sim.limits import ALL_SEATS, HISTORY, KINDS, SEATS
from sim.state.codes import NO_SEAT, NOBODY
from sim.state.game import Game, Seat
from sim.state.table import Table, Task
from strategies.gist.records import Gist
from strategies.tactics.notes import notes_of
from strategies.tactics.rates import Rates, set_rates

MOST_FUEL, _LEAST_FUEL = 100, 6  # steps, for one option
_FIRST_STEPS, _MORE_STEPS = 300, 50  # a seat's budget for a game: so many, and so many more for each turn
FACES = 6
ALL_FACES = (1 << FACES) - 1


class Sketch(Record):
    """The memory in which the bots of one table appraise. `Rules.gist` is its address too."""

    gist: Gist = field(Gist)
    walk: int = field(np.int64)  # its address, so that it can call itself
    rates: Rates = field(Rates)
    fights: bool = field(np.bool_)
    entries: int = field(np.int64)  # see Concerns
    goal: int = field(np.int64)  # see Notes
    route: int = field(np.int64)  # of the move that is being appraised, as in Task.amount
    fuel: int = field(np.int64)  # the steps left for this option
    tank: int = field(np.int64)  # and those that each option gets
    steps_taken: int = field(np.int64)  # by all seats, in all games
    is_nested: bool = field(np.bool_)  # it is valuing what a row leaves behind, and goes no deeper
    is_over: bool = field(np.bool_)  # the seat has won or died
    mark_count: int = field(np.int64)
    marks: Array = field(np.int16, MOST_FUEL, 2)  # each index in Table.markers, and what it held
    guess: Game = field(Game)  # for formulas that look in a hand: the seat's, and what all know of the others


class Counters(Record):
    hp: Array = field(np.int32, SEATS)
    points: Array = field(np.int32, SEATS)
    position: Array = field(np.int32, SEATS)
    hand_size: Array = field(np.int32, SEATS)
    hand: Array = field(np.int16, KINDS)
    spirit_hp: int = field(np.int32)
    turn: int = field(np.int32)
    holder: int = field(np.int16)
    lair: int = field(np.int16)
    moved: int = field(np.int16)
    mark_count: int = field(np.int16)
    played: int = field(np.int8)
    is_over: bool = field(np.bool_)


class Walker(Record):
    """One way through an ability."""

    scope: Task = field(Task)
    among: int = field(np.int32)  # the targets that are of interest
    offered: int = field(np.int32)  # a row that is no option unless it can be done in full
    asked: int = field(np.int32)  # the row of an offer that is really being made
    accepted: int = field(np.int32)  # and that of the option on trial
    faces: int = field(np.int8)  # still possible, of a die that stands for all chance; 0 if it has fallen
    pending: int = field(np.int8)
    repeats: int = field(np.int8)
    is_card_unseen: bool = field(np.bool_)


_sketch_at = record_reader(Sketch)
new_counters, new_walker = local_record(Counters), local_record(Walker)
WALKER_SIZE = Walker.dtype.itemsize


@inlined
def sketch_of(table: Table) -> Sketch:
    return _sketch_at(table.rules.gist)


@inlined
def begin(table: Table, seat: int, fights: bool) -> Sketch:
    """With what all know of each hand."""
    sketch = sketch_of(table)
    set_rates(sketch.rates, table, seat, fights)
    sketch.fights, sketch.entries, sketch.goal, sketch.route = fights, ~1, 0, 0
    sketch.fuel = sketch.tank = MOST_FUEL
    sketch.mark_count, sketch.is_nested, sketch.is_over = 0, False, False
    for kind in range(KINDS):
        sketch.rates.hand[kind] = table.known[seat, kind]
    for other in range(table.rules.players if rarely(sketch.gist.reads_hands) else 0):
        for kind in range(KINDS):
            sketch.guess.seats[other].hand[kind] = table.known[other, kind]
    return sketch


@inlined
def begin_for(table: Table, me: Seat, fights: bool) -> Sketch:
    """A seat that has gone through more than its budget of steps sees only the start of each ability."""
    sketch, notes = begin(table, me.seat, fights), notes_of(me)
    copy_items(sketch.rates.hand, me.hand, KINDS)
    copy_items(sketch.guess.seats[me.seat].hand, me.hand, KINDS)
    sketch.goal, sketch.entries = notes.plan_goal or notes.goal, notes.entries
    if rarely(notes.steps_taken > _FIRST_STEPS + _MORE_STEPS * table.turn):
        sketch.fuel = sketch.tank = _LEAST_FUEL
    return sketch


@inlined
def refuel(sketch: Sketch, me: Seat) -> None:
    """After each option."""
    notes_of(me).steps_taken += sketch.tank - sketch.fuel
    sketch.steps_taken += sketch.tank - sketch.fuel
    sketch.fuel = sketch.tank


@inlined
def hidden(sketch: Sketch) -> int:
    """What formulas are given in place of the real game."""
    return address_in_memory(sketch.guess)


@inlined
def save(saved: Counters, sketch: Sketch, table: Table) -> None:
    copy_items(saved.hp, table.hp, SEATS)
    copy_items(saved.points, table.points, SEATS)
    copy_items(saved.position, table.position, SEATS)
    copy_items(saved.hand_size, table.hand_size, SEATS)
    copy_items(saved.hand, sketch.rates.hand, KINDS)
    saved.spirit_hp, saved.turn = table.spirit_hp, table.turn
    saved.holder, saved.lair = table.holder, table.lair
    saved.moved = table.logs[table.turn & 1].moved
    saved.played = table.history[table.turn & HISTORY - 1, sketch.rates.seat]
    saved.mark_count, saved.is_over = sketch.mark_count, sketch.is_over


@inlined
def restore(saved: Counters, sketch: Sketch, table: Table) -> None:
    copy_items(table.hp, saved.hp, SEATS)
    copy_items(table.points, saved.points, SEATS)
    copy_items(table.position, saved.position, SEATS)
    copy_items(table.hand_size, saved.hand_size, SEATS)
    copy_items(sketch.rates.hand, saved.hand, KINDS)
    table.spirit_hp, table.turn = saved.spirit_hp, saved.turn
    table.holder, table.lair = saved.holder, saved.lair
    table.logs[table.turn & 1].moved = saved.moved
    table.history[table.turn & HISTORY - 1, sketch.rates.seat] = saved.played
    sketch.is_over = saved.is_over
    while rarely(sketch.mark_count > saved.mark_count):
        sketch.mark_count -= 1
        table.markers[sketch.marks[sketch.mark_count, 0]] = sketch.marks[sketch.mark_count, 1]


@inlined
def set_markers(sketch: Sketch, table: Table, index: int, markers: int) -> None:
    if sketch.mark_count < MOST_FUEL:
        sketch.marks[sketch.mark_count, 0], sketch.marks[sketch.mark_count, 1] = index, table.markers[index]
        sketch.mark_count += 1
        table.markers[index] = markers


@inlined
def set_out(walker: Walker, pending: int) -> None:
    """For a walker whose scope is filled in."""
    walker.among = ALL_SEATS | NO_SEAT
    walker.offered = walker.asked = walker.accepted = NOBODY
    walker.faces, walker.pending, walker.repeats, walker.is_card_unseen = ALL_FACES, pending, 0, False


@inlined
def walk_from(sketch: Sketch, table: Table, walker: Walker, step: int) -> int:
    """The worth of all that follows from this step."""
    return call(sketch.walk, sketch, table, walker, step) if step else 0
