"""What a style can set out to do. Each gives a mask of the options that serve it, or 0 if none does."""

import numpy as np

from sim.board import SIGHT, WHOLE_BOARD
from sim.cards.vocabulary import Action
from sim.jit.compiler import inlined
from sim.jit.lanes import within
from sim.limits import BOARD, KINDS
from sim.state.codes import NOBODY, NOWHERE, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.gist.records import Fury, fury_kind
from strategies.tactics.choices import NO_CHOICE, can, prefer
from strategies.tactics.endgame import final_blow_loses
from strategies.tactics.habits import is_moving, spare_card, weapon
from strategies.tactics.situation import (
    can_hit_spirit,
    closest,
    doomed,
    foes,
    hunting_ground,
    leaders,
    places_of,
    rivals,
    rivals_in_range,
    who_played,
)

# For a mask of Lieux: those in range of more than none of them, and of more than one.
_EXPOSED = np.array(
    [
        (np.bitwise_count(np.arange(1 << BOARD)[:, None] & SIGHT[1]) > n) @ (1 << np.arange(BOARD))
        for n in (0, 1)
    ],
    np.int16,
)
_LONG_SEARCH = 5  # turns
IDLY = 1 << KINDS  # beside a card that is wanted only to be rid of it
EXPENDABLE = 1 << Action.DODGE | 1 << Action.EXTRACTION | 1 << Action.RITUAL


@inlined
def attack(table: Table, me: Seat, prey: int) -> int:
    """Closes in on these rivals and shoots them; but the Prime's holder comes before any."""
    prey = prey if table.holder == NOBODY else 1 << table.holder
    if is_moving(me):
        return closest(me.options, places_of(table, prey))
    if me.decision != Decision.PLAY:
        return prey
    card = weapon(table, me) if prey & rivals_in_range(table, me.seat, Action.SHOT) else NO_CHOICE
    return 0 if card == NO_CHOICE else 1 << card


@inlined
def hunt(table: Table, me: Seat) -> int:
    """Finds the Esprit and exorcises it. Where that is over, or would hand a rival the game, it attacks."""
    seat = me.seat
    if table.spirit_hp == 0 or final_blow_loses(table, seat):
        return attack(table, me, leaders(table, foes(table, me)))
    if is_moving(me):
        return closest(me.options, table.candidates if table.lair == NOWHERE else hunting_ground(table, seat))
    if me.decision != Decision.PLAY:
        return 0
    may_search = table.lair == NOWHERE and can(me, Action.RITUAL)
    if may_search and (me.hand[Action.RITUAL] or (table.turn > _LONG_SEARCH and not is_hunt_on(table, me))):
        return 1 << Action.RITUAL  # but no other card is spent on what rivals will do
    if can(me, Action.EXORCISM) and can_hit_spirit(table, seat):
        return 1 << Action.EXORCISM
    return 1 << Action.SHOT if can(me, Action.SHOT) and doomed(table, seat) & foes(table, me) else 0


@inlined
def keep_away(me: Seat, feared: int) -> int:
    """At a move: out of range of the `feared` Lieux, or else of all but one."""
    return prefer(prefer(me.options, ~_EXPOSED[1, feared & WHOLE_BOARD]), ~_EXPOSED[0, feared & WHOLE_BOARD])


@inlined
def duck_fury(table: Table, me: Seat, cards: int) -> int:
    """At a PLAY: a full hand draws a Furie that wounds, so the least wanted of these cards is spent."""
    cards &= me.options & ~(1 << Action.RESUPPLY)
    if me.decision == Decision.PLAY and cards and fury_kind(table) == Fury.WOUNDS:
        return 1 << spare_card(table, me, True, cards) | IDLY
    return 0


@inlined
def is_hunt_on(table: Table, me: Seat) -> bool:
    """Whether a rival has just moved the hunt on: by a Rituel, or by an Exorcisme or a draw at the lair."""
    turn, others = table.turn - (me.decision == Decision.PLAY), rivals(table, me.seat)
    if turn <= 0:  # nobody has had the chance yet
        return True
    if table.lair == NOWHERE or others & who_played(table, turn, Action.RITUAL):
        return others & who_played(table, turn, Action.RITUAL) != 0
    busy = who_played(table, turn, Action.EXORCISM) | who_played(table, turn, Action.RESUPPLY)
    return others & busy & within(table.position, hunting_ground(table, me.seat)) != 0
