"""The sense of the game that all styles share. A style says what it wants, and this gives the answer.

A style is a function `(table, me) -> mask` of the options that it prefers, or 0 for no preference. It is
asked for a card, a move or the target of a Tir, and only when nothing below settles the matter first.
"""

import numpy as np

from sim.cards.vocabulary import Action
from sim.chance import one_of
from sim.jit.bits import count, has, lowest
from sim.jit.compiler import compiled, inlined, seldom
from sim.jit.memory import call, record_reader
from sim.jit.odds import rarely
from sim.jit.records import Record, field
from sim.state.codes import Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.foresight.deciding import (
    checked_pick,
    find_plan,
    follow_plan,
    has_plan,
    is_weighty_choice,
    sound_options,
)
from strategies.foresight.stakes import (
    Entry,
    Stakes,
    Summary,
    cards_of,
    depends_on_place,
    gather,
    is_at_stake,
    may_win,
    places_in,
    situation,
    stakes_at,
    summary_of,
)
from strategies.foresight.trials import begin_thinking, imagination_at, is_running_away
from strategies.tactics.choices import NO_CHOICE, chance, prefer, random_option
from strategies.tactics.endgame import sure_cards
from strategies.tactics.habits import is_moving, needed_card, pick_target, spent_card, urgent_card, usual_pick
from strategies.tactics.reputation import pick_character
from strategies.tactics.situation import closest, prime_goal


class Mind(Record):
    kept: object  # whatever its addresses point to, so that it is not freed
    style: int = field(np.int64)  # its address
    fights: bool = field(np.bool_)  # it would rather keep weapons than Exorcismes
    heal_at: int = field(np.int64)
    stakes: int = field(np.int64)
    summary: int = field(np.int64)  # of the stakes, at the current decision
    foresight: int = field(np.int64)  # address of an Imagination, or 0 if it does not look ahead


_mind_at = record_reader(Mind)


@compiled
def _tastes(mind: Mind, table: Table, seat: int, entry: int) -> int:
    return gather(stakes_at(mind.stakes), table, seat, entry + situation(table, seat))


@compiled
def _kindest(stakes: Stakes, table: Table, seat: int, places: int) -> int:
    now = situation(table, seat)
    if depends_on_place(stakes, Entry.BAD + now):
        places = prefer(places, ~places_in(gather(stakes, table, seat, Entry.BAD + now)))
    if depends_on_place(stakes, Entry.GOOD + now):
        places = prefer(places, places_in(gather(stakes, table, seat, Entry.GOOD + now)))
    return places


@inlined
def _card(mind: Mind, table: Table, me: Seat) -> int:
    card = urgent_card(table, me, mind.heal_at)
    if card != NO_CHOICE:
        return card
    wanted = call(mind.style, table, me) & me.options
    if wanted:
        return lowest(wanted)
    # Whether to draw is left to `needed_card`, which knows when a hand is full.
    if has(mind.summary, Summary.GOOD_CARD):
        good = cards_of(_tastes(mind, table, me.seat, Entry.GOOD)) & me.options & ~(1 << Action.RESUPPLY)
        if good:
            return one_of(me.stream, good)
    card = needed_card(table, me, mind.fights)
    if card != NO_CHOICE:
        return card
    me.options = prefer(me.options, ~cards_of(_tastes(mind, table, me.seat, Entry.BAD)))
    return spent_card(table, me, mind.fights)


@inlined
def _move(mind: Mind, table: Table, me: Seat, is_careless: bool) -> int:
    prime = prime_goal(table, me.seat)
    if prime:
        wanted = closest(me.options, prime)
    elif is_careless:
        return one_of(me.stream, me.options)
    else:
        wanted = prefer(me.options, call(mind.style, table, me))
    if has(mind.summary, Summary.PLACE_TASTE) and wanted & wanted - 1:
        wanted = _kindest(stakes_at(mind.stakes), table, me.seat, wanted)
    return one_of(me.stream, wanted)


@inlined
def _by_style(mind: Mind, table: Table, me: Seat, is_careless: bool) -> int:
    """The answer with no look ahead. Even a careless player takes a sure win."""
    if is_moving(me):
        return _move(mind, table, me, is_careless)
    if me.decision == Decision.PLAY:
        offered = me.options
        me.options = sure_cards(table, me)
        answer = random_option(me) if is_careless else _card(mind, table, me)
        me.options = offered
        return answer
    if is_careless:
        return random_option(me)
    if me.decision == Decision.SHOOT:
        return pick_target(table, me, Action.SHOT, call(mind.style, table, me))
    return usual_pick(table, me, mind.fights)


@seldom
def _with_foresight(mind: Mind, table: Table, me: Seat, is_careless: bool) -> int:
    imagination, offered = imagination_at(mind.foresight), me.options
    begin_thinking(imagination)
    if me.decision == Decision.PLAY:
        find_plan(imagination, table, me, may_win(mind.summary, table, me.seat))
    answer = NO_CHOICE
    for is_second_thought in (False, True):  # a loop, so that `_by_style` is compiled in once
        answer = _by_style(mind, table, me, is_careless)
        if is_second_thought:
            break
        if has_plan(me):
            return follow_plan(imagination, table, me, answer)
        if me.decision != Decision.PLAY and not is_moving(me):
            return checked_pick(imagination, table, me, answer, is_careless)
        me.options = sound_options(imagination, table, me, answer)
        if has(me.options, answer):
            break
    me.options = offered
    return answer


@inlined
def _calls_for_thought(mind: Mind, table: Table, me: Seat) -> bool:
    if has_plan(me) or is_weighty_choice(table, me):
        return True
    may_matter = stakes_at(mind.stakes).with_moves or not is_moving(me)
    return may_matter and is_at_stake(mind.summary, table, me.seat)


@compiled
def play_sensibly(table: Table, me: Seat) -> int:
    if count(me.options) == 1:
        return lowest(me.options)
    mind = _mind_at(me.player.workspace)
    is_careless = me.player.mistakes > 0 and chance(me, me.player.mistakes)
    if rarely(me.decision == Decision.CHARACTER):
        return random_option(me) if is_careless else pick_character(me)
    mind.summary = summary_of(stakes_at(mind.stakes), table, me)
    if _calls_for_thought(mind, table, me) and mind.foresight and not is_running_away(table):
        return _with_foresight(mind, table, me, is_careless)
    return _by_style(mind, table, me, is_careless)
