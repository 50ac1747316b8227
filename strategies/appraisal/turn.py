"""What the cards in play add to a card, a target or a move of the turn, or take from it."""

from sim.cards.vocabulary import Action
from sim.formulas.seats import standing_on
from sim.jit.bits import count, has, lowest
from sim.jit.compiler import compiled, inlined
from sim.limits import BOARD, HISTORY
from sim.state.codes import NOBODY, NOWHERE, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.appraisal.abilities import set_off
from strategies.appraisal.actions import FIRST_OWN_KIND, action_worth, best_victim, pile_worth
from strategies.appraisal.concerns import OF_SHOTS, all_occasions
from strategies.appraisal.sketch import Sketch, new_counters, refuel, restore, save
from strategies.gist.records import Occasion
from strategies.tactics.notes import notes_of
from strategies.tactics.rates import PV, WIN
from strategies.tactics.situation import can_hit_spirit, closest, damage, exits, hunting_ground, steps_to


@inlined
def _as_it_resolves(sketch: Sketch, table: Table, kind: int, present: int) -> int:
    seat, occasions, victim, amount = sketch.rates.seat, 1 << kind, NOBODY, 1 + (kind == Action.RESUPPLY)
    if kind == Action.EXORCISM and can_hit_spirit(table, seat):
        amount, hunters = damage(table, seat, kind), count(standing_on(table, hunting_ground(table, seat)))
        occasions |= 1 << Occasion.HITS_SPIRIT | (table.spirit_hp < amount + hunters) << Occasion.KILLS_SPIRIT
    elif kind == Action.EXORCISM:
        occasions |= 1 << Occasion.MISSES_SPIRIT
    elif kind == Action.SHOT:
        amount, victim = damage(table, seat, kind), best_victim(sketch, table)
        occasions |= OF_SHOTS * (victim != NOBODY)
    elif kind == Action.RITUAL:
        occasions |= (table.lair == NOWHERE) << Occasion.FINDS_SPIRIT
    worth = set_off(sketch, table, occasions, victim, amount, kind) if occasions & present else 0
    if kind >= FIRST_OWN_KIND:
        return worth + action_worth(sketch, table, kind)
    return worth + (pile_worth(sketch, table, seat) if kind == Action.RITUAL else 0)


@compiled
def play_worth(sketch: Sketch, table: Table, me: Seat, kind: int) -> int:
    present = all_occasions(notes_of(me))
    seat, saved, worth, draws = me.seat, new_counters(), 0, kind == Action.RESUPPLY
    sketch.route = table.position[seat] * (BOARD + 1)
    save(saved, sketch, table)
    if has(present, Occasion.HOLDS):  # what would come whatever it played is no reason for or against
        worth -= set_off(sketch, table, 1 << Occasion.HOLDS, NOBODY, 0, NOBODY)
        restore(saved, sketch, table)
    table.history[table.turn & HISTORY - 1, seat] = kind
    sketch.rates.hand[kind] = max(sketch.rates.hand[kind] - (not draws), 0)
    table.hand_size[seat] -= not draws
    worth += _as_it_resolves(sketch, table, kind, present)
    table.hand_size[seat] += 2 * draws + (kind == Action.EXORCISM and not can_hit_spirit(table, seat))
    ways_out = exits(table, seat) if table.holder == seat and has(present, Occasion.ESCAPES) else 0
    if ways_out and steps_to(table.position[seat], ways_out) <= 1 + draws:
        table.position[seat] = lowest(closest(ways_out, 1 << table.position[seat]))
        toll = set_off(sketch, table, 1 << Occasion.ESCAPES, NOBODY, 0, NOBODY)
        worth += toll + 2 * PV * draws if toll < -WIN // 2 else 0
    if has(present, Occasion.HOLDS):
        worth += set_off(sketch, table, 1 << Occasion.HOLDS, NOBODY, 0, NOBODY)
    restore(saved, sketch, table)
    refuel(sketch, me)
    return worth


@compiled
def shot_worth(sketch: Sketch, table: Table, me: Seat, victim: int) -> int:
    saved = new_counters()
    save(saved, sketch, table)
    worth = set_off(sketch, table, OF_SHOTS, victim, damage(table, me.seat, Action.SHOT), Action.SHOT)
    restore(saved, sketch, table)
    refuel(sketch, me)
    return worth


@compiled
def move_worth(sketch: Sketch, table: Table, me: Seat, place: int) -> int:
    """Of going there, however far it is. A step is followed by a move, so it does not count the stay."""
    seat, here, saved, worth = me.seat, table.position[me.seat], new_counters(), 0
    notes, step = notes_of(me), int(me.decision == Decision.STEP)
    present, places = all_occasions(notes), notes.bad.moves_to[step] | notes.good.moves_to[step]
    places |= table.stations * (table.holder == seat and has(present, Occasion.ESCAPES))
    if not has(places, place) and not (has(places, here) and has(present, Occasion.LEAVES)):
        return 0
    sketch.route, occasions = here * BOARD + place, 1 << Occasion.STAYS
    save(saved, sketch, table)
    if place != here:
        if has(present, Occasion.LEAVES):
            worth += set_off(sketch, table, 1 << Occasion.LEAVES, NOBODY, 0, NOBODY)
        table.position[seat], occasions = place, 1 << Occasion.ENTERS
        table.logs[table.turn & 1].moved |= 1 << seat
    if me.decision == Decision.MOVE:
        escapes = table.holder == seat and has(exits(table, seat), place)
        occasions |= 1 << (Occasion.ESCAPES if escapes else Occasion.STANDS)
    if has(places, place) and occasions & present:
        worth += set_off(sketch, table, occasions, NOBODY, 0, NOBODY)
    if place != here and has(notes.costly.sited, Occasion.LEAVES) and has(notes.costly.cards_at, place):
        sketch.route = place * (BOARD + 1)  # a Lieu that is dear to leave is dear to enter
        worth += min(set_off(sketch, table, 1 << Occasion.LEAVES, NOBODY, 0, NOBODY), 0) // 2
    restore(saved, sketch, table)
    refuel(sketch, me)
    return worth
