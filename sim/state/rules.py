"""What stays the same for a whole run: the settings and the deck, as flat arrays."""

import numpy as np

from sim import limits
from sim.cards.vocabulary import Pick
from sim.jit.records import Array, Record, field
from sim.limits import KINDS


class Instruction(Record):
    """Each of its three arguments is a Register's value plus a number."""

    code: int = field(np.int8)
    word: int = field(np.int8)
    is_last: bool = field(np.bool_)
    result: int = field(np.int16)  # the Register that it writes
    registers: Array = field(np.int16, 3)
    numbers: Array = field(np.int32, 3)


class FlatClause(Record):
    """A row, with all that can be worked out before the game.

    A `_code` is a place in Rules.code; 0 is none.
    """

    card: int = field(np.int16)
    when: int = field(np.int8)  # of its head
    target: int = field(np.int8)  # the first word of the cell, or -1
    operation: int = field(np.int8)
    thing: int = field(np.int8)  # the word in `quoi` that is no Action, or a marker's name
    manner: int = field(np.int8)
    value: int = field(np.int8)  # for an expression, only its sign
    worth: int = field(np.int8)  # to its target: +1 good, -1 bad, 0 it depends
    duration: int = field(np.int8)
    turns: int = field(np.int8)
    limit: int = field(np.int8)
    period: int = field(np.int8)
    pooled: bool = field(np.bool_)
    moment: int = field(np.int8)  # the last Phase of a turn in which its duration can matter
    matters_until: int = field(np.int8)  # the same for a modifier, ban or shield that it casts
    trigger: int = field(np.int16)  # the Hook that fires it
    standing: int = field(np.int16)  # the Hook under which a modifier, ban or shield is looked up
    holder: int = field(np.int16)  # the Holder that its card is, if that never changes
    kinds: int = field(np.int32)  # mask of the Actions that it forbids or can take
    trigger_things: int = field(np.int32)  # masks of what may be added to those two Hooks
    standing_things: int = field(np.int32)

    watch_code: int = field(np.int16)
    my_test_code: int = field(np.int16)  # its conditions: those that do not look at the target, and the rest
    target_test_code: int = field(np.int16)
    target_code: int = field(np.int16)
    value_code: int = field(np.int16)
    origin_code: int = field(np.int16)
    destination_code: int = field(np.int16)
    pick_code: Array = field(np.int16, len(Pick))  # the candidates

    plan: Array = field(np.int8, limits.MAX_PICKS + 11)  # Stages, up to an END
    plan_pick: Array = field(np.int8, limits.MAX_PICKS + 11)  # the Pick of each Stage.PICK
    loop_at: int = field(np.int8)  # in `plan`: where it starts again for its next target
    all_picks: int = field(np.int16)
    target_pick: int = field(np.int8)  # if its target is one
    action: int = field(np.int8)  # the kind whose resolution it is part of
    own_picks: int = field(np.int16)  # mask of the Picks that are made again for each
    link: int = field(np.int8)
    # Other rows, or -1.
    head: int = field(np.int16)
    tested: int = field(np.int16)
    next: int = field(np.int16)
    next_armed: int = field(np.int16)  # for an armed row: where the rows that arm it go on
    loops_to: int = field(np.int16)
    repeats_from: int = field(np.int16)
    options: int = field(np.int16)  # mask of the rows to choose between, counted from this one

    is_heeded: bool = field(np.bool_)  # by the bots, which set this: see Table.in_play_changes
    personal: bool = field(np.bool_)  # it watches its owner alone, and dies with them
    each: bool = field(np.bool_)  # every player gets it
    together: bool = field(np.bool_)  # and deaths wait until it has been played for all
    scores: bool = field(np.bool_)  # its owner is the killer or hitter
    on_effect: bool = field(np.bool_)
    on_character: bool = field(np.bool_)
    needs_spirit: bool = field(np.bool_)
    armed: bool = field(np.bool_)
    early: bool = field(np.bool_)
    shares: bool = field(np.bool_)  # other clauses of its card may need its picks, dice or cards
    stays: bool = field(np.bool_)  # its duration is its own, and not that of what it casts
    casts_alone: bool = field(np.bool_)  # what it casts has the duration and limit of this row
    keeps_card: bool = field(np.bool_)  # and lies on the table with its Effet
    optional: bool = field(np.bool_)
    is_gate: bool = field(np.bool_)  # its ability ends if its condition is not met
    is_branch: bool = field(np.bool_)  # it counts as done if its condition is met
    is_offered: bool = field(np.bool_)  # it is optional, or one of several options
    is_all_or_nothing: bool = field(np.bool_)  # nothing but its own effect hangs on its being accepted
    offer_names: bool = field(np.bool_)  # it names its target before the offer, for the other outcomes
    transfers: bool = field(np.bool_)
    target_decides: bool = field(np.bool_)
    aims: bool = field(np.bool_)
    aims_first: bool = field(np.bool_)  # it tests and offers for each target
    names_players: bool = field(np.bool_)
    several: bool = field(np.bool_)
    mine: bool = field(np.bool_)
    alters: bool = field(np.bool_)
    at_once: bool = field(np.bool_)  # one call of the handler deals with all the targets
    repeats: bool = field(np.bool_)
    usual_route: bool = field(np.bool_)  # it draws, discards, steals or recovers as the rules do
    reveals: bool = field(np.bool_)  # a row of its card asks which card was moved
    signed: bool = field(np.bool_)
    robs_dead: bool = field(np.bool_)
    searches: bool = field(np.bool_)  # the pile, for a kind
    keeps_laid: bool = field(np.bool_)  # an Effet that it moves stays on the table
    secret_target: bool = field(np.bool_)
    secret_value: bool = field(np.bool_)
    named_kind: bool = field(np.bool_)
    fewest: int = field(np.int8)  # to count as done, where the value is `toutes` or `au_choix`; else -1
    tests: bool = field(np.bool_)
    rolls: bool = field(np.bool_)  # for a condition
    rolls_value: bool = field(np.bool_)
    rolls_each: bool = field(np.bool_)  # a die is the target's own
    rolls_mine: bool = field(np.bool_)
    rolls_second: bool = field(np.bool_)
    secret: bool = field(np.bool_)  # a condition needs a die or a look at a hand


class FlatCard(Record):
    name: int = field(np.int64)  # see compile.deck.card_name
    first_clause: int = field(np.int16)
    clause_count: int = field(np.int8)
    lasting: bool = field(np.bool_)
    burnable: bool = field(np.bool_)
    personal: bool = field(np.bool_)  # it lies in front of a player
    distinct: bool = field(np.bool_)  # two copies on the table may differ
    sited: bool = field(np.bool_)  # an Effet that is laid on a Lieu
    station: bool = field(np.bool_)
    halt: bool = field(np.bool_)
    anathemas: int = field(np.int8)


class Rules(Record):
    """A reading is held as the number of its choice: see `settings.reading`."""

    gist: int = field(np.int64)  # address of what the bots have read of the deck
    players: int = field(np.int8)
    player_hp: int = field(np.int16)
    spirit_hp: int = field(np.int16)  # at the start, for the Esprit of the game in hand
    stations: int = field(np.int16)
    max_turns: int = field(np.int16)
    hand_limit: int = field(np.int16)

    fury_hidden: int = field(np.int8)
    fury_every: int = field(np.int8)
    fury_ties: int = field(np.int8)
    exorcism_range: int = field(np.int8)
    dodge: int = field(np.int8)
    death: int = field(np.int8)
    final_blow: int = field(np.int8)
    prime: int = field(np.int8)
    blessing: int = field(np.int8)
    orphan_prime: int = field(np.int8)
    escape: int = field(np.int8)
    resupply_move: int = field(np.int8)
    spare_resupply: int = field(np.int8)
    extraction: int = field(np.int8)
    ritual_after_reveal: int = field(np.int8)
    heal_cap: int = field(np.int8)
    bandage_roots: int = field(np.int8)
    character: int = field(np.int8)

    actions: Array = field(np.int16, KINDS)
    dealt: Array = field(np.int16, KINDS)  # the starting hand
    dealt_size: int = field(np.int16)
    kind_count: int = field(np.int16)
    lines: Array = field(np.int8, KINDS)  # twice the line of Vélocité; odd for just before one
    reaches: Array = field(np.int8, KINDS)
    action_cards: Array = field(np.int16, KINDS)  # the card that holds each kind's rows, or -1

    # Mechanisms that a deck pays for only if it uses them.
    rich_turns: bool = field(np.bool_)
    rich_moves: bool = field(np.bool_)
    rich_deaths: bool = field(np.bool_)
    remembers: bool = field(np.bool_)
    reads_max_hp: bool = field(np.bool_)
    orders_discards: bool = field(np.bool_)
    has_markers: bool = field(np.bool_)
    has_secrets: bool = field(np.bool_)  # some seats may know more of a hand than others

    # One entry per copy, holding the card's number.
    spirit_count: int = field(np.int16)
    house_rule_count: int = field(np.int16)
    place_count: int = field(np.int16)
    character_count: int = field(np.int16)
    effect_count: int = field(np.int16)
    spirits: Array = field(np.int16, limits.MAX_SPIRITS)
    spirit_hps: Array = field(np.int16, limits.MAX_SPIRITS)
    house_rules: Array = field(np.int16, limits.MAX_HOUSE_RULES)
    places: Array = field(np.int16, limits.MAX_PLACES)
    characters: Array = field(np.int16, limits.MAX_CHARACTERS)
    effects: Array = field(np.int16, limits.MAX_EFFECTS)
    effect_tags: Array = field(np.int64, limits.MAX_EFFECTS)  # see piles.turn_effect

    cards: Array = field(FlatCard, limits.MAX_CARDS)
    clauses: Array = field(FlatClause, limits.MAX_CLAUSES)
    code: Array = field(Instruction, limits.MAX_CODE)
