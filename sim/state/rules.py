"""What stays the same for a whole run: the settings and the deck, as flat arrays."""

import numpy as np

from sim import limits
from sim.cards.vocabulary import KINDS
from sim.jit.records import Array, Record, field


class FlatCondition(Record):
    """True when the quantity is between `low` and `high`, or with `negated` when it is not."""

    quantity: int = field(np.int8)
    about: int = field(np.int8)
    thing: int = field(np.int8)
    negated: bool = field(np.bool_)
    low: int = field(np.int32)
    high: int = field(np.int32)


class FlatClause(Record):
    """A model.Clause, with all that can be worked out before the game."""

    card: int = field(np.int16)
    when: int = field(np.int8)
    target: int = field(np.int8)
    target_thing: int = field(np.int8)
    operation: int = field(np.int8)
    stat: int = field(np.int8)
    thing: int = field(np.int8)
    kinds: int = field(np.int16)  # mask of the Actions that it forbids or can take
    value: int = field(np.int8)
    worth: int = field(np.int8)  # to its target: +1 good, -1 bad, 0 it depends
    duration: int = field(np.int8)
    turns: int = field(np.int8)
    limit: int = field(np.int8)
    period: int = field(np.int8)
    trigger: int = field(np.int8)  # the Hook that fires it
    standing: int = field(np.int8)  # the Hook under which a modifier, ban or shield is looked up
    moment: int = field(np.int8)  # the last Phase of a turn in which its duration can matter
    matters_until: int = field(np.int8)  # the same for a modifier, ban or shield that it casts
    personal: bool = field(np.bool_)  # it watches its owner alone, and dies with them
    each: bool = field(np.bool_)  # every player gets it
    ability: bool = field(np.bool_)  # its owner is the killer or hitter
    on_effect: bool = field(np.bool_)
    needs_spirit: bool = field(np.bool_)
    rivals_only: bool = field(np.bool_)  # for `choisi`
    rolls: bool = field(np.bool_)
    secret: bool = field(np.bool_)  # a condition needs a die or a look at a hand
    condition_count: int = field(np.int8)
    conditions: Array = field(FlatCondition, limits.MAX_CONDITIONS)


class FlatCard(Record):
    first_clause: int = field(np.int16)
    clause_count: int = field(np.int8)
    lasting: bool = field(np.bool_)
    burnable: bool = field(np.bool_)
    personal: bool = field(np.bool_)  # two copies on the table may differ
    station: bool = field(np.bool_)
    anathemas: int = field(np.int8)


class Rules(Record):
    """A reading is held as the number of its choice: see `settings.reading`."""

    players: int = field(np.int8)
    player_hp: int = field(np.int16)
    spirit_hp: int = field(np.int16)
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

    actions: Array = field(np.int16, KINDS)

    # One entry per copy, holding the card's number.
    spirit_count: int = field(np.int16)
    house_rule_count: int = field(np.int16)
    place_count: int = field(np.int16)
    character_count: int = field(np.int16)
    effect_count: int = field(np.int16)
    spirits: Array = field(np.int16, limits.MAX_SPIRITS)
    house_rules: Array = field(np.int16, limits.MAX_HOUSE_RULES)
    places: Array = field(np.int16, limits.MAX_PLACES)
    characters: Array = field(np.int16, limits.MAX_CHARACTERS)
    effects: Array = field(np.int16, limits.MAX_EFFECTS)
    effect_tags: Array = field(np.int64, limits.MAX_EFFECTS)  # see piles.turn_effect

    cards: Array = field(FlatCard, limits.MAX_CARDS)
    clauses: Array = field(FlatClause, limits.MAX_CLAUSES)
