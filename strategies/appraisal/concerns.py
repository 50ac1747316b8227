"""Which of a seat's options the cards in play have a say in. The others need no appraisal."""

from sim.board import WHOLE_BOARD
from sim.cards.vocabulary import Action
from sim.jit.bits import has, lowest
from sim.jit.compiler import inlined
from sim.jit.memory import clear_start
from sim.state.codes import NOWHERE, Hook
from sim.state.table import Table
from strategies.appraisal.actions import FIRST_OWN_KIND
from strategies.gist.records import GRAVE, OF_MOVES, OF_STEPS, Occasion, gist_of
from strategies.tactics.notes import Concern, Notes

_CONCERNS_SIZE = Notes.offset("noted_at")
_OF_EXORCISMS = 1 << Occasion.HITS_SPIRIT | 1 << Occasion.MISSES_SPIRIT | 1 << Occasion.KILLS_SPIRIT
_WEAK = 2  # PV. With more, nobody goes out of their way to be healed.
OF_SHOTS = 1 << Occasion.SHOOTS | 1 << Occasion.IS_SHOT


@inlined
def _add(concern: Concern, occasions: int, sites: int) -> None:
    concern.anywhere |= occasions if sites == WHOLE_BOARD else occasions & GRAVE
    concern.sited |= occasions * (sites != WHOLE_BOARD)
    concern.cards_at |= sites * (sites != WHOLE_BOARD and occasions & ~OF_MOVES != 0)
    concern.moves_to[0] |= sites * (occasions & OF_MOVES != 0)
    concern.moves_to[1] |= sites * (occasions & OF_STEPS != 0)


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
    is_cure = row.only_heals and row.may_help and occasions & OF_MOVES != 0
    is_needed, notes.has_cures = not is_cure or table.hp[seat] <= _WEAK, notes.has_cures | is_cure
    harms = occasions * (row.may_harm or not is_watched)
    helps = occasions * (row.may_help and is_watched and is_needed)
    notes.entries |= (index < 64) << (index & 63)
    _add(notes.bad, harms, sites)
    _add(notes.good, helps, sites)
    _add(notes.costly, harms * row.is_weighty | occasions & GRAVE, sites)
    _add(notes.tempting, helps * (row.is_weighty and entry.hook < Hook.FORBID), sites)


@inlined
def _state(notes: Notes, table: Table, seat: int) -> int:
    """Never 0."""
    return 2 * table.in_play_changes + 1 + ((table.hp[seat] <= _WEAK) & notes.has_cures)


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
        while dealt or settled < table.in_play_count:
            _note(notes, table, seat, lowest(dealt) if dealt else settled)
            settled, dealt = settled + (dealt == 0), dealt & dealt - 1
        notes.dismissed *= tempting == notes.tempting.anywhere | notes.tempting.sited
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
