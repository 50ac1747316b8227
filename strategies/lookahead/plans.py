"""A plan is a card to play turn after turn, a Lieu to play it on, and a stance toward a card's offers."""

from enum import IntEnum

from sim.cards.vocabulary import Action
from sim.jit.bits import count, has, lowest, nth
from sim.jit.compiler import inlined
from sim.limits import KINDS
from sim.state.game import Seat
from sim.state.table import Table
from strategies.gist.records import gist_of
from strategies.tactics.choices import NO_CHOICE, can, prefer
from strategies.tactics.habits import spare_card
from strategies.tactics.notes import notes_of

# In place of a kind: whichever can be spared, and whichever the style wants.
ANY_CARD, USUAL_CARD = KINDS, KINDS + 1


class Stance(IntEnum):
    """Some offers pay only after being taken several times."""

    WEIGHS = 0
    TAKES_FIRST = 1
    TAKES_LAST = 2
    DECLINES = 3


@inlined
def planned_card(table: Table, me: Seat) -> int:
    """Away from the goal, or without the card, a Ravitaillement helps. NO_CHOICE leaves it to the style."""
    notes = notes_of(me)
    card = notes.plan - 1
    if notes.plan_goal == 0 or has(notes.plan_goal, table.position[me.seat]):
        if card == USUAL_CARD:
            return NO_CHOICE
        if card == ANY_CARD:
            return spare_card(table, me, False, me.options)
        if can(me, card):
            return card
    if can(me, Action.RESUPPLY):
        return Action.RESUPPLY
    return spare_card(table, me, False, prefer(me.options, ~(1 << card)))


@inlined
def planned_option(table: Table, me: Seat) -> int:
    """At an OPTION; NO_CHOICE if the plan has no say."""
    stance, accepted = notes_of(me).stance, me.options & ~1
    if stance == Stance.WEIGHS or not gist_of(table).cards[table.rules.clauses[table.cause].card].is_grave:
        return NO_CHOICE
    if stance == Stance.DECLINES:
        return lowest(me.options)
    return lowest(accepted) if stance == Stance.TAKES_FIRST else nth(accepted, count(accepted) - 1)
