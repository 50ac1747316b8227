"""The sense of the game that all styles share. A style says what it wants, and this gives the answer.

A style is a function `(table, me) -> mask` of the options that it prefers, or 0 for no preference. It is
asked for a card, a move or the target of a Tir. Habits come before and after it, and a plan takes its place.
The answer is then weighed against the cards in play.
"""

import numpy as np

from sim.cards.vocabulary import Action
from sim.chance import next_word
from sim.jit.bits import count, has, lowest
from sim.jit.compiler import apart, compiled, inlined, seldom
from sim.jit.memory import call, record_reader
from sim.jit.odds import rarely, usually
from sim.jit.records import Record, field
from sim.state.codes import NOBODY, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.appraisal.concerns import (
    OF_SHOTS,
    all_occasions,
    cards_of,
    is_stale,
    occasions_here,
    take_stock,
)
from strategies.appraisal.sketch import begin_for
from strategies.appraisal.turn import play_worth
from strategies.appraisal.weighing import lures_of, plain_worth, tempting_card, weighed_move, weighed_target
from strategies.gist.records import GRAVE, OF_MOVES, Occasion
from strategies.lookahead.planning import Planner
from strategies.lookahead.plans import planned_card, planned_option
from strategies.tactics.aims import IDLY
from strategies.tactics.choices import NO_CHOICE, WORST, by_lot, chance, prefer, random_option, side_luck
from strategies.tactics.endgame import sure_cards
from strategies.tactics.habits import (
    burn_gain_now,
    idle_card,
    pick_target,
    urgent_card,
    usual_pick,
)
from strategies.tactics.notes import Dismissed, notes_of, revise
from strategies.tactics.rates import PRIME, RUIN
from strategies.tactics.reputation import pick_character
from strategies.tactics.situation import closest, prime_goal

_IDLE = 4  # what keeps a player to a card that they play for want of a better


class Mind(Record):
    kept: object  # whatever its addresses point to, so that it is not freed
    style: int = field(np.int64)  # its address
    fights: bool = field(np.bool_)  # it would rather keep weapons than Exorcismes
    heal_at: int = field(np.int64)
    planner: int = field(np.int64)  # address of a Planner; 0 if it takes no notice of wins and traps
    look_ahead: int = field(np.int64)


_mind_at, _planner_at = record_reader(Mind), record_reader(Planner)


@inlined
def _usual_card(mind: Mind, table: Table, me: Seat, is_careless: bool) -> tuple[int, int]:
    """With what the player would give to play it. Even a careless player takes a sure win."""
    offered = me.options
    me.options, urge = sure_cards(table, me), RUIN
    has_plan = rarely(notes_of(me).plan != 0) and table.holder != me.seat
    card = planned_card(table, me) if has_plan else NO_CHOICE
    if rarely(card != NO_CHOICE):
        urge = PRIME
    elif is_careless:
        card = random_option(me)
    else:
        card = urgent_card(table, me, mind.heal_at)
        if card == NO_CHOICE:
            wanted = call(mind.style, table, me)
            card = lowest(wanted & me.options) if wanted & me.options else idle_card(table, me, mind.fights)
            urge = RUIN if wanted & me.options and not wanted & IDLY else _IDLE
        may_burn = table.laid_count != 0 and has(me.options, Action.EXTRACTION)
        if may_burn and (urge == _IDLE or table.holder != NOBODY or notes_of(me).costly.anywhere):
            gain = burn_gain_now(table, me, mind.fights)
            if gain > urge:
                card, urge = Action.EXTRACTION, gain
    me.options = offered
    return card, urge


@compiled
def _second_thought(mind: Mind, table: Table, me: Seat, is_careless: bool) -> tuple[int, int]:
    return _usual_card(mind, table, me, is_careless)


@apart
def _weighed_card(
    mind: Mind, table: Table, me: Seat, card: int, urge: int, is_careless: bool, tempting: int
) -> int:
    """A card that the cards in play make a loss is set aside, and the style is asked again."""
    sketch, notes = begin_for(table, me, mind.fights), notes_of(me)
    offered, best, record = me.options, card, WORST
    concerned = cards_of(notes.bad, table, me.seat) | cards_of(notes.good, table, me.seat)
    while True:
        worth = play_worth(sketch, table, me, card) if has(concerned, card) else 0
        is_fine = worth + urge >= 0
        if not is_fine and (urge > _IDLE or card == Action.RESUPPLY):
            is_fine = worth + plain_worth(sketch, table, me, card) >= 0
        if is_fine or worth > record:
            best, record = card, worth
        me.options &= ~(1 << card)
        if is_fine or me.options == 0:
            break
        card, urge = _second_thought(mind, table, me, is_careless)
    tempting, me.options = tempting & me.options, offered
    loyalty = 2 * RUIN if is_careless else urge if urge > RUIN or table.holder != NOBODY else urge // 5
    card = tempting_card(sketch, table, me, best, record + loyalty, tempting) if tempting else best
    if not is_careless:
        dismissal = Dismissed.CARD_AT_ALL if urge == _IDLE else Dismissed.CARD
        notes.dismissed |= (tempting & ~(1 << card)) << dismissal
    return card


@inlined
def _card(mind: Mind, table: Table, me: Seat, is_careless: bool) -> int:
    """What is slight counts only when the player has nothing at all to do."""
    card, urge = _usual_card(mind, table, me, is_careless)
    notes, seat, is_spare = notes_of(me), me.seat, urge == _IDLE and card != Action.RESUPPLY
    if all_occasions(notes) & ~OF_MOVES == 0:
        return card
    tempting = cards_of(notes.good if is_spare else notes.tempting, table, seat) & me.options & ~(1 << card)
    if tempting and notes.costly.anywhere & GRAVE == 0:
        revise(notes, table, seat)
        tempting &= ~(notes.dismissed >> Dismissed.CARD_AT_ALL)
        if urge != _IDLE:
            tempting &= ~(notes.dismissed >> Dismissed.CARD)
    if has(cards_of(notes.bad if is_spare else notes.costly, table, seat), card) or tempting:
        return _weighed_card(mind, table, me, card, urge, is_careless, tempting)
    return card


@inlined
def _goal(table: Table, me: Seat, prime: int) -> int:
    """The Lieux that come before the style's: the Prime's, a plan's, or those that a step heads for."""
    notes = notes_of(me)
    if usually(prime | notes.plan_goal | notes.goal == 0):
        return 0
    is_on_the_way = me.decision == Decision.STEP and not has(notes.goal, table.position[me.seat])
    return prime or notes.plan_goal or (notes.goal if is_on_the_way else 0)


@inlined
def _is_in_doubt(table: Table, me: Seat, place: int, others: int) -> bool:
    """Whether cards in play may make this move dear, or may tell it from `others` that would do as well."""
    notes, step, here = notes_of(me), int(me.decision == Decision.STEP), table.position[me.seat]
    passed = 1 << place | has(notes.costly.sited, Occasion.LEAVES) << here
    is_dear = notes.costly.moves_to[step] & passed != 0
    has_toll = table.holder == me.seat and has(all_occasions(notes), Occasion.ESCAPES)
    is_beaten = notes.good.moves_to[step] & others != 0
    return is_dear | has_toll | is_beaten | (has(notes.bad.moves_to[step], place) & (others != 0))


@inlined
def _move(mind: Mind, table: Table, me: Seat, is_careless: bool, luck: int) -> int:
    notes, step, prime = notes_of(me), int(me.decision == Decision.STEP), prime_goal(table, me.seat)
    goal = _goal(table, me, prime)
    if rarely(goal):
        wanted = closest(me.options, goal)
    else:
        wanted = me.options if is_careless else prefer(me.options, call(mind.style, table, me))
    place, notes.goal = by_lot(wanted, luck), notes.goal if step else 0
    if notes.bad.moves_to[step] | notes.good.moves_to[step] | prime == 0:
        return place
    wanted = 1 << place if is_careless and not goal else wanted
    is_set = prime == 0 and (notes.plan_goal != 0 or is_careless)
    lures = 0 if is_set else lures_of(table, me)
    if lures or _is_in_doubt(table, me, place, wanted & ~(1 << place)):
        return weighed_move(table, me, place, wanted, lures, mind.fights, is_set)
    return place


@inlined
def _target(mind: Mind, table: Table, me: Seat, is_careless: bool) -> int:
    if is_careless:
        victim = random_option(me)
    else:
        victim = pick_target(table, me, Action.SHOT, call(mind.style, table, me))
    notes = notes_of(me)
    occasions = occasions_here(notes.costly, table, me.seat) | occasions_here(notes.tempting, table, me.seat)
    return weighed_target(table, me, victim, mind.fights) if occasions & OF_SHOTS else victim


@apart
def _other_answer(mind: Mind, table: Table, me: Seat) -> int:
    """Mistakes are made in the game's own decisions. To a card's, the only one is to overlook an offer."""
    mistakes = me.player.mistakes
    if me.decision == Decision.CHARACTER:
        return random_option(me) if chance(me, mistakes) else pick_character(me)
    is_careless = side_luck(table, me) & 0xFFFF < mistakes * 0x10000
    if table.cause == NOBODY and me.decision != Decision.BURN:
        is_careless = chance(me, mistakes)
        if me.decision == Decision.SHOOT:
            return _target(mind, table, me, is_careless)
        if is_careless:
            return random_option(me)
    has_stance = notes_of(me).stance != 0 and me.decision == Decision.OPTION
    planned = planned_option(table, me) if has_stance else NO_CHOICE
    return usual_pick(table, me, mind.fights, is_careless) if planned == NO_CHOICE else planned


@seldom
def _think_again(mind: Mind, table: Table, me: Seat) -> None:
    notes = notes_of(me)
    if me.decision != Decision.CHARACTER:
        take_stock(notes, table, me.seat, mind.planner != 0)
        if (notes.costly.anywhere & GRAVE or notes.plan) and table.turn >= notes.next_look:
            call(mind.look_ahead, _planner_at(mind.planner), table, me, notes.costly.anywhere)


@compiled
def play_sensibly(table: Table, me: Seat) -> int:
    if count(me.options) == 1:
        return lowest(me.options)
    mind, notes = _mind_at(me.player.workspace), notes_of(me)
    if rarely(is_stale(notes, table, me.seat) | (notes.costly.anywhere & GRAVE | notes.plan != 0)):
        _think_again(mind, table, me)
    if me.decision > Decision.STEP:
        return _other_answer(mind, table, me)
    luck = next_word(me.stream)
    is_careless = luck & 0xFFFF < me.player.mistakes * 0x10000
    if me.decision == Decision.PLAY:
        return _card(mind, table, me, is_careless)
    return _move(mind, table, me, is_careless, luck)
