"""What playing an Action does by itself, before any card in play has its say."""

from sim.cards.vocabulary import Action
from sim.hooks.standing import modifier
from sim.jit.bits import members
from sim.jit.compiler import compiled, inlined
from sim.state.codes import NOBODY, Hook, Phase
from sim.state.table import Table
from strategies.appraisal.abilities import laid_worth, whole_card_worth
from strategies.appraisal.changes import change_hp, gain_cards, hit_spirit
from strategies.appraisal.sketch import Sketch, new_counters, restore, save
from strategies.tactics.choices import WORST
from strategies.tactics.rates import card_use, hp_change_worth
from strategies.tactics.situation import can_hit_spirit, damage, is_about_to_exorcise, rivals_in_range

FIRST_OWN_KIND = len(Action)


@compiled
def best_victim(sketch: Sketch, table: Table) -> int:
    """Of the seat's Tir; NOBODY if it would reach none."""
    seat, victim, best = sketch.rates.seat, NOBODY, WORST
    for rival in members(rivals_in_range(table, seat, Action.SHOT) & ~table.dodging):
        worth = hp_change_worth(sketch.rates, table, rival, -damage(table, seat, Action.SHOT), seat)
        if worth > best:
            victim, best = rival, worth
    return victim


@compiled
def best_burn(sketch: Sketch, table: Table) -> int:
    """The most that the seat gains by burning one Effet; 0 if there is none."""
    best = WORST
    for index in range(table.laid_count):
        if table.rules.cards[table.laid[index].card].burnable:
            best = max(best, -laid_worth(sketch, table, table.laid[index].copy))
    return 0 if best == WORST else best


@compiled
def pile_worth(sketch: Sketch, table: Table, seat: int) -> int:
    """Of turning an Effet. Unless enough of them are dire, nobody gives it a thought."""
    gist, saved, worth = sketch.gist, new_counters(), 0
    save(saved, sketch, table)
    for index in range(gist.dire_count):
        card = gist.dire_cards[index]
        worth += gist.dire_shares[index] * whole_card_worth(sketch, table, card, seat, True, 0)
        restore(saved, sketch, table)
    return worth // 100


@inlined
def _made(sketch: Sketch, table: Table, kind: int) -> int:
    seat = sketch.rates.seat
    if kind == Action.EXORCISM and can_hit_spirit(table, seat):
        return hit_spirit(sketch, table, damage(table, seat, kind), seat)
    if kind == Action.EXORCISM or kind == Action.RESUPPLY:
        cards = 1 + (kind == Action.RESUPPLY) + modifier(table, Hook.DRAW, seat)
        return gain_cards(sketch, table, seat, max(cards, 0), 0)
    if kind == Action.SHOT:
        victim = best_victim(sketch, table)
        return 0 if victim == NOBODY else change_hp(sketch, table, victim, -damage(table, seat, kind), seat)
    if kind == Action.BANDAGE:
        return change_hp(sketch, table, seat, max(1 + modifier(table, Hook.HEAL, seat), 0), seat)
    if kind >= FIRST_OWN_KIND:
        return whole_card_worth(sketch, table, table.rules.action_cards[kind], seat, True, 0)
    return card_use(sketch.rates, kind) if kind == Action.RITUAL else 0


@compiled
def action_worth(sketch: Sketch, table: Table, kind: int) -> int:
    """For the appraising seat, leaving aside the card that it spends. The counters stay as they were."""
    saved = new_counters()
    save(saved, sketch, table)
    worth = _made(sketch, table, kind)
    restore(saved, sketch, table)
    return worth


@inlined
def extra_action_worth(sketch: Sketch, table: Table, kind: int) -> int:
    """Of one that a card lets it play. A Ravitaillement's step may cost a hunter a blow."""
    seat = sketch.rates.seat
    is_too_late = table.phase >= Phase.MOVES and sketch.rates.hand[Action.EXORCISM] > 0
    is_ill_timed = is_too_late or table.phase <= Phase.COMMIT or is_about_to_exorcise(table, seat)
    strays = kind == Action.RESUPPLY and is_ill_timed and can_hit_spirit(table, seat)
    return action_worth(sketch, table, kind) - sketch.rates.point * strays
