"""A pact: its seats spare and heal each other. It stands between the core and any bot, so all keep it."""

from sim.cards.vocabulary import Action
from sim.jit.bits import has, lowest, members
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import call
from sim.state.codes import Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.tactics.card_view import choice_worth
from strategies.tactics.choices import prefer
from strategies.tactics.situation import allies, missing_hp, rivals_in_range, weakest

_HEAL_AT = 2  # PV


@inlined
def _in_need(table: Table, seats: int) -> int:
    for seat in members(seats):
        if table.hp[seat] > _HEAL_AT or missing_hp(table, seat) <= 0:
            seats &= ~(1 << seat)
    return seats


@inlined
def _loyal_options(table: Table, me: Seat, friends: int) -> int:
    options = me.options
    if me.decision == Decision.PLAY:
        if has(options, Action.BANDAGE) and _in_need(
            table, friends & rivals_in_range(table, me.seat, Action.BANDAGE)
        ):
            return 1 << Action.BANDAGE
        options = prefer(options, ~(1 << Action.ROULETTE))  # it goes round the whole table
        targets = rivals_in_range(table, me.seat, Action.SHOT)
        return options if targets & ~friends else prefer(options, ~(1 << Action.SHOT))
    if me.decision == Decision.HEAL:
        patients = _in_need(table, options & (friends | 1 << me.seat))
        return 1 << lowest(weakest(table, patients)) if patients & friends else options
    aims = me.decision == Decision.SHOOT or me.decision == Decision.ROULETTE
    if aims or (me.decision == Decision.CHOOSE and choice_worth(table) < 0):
        return prefer(options, ~friends) if options & ~friends & ~(1 << me.seat) else options
    return options


@compiled
def keep_pact(table: Table, me: Seat) -> int:
    """Asks the seat's own bot, leaving it only the options that keep the pact."""
    offered, friends = me.options, allies(table, me)
    if friends:
        me.options = _loyal_options(table, me, friends)
    answer = call(me.player.unsworn, table, me)
    me.options = offered
    return answer
