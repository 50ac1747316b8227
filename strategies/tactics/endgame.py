"""The sure wins and sure losses of the printed rules, which no attentive player misses."""

from sim.cards.vocabulary import Action
from sim.changes.prime import best_hunter
from sim.changes.spirit import PRIME_TO_KILLER, final_blow_bonus
from sim.jit.bits import count, has, only
from sim.jit.compiler import inlined
from sim.jit.lanes import most
from sim.rules.turn import ESCAPE_BEFORE_MOVE
from sim.state.codes import NOBODY
from sim.state.game import Seat
from sim.state.table import Table
from strategies.gist.records import Fury, fury_kind
from strategies.tactics.choices import prefer
from strategies.tactics.situation import can_hit_spirit, damage, doomed, exits, rivals, steps_to

_GAMBLES = 1 << Action.RITUAL | 1 << Action.ROULETTE
_LAST_PV = 4  # above this, the Esprit is not worth testing for a final blow


@inlined
def is_final_blow(table: Table, seat: int) -> bool:
    """Whether this player's next hit would kill the Esprit."""
    return 0 < table.spirit_hp <= _LAST_PV and table.spirit_hp <= damage(table, seat, Action.EXORCISM)


@inlined
def can_win_prime(table: Table, seat: int) -> bool:
    """Whether this player would take the Prime by dealing all the damage that is left."""
    points = table.points[seat] + table.spirit_hp + final_blow_bonus(table)
    return table.rules.prime == PRIME_TO_KILLER or points >= most(table.points, rivals(table, seat))


@inlined
def final_blow_loses(table: Table, seat: int) -> bool:
    """Whether killing the Esprit now would give the Prime to a rival who is next to a Gare, or on one."""
    if not is_final_blow(table, seat) or can_win_prime(table, seat):
        return False
    return steps_to(table.position[best_hunter(table)], table.stations) <= 1


@inlined
def _escape_cards(table: Table, seat: int) -> int:
    """A Ravitaillement's step cannot be refused, and a Bandage forbids the move."""
    steps = steps_to(table.position[seat], exits(table, seat))
    if steps == 0:
        return ~(1 << Action.RESUPPLY | _GAMBLES)
    if steps > 1 or table.rules.escape == ESCAPE_BEFORE_MOVE:
        return 1 << Action.RESUPPLY
    return ~(1 << Action.BANDAGE | _GAMBLES)


@inlined
def sure_cards(table: Table, me: Seat) -> int:
    """At a PLAY: the options that are left once a sure win is taken, or a sure loss set aside."""
    seat, options = me.seat, me.options
    if table.holder != NOBODY or count(table.alive) == 2:
        decisive = table.alive if count(table.alive) == 2 else only(table.holder)
        if has(options, Action.SHOT) and doomed(table, seat) & decisive:
            return 1 << Action.SHOT
        if table.holder == seat:
            return prefer(options, _escape_cards(table, seat))
    if has(options, Action.EXORCISM) and is_final_blow(table, seat) and can_hit_spirit(table, seat):
        if can_win_prime(table, seat):
            return 1 << Action.EXORCISM
        if final_blow_loses(table, seat):
            options = prefer(options, ~(1 << Action.EXORCISM))
    if table.hp[seat] == 1 and most(table.hp, table.alive) == 1 and fury_kind(table) == Fury.WOUNDS:
        return prefer(options, ~(1 << Action.RESUPPLY))  # the fullest hand dies at the next Furie
    return options
