"""What any player does without thinking: the answers that are the same whatever they are after."""

import numpy as np

from sim.cards.vocabulary import Action, Holding, Operation
from sim.chance import next_word, one_of
from sim.jit.bits import has, members
from sim.jit.compiler import compiled, inlined
from sim.limits import KINDS
from sim.state.codes import NOWHERE, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.tactics.card_choices import card_choice
from strategies.tactics.card_sense import burn_worth, choice_worth, worth_burning
from strategies.tactics.choices import NO_CHOICE, WORST, can, random_below, ranked, unranked
from strategies.tactics.endgame import sure_cards
from strategies.tactics.reputation import pick_character
from strategies.tactics.situation import (
    closest,
    damage,
    holder_in_range,
    missing_hp,
    prime_goal,
    rivals_in_range,
    steps_to,
    under_threat,
)

# How much a hunter, a fighter, and a hunter who has yet to find the Esprit want to keep each Action.
_WANTED = np.full((3, KINDS), 4, np.int8)  # a deck's own Actions are middling
_WANTED[:, : len(Action)] = [[9, 6, 3, 4, 7, 2, 1, 0], [2, 9, 5, 6, 8, 3, 1, 0], [9, 6, 3, 4, 7, 2, 10, 0]]
# A player stops drawing at this many cards if they hold the one that they need, and at the second if not.
_ENOUGH_CARDS, _TOO_MANY_CARDS = 10, 16


@inlined
def is_moving(me: Seat) -> bool:
    return me.decision == Decision.MOVE or me.decision == Decision.STEP


@inlined
def walk(table: Table, me: Seat, goal: int) -> int:
    """Heads for the Prime if it calls, or else for the nearest of the Lieux in `goal`."""
    prime = prime_goal(table, me.seat)
    return one_of(me.stream, closest(me.options, prime if prime else goal))


@inlined
def pick_card(table: Table, me: Seat, among: int, fights: bool, sign: int) -> int:
    """The most wanted (`sign` 1) or least wanted (-1) of a mask of Actions."""
    outlook = 2 if table.lair == NOWHERE and not fights else int(fights or table.spirit_hp == 0)
    best = -1
    for kind in members(among):
        priority = _WANTED[outlook, kind] - (me.hand[kind] > 2)
        best = max(best, ranked(16 + sign * priority, 0, kind))
    return unranked(best)


@inlined
def pick_victim(table: Table, me: Seat, hit: int, wanted: int) -> int:
    """The Prime's holder, else someone whom the hit would kill, else a `wanted` seat, else the weakest."""
    luck, best = next_word(me.stream), WORST
    for seat in members(me.options):
        score = 400 * (seat == table.holder) + 200 * (table.hp[seat] <= hit) - 4 * min(table.hp[seat], 20)
        score += 100 * has(wanted, seat) + 2 * min(table.points[seat], 20)
        score -= 1000 * (seat == me.seat) + 500 * (me.decision == Decision.SHOOT and has(table.dodging, seat))
        best = max(best, ranked(score, luck, seat))
    return unranked(best)


@inlined
def pick_target(table: Table, me: Seat, action: int, wanted: int) -> int:
    return pick_victim(table, me, damage(table, me.seat, action), wanted)


@compiled
def _pick_chosen(table: Table, me: Seat) -> int:
    clause = table.rules.clauses[table.cause]
    worth = choice_worth(table)
    if clause.operation != Operation.SWAP and worth <= 0:
        return pick_victim(table, me, -clause.value if clause.operation == Operation.HP else 0, 0)
    luck, best = next_word(me.stream), WORST
    for seat in members(me.options):
        if clause.operation != Operation.SWAP:
            score = 1000 * (seat == me.seat) - 100 * (seat == table.holder) - min(table.points[seat], 50)
        elif clause.thing == Holding.PLACE:
            score = -steps_to(table.position[seat], prime_goal(table, me.seat))
        else:
            score = table.hp[seat] if clause.thing == Holding.HP else table.hand_size[seat]
        best = max(best, ranked(score, luck, seat))
    return unranked(best)


@compiled
def _pick_burn(table: Table, me: Seat) -> int:
    best, choice, ties = WORST, 0, 0
    for option in range(me.option_count):
        worth = burn_worth(table, me.seat, table.burnable[option])
        ties = 1 if worth > best else ties + (worth == best)
        if worth >= best and random_below(me, ties) == 0:
            best, choice = worth, option
    return choice


@compiled
def usual_pick(table: Table, me: Seat, fights: bool) -> int:
    """A sensible answer to any decision but PLAY. `fights` prefers weapons to Exorcismes."""
    decision = me.decision
    if decision == Decision.SHOOT or decision == Decision.ROULETTE:
        return pick_target(table, me, Action.SHOT if decision == Decision.SHOOT else Action.ROULETTE, 0)
    if decision == Decision.DISCARD or decision == Decision.RECOVER:
        return pick_card(table, me, me.options, fights, -1 if decision == Decision.DISCARD else 1)
    if decision == Decision.HEAL:
        return me.seat
    if decision == Decision.DODGE:
        return int(can(me, 1))
    if decision == Decision.BURN:
        return _pick_burn(table, me)
    if decision == Decision.CHOOSE:
        return _pick_chosen(table, me)
    if decision == Decision.CHARACTER:
        return pick_character(me)
    return walk(table, me, 0) if is_moving(me) else card_choice(table, me)


@inlined
def urgent_card(table: Table, me: Seat, heal_at: int) -> int:
    """What no style would pass up: run with the Prime, shoot its holder, stay alive. Or NO_CHOICE."""
    seat = me.seat
    goal = prime_goal(table, seat)
    if goal:
        if steps_to(table.position[seat], goal) > 1 and can(me, Action.RESUPPLY):
            return Action.RESUPPLY
        if can(me, Action.DODGE) and under_threat(table, seat):
            return Action.DODGE
        if can(me, Action.RESUPPLY):
            return Action.RESUPPLY
    if holder_in_range(table, seat):
        if can(me, Action.SHOT):
            return Action.SHOT
        if can(me, Action.ROULETTE):
            return Action.ROULETTE
    if table.hp[seat] <= heal_at and can(me, Action.BANDAGE) and missing_hp(table, seat) > 0:
        return Action.BANDAGE
    return NO_CHOICE


@inlined
def weapon(table: Table, me: Seat) -> int:
    """A Tir, or a Roulette that cannot kill its player, if a rival is in range. Or NO_CHOICE."""
    if can(me, Action.SHOT) and rivals_in_range(table, me.seat, Action.SHOT):
        return Action.SHOT
    if (
        can(me, Action.ROULETTE)
        and table.hp[me.seat] > 2
        and rivals_in_range(table, me.seat, Action.ROULETTE)
    ):
        return Action.ROULETTE
    return NO_CHOICE


@inlined
def _wants_cards(table: Table, me: Seat, fights: bool) -> bool:
    needed = Action.RITUAL if table.lair == NOWHERE else Action.EXORCISM
    needed = Action.SHOT if fights or table.spirit_hp == 0 else needed
    if table.hand_size[me.seat] >= (_ENOUGH_CARDS if me.hand[needed] else _TOO_MANY_CARDS):
        return False
    if table.pile_size:
        return True
    discarded = 0
    for kind in range(KINDS):
        discarded += table.discards[kind]
    return discarded - table.discards[Action.RESUPPLY] > table.rules.players


@inlined
def needed_card(table: Table, me: Seat, fights: bool) -> int:
    """With nothing better to do: burn what hurts, or draw. Or NO_CHOICE."""
    if can(me, Action.EXTRACTION) and table.laid_count and worth_burning(table, me.seat):
        return Action.EXTRACTION
    if can(me, Action.RESUPPLY) and _wants_cards(table, me, fights):
        return Action.RESUPPLY
    return NO_CHOICE


@compiled
def spent_card(table: Table, me: Seat, fights: bool) -> int:
    """With a full hand or a dry pile: a weapon, or else whatever can be spared."""
    choice = weapon(table, me)
    return spare_card(table, me, fights, me.options) if choice == NO_CHOICE else choice


@inlined
def spare_card(table: Table, me: Seat, fights: bool, among: int) -> int:
    """The least wanted card that leaves the hand; a Ravitaillement only if there is no other."""
    leaving = among & ~(1 << Action.RESUPPLY)
    return pick_card(table, me, leaving, fights, -1) if leaving else Action.RESUPPLY


@compiled
def by_habit(table: Table, me: Seat) -> int:
    """A sensible answer to any decision, with no plan behind it."""
    if me.decision != Decision.PLAY:
        return usual_pick(table, me, False)
    offered = me.options
    me.options = sure_cards(table, me)
    card = urgent_card(table, me, 2)
    card = needed_card(table, me, False) if card == NO_CHOICE else card
    card = spent_card(table, me, False) if card == NO_CHOICE else card
    me.options = offered
    return card
