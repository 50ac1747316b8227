"""The table: all that is public, including how far the turn has gone. Bots are handed this."""

import numpy as np

from sim import limits
from sim.cards.vocabulary import KINDS
from sim.jit.compiler import compiled
from sim.jit.memory import copy_start
from sim.jit.records import Array, Record, field
from sim.limits import BOARD, SEATS
from sim.state.codes import HOOKS
from sim.state.rules import Rules


class InPlay(Record):
    """One clause in play, for one owner."""

    clause: int = field(np.int16)
    next: int = field(np.int16)  # the next entry with the same hook; entry 0 is unused and ends the list
    hook: int = field(np.int16)
    owner: int = field(np.int16)
    watches: int = field(np.int16)  # seats whose events it hears
    bound: int = field(np.int16)  # the seats that it was cast on; 0 if its target is looked up each time
    pick: int = field(np.int16)  # what a permanent `choisi` or `lieu_au_hasard` picked
    site: int = field(np.int16)  # the Lieu on which its owner must stand
    copy: int = field(np.int16)  # the copy of the Effet that it belongs to
    expires: int = field(np.int16)  # its last turn
    stacks: int = field(np.int16)
    limit: int = field(np.int16)
    uses: int = field(np.int16)
    used_on: int = field(np.int16)


class Task(Record):
    """A clause that has fired and is not finished."""

    clause: int = field(np.int16)
    entry: int = field(np.int16)  # in Table.in_play; 0 for an Effet that is being turned
    copy: int = field(np.int16)
    actor: int = field(np.int16)  # `moi`
    subject: int = field(np.int16)
    source: int = field(np.int16)
    pick: int = field(np.int16)
    targets: int = field(np.int16)  # those not dealt with yet
    left: int = field(np.int16)  # repeats left for the first of them
    stage: int = field(np.int8)
    depth: int = field(np.int8)
    firing: int = field(np.int16)  # shared by the tasks of one event
    fury: bool = field(np.bool_)


class Laid(Record):
    """A lasting Effet on the table."""

    copy: int = field(np.int16)
    card: int = field(np.int16)
    owner: int = field(np.int16)


class Table(Record):
    """Sets of seats, Lieux and Anathèmes are bit masks. docs/bots.md lists the fields that plug-ins see."""

    turn: int = field(np.int32)
    phase: int = field(np.int32)
    coin: int = field(np.int32)
    alive: int = field(np.int32)
    waiting: int = field(np.int32)  # seats that the current phase has yet to ask
    dodging: int = field(np.int32)
    rooted: int = field(np.int32)
    actor: int = field(np.int32)  # whose card is resolving
    aimed_at: int = field(np.int32)
    queue: int = field(np.int64)  # cards yet to resolve: bit 8 × line + rank in priority
    new_round: bool = field(np.bool_)

    hp: Array = field(np.int32, SEATS)
    points: Array = field(np.int32, SEATS)
    last_hit: Array = field(np.int32, SEATS)  # when each seat last hit the Esprit, counted in hits
    position: Array = field(np.int32, SEATS)
    hand_size: Array = field(np.int32, SEATS)
    character: Array = field(np.int16, SEATS)
    played: Array = field(np.int8, SEATS)  # the card committed this turn, until it is put away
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
    discards: Array = field(np.int16, KINDS)
    gone: int = field(np.int16)  # Ravitaillements out of the game

    # What an attentive player remembers.
    known: Array = field(np.int16, SEATS, KINDS)  # cards certain to be in each hand
    attacks: Array = field(np.int16, SEATS, SEATS)  # Tirs and Roulettes, by attacker and target
    history: Array = field(np.int8, limits.HISTORY, SEATS)  # cards committed, by turn modulo HISTORY

    cause: int = field(np.int16)  # the clause being carried out
    depth: int = field(np.int16)
    in_fury: bool = field(np.bool_)
    struck: int = field(np.int16)  # seats that the current Furie has reached
    spared: int = field(np.int16)  # and those of them who cancelled it
    firings: int = field(np.int16)  # this turn
    next_expiry: int = field(np.int16)
    watched: Array = field(np.uint8, HOOKS)  # by hook, the seats for which some clause in play may matter
    first: Array = field(np.int16, HOOKS)

    task_count: int = field(np.int32)
    tasks_in_order: int = field(np.int32)
    in_play_count: int = field(np.int32)
    laid_count: int = field(np.int32)
    burnable_count: int = field(np.int32)

    # From here on only the part in use is ever touched, so a small deck does not pay for the limits.
    effect_zone: Array = field(np.int8, limits.MAX_EFFECTS)
    laid: Array = field(Laid, limits.MAX_EFFECTS)
    burnable: Array = field(np.int16, limits.MAX_EFFECTS + 1)  # indexes in `laid`; -1 is the top of the pile
    tasks: Array = field(Task, limits.MAX_TASKS + 1)
    in_play: Array = field(InPlay, limits.MAX_IN_PLAY)
    rules: Rules = field(Rules)


FIXED_SIZE = Table.offset("effect_zone")


@compiled
def copy_table(target: Table, source: Table) -> None:
    """Copies all but the rules, which `target` must already have."""
    copy_start(target, source, FIXED_SIZE + source.rules.effect_count)
    for i in range(source.laid_count):
        target.laid[i] = source.laid[i]
    for i in range(source.burnable_count):
        target.burnable[i] = source.burnable[i]
    for i in range(source.task_count):
        target.tasks[i] = source.tasks[i]
    for i in range(source.in_play_count):
        target.in_play[i] = source.in_play[i]
