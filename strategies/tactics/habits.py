"""What any player does without thinking: the answers that are the same whatever they are after."""

from sim.cards.vocabulary import Action
from sim.chance import next_word, one_of
from sim.jit.bits import has, members
from sim.jit.compiler import apart, compiled, inlined
from sim.jit.lanes import kinds_in
from sim.jit.memory import call, copy_items, local_record
from sim.limits import KINDS
from sim.state.codes import NOBODY, NOWHERE, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.gist.records import gist_of
from strategies.tactics.choices import NO_CHOICE, WORST, can, prefer, ranked, unranked
from strategies.tactics.endgame import sure_cards
from strategies.tactics.notes import notes_of, revise
from strategies.tactics.rates import PV, Rates, cheapest_card, hp_change_worth, set_rates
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

# A player stops drawing at this many cards if they hold the one that they need, and at the second if not.
_ENOUGH_CARDS, _TOO_MANY_CARDS = 10, 16
_WORTH_BURNING = 6
new_rates = local_record(Rates)


@inlined
def is_moving(me: Seat) -> bool:
    return me.decision == Decision.MOVE or me.decision == Decision.STEP


@inlined
def walk(table: Table, me: Seat, goal: int) -> int:
    """Heads for the Prime if it calls, or else for the nearest of the Lieux in `goal`."""
    prime = prime_goal(table, me.seat)
    return one_of(me.stream, closest(me.options, prime if prime else goal))


@compiled
def pick_card(table: Table, me: Seat, among: int, fights: bool, sign: int) -> int:
    """The least wanted (`sign` 1) or most wanted (-1) of a mask of Actions."""
    junk = among & (1 << Action.EXTRACTION | (table.lair != NOWHERE) << Action.RITUAL)
    if junk and sign > 0:  # as the rates would say
        return Action.RITUAL if has(junk, Action.RITUAL) else Action.EXTRACTION
    rates = new_rates()
    set_rates(rates, table, me.seat, fights)
    copy_items(rates.hand, me.hand, KINDS)
    return cheapest_card(rates, among, sign)


@compiled
def pick_target(table: Table, me: Seat, action: int, wanted: int) -> int:
    """Whom the hit is worth most against. Of rivals who are much alike, a `wanted` one, else the weakest."""
    rates, luck, best, hit = new_rates(), next_word(me.stream), WORST, damage(table, me.seat, action)
    set_rates(rates, table, me.seat, False)
    for seat in members(me.options):
        worth = hp_change_worth(rates, table, seat, -hit, me.seat) + PV // 8 * has(wanted, seat)
        worth *= action != Action.SHOT or not has(table.dodging, seat)
        best = max(best, ranked(16 * worth - min(table.hp[seat], 15), luck, seat))
    return unranked(best)


@compiled
def usual_pick(table: Table, me: Seat, fights: bool, is_careless: bool) -> int:
    """A sensible answer to any decision but PLAY. `fights` prefers weapons to Exorcismes."""
    decision = me.decision
    if decision == Decision.SHOOT or decision == Decision.ROULETTE:
        return pick_target(table, me, Action.SHOT if decision == Decision.SHOOT else Action.ROULETTE, 0)
    is_a_card = decision == Decision.DISCARD or decision == Decision.RECOVER
    if is_a_card and (table.cause == NOBODY or not table.rules.clauses[table.cause].reveals):
        return pick_card(table, me, me.options, fights, 1 if decision == Decision.DISCARD else -1)
    if decision == Decision.HEAL:
        return me.seat
    if decision == Decision.DODGE:
        return int(can(me, 1))
    if decision == Decision.CHARACTER:
        return pick_character(me)
    if is_moving(me):
        return walk(table, me, 0)
    if me.options == 0 and me.option_count == 1:
        return 0
    return call(gist_of(table).answer_card, table, me, int(fights), int(is_careless))


@apart
def burn_gain_now(table: Table, me: Seat, fights: bool) -> int:
    """The most that an Extraction would gain; 0 if no Effet is worth one, as far as the seat has noticed."""
    notes, gist, best = notes_of(me), gist_of(table), 0
    for index in range(table.laid_count):
        laid = table.laid[index]
        card, is_own = table.rules.cards[laid.card], int(laid.owner == me.seat)
        nuisance, bit = gist.cards[laid.card].nuisance[is_own], 2 * laid.copy + is_own & 63
        if not card.burnable or (nuisance and table.holder == NOBODY):
            best = max(best, _WORTH_BURNING * nuisance * card.burnable)
            continue
        revise(notes, table, me.seat)
        is_weighty = int(gist.cards[laid.card].is_weighty and (is_own or not card.personal))
        if not has(notes.harmless[is_weighty], bit):
            gain = call(gist.burn_gain, table, me.seat, index, int(fights))
            notes.harmless[is_weighty] |= (gain < _WORTH_BURNING) << bit
            best = max(best, gain * (gain >= _WORTH_BURNING))
    return best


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
def idle_card(table: Table, me: Seat, fights: bool) -> int:
    """With nothing better to do: keep one's last PV, draw, or else spend a card."""
    if table.hp[me.seat] == 1 and can(me, Action.DODGE) and under_threat(table, me.seat):
        return Action.DODGE
    if can(me, Action.RESUPPLY) and _wants_cards(table, me, fights):
        return Action.RESUPPLY
    return _spent_card(table, me, fights)


@compiled
def _spent_card(table: Table, me: Seat, fights: bool) -> int:
    """With a full hand or a dry pile: a weapon, or else whatever can be spared."""
    choice = weapon(table, me)
    return spare_card(table, me, fights, me.options) if choice == NO_CHOICE else choice


@compiled
def spare_card(table: Table, me: Seat, fights: bool, among: int) -> int:
    """The least wanted card that leaves the hand; a Ravitaillement only if there is no other.

    An Esquive is of some use to a hurt player under threat, and an Extraction may cost one's own Effet.
    """
    leaving = prefer(among & ~(1 << Action.RESUPPLY), kinds_in(me.hand))
    if has(leaving, Action.DODGE) and table.hp[me.seat] <= 2 and under_threat(table, me.seat):
        return Action.DODGE
    for index in range(table.laid_count):
        if table.laid[index].owner == me.seat and table.rules.cards[table.laid[index].card].personal:
            leaving = prefer(leaving, ~(1 << Action.EXTRACTION))
    return pick_card(table, me, leaving, fights, 1) if leaving else Action.RESUPPLY


@compiled
def by_habit(table: Table, me: Seat) -> int:
    """A sensible answer to any decision, with no plan behind it."""
    if me.decision != Decision.PLAY:
        return usual_pick(table, me, False, False)
    offered = me.options
    me.options = sure_cards(table, me)
    card = urgent_card(table, me, 2)
    if card == NO_CHOICE:
        burns = can(me, Action.EXTRACTION) and burn_gain_now(table, me, False) > 0
        card = Action.EXTRACTION if burns else idle_card(table, me, False)
    me.options = offered
    return card
