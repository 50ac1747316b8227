"""The table: all that is public, including how far the turn has gone. Bots are handed this."""

import numpy as np

from sim import limits
from sim.cards.vocabulary import Pick
from sim.jit.compiler import compiled
from sim.jit.memory import copy_items, copy_start
from sim.jit.records import Array, Record, field
from sim.limits import BOARD, KINDS, SEATS
from sim.state.codes import HOOKS, Holder, Hook
from sim.state.rules import Rules

# A holder's own markers come first. Then, for each name, those of each seat and each Lieu.
NAMED_MARKERS = Holder.size()
MARKERS = NAMED_MARKERS + limits.MAX_MARKER_NAMES * (SEATS + BOARD)
SPARE_TASK = limits.MAX_TASKS + 4  # past the room that is kept for Pending events


class Picks(Record):
    made: Array = field(np.int16, len(Pick))  # each plus one; 0 until it is made


class Shared(Record):
    """What the clauses of one card that fire together hand on to each other. All is 0 at first."""

    picks: Picks = field(Picks)
    dice: Array = field(np.int8, SEATS + 2)  # each seat's, then the card's own two
    card: int = field(np.int16)  # the kind of the last Action seen, plus one
    done: int = field(np.int16)  # by the last row
    aside: int = field(np.int16)  # the holder of their Slots


class InPlay(Record):
    """One clause in play, for one owner."""

    clause: int = field(np.int16)
    next: int = field(np.int16)  # the next entry of its list; entry 0 is unused and ends the list
    hook: int = field(np.int16)
    owner: int = field(np.int16)
    things: int = field(np.int32)  # mask of what may be added to the hook
    value: int = field(np.int32)  # of a modifier or shield; for a ban, its Actions
    watches: int = field(np.int16)  # seats whose events it hears
    bound: int = field(np.int16)  # the seats that it was cast on; 0 if its target is looked up each time
    given: int = field(np.int16)  # `cible`, when it was armed
    site: int = field(np.int16)  # the Lieu on which its owner must stand
    copy: int = field(np.int16)  # the copy of the Effet that it belongs to
    starts: int = field(np.int16)  # its first turn and its last
    expires: int = field(np.int16)
    stacks: int = field(np.int16)
    limit: int = field(np.int16)
    uses: int = field(np.int16)
    used_on: int = field(np.int16)
    picks: Picks = field(Picks)


class Frame(Record):
    """Where the turn stood when a clause played an Action."""

    phase: int = field(np.int8)
    actor: int = field(np.int8)
    acting: int = field(np.int8)
    aimed_at: int = field(np.int8)
    extra_damage: int = field(np.int16)
    floor: int = field(np.int16)


class Task(Record):
    """A clause that has fired and is not finished, or an event that is Pending. Expressions read it."""

    clause: int = field(np.int16)  # the row that it has reached
    head: int = field(np.int16)  # and the one that it began with
    entry: int = field(np.int16)  # in Table.in_play; 0 for a card that is being played
    copy: int = field(np.int16)
    site: int = field(np.int16)
    actor: int = field(np.int16)  # `moi`
    subject: int = field(np.int16)
    source: int = field(np.int16)
    target: int = field(np.int16)  # the one that is being measured or dealt with
    given: int = field(np.int16)  # the seats that `cible` stands for on a linked row
    round: int = field(np.int16)  # those whose turn is still to come
    targets: int = field(np.int16)  # of this row, not dealt with yet
    size: int = field(np.int16)  # its value, for the first of them
    left: int = field(np.int16)
    done: int = field(np.int16)
    happened: int = field(np.int16)  # masks of rows, counted from the head
    failed: int = field(np.int16)
    taken: int = field(np.int16)  # the `ou` that was chosen
    amount: int = field(np.int16)  # of the event; for a move, origin × BOARD + destination
    depth: int = field(np.int16)  # 1 if the rules fired it, 2 if such a task did, and so on
    firing: int = field(np.int32)  # shared by the tasks of one event
    work: int = field(np.int32)  # the steps that it has taken
    thing: int = field(np.int8)
    pending: int = field(np.int8)
    stage: int = field(np.int8)
    reach: int = field(np.int8)  # on top of the usual range
    begun: bool = field(np.bool_)
    finished: bool = field(np.bool_)
    fired: bool = field(np.bool_)
    short: bool = field(np.bool_)  # this row could not do all of its value
    cancelled: bool = field(np.bool_)
    fury: bool = field(np.bool_)
    ignored: int = field(np.uint8)  # players whom a `ceux` need not look at; only a bot has any
    outer: Frame = field(Frame)
    shared: Shared = field(Shared)


TASK_SIZE = Task.dtype.itemsize


class Laid(Record):
    """A lasting Effet on the table."""

    copy: int = field(np.int16)
    card: int = field(np.int16)
    owner: int = field(np.int16)
    site: int = field(np.int16)


class Slot(Record):
    """A card in a known place that is no hand or discards. Which one it is may be a secret."""

    zone: int = field(np.int8)  # of two in the pile, the later is nearer its end
    family: int = field(np.int8)  # a Piece
    holder: int = field(np.int16)
    item: int = field(np.int16)  # -1 if it is face down
    back_to: int = field(np.int16)  # the Zone that it goes to if it is left aside


class Wave(Record):
    """Whom a Furie or a Horde has reached. However many rows it has, it reaches each player once."""

    struck: int = field(np.int16)
    spared: int = field(np.int16)  # those of them who cancelled it
    warned: int = field(np.int16)  # those whose clauses could alter it
    diverted: int = field(np.int16)  # those who sent it to `diverted_to`
    diverted_to: Array = field(np.int8, SEATS)


class TurnLog(Record):
    """What each seat did in one turn, for the decks that ask."""

    lost: Array = field(np.int16, SEATS)
    dealt: Array = field(np.int16, SEATS)
    attackers: Array = field(np.int16, SEATS)
    moved: int = field(np.int16)


class Table(Record):
    """Sets of seats, Lieux and Anathèmes are bit masks. docs/plug-ins.md lists what a plug-in sees."""

    turn: int = field(np.int32)
    phase: int = field(np.int32)
    coin: int = field(np.int32)
    alive: int = field(np.int32)
    waiting: int = field(np.int32)  # seats that the current phase has yet to ask
    dodging: int = field(np.int32)
    rooted: int = field(np.int32)
    actor: int = field(np.int32)  # whose card is resolving
    acting: int = field(np.int32)  # and which Action it is
    aimed_at: int = field(np.int32)
    extra_damage: int = field(np.int32)
    queue: int = field(np.int64)  # cards yet to resolve: bit 8 × line + rank in priority
    between: int = field(np.int64)  # the same for those that resolve just before a line
    hasty: int = field(np.int64)  # in each line, the ranks of those who win ties
    new_round: bool = field(np.bool_)

    hp: Array = field(np.int32, SEATS)
    points: Array = field(np.int32, SEATS)
    last_hit: Array = field(np.int32, SEATS)  # when each seat last hit the Esprit, counted in hits
    position: Array = field(np.int32, SEATS)
    hand_size: Array = field(np.int32, SEATS)
    character: Array = field(np.int16, SEATS)
    played: Array = field(np.int8, SEATS)  # the card committed this turn, until it is put away
    spent: Array = field(np.int8, SEATS)  # the same, unless another card counts as it
    killer: Array = field(np.int8, SEATS)

    places: Array = field(np.int16, BOARD)
    stations: int = field(np.int16)
    candidates: int = field(np.int16)
    anathemas_left: int = field(np.int16)
    lair: int = field(np.int16)
    finder: int = field(np.int16)
    spirit: int = field(np.int16)
    spirit_hp: int = field(np.int32)
    spirit_hits: int = field(np.int32)
    holder: int = field(np.int16)
    prime_place: int = field(np.int16)

    pile_size: int = field(np.int32)
    ordered: int = field(np.int32)  # of those, the cards that are in Slots
    discards: Array = field(np.int16, KINDS)
    gone: int = field(np.int16)  # Ravitaillements out of the game

    # What an attentive player remembers.
    known: Array = field(np.int16, SEATS, KINDS)  # cards certain to be in each hand
    glimpsed: int = field(np.int16)  # hands of which some seat may know more: see Seat.known
    attacks: Array = field(np.int16, SEATS, SEATS)  # Tirs and Roulettes, by attacker and target
    history: Array = field(np.int8, limits.HISTORY, SEATS)  # cards committed, by turn modulo HISTORY

    cause: int = field(np.int16)  # the clause being carried out
    depth: int = field(np.int16)
    in_fury: bool = field(np.bool_)
    waves: Array = field(Wave, 2)  # the last Furie, then the last Horde
    fury_victims: int = field(np.int16)  # if a card has named them
    reprieved: int = field(np.int16)  # seats at 0 PV whose clauses may yet save them
    doomed: int = field(np.int16)  # and those whose clauses did not
    deferred: bool = field(np.bool_)  # a loss of PV is Pending, so deaths must wait for it
    shown: int = field(np.int16)  # seats that have committed face up, as `history` says
    next_coin: int = field(np.int16)  # mask of the seat that a card has given it to
    floor: int = field(np.int16)  # tasks that wait for the Action that one of them played
    turn_phase: int = field(np.int16)  # meanwhile, the turn's own Phase
    asides: int = field(np.int16)
    offer_zone: int = field(np.int16)  # what `burnable` lists: laid Effets, discarded copies, or Slots
    next_expiry: int = field(np.int16)
    watched: Array = field(np.uint8, HOOKS)  # by hook, the seats for which some clause in play may matter
    first: Array = field(np.int16, len(Hook))  # by list, its first entry
    # And whom its entries may hear: these seats anywhere, and any seat on these Lieux.
    roaming: Array = field(np.uint8, len(Hook))
    sites: Array = field(np.int16, len(Hook))

    work: int = field(np.int32)  # steps that cards have taken this turn. It also numbers each firing.
    most_work: int = field(np.int32)
    task_count: int = field(np.int32)
    tasks_in_order: int = field(np.int32)
    in_play_count: int = field(np.int32)
    in_play_changes: int = field(np.int32)  # grows when one that is heeded comes, goes or moves
    settled_count: int = field(np.int32)  # the first entries, which were dealt and never leave play
    laid_count: int = field(np.int32)
    burnable_count: int = field(np.int32)
    slot_count: int = field(np.int32)
    discard_count: int = field(np.int32)  # of `discard_order`, in a deck that looks at their top

    # From here on only the part in use is ever touched, so a small deck does not pay for the limits.
    effect_zone: Array = field(np.int8, limits.MAX_EFFECTS)
    laid: Array = field(Laid, limits.MAX_EFFECTS)
    burnable: Array = field(np.int16, limits.MAX_SLOTS)  # indexes in `laid`; -1 is the top of the pile
    estate: Array = field(np.int16, SEATS, KINDS)  # what each of the dead left in the discards
    max_hp: Array = field(np.int32, SEATS)
    logs: Array = field(TurnLog, 2)  # by turn, modulo 2
    markers: Array = field(np.int16, MARKERS)
    discard_order: Array = field(np.int8, limits.MAX_ACTIONS)
    slots: Array = field(Slot, limits.MAX_SLOTS)
    tasks: Array = field(Task, SPARE_TASK + 1)
    in_play: Array = field(InPlay, limits.MAX_IN_PLAY)
    rules: Rules = field(Rules)


FIXED_SIZE = Table.offset("effect_zone")


@compiled
def copy_table(target: Table, source: Table) -> None:
    """Copies all but the rules, which `target` must already have."""
    copy_start(target, source, FIXED_SIZE + source.rules.effect_count)
    if source.rules.rich_deaths:
        for seat in range(SEATS):
            for kind in range(KINDS):
                target.estate[seat, kind] = source.estate[seat, kind]
    if source.rules.rich_turns:
        target.logs[0], target.logs[1] = source.logs[0], source.logs[1]
        for seat in range(SEATS):
            target.max_hp[seat] = source.max_hp[seat]
    if source.rules.has_markers:
        copy_items(target.markers, source.markers, MARKERS)
    for i in range(source.discard_count):
        target.discard_order[i] = source.discard_order[i]
    for i in range(source.slot_count):
        target.slots[i] = source.slots[i]
    for i in range(source.laid_count):
        target.laid[i] = source.laid[i]
    for i in range(source.burnable_count):
        target.burnable[i] = source.burnable[i]
    for i in range(source.task_count):
        target.tasks[i] = source.tasks[i]
    copy_items(target.in_play, source.in_play, source.in_play_count)
