"""What a learnt bot looks at: facts about its seat's view, and about each option, as rows of its network.

A fact with a small number has a row of its own. A fact about a card or a clause is hashed from the card's
name, so that a bot still knows its cards in a deck that has gained others, whatever the limits become.
"""

import zlib
from enum import IntEnum

import numpy as np

from sim import limits
from sim.board import SIGHT, STEPS
from sim.cards.vocabulary import Action
from sim.chance import derive
from sim.jit.bits import count, has, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.lanes import above, most, within
from sim.jit.records import Array, Record, field
from sim.limits import KINDS
from sim.state.codes import NOBODY, NOWHERE, Decision, Item
from sim.state.game import Seat
from sim.state.table import Table
from sim.variant import Variant
from strategies.tactics.card_view import offered_card
from strategies.tactics.situation import hunting_ground, places_of, rivals, rivals_in_range, steps_to

# These sizes, the numbers of Fact and the meaning of each fact are the format of a .bot file.
_VALUES = 64  # rows for each numbered fact
_NUMBERED = 64 * _VALUES
_HASHED = 8192
ROWS = _NUMBERED + _HASHED
_MOST_EFFECTS = 8  # looked at, among those in play

MOST_FACTS = 40 + KINDS + 3 * limits.SEATS + _MOST_EFFECTS  # of a view, or of one option
_OF_ACTIONS = 1 << Decision.PLAY | 1 << Decision.DISCARD | 1 << Decision.RECOVER | 1 << Decision.KIND
_OF_PLACES = 1 << Decision.MOVE | 1 << Decision.STEP | 1 << Decision.PLACE


class Fact(IntEnum):
    OUTPUT = 0  # no fact: the weights that turn the hidden layer into a score, for each Decision
    DECISION = 1
    HP = 2
    HAND_SIZE = 3
    TURN = 4
    ALIVE = 5
    SPIRIT_HP = 6
    HUNT = 7
    LEAD = 8
    RACE = 9
    PRIME = 10
    HOLDER = 11
    STANDING = 12
    PILE = 13
    PRIORITY = 14
    HUNTERS = 15
    IN_RANGE = 16
    ARMS = 17
    TURNS_LEFT = 18
    RIVAL_HP = 19
    RIVAL_HAND = 20
    RIVAL_PLAYED = 21
    HOLDS = 22
    PLAYS = 23
    CARD_IN_PLAY = 24
    CAUSE = 25
    ADVISED = 26
    ADVICE = 27
    OPTION = 28
    ACTION_HELD = 29
    ACTION_REACH = 30
    WITH_CHARACTER = 31
    WITH_PLACE = 32
    PLACE_SHAPE = 33
    PLACE_HUNT = 34
    PLACE_PRIME = 35
    PLACE_RIVALS = 36
    PLACE_PREY = 37
    PLACE_HOLDER = 38
    PLACE_CARD = 39
    TARGET = 40
    TARGET_LEAD = 41
    TARGET_HAND = 42
    TARGET_CARD = 43
    ANSWER = 44
    STYLE = 45  # an expert's


class Names(Record):
    """A number for the name of each card and kind of Action."""

    cards: Array = field(np.int64, limits.MAX_CARDS)
    actions: Array = field(np.int64, KINDS)


class Facts(Record):
    used: int = field(np.int64)
    rows: Array = field(np.int16, MOST_FACTS)


def load_names(names: Names, variant: Variant) -> None:
    for keys, ids in (
        (names.cards, [card.id for card in variant.deck.cards]),
        (names.actions, variant.deck.action_ids),
    ):
        keys[: len(ids)] = [zlib.crc32(name.encode()) for name in ids]


@inlined
def row_of(fact: int, value: int) -> int:
    return fact * _VALUES + _upto(value, _VALUES - 1)


@inlined
def _upto(value: int, highest: int) -> int:
    return max(0, min(value, highest))


@inlined
def note(facts: Facts, fact: int, value: int) -> None:
    facts.rows[facts.used] = row_of(fact, value)
    facts.used += 1


@inlined
def _note_named(facts: Facts, fact: int, name: int, value: int) -> None:
    facts.rows[facts.used] = _NUMBERED + (derive(name << 8 | fact, value) & _HASHED - 1)
    facts.used += 1


@inlined
def _card_name(names: Names, card: int) -> int:
    return 0 if card == NOBODY else names.cards[card]


@inlined
def _question(table: Table, me: Seat, names: Names) -> int:
    """A name for what is asked: the Decision and, if a card asks, which of its clauses."""
    if table.cause == NOBODY:
        return me.decision
    card = table.rules.clauses[table.cause].card
    return names.cards[card] + 256 * (table.cause - table.rules.cards[card].first_clause) + me.decision


@inlined
def _prime_state(table: Table, seat: int) -> int:
    """0 while there is no Prime, 1 if this player holds it, 2 if a rival does, 3 if it lies on a Lieu."""
    if table.holder != NOBODY:
        return 1 if table.holder == seat else 2
    return 0 if table.prime_place == NOWHERE else 3


@inlined
def _prime_steps(table: Table, seat: int, place: int) -> int:
    """From a Lieu to the Prime or, for its holder and before there is one, to a Gare."""
    state = _prime_state(table, seat)
    goal = table.stations if state < 2 else only(table.prime_place)
    return 5 * state + steps_to(place, 1 << table.position[table.holder] if state == 2 else goal)


@inlined
def _hunt_steps(table: Table, seat: int, place: int) -> int:
    if table.lair == NOWHERE:
        return steps_to(place, table.candidates)
    return 5 + steps_to(place, hunting_ground(table, seat)) if table.spirit_hp else 10


@inlined
def _describe_rivals(facts: Facts, table: Table, me: Seat, names: Names) -> None:
    seat, others = me.seat, rivals(table, me.seat)
    targets, hp, shots = rivals_in_range(table, seat, Action.SHOT), table.hp[seat], me.hand[Action.SHOT]
    most_hp, most_cards = max(most(table.hp, others), 0), max(most(table.hand_size, others), 0)
    lead = table.points[seat] - max(most(table.points, others), 0)
    left = 0
    for rival in members(others):
        near = has(targets, rival) + (table.position[rival] == table.position[seat])
        note(facts, Fact.RIVAL_HP, 8 * near + _upto(table.hp[rival], 7))
        armed = _upto(table.known[rival, Action.SHOT], 1) + 2 * _upto(table.known[rival, Action.EXORCISM], 1)
        note(facts, Fact.RIVAL_HAND, 16 * armed + 8 * has(targets, rival) + _upto(table.hand_size[rival], 7))
        last = table.history[table.turn - (me.decision == Decision.PLAY) & limits.HISTORY - 1, rival]
        if last != NOBODY and table.turn > 1:
            _note_named(facts, Fact.RIVAL_PLAYED, names.actions[last], 0)
        left += table.hp[rival]
    note(facts, Fact.LEAD, _upto(lead + 8, 16))
    if 0 < table.spirit_hp < 6:
        note(facts, Fact.RACE, 9 * table.spirit_hp + _upto(lead + 4, 8))
    note(
        facts,
        Fact.STANDING,
        7 * _upto(hp - most_hp + 2, 4) + _upto(table.hand_size[seat] - most_cards + 3, 6),
    )
    note(facts, Fact.HUNTERS, 8 * count(others) + count(above(table.last_hit, 0) & others))
    note(facts, Fact.IN_RANGE, 8 * count(targets & ~above(table.hp, 1)) + count(targets))
    note(facts, Fact.ARMS, 12 * _upto(shots, 4) + _upto(left, 11))


@compiled
def describe_view(facts: Facts, table: Table, me: Seat, names: Names) -> None:
    seat, place, turn = me.seat, table.position[me.seat], table.turn
    facts.used = 0
    note(facts, Fact.DECISION, me.decision)
    note(facts, Fact.HP, _upto(table.hp[seat], 12))
    note(facts, Fact.HAND_SIZE, _upto(table.hand_size[seat], 20))
    note(facts, Fact.TURN, turn if turn < 12 else 9 + _upto(turn // 4, 12))
    note(facts, Fact.TURNS_LEFT, _upto((table.rules.max_turns - turn) // 5, 6))
    note(facts, Fact.ALIVE, count(table.alive))
    note(facts, Fact.SPIRIT_HP, table.spirit_hp if table.spirit_hp < 10 else 7 + table.spirit_hp // 3)
    note(facts, Fact.HUNT, _hunt_steps(table, seat, place) + 11 * _upto(count(table.candidates) // 2, 3))
    note(facts, Fact.PRIME, _prime_steps(table, seat, place))
    note(facts, Fact.PILE, _upto((table.pile_size + 3) // 4, 6))
    note(facts, Fact.PRIORITY, (seat - table.coin + table.rules.players) % table.rules.players)
    if table.holder != NOBODY:
        to_go = steps_to(table.position[table.holder], table.stations)
        note(facts, Fact.HOLDER, 25 * (table.holder == seat) + 5 * to_go + _upto(table.hp[table.holder], 4))
    _describe_rivals(facts, table, me, names)
    for kind in range(table.rules.kind_count):
        if me.hand[kind]:
            _note_named(facts, Fact.HOLDS, names.actions[kind], _upto(me.hand[kind], 4))
    if table.cause != NOBODY:
        _note_named(facts, Fact.CAUSE, _question(table, me, names), 0)
    if table.played[seat] != NOBODY:
        _note_named(facts, Fact.PLAYS, names.actions[table.played[seat]], 0)
    _note_named(facts, Fact.CARD_IN_PLAY, names.cards[table.spirit], table.spirit_hp > 0)
    _note_named(facts, Fact.CARD_IN_PLAY, _card_name(names, table.character[seat]), 0)
    for index in range(min(table.laid_count, _MOST_EFFECTS)):
        laid = table.laid[index]
        _note_named(facts, Fact.CARD_IN_PLAY, names.cards[laid.card], laid.owner == seat)


@inlined
def _describe_action(facts: Facts, table: Table, me: Seat, names: Names, kind: int) -> None:
    name, place = names.actions[kind] + me.decision, table.position[me.seat]
    targets = rivals_in_range(table, me.seat, Action.SHOT)
    reach = (targets != 0) + (targets & ~above(table.hp, 1) != 0) + 3 * (table.lair == NOWHERE)
    _note_named(facts, Fact.OPTION, name, 0)
    _note_named(facts, Fact.ACTION_HELD, name, _upto(me.hand[kind], 3))
    _note_named(facts, Fact.ACTION_REACH, name, reach + 6 * has(hunting_ground(table, me.seat), place))
    _note_named(facts, Fact.WITH_CHARACTER, name, _card_name(names, table.character[me.seat]))
    if table.rules.cards[table.places[place]].clause_count:
        _note_named(facts, Fact.WITH_PLACE, name, names.cards[table.places[place]])


@inlined
def _describe_place(facts: Facts, table: Table, me: Seat, names: Names, place: int) -> None:
    seat, others, card = me.seat, rivals(table, me.seat), table.places[place]
    near, here = within(table.position, SIGHT[1, place]) & others, within(table.position, 1 << place) & others
    stays, is_step = place == table.position[seat], me.decision != Decision.MOVE
    shape = STEPS[place, limits.BOARD // 2] + 3 * has(table.stations, place)
    note(facts, Fact.PLACE_SHAPE, shape + 6 * stays + 12 * is_step)
    note(facts, Fact.PLACE_HUNT, _hunt_steps(table, seat, place) + 11 * (me.hand[Action.EXORCISM] > 0))
    note(facts, Fact.PLACE_PRIME, _prime_steps(table, seat, place))
    armed = _upto(count(near & above(table.hand_size, 3)), 3)
    note(facts, Fact.PLACE_RIVALS, _upto(count(near), 4) + 5 * _upto(count(here), 2) + 15 * armed)
    prey = (near & ~above(table.hp, 1) != 0) + (near & ~above(table.hp, 2) != 0) + (near != 0)
    note(facts, Fact.PLACE_PREY, prey + 4 * _upto(me.hand[Action.SHOT], 3))
    if near & only(table.holder):
        note(facts, Fact.PLACE_HOLDER, me.hand[Action.SHOT] > 0)
    if table.rules.cards[card].clause_count:
        _note_named(facts, Fact.PLACE_CARD, names.cards[card], stays)
    for index in range(min(table.laid_count, _MOST_EFFECTS)):
        if table.laid[index].site == place:
            _note_named(facts, Fact.PLACE_CARD, names.cards[table.laid[index].card], stays)
    _note_named(facts, Fact.WITH_CHARACTER, shape + 6 * stays, _card_name(names, table.character[seat]))


@inlined
def _describe_player(facts: Facts, table: Table, me: Seat, names: Names, seat: int, role: int) -> None:
    note(facts, Fact.TARGET, 8 * role + _upto(table.hp[seat], 7))
    note(facts, Fact.TARGET_LEAD, _upto(table.points[seat] - table.points[me.seat] + 4, 8))
    note(facts, Fact.TARGET_HAND, _upto(table.hand_size[seat], 10) + 11 * (table.last_hit[seat] > 0))
    _note_named(facts, Fact.TARGET_CARD, _card_name(names, table.character[seat]), 0)


@compiled
def describe_option(facts: Facts, table: Table, me: Seat, names: Names, option: int, advised: bool) -> None:
    """Any option is also known by the question that it answers, so that a card's own choices are learnt."""
    decision = me.decision
    facts.used = 0
    note(facts, Fact.ADVISED, 2 * decision + advised)
    if has(_OF_ACTIONS, decision):
        _describe_action(facts, table, me, names, option)
        answer = names.actions[option]
    elif has(_OF_PLACES, decision):
        _describe_place(facts, table, me, names, option)
        answer = 2 * (places_of(table, rivals(table, me.seat)) >> option & 1) + (
            option == table.position[me.seat]
        )
    elif Decision.SHOOT <= decision <= Decision.CHOOSE:
        answer = 3 if option == me.seat else 2 if has(table.dodging, option) else int(option == table.holder)
        _describe_player(facts, table, me, names, option, answer)
    elif decision == Decision.BURN or decision == Decision.PICK:
        answer = offered_card(table, me, option)
        if Item.EFFECT <= answer < Item.ANATHEMA:
            answer = names.cards[answer - Item.EFFECT]
        else:
            answer = names.actions[answer] if 0 <= answer < Item.EFFECT else NOBODY
    else:
        answer = option
    if decision != Decision.PLAY and decision != Decision.MOVE:
        _note_named(facts, Fact.ANSWER, _question(table, me, names), answer)
