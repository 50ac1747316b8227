"""The gist of a deck, as compiled code reads it. Rows and cards have the numbers that Rules gives them."""

from enum import IntEnum

import numpy as np

from sim.jit.compiler import inlined
from sim.jit.memory import record_reader
from sim.jit.records import Array, Record, field
from sim.limits import KINDS, MAX_CARDS, MAX_CLAUSES, MAX_PICKS
from sim.spans import Spans
from sim.state.table import Table

MOST_STEPS = (2 * MAX_PICKS + 8) * MAX_CLAUSES
MOST_DIRE = 3  # different Effets that are thought of before a Rituel
OFTEN = 16  # once a turn


class Fury(IntEnum):
    """What the Furie does to the player with most PV and cards."""

    WOUNDS = 0
    HAMPERS = 1
    BLIND = 2  # it does not single them out, or the Esprit is dead


class Occasion(Spans):
    """What a player's own option can set off. Sets of them are masks."""

    PLAYS = KINDS
    HITS_SPIRIT = 1
    MISSES_SPIRIT = 1
    KILLS_SPIRIT = 1
    FINDS_SPIRIT = 1
    SHOOTS = 1
    IS_SHOT = 1  # the only one that happens to someone else
    HOLDS = 1  # ends the turn with that hand, having played that card
    ESCAPES = 1
    LEAVES = 1  # or is about to enter
    ENTERS = 1
    STAYS = 1
    STANDS = 1  # on a Lieu, until the next move
    # What takes several turns to come, and so calls for looking ahead.
    PERIL = 1
    CHANCE = 1


OF_MOVES = (1 << Occasion.PERIL) - (1 << Occasion.LEAVES)
OF_STEPS = 1 << Occasion.LEAVES | 1 << Occasion.ENTERS
GRAVE = 1 << Occasion.PERIL | 1 << Occasion.CHANCE


class StepKind(IntEnum):
    PICK = 0  # `detail` is the Pick
    ROLL = 1  # chance has a say in the next step
    TEST = 2
    OFFER = 3  # `detail` is the mask of its options' rows, counted from its own; it fails if none is taken
    NAME = 4  # its row's one target is `cible` from here on
    LOOP = 5  # `detail` is the step that each target goes through
    DO = 6  # `detail` is how many rows a `répéter` goes back
    DO_NAMED = 7  # the same, on the player whom a NAME or a LOOP has named
    ARM = 8


class Step(Record):
    """A node of an ability's tree, with the steps that follow it. Step 0 is the end."""

    kind: int = field(np.int16)
    row: int = field(np.int16)
    detail: int = field(np.int32)
    done: int = field(np.int32)
    failed: int = field(np.int32)


class RowGist(Record):
    opening: int = field(np.int32)  # the first step that it opens
    for_one: int = field(np.int32)  # the first for one of its targets
    option: int = field(np.int32)  # the first of the option that it starts
    declined: int = field(np.int32)  # what follows a refusal of its offer
    after: int = field(np.int32)  # and what follows the row
    marks: int = field(np.int32)  # a bit for the markers that it adds or removes
    is_each_alone: bool = field(np.bool_)  # its target is a `ceux`, which judges each player apart
    chosen_worth: int = field(np.int8)  # to the player whom it asks to choose
    # The rest is about the ability that it heads, if any.
    is_root: bool = field(np.bool_)  # no other ability arms it
    is_event: bool = field(np.bool_)  # it waits for what one player does or suffers
    may_harm: bool = field(np.bool_)
    may_help: bool = field(np.bool_)
    only_heals: bool = field(np.bool_)  # that is all the good it does
    is_weighty: bool = field(np.bool_)  # it deals in more than a card
    is_spent: bool = field(np.bool_)  # it burns its own card
    is_kept: bool = field(np.bool_)  # it is optional, and has only so many uses in a game
    is_local: bool = field(np.bool_)  # it may do more on one Lieu than on another
    builds_up: bool = field(np.bool_)  # it reads the turn or markers
    pending: int = field(np.int8)  # the event that it may alter
    frequency: int = field(np.int8)  # for one player, as a part of OFTEN
    needs: int = field(np.int16)  # how many of the markers that it counts
    counts: int = field(np.int32)  # and their bits
    occasions: int = field(np.int64)  # for a player whom it watches
    as_rival: int = field(np.int64)  # and for any other


class CardGist(Record):
    fury: int = field(np.int8)
    bite: int = field(np.int8)  # the hundredths of a PV that its Furie takes from each player
    sends_horde: bool = field(np.bool_)
    is_a_horde: bool = field(np.bool_)
    is_weighty: bool = field(np.bool_)
    nuisance: Array = field(np.int8, 2)  # an Effet, to a rival of its player and to them: see `benefit`
    is_dire: bool = field(np.bool_)  # an Effet that may decide the game for whoever turns it
    is_grave: bool = field(np.bool_)
    # What a plan that uses it, or avoids it, may turn on.
    reads_places: bool = field(np.bool_)
    offers: bool = field(np.bool_)
    actions: int = field(np.int32)
    copies: int = field(np.int16)


class Gist(Record):
    answer_card: int = field(np.int64)  # addresses, so that each is compiled once for all bots
    burn_gain: int = field(np.int64)
    reads_hands: bool = field(np.bool_)
    weighty_actions: int = field(np.int64)  # of the deck's own kinds
    horde_actions: int = field(np.int64)  # those that the Horde asks for
    grave_actions: int = field(np.int64)
    dire_count: int = field(np.int64)
    dire_cards: Array = field(np.int16, MOST_DIRE)
    dire_shares: Array = field(np.int16, MOST_DIRE)  # of the pile, in hundredths
    grave_cards: Array = field(np.int64, MAX_CARDS // 64)  # as in GameResult.fired
    cards: Array = field(CardGist, MAX_CARDS)
    rows: Array = field(RowGist, MAX_CLAUSES)
    steps: Array = field(Step, MOST_STEPS)


_gist_at = record_reader(Gist)


@inlined
def gist_of(table: Table) -> Gist:
    return _gist_at(table.rules.gist)


@inlined
def fury_kind(table: Table) -> int:
    return gist_of(table).cards[table.spirit].fury if table.spirit_hp > 0 else Fury.BLIND
