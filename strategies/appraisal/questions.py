"""Answers whatever a card asks, by appraising each option from the row that asks."""

import numpy as np

from sim.cards.vocabulary import Action, Operation, Period, Pick, Piece, Zone
from sim.chance import derive
from sim.changes.life import CAPPED
from sim.engine.pending import pending_event
from sim.formulas.evaluate import evaluate
from sim.formulas.zones import zone_of
from sim.jit.bits import has, lowest, members
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import copy_start
from sim.state.codes import NOBODY, Decision, Item, Stage
from sim.state.game import Seat
from sim.state.table import TASK_SIZE, Table
from strategies.appraisal.abilities import NO_BETTER_LATER, can_wait, laid_worth, whole_card_worth
from strategies.appraisal.actions import extra_action_worth
from strategies.appraisal.operations import going_worth
from strategies.appraisal.sketch import (
    Sketch,
    Walker,
    begin,
    begin_for,
    hidden,
    new_counters,
    new_walker,
    refuel,
    restore,
    save,
    set_out,
    walk_from,
)
from strategies.gist.records import Fury, fury_kind, gist_of
from strategies.tactics.card_view import offered_card
from strategies.tactics.choices import WORST, options, side_luck
from strategies.tactics.rates import RUIN, card_worth
from strategies.tactics.situation import missing_hp, rivals

_MOST_OPTIONS = 24  # of a longer list, only these and the last are tried
# The pinches for which a power may be kept: the odds of each, in hundredths, and the most that it counts for.
_LAST_PV, _AT_THE_LAIR, _RIVAL_RUNS, _RUNS = range(4)
_PINCHES = np.array([(60, 130), (70, 400), (12, 300), (8, 300)], np.int16)
_LAST_TURNS = 4  # of a game, over which a power that was kept loses its worth


@inlined
def _pick_up(sketch: Sketch, table: Table, walker: Walker) -> int:
    """Starts from where the asking clause has got to, and gives its step."""
    task, row = table.tasks[table.task_count - 1], sketch.gist.rows[table.cause]
    copy_start(walker.scope, task, TASK_SIZE)
    set_out(walker, sketch.gist.rows[task.head].pending)
    if table.rules.clauses[task.head].early:
        event = pending_event(table, task)
        walker.scope.cancelled, walker.scope.subject = event.cancelled, event.subject
    made = task.shared.picks.made
    walker.faces *= made[Pick.RANDOM_PLAYER] == 0 and made[Pick.RANDOM_PLACE] == 0
    for die in range(len(task.shared.dice)):
        walker.faces *= task.shared.dice[die] == 0
    is_in_the_loop = row.for_one != 0 and task.stage >= table.rules.clauses[table.cause].loop_at
    return row.for_one if is_in_the_loop else row.opening


@inlined
def _is_a_pick(table: Table) -> bool:
    return table.rules.clauses[table.cause].plan[table.tasks[table.task_count - 1].stage] == Stage.PICK


@compiled
def _effect_worth(sketch: Sketch, table: Table, me: Seat, option: int) -> int:
    """At a BURN or a PICK."""
    index, card = table.burnable[option], offered_card(table, me, option) - Item.EFFECT
    if not 0 <= card < Item.ANATHEMA - Item.EFFECT:
        return 0
    is_laid = table.offer_zone == Zone.TABLE
    worth = -laid_worth(sketch, table, table.laid[index].copy) if is_laid else 0
    if me.decision == Decision.BURN:
        return worth
    clause, task = table.rules.clauses[table.cause], table.tasks[table.task_count - 1]
    zone = zone_of(evaluate(table, task, hidden(sketch), clause.destination_code))
    owner = task.target if clause.operation == Operation.GIVE and task.target != NOBODY else me.seat
    taken = whole_card_worth(sketch, table, card, owner, not is_laid, 0)
    return worth + (taken if zone == Zone.FRONT or zone == Zone.PILE else -taken)


@compiled
def _fired_with(sketch: Sketch, table: Table, asking: Walker) -> int:
    """The card's other abilities that are waiting, and will speak of the same picks."""
    walker, worth, clauses = new_walker(), 0, table.rules.clauses
    for index in range(table.floor, table.task_count - 1):
        task = table.tasks[index]
        is_same_card = task.pending == 0 and clauses[task.clause].card == clauses[table.cause].card
        is_same_firing = task.firing == asking.scope.firing and task.actor == asking.scope.actor
        if is_same_card and is_same_firing and not task.begun:
            copy_start(walker.scope, task, TASK_SIZE)
            set_out(walker, sketch.gist.rows[task.clause].pending)
            walker.scope.shared.picks = asking.scope.shared.picks
            worth += walk_from(sketch, table, walker, sketch.gist.rows[task.clause].opening)
    return worth


@inlined
def _sketched(sketch: Sketch, table: Table, me: Seat, option: int) -> int:
    decision, rates, walker = me.decision, sketch.rates, new_walker()
    if decision == Decision.BURN or decision == Decision.PICK:
        return _effect_worth(sketch, table, me, option)
    clause, step, worth = table.rules.clauses[table.cause], _pick_up(sketch, table, walker), 0
    if decision == Decision.OPTION:
        walker.asked, walker.accepted = table.cause, table.cause + option - 1 if option else NOBODY
        row = sketch.gist.rows[table.cause + max(option - 1, 0)]
        if step != sketch.gist.rows[table.cause].opening or sketch.gist.rows[table.cause].for_one == 0:
            step = row.option if option else row.declined  # nobody is left to be named
    elif _is_a_pick(table):
        walker.scope.shared.picks.made[clause.plan_pick[walker.scope.stage]] = option + 1
        worth = _fired_with(sketch, table, walker) if table.rules.clauses[walker.scope.head].shares else 0
    elif decision == Decision.PLACE:
        mover = walker.scope.target
        is_here = int(option == table.position[me.seat])
        return is_here if mover == NOBODY else going_worth(sketch, table, mover, option)
    else:  # a kind of Action that the row moves or shows
        worth = card_worth(rates, option, sketch.rates.hand[option] + (decision == Decision.RECOVER))
        worth *= 1 if decision == Decision.RECOVER else -int(clause.transfers)
        if clause.operation == Operation.PLAY and clause.thing == Piece.ANY_ACTION:
            worth = worth * (option != Action.RESUPPLY) + extra_action_worth(sketch, table, option)
        walker.scope.shared.card, step = option + 1, sketch.gist.rows[table.cause].after * clause.reveals
    return worth + walk_from(sketch, table, walker, step)


@compiled
def _option_worth(sketch: Sketch, table: Table, me: Seat, option: int) -> int:
    saved = new_counters()
    save(saved, sketch, table)
    worth = _sketched(sketch, table, me, option)
    restore(saved, sketch, table)
    refuel(sketch, me)
    return worth


@inlined
def _uses_left(sketch: Sketch, table: Table) -> int:
    """Of an ability that accepting would use up, for good; 0 if there is no such limit."""
    task = table.tasks[table.task_count - 1]
    if task.entry == 0 or task.fired:
        return 0
    entry, is_for_the_game = table.in_play[task.entry], table.rules.clauses[task.head].period == Period.GAME
    if entry.expires < table.turn + _LAST_TURNS:
        return 0
    return 1 if sketch.gist.rows[task.head].is_spent else (entry.limit - entry.uses) * is_for_the_game


@inlined
def _pinch(sketch: Sketch, table: Table, seat: int, pinch: int) -> None:
    rival = lowest(rivals(table, seat))
    if pinch == _LAST_PV:
        table.hp[seat] = 1
    elif pinch == _AT_THE_LAIR:
        table.lair = table.position[seat]
        sketch.rates.hand[Action.EXORCISM] = max(sketch.rates.hand[Action.EXORCISM], 1)
        for other in members(table.alive):
            table.position[other] = table.lair
        table.hp[rival] = min(table.hp[rival], 1 + (rivals(table, seat) == 1 << rival))
    else:
        table.holder, table.spirit_hp = rival if pinch == _RIVAL_RUNS else seat, 0
        table.position[rival] = table.position[seat]


@compiled
def _is_better_kept(sketch: Sketch, table: Table, me: Seat, option: int, gain: int) -> bool:
    """Whether a power with few uses would do more in a pinch that may yet come."""
    uses, saved, seat = _uses_left(sketch, table), new_counters(), me.seat
    turns = min(sketch.rates.turns, _LAST_TURNS)
    if uses == 0 or gain >= NO_BETTER_LATER or not can_wait(table, seat):
        return False
    save(saved, sketch, table)
    for pinch in range(len(_PINCHES)):
        odds, most = _PINCHES[pinch, 0] * turns, _PINCHES[pinch, 1]
        if most * odds > 100 * _LAST_TURNS * uses * gain:
            _pinch(sketch, table, seat, pinch)
            later = _option_worth(sketch, table, me, option) - _option_worth(sketch, table, me, 0)
            restore(saved, sketch, table)
            if min(later, most) * odds > 100 * _LAST_TURNS * uses * gain:
                return True
    return False


@inlined
def _is_a_needless_cure(table: Table, me: Seat) -> bool:
    """Where a Furie wounds the fullest hand, to pay may be a gain in itself."""
    row, task = gist_of(table).rows[table.cause], table.tasks[table.task_count - 1]
    is_a_cure = row.only_heals and row.declined == 0 and task.actor == me.seat and has(me.options, 0)
    is_capped = table.rules.heal_cap == CAPPED and table.turn > 0
    return is_a_cure and is_capped and missing_hp(table, me.seat) <= 0 and fury_kind(table) != Fury.WOUNDS


@compiled
def answer_card(table: Table, me: Seat, fights: int, is_careless: int) -> int:
    """Of options that are worth the same, it declines, takes none, or draws lots.

    A careless player overlooks an offer, unless much hangs on it.
    """
    if me.decision == Decision.OPTION and _is_a_needless_cure(table, me):
        return 0
    sketch, luck = begin_for(table, me, fights != 0), side_luck(table, me)
    sketch.rates.rivalry >>= me.decision == Decision.BURN  # as in `burn_gain`
    is_ordered = me.decision == Decision.OPTION or me.decision == Decision.NUMBER
    choice, best, declined, record = 0, WORST, 0, 0
    for option in options(me):
        if me.options == 0 and _MOST_OPTIONS <= option < me.option_count - 1:
            continue
        is_refusal = me.decision == Decision.OPTION and option == 0
        is_nothing = is_refusal and sketch.gist.rows[table.cause].declined == 0
        worth = 0 if is_nothing else _option_worth(sketch, table, me, option)
        declined, draw = worth if option == 0 else declined, 0 if is_ordered else derive(luck, option)
        if worth > best or (worth == best and draw > record):
            choice, best, record = option, worth, draw
    if me.decision != Decision.OPTION or choice == 0 or not has(me.options, 0):
        return choice
    is_overlooked = is_careless != 0 and best - declined < RUIN
    return 0 if is_overlooked or _is_better_kept(sketch, table, me, choice, best - declined) else choice


@compiled
def burn_gain(table: Table, seat: int, laid: int, fights: int) -> int:
    """By what all know of this player's hand."""
    sketch = begin(table, seat, fights != 0)
    sketch.rates.rivalry //= 2  # what hinders everyone is in the way too
    return -laid_worth(sketch, table, table.laid[laid].copy)
