"""What is at stake with each card of a deck, as small tables that a bot reads during play.

They only say where to look. `probing` fills them in, and `deciding` checks what matters by looking ahead.
"""

from enum import IntEnum

import numpy as np

from sim.board import WHOLE_BOARD
from sim.formulas.seats import rivals_within
from sim.jit.bits import count, has, members
from sim.jit.compiler import inlined
from sim.jit.lanes import most
from sim.jit.memory import record_reader
from sim.jit.odds import rarely
from sim.jit.records import Array, Record, field
from sim.limits import ALL_KINDS, BOARD, BOT_MEMORY, KINDS, MAX_CARDS
from sim.spans import Spans
from sim.state.codes import NOBODY, NOWHERE
from sim.state.game import Seat
from sim.state.table import Table
from strategies.tactics.situation import rivals

SITUATIONS = 16
TOP_HP = 7  # more PV than this are read as this many

# An entry is a mask of Actions, followed by three more bits. A card's site is its Lieu, or else the Gares.
ON_SITE = KINDS  # ending the move there
OFF_SITE = KINDS + 1
LINGERS = KINDS + 2  # the harm may take several turns to come
_PLACES = 32  # where `gather` puts its mask of Lieux


class Role(IntEnum):
    MINE = 0  # my Personnage or Effet, the Lieu where I stand, or a card that is nobody's
    THEIRS = 1


class Entry(Spans):
    """The options for which this holds. The wider ones have a situation or a level of PV added to them."""

    SUMMARY = 1  # not options, but the bits of `Summary`
    GOOD = SITUATIONS  # worth a turn with nothing better to do
    BAD = SITUATIONS
    PROMISING = SITUATIONS  # may be better than what the style has in mind
    RUINOUS = SITUATIONS
    FATAL = TOP_HP  # may kill a player who has this many PV
    KILLS_ONE = TOP_HP  # may win against a last rival who has this many
    KILLS_ALL = TOP_HP


class Summary(Spans):
    """Whether a card has any entry worth reading, so that a deck does not pay for those that it lacks."""

    KNOWN = 1  # always set, so that 0 can mean not worked out yet
    AT_STAKE = TOP_HP  # + the player's PV: FATAL, PROMISING or RUINOUS
    KILLS_ONE = TOP_HP
    KILLS_ALL = TOP_HP
    GOOD_CARD = 1
    PLACE_TASTE = 1  # GOOD or BAD


_KILLS = (1 << Summary.GOOD_CARD) - (1 << Summary.KILLS_ONE)
_SUMMARY = BOT_MEMORY - 3  # its place in a seat's memory, whose numbers hold 24 bits


class Stakes(Record):
    """An Esprit's entries include those of the Règles, the Actions and the pile of Effets."""

    # Each entry, merged over a group of cards. Where that is empty, the group need not be looked at.
    of_all: Array = field(np.int32, Entry.size())
    of_effects: Array = field(np.int32, Entry.size())
    of_places: Array = field(np.int32, Entry.size())
    of_rivals: Array = field(np.int32, Entry.size())  # the Personnages, for the other players
    with_moves: bool = field(np.bool_)  # some move can call for a look ahead
    entries: Array = field(np.int32, MAX_CARDS, len(Role), Entry.size())


stakes_at = record_reader(Stakes)


@inlined
def situation(table: Table, seat: int) -> int:
    """The stage of the hunt, whether a rival is near, and whether the player is low on PV."""
    stage = 0 if table.lair == NOWHERE else 1 + (table.position[seat] == table.lair)
    stage = stage if table.spirit_hp else 3
    return stage + 4 * (rivals_within(table, seat, 1) != 0) + 8 * (table.hp[seat] <= 2)


@inlined
def _level(hp: int) -> int:
    return max(1, min(hp, TOP_HP)) - 1


@inlined
def fatal_entry(table: Table, seat: int) -> int:
    return Entry.FATAL + _level(table.hp[seat])


@inlined
def winning_entry(table: Table, seat: int) -> int:
    hp = _level(most(table.hp, rivals(table, seat)))
    return (Entry.KILLS_ONE if count(table.alive) == 2 else Entry.KILLS_ALL) + hp


@inlined
def _gather_dealt(stakes: Stakes, table: Table, seat: int, entry: int) -> int:
    found = stakes.entries[table.spirit, Role.MINE, entry]
    for owner in members(table.alive if stakes.of_rivals[entry] else 1 << seat):
        if table.character[owner] != NOBODY:
            found |= stakes.entries[table.character[owner], int(owner != seat), entry]
    return found


@inlined
def _gather_laid(stakes: Stakes, table: Table, seat: int, entry: int) -> int:
    found = 0
    for index in range(table.laid_count if stakes.of_effects[entry] else 0):
        laid = table.laid[index]
        own = stakes.entries[laid.card, int(laid.owner != seat), entry]
        found |= own if laid.site == NOWHERE else own | has(own, ON_SITE) << _PLACES + laid.site
    return found


@inlined
def gather_but_places(stakes: Stakes, table: Table, seat: int, entry: int) -> int:
    """One entry of every card in play but the Lieux, merged."""
    return _gather_dealt(stakes, table, seat, entry) | _gather_laid(stakes, table, seat, entry)


@inlined
def summary_of(stakes: Stakes, table: Table, me: Seat) -> int:
    """The summaries of the cards in play, merged. That of the cards dealt is worked out once a game."""
    if rarely(me.memory[_SUMMARY] == 0):
        dealt = _gather_dealt(stakes, table, me.seat, Entry.SUMMARY) | 1 << Summary.KNOWN
        for place in range(BOARD):
            dealt |= stakes.entries[table.places[place], Role.MINE, Entry.SUMMARY]
        me.memory[_SUMMARY] = dealt
    dealt = int(me.memory[_SUMMARY])
    return (
        dealt | _gather_laid(stakes, table, me.seat, Entry.SUMMARY)
        if stakes.of_effects[Entry.SUMMARY] & ~dealt
        else dealt
    )


@inlined
def may_win(summary: int, table: Table, seat: int) -> bool:
    if summary & _KILLS == 0:
        return False
    return has(summary, Summary.KILLS_ONE + winning_entry(table, seat) - Entry.KILLS_ONE)


@inlined
def is_at_stake(summary: int, table: Table, seat: int) -> bool:
    """False where no card in play could call for a look ahead, which is most of the time."""
    return has(summary, Summary.AT_STAKE + _level(table.hp[seat])) or may_win(summary, table, seat)


@inlined
def _with_sites(found: int, sites: int) -> int:
    return found | (sites * has(found, ON_SITE) | (WHOLE_BOARD & ~sites) * has(found, OFF_SITE)) << _PLACES


@inlined
def gather(stakes: Stakes, table: Table, seat: int, entry: int) -> int:
    """One entry of every card in play, merged. Read it with `cards_of` and `places_in`."""
    if stakes.of_all[entry] == 0:
        return 0
    found = _with_sites(gather_but_places(stakes, table, seat, entry), table.stations)
    for place in range(BOARD if stakes.of_places[entry] else 0):
        own = stakes.entries[table.places[place], Role.MINE, entry]
        if own:
            is_here = place == table.position[seat]
            found |= _with_sites(own if is_here else own & (1 << ON_SITE | 1 << LINGERS), 1 << place)
    return found


@inlined
def depends_on_place(stakes: Stakes, entry: int) -> bool:
    """False if no card of the deck could put a Lieu in this entry."""
    return stakes.of_all[entry] >> ON_SITE & 0b11 != 0


@inlined
def cards_of(gathered: int) -> int:
    return gathered & ALL_KINDS


@inlined
def places_in(gathered: int) -> int:
    return gathered >> _PLACES
