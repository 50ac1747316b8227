"""Which of a seat's options the cards in play have a say in. The others need no appraisal."""

from sim.board import WHOLE_BOARD
from sim.cards.vocabulary import Action
from sim.changes.life import CAPPED
from sim.jit.bits import has, lowest
from sim.jit.compiler import inlined
from sim.jit.memory import clear_start
from sim.jit.odds import rarely
from sim.state.codes import NOWHERE, Hook
from sim.state.table import Table
from strategies.appraisal.actions import FIRST_OWN_KIND
from strategies.gist.records import GRAVE, OF_MOVES, OF_STEPS, Occasion, gist_of
from strategies.tactics.notes import Concern, Notes

_CONCERNS_SIZE = Notes.offset("noted_at")
_OF_EXORCISMS = 1 << Occasion.HITS_SPIRIT | 1 << Occasion.MISSES_SPIRIT | 1 << Occasion.KILLS_SPIRIT
_OF_PLACES = 1 << Occasion.STANDS | 1 << Occasion.ESCAPES
_WEAK = 2  # PV. With more, nobody goes out of their way to be healed.
OF_SHOTS = 1 << Occasion.SHOOTS | 1 << Occasion.IS_SHOT


@inlined
def _add(concern: Concern, occasions: int, sites: int) -> None:
    if sites == WHOLE_BOARD:
        concern.anywhere |= occasions
    else:
        concern.anywhere |= occasions & GRAVE
        concern.sited |= occasions
        concern.cards_at |= sites if occasions & ~OF_MOVES else 0
    concern.moves_to[0] |= sites if occasions & OF_MOVES else 0
    concern.moves_to[1] |= sites if occasions & OF_STEPS else 0


@inlined
def _need(table: Table, seat: int) -> int:
    """Of a cure: 1 if it is worth a card, 2 if it is worth a move."""
    is_hurt = (table.hp[seat] < table.rules.player_hp) | has(table.watched[Hook.MAX_HP], seat)
    return (is_hurt | (table.rules.heal_cap != CAPPED)) + (table.hp[seat] <= _WEAK)


@inlined
def _note(notes: Notes, table: Table, seat: int, index: int) -> None:
    entry, gist = table.in_play[index], gist_of(table)
    row, is_watched = gist.rows[entry.clause], has(entry.watches, seat)
    occasions = row.occasions if is_watched else row.as_rival
    if occasions == 0 or entry.bound:
        return
    if entry.hook == Hook.HORDE and not gist.cards[table.spirit].sends_horde:
        return
    sites = WHOLE_BOARD if entry.site == NOWHERE or not is_watched else 1 << entry.site
    is_cure = row.only_heals and row.may_help
    is_needed = not is_cure or _need(table, seat) > (occasions & OF_MOVES != 0)
    notes.has_cures |= is_cure
    harms = occasions if row.may_harm or not is_watched else 0
    helps = occasions if row.may_help and is_watched and is_needed else 0
    is_local = row.is_local or sites != WHOLE_BOARD or occasions & _OF_PLACES != 0
    notes.uneven |= sites if is_local and occasions & OF_MOVES else 0
    notes.entries |= (index < 64) << (index & 63)
    _add(notes.bad, harms, sites)
    _add(notes.good, helps, sites)
    _add(notes.costly, (harms if row.is_weighty else 0) | occasions & GRAVE, sites)
    _add(notes.tempting, helps if row.is_weighty and entry.hook < Hook.FORBID else 0, sites)


@inlined
def _state(notes: Notes, table: Table, seat: int) -> int:
    """Never 0."""
    return 4 * table.in_play_changes + 1 + (_need(table, seat) if rarely(notes.has_cures) else 0)


@inlined
def take_stock(notes: Notes, table: Table, seat: int, is_heedful: bool) -> None:
    """Of the first entries, which never leave play, only those that were of concern are read again."""
    gist, settled = gist_of(table), min(table.settled_count, 63) if notes.noted_at else 1
    dealt, tempting = notes.entries & (1 << settled) - 1, notes.tempting.anywhere | notes.tempting.sited
    if is_heedful and is_stale(notes, table, seat):
        clear_start(notes, _CONCERNS_SIZE)
        weighty = gist.weighty_actions | (gist.dire_count > 0) << Action.RITUAL
        own = (1 << table.rules.kind_count) - (1 << FIRST_OWN_KIND)
        notes.bad.anywhere = notes.good.anywhere = weighty | own
        notes.tempting.anywhere = weighty
        notes.costly.anywhere = weighty | (gist.grave_actions != 0) << Occasion.CHANCE
        for index in range(settled, min(table.in_play_count, 64)):  # with no branch: most are of no concern
            entry = table.in_play[index]
            row = gist.rows[entry.clause]
            dealt |= (row.occasions * has(entry.watches, seat) | row.as_rival != 0) << index
        index = 0
        while dealt or max(index + 1, 64) < table.in_play_count:
            index, dealt = lowest(dealt) if dealt else max(index + 1, 64), dealt & dealt - 1
            _note(notes, table, seat, index)
        if tempting != notes.tempting.anywhere | notes.tempting.sited:
            notes.dismissed = 0
    notes.noted_at = _state(notes, table, seat)


@inlined
def is_stale(notes: Notes, table: Table, seat: int) -> bool:
    return notes.noted_at != _state(notes, table, seat)


@inlined
def occasions_here(concern: Concern, table: Table, seat: int) -> int:
    return concern.anywhere | concern.sited * has(concern.cards_at, table.position[seat])


@inlined
def all_occasions(notes: Notes) -> int:
    return notes.bad.anywhere | notes.bad.sited | notes.good.anywhere | notes.good.sited


@inlined
def cards_of(concern: Concern, table: Table, seat: int) -> int:
    """The Actions that may bring about one of its occasions. Other bits may be set too."""
    occasions = occasions_here(concern, table, seat)
    escapes = has(concern.anywhere | concern.sited, Occasion.ESCAPES) & (table.holder == seat)
    occasions |= (occasions & _OF_EXORCISMS != 0) << Action.EXORCISM
    occasions |= (occasions & OF_SHOTS != 0) << Action.SHOT
    occasions |= has(occasions, Occasion.FINDS_SPIRIT) << Action.RITUAL
    return occasions | -int(has(occasions, Occasion.HOLDS) | escapes)
