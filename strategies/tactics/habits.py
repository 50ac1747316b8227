"""What every sensible player does. A style says what it plays and where it goes, and leaves the rest here."""

import numpy as np

from sim.board import SIGHT, WHOLE_BOARD
from sim.cards.vocabulary import KINDS, Action, Operation, Thing
from sim.chance import next_word, one_of
from sim.jit.bits import has, members
from sim.jit.compiler import compiled, inlined
from sim.limits import BOARD
from sim.state.codes import NOWHERE, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.tactics.card_sense import Fury, burn_worth, choice_worth, fury_kind, worth_burning
from strategies.tactics.choices import WORST, can, random_below, ranked, unranked
from strategies.tactics.situation import (
    closest,
    damage,
    holder_in_range,
    missing_hp,
    prime_goal,
    rivals_in_range,
    steps_to,
    under_threat,
)

NO_CHOICE = -1

# How dear each Action is to a hunter, to a fighter, and to a hunter who has yet to find the Esprit.
_DEAR = np.array([[9, 6, 3, 4, 7, 2, 1, 0], [2, 9, 5, 6, 8, 3, 1, 0], [9, 6, 3, 4, 7, 2, 10, 0]], np.int8)
# For a mask of Lieux: those in range of more than none of them, and of more than one.
_EXPOSED = np.array(
    [(np.bitwise_count(np.arange(512)[:, None] & SIGHT[1]) > n) @ (1 << np.arange(BOARD)) for n in (0, 1)],
    np.int16,
)
_BALLAST = 1 << Action.DODGE | 1 << Action.EXTRACTION | 1 << Action.RITUAL


@inlined
def is_moving(me: Seat) -> bool:
    return me.decision == Decision.MOVE or me.decision == Decision.STEP


@inlined
def walk(table: Table, me: Seat, goal: int) -> int:
    """Heads for the Prime if it calls, or else for the nearest of the Lieux in `goal`."""
    prime = prime_goal(table, me.seat)
    return one_of(me.stream, closest(me.options, prime if prime else goal))


@inlined
def flee(table: Table, me: Seat, feared: int) -> int:
    """Heads for the Prime if it calls, and keeps out of range of the `feared` Lieux where it can."""
    allowed = closest(me.options, prime_goal(table, me.seat))
    once, twice = _EXPOSED[0, feared & WHOLE_BOARD], _EXPOSED[1, feared & WHOLE_BOARD]
    allowed = allowed & ~twice if allowed & ~twice else allowed
    return one_of(me.stream, allowed & ~once if allowed & ~once else allowed)


@inlined
def pick_card(table: Table, me: Seat, among: int, fights: bool, sign: int) -> int:
    """The dearest (`sign` 1) or least dear (-1) of a mask of Actions."""
    outlook = 2 if table.lair == NOWHERE and not fights else int(fights or table.spirit_hp == 0)
    best = -1
    for kind in range(KINDS):
        dearness = _DEAR[outlook, kind] - (me.hand[kind] > 2)
        best = max(best, ((16 + sign * dearness) << 3 | kind) * (among >> kind & 1))
    return best & 7


@inlined
def pick_victim(table: Table, me: Seat, blow: int, by_points: int) -> int:
    """The Prime's holder, else someone whom the blow would kill, else the leader or the weakest."""
    luck, best = next_word(me.stream), WORST
    for seat in members(me.options):
        score = 400 * (seat == table.holder) + 200 * (table.hp[seat] <= blow) - 4 * min(table.hp[seat], 20)
        score += by_points * min(table.points[seat], 20)
        score -= 1000 * (seat == me.seat) + 500 * (me.decision == Decision.SHOOT and has(table.dodging, seat))
        best = max(best, ranked(score, luck, seat))
    return unranked(best)


@compiled
def _pick_chosen(table: Table, me: Seat) -> int:
    clause = table.rules.clauses[table.cause]
    worth = choice_worth(table)
    if clause.operation != Operation.SWAP and worth <= 0:
        return pick_victim(table, me, -clause.value if clause.operation == Operation.HP else 0, 2)
    luck, best = next_word(me.stream), WORST
    for seat in members(me.options):
        if clause.operation != Operation.SWAP:
            score = 1000 * (seat == me.seat) - 100 * (seat == table.holder) - min(table.points[seat], 50)
        elif clause.thing == Thing.PLACE:
            score = -steps_to(table.position[seat], prime_goal(table, me.seat))
        else:
            score = table.hp[seat] if clause.thing == Thing.HP else table.hand_size[seat]
        best = max(best, ranked(score, luck, seat))
    return unranked(best)


@compiled
def _pick_burn(table: Table, me: Seat) -> int:
    best, choice, ties = WORST, 0, 0
    for option in range(me.option_count):
        worth = burn_worth(table, me.seat, table.burnable[option])
        ties = 1 if worth > best else ties + (worth == best)
        if worth >= best and random_below(me, ties) == 0:
            best, choice = worth, option
    return choice


@compiled
def routine(table: Table, me: Seat, fights: bool) -> int:
    """A sensible answer to any decision but PLAY. `fights` prefers weapons to Exorcismes."""
    decision = me.decision
    if decision == Decision.SHOOT or decision == Decision.ROULETTE:
        action = Action.SHOT if decision == Decision.SHOOT else Action.ROULETTE
        return pick_victim(table, me, damage(table, me.seat, action), 0 if fights else 2)
    if decision == Decision.DISCARD or decision == Decision.RECOVER:
        return pick_card(table, me, me.options, fights, -1 if decision == Decision.DISCARD else 1)
    if decision == Decision.HEAL:
        return me.seat
    if decision == Decision.DODGE:
        return int(can(me, 1))
    if decision == Decision.BURN:
        return _pick_burn(table, me)
    if decision == Decision.CHOOSE:
        return _pick_chosen(table, me)
    return walk(table, me, 0)


@inlined
def urgent_card(table: Table, me: Seat, heal_at: int) -> int:
    """What no style would pass up: run with the Prime, shoot its holder, stay alive. Or NO_CHOICE."""
    seat = me.seat
    goal = prime_goal(table, seat)
    if goal:
        if steps_to(table.position[seat], goal) > 1 and can(me, Action.RESUPPLY):
            return Action.RESUPPLY
        if can(me, Action.DODGE) and under_threat(table, seat):
            return Action.DODGE
        if can(me, Action.RESUPPLY):
            return Action.RESUPPLY
    if holder_in_range(table, seat):
        if can(me, Action.SHOT):
            return Action.SHOT
        if can(me, Action.ROULETTE):
            return Action.ROULETTE
    if table.hp[seat] <= heal_at and can(me, Action.BANDAGE) and missing_hp(table, seat) > 0:
        return Action.BANDAGE
    return NO_CHOICE


@inlined
def weapon(table: Table, me: Seat) -> int:
    """A Tir, or a Roulette that cannot kill its player, if a rival is in range. Or NO_CHOICE."""
    if can(me, Action.SHOT) and rivals_in_range(table, me.seat, Action.SHOT):
        return Action.SHOT
    if (
        can(me, Action.ROULETTE)
        and table.hp[me.seat] > 2
        and rivals_in_range(table, me.seat, Action.ROULETTE)
    ):
        return Action.ROULETTE
    return NO_CHOICE


@compiled
def idle_card(table: Table, me: Seat, fights: bool) -> int:
    """With nothing better to do: burn what hurts, draw, or free a card when the pile has run dry."""
    if can(me, Action.EXTRACTION) and table.laid_count and worth_burning(table, me.seat):
        return Action.EXTRACTION
    if can(me, Action.RESUPPLY) and (table.pile_size > 0 or me.options == 1 << Action.RESUPPLY):
        return Action.RESUPPLY
    discarded = 0
    for kind in range(Action.RESUPPLY):
        discarded += table.discards[kind]
    if can(me, Action.RESUPPLY) and discarded > table.rules.players:
        return Action.RESUPPLY
    choice = weapon(table, me)
    return spare_card(table, me, fights, me.options) if choice == NO_CHOICE else choice


@inlined
def bide(table: Table, me: Seat) -> int:
    """A fighter's idle card. A full hand draws a Furie that wounds, so it first sheds what it can spare."""
    if fury_kind(table) == Fury.WOUNDS and me.options & _BALLAST:
        return spare_card(table, me, True, me.options & _BALLAST)
    return idle_card(table, me, True)


@inlined
def spare_card(table: Table, me: Seat, fights: bool, among: int) -> int:
    """The least dear card that leaves the hand; a Ravitaillement only if there is no other."""
    leaving = among & ~(1 << Action.RESUPPLY)
    return pick_card(table, me, leaving, fights, -1) if leaving else Action.RESUPPLY


@compiled
def by_habit(table: Table, me: Seat) -> int:
    """A sensible answer to any decision, with no plan behind it."""
    if me.decision != Decision.PLAY:
        return routine(table, me, False)
    card = urgent_card(table, me, 2)
    return idle_card(table, me, False) if card == NO_CHOICE else card
