"""What a modifier, a ban or a shield is worth for one turn."""

from sim.cards.vocabulary import Action, Blow
from sim.jit.bits import has, members
from sim.jit.compiler import compiled, inlined
from sim.limits import ALL_KINDS
from sim.state.codes import NOBODY, Hook
from sim.state.rules import FlatClause
from sim.state.table import Table
from strategies.appraisal.sketch import Sketch
from strategies.tactics.rates import PRIME, PV, befalls, card_use, draw_worth, hp_worth
from strategies.tactics.situation import can_hit_spirit, steps_to, under_threat

_SLIGHT = 3  # any rule that has no line of its own here


@inlined
def _actions_worth(sketch: Sketch, table: Table, seat: int, kinds: int) -> int:
    """Of being free to play these."""
    worth = 0
    for kind in members(kinds & ALL_KINDS & (1 << table.rules.kind_count) - 1):
        worth += 2 + card_use(sketch.rates, kind) // 3 + 10 * (kind == Action.RESUPPLY)
    may_stop_the_holder = has(kinds, Action.SHOT) and table.holder != NOBODY and table.holder != seat
    return worth + PV * may_stop_the_holder


@inlined
def _damage_worth(sketch: Sketch, table: Table, seat: int, things: int) -> int:
    """Of one more."""
    rates, played = sketch.rates, table.played[seat]
    may_hit = has(things, Action.EXORCISM) and (played == Action.EXORCISM or played == NOBODY)
    is_armed = played == Action.EXORCISM or seat != rates.seat or sketch.rates.hand[Action.EXORCISM] > 0
    hunting = rates.point * may_hit // (1 if is_armed and can_hit_spirit(table, seat) else 3)
    return hunting + has(things, Action.SHOT) * rates.uses[Action.SHOT] // (1 if played == Action.SHOT else 3)


@inlined
def _shield_worth(sketch: Sketch, table: Table, seat: int, things: int) -> int:
    rates, hp = sketch.rates, max(table.hp[seat], 1)
    pv = min(hp_worth(rates, table, seat, hp) - hp_worth(rates, table, seat, hp - 1), 3 * PV)
    is_any = has(things, Blow.DAMAGE) or has(things, Blow.DEATH)
    stops_shots = (is_any or has(things, Action.SHOT)) and under_threat(table, seat)
    stops_bites = is_any or has(things, Blow.FURY) or has(things, Blow.HORDE)
    shots = stops_shots * (80 if table.holder == seat else 10)  # in hundredths of a PV
    bite = stops_bites * sketch.gist.cards[table.spirit].bite
    return pv * (shots + bite) // 100 - _SLIGHT * has(things, Blow.HEALING)


@compiled
def standing_worth(sketch: Sketch, table: Table, clause: FlatClause, seat: int, value: int) -> int:
    """`value` is as in InPlay."""
    hook, things, holds_prime = clause.standing, clause.standing_things, table.holder == seat
    if hook == Hook.FORBID or hook == Hook.CANCEL_CARD:
        worth = -_actions_worth(sketch, table, seat, value if hook == Hook.FORBID else things)
    elif hook == Hook.DAMAGE:
        worth = value * _damage_worth(sketch, table, seat, things)
    elif hook == Hook.CANCEL_BLOW or hook == Hook.UNTARGETABLE:
        worth = _shield_worth(sketch, table, seat, things)
    elif hook == Hook.DRAW or hook == Hook.NO_DRAWING:
        worth = draw_worth(sketch.rates, table, seat) * (max(value, -2) if hook == Hook.DRAW else -2) // 2
    elif holds_prime and (hook == Hook.NO_ESCAPE or hook == Hook.FREE_ESCAPE):
        worth = clause.worth * PRIME // 3
    elif holds_prime and (hook == Hook.PIN or hook == Hook.STEPS):
        matters = steps_to(table.position[seat], table.stations) > (hook == Hook.STEPS)
        worth = matters * clause.worth * PRIME // 4
    else:
        worth = _SLIGHT * (max(-3, min(value, 3)) if clause.signed else clause.worth)
    return befalls(sketch.rates, table, seat, worth)
