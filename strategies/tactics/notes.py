"""What a style keeps in mind during one game. It lies in its Seat, and is all 0 when the game starts."""

import numpy as np

from sim.jit.compiler import inlined
from sim.jit.lanes import above
from sim.jit.memory import address_in_memory, record_reader
from sim.jit.records import Array, Record, field
from sim.limits import BOT_NOTES, KINDS
from sim.spans import Spans
from sim.state.codes import NOWHERE
from sim.state.game import Seat
from sim.state.table import Table


class Dismissed(Spans):
    CARD = KINDS  # in place of one that is played for want of a better
    CARD_AT_ALL = KINDS
    JOURNEY = 1


class Concern(Record):
    """Which of the seat's options some abilities in play have something to say about."""

    anywhere: int = field(np.int64)  # occasions
    sited: int = field(np.int64)  # those that come only on some Lieu
    cards_at: int = field(np.int16)  # the Lieux on which a card may set those off
    moves_to: Array = field(np.int16, 2)  # and those that matter to a MOVE, and to a STEP


class Notes(Record):
    # Of the abilities that may harm it or help it; then of the weighty ones among them.
    bad: Concern = field(Concern)
    good: Concern = field(Concern)
    costly: Concern = field(Concern)
    tempting: Concern = field(Concern)
    entries: int = field(np.int64)  # all those abilities, among the first 64 of Table.in_play
    uneven: int = field(np.int16)  # the Lieux to which a move may not be worth the same as to any other
    has_cures: bool = field(np.bool_)  # some card or move may heal it
    noted_at: int = field(np.int32)  # stands for the cards in play, when they were noted
    # What was found not worth having, and is not weighed again until the `outlook` changes.
    outlook: int = field(np.int32)
    dismissed: int = field(np.int64)  # bits of `Dismissed`
    harmless: Array = field(np.int64, 2)  # bits for Effets that are slight, and for weighty ones
    goal: int = field(np.int16)  # Lieux that a card draws it to, or 0
    haunt: int = field(np.int16)  # the last of those
    lures_tried: int = field(np.int32)
    steps_taken: int = field(np.int32)  # in appraising
    # Looking ahead.
    plan: int = field(np.int8)  # one more than the card that it means to play; 0 for no plan
    plan_goal: int = field(np.int16)
    stance: int = field(np.int8)
    next_look: int = field(np.int16)  # a turn
    next_plan: int = field(np.int32)  # where its search for a win has got to
    turns_imagined: int = field(np.int32)


if Notes.dtype.itemsize > 8 * BOT_NOTES:
    raise ImportError("The Notes do not fit in a Seat: raise BOT_NOTES.")

_notes_at, _OFFSET = record_reader(Notes), Seat.offset("notes")


@inlined
def notes_of(me: Seat) -> Notes:
    return _notes_at(address_in_memory(me) + _OFFSET)


@inlined
def revise(notes: Notes, table: Table, seat: int) -> None:
    """Forgets what it dismissed, if its PV or Lieu, the weak players or the hunt are no longer the same.

    And every fourth turn. A slight Effet stays harmless until the Prime changes hands.
    """
    outlook = (table.turn >> 2 & 15) << 4 | table.position[seat]
    outlook = (outlook << 4 | min(table.hp[seat], 7) << 1 | (table.lair == NOWHERE)) << 8
    outlook = (outlook | table.alive & ~above(table.hp, 1)) << 4 | table.holder + 1
    if outlook != notes.outlook:
        notes.harmless[0] *= (outlook ^ notes.outlook) & 15 == 0
        notes.outlook, notes.dismissed, notes.harmless[1] = outlook, 0, 0
