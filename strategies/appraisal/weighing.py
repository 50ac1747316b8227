"""Weighs a style's answer against the cards in play. It stands unless they spoil it or favour another."""

from sim.board import STEPS, WHOLE_BOARD
from sim.cards.vocabulary import Action
from sim.chance import derive
from sim.jit.bits import count, has, members
from sim.jit.compiler import apart, compiled, inlined, seldom
from sim.state.codes import NOBODY, NOWHERE, Decision
from sim.state.game import Seat
from sim.state.table import Table
from strategies.appraisal.actions import FIRST_OWN_KIND, action_worth
from strategies.appraisal.sketch import Sketch, begin_for
from strategies.appraisal.turn import move_worth, play_worth, shot_worth
from strategies.tactics.choices import WORST, by_lot, prefer, ranked, score_of, unranked
from strategies.tactics.notes import Dismissed, notes_of, revise
from strategies.tactics.rates import LIFE, PRIME, PV, RUIN, card_worth, draw_worth, hp_change_worth
from strategies.tactics.situation import closest, damage, places_of, prime_goal, rivals

_FIRST_LURES, _MORE_LURES = 18, 3  # that a seat tries in a game: so many, and so many more for each turn
_DETOUR = 12  # for each step beyond the first


@compiled
def plain_worth(sketch: Sketch, table: Table, me: Seat, kind: int) -> int:
    """Of playing a card under the printed rules, less that of keeping it."""
    kept = card_worth(sketch.rates, kind, me.hand[kind]) * (kind != Action.RESUPPLY)
    return (action_worth(sketch, table, kind) if kind < FIRST_OWN_KIND else 0) - kept


@compiled
def tempting_card(sketch: Sketch, table: Table, me: Seat, usual: int, to_beat: int, among: int) -> int:
    """`to_beat` is what the cards add to the usual answer, and what the style would give to keep to it.

    Under the printed rules the style is taken to know best, so only what cards add can tell against it.
    """
    best, plain = usual, WORST
    for kind in members(among):
        worth = play_worth(sketch, table, me, kind)
        notes_of(me).dismissed |= (worth <= 0) << Dismissed.CARD_AT_ALL + kind
        if worth > max(to_beat, 0):
            if plain == WORST:
                turn = 2 * draw_worth(sketch.rates, table, me.seat) * has(me.options, Action.RESUPPLY)
                plain = max(plain_worth(sketch, table, me, usual), turn)
            worth += min(plain_worth(sketch, table, me, kind) - plain, 0)
            if worth > to_beat:
                best, to_beat = kind, worth
    return best


@seldom
def weighed_target(table: Table, me: Seat, usual: int, fights: bool) -> int:
    sketch, best, record = begin_for(table, me, fights), usual, WORST
    hit, do_cards_tell = damage(table, me.seat, Action.SHOT), False
    for victim in members(me.options if me.options & ~table.dodging else 0):
        worth = PV // 4 * (victim == usual)
        if not has(table.dodging, victim):
            added = shot_worth(sketch, table, me, victim)
            worth += added + hp_change_worth(sketch.rates, table, victim, -hit, me.seat)
            do_cards_tell |= added != 0
        if worth > record:
            best, record = victim, worth
    return best if do_cards_tell else usual


@inlined
def _urge(sketch: Sketch, table: Table, me: Seat) -> int:
    """What it is worth to move as the style wants."""
    if prime_goal(table, me.seat):
        return PRIME // 2 if table.holder == me.seat else RUIN
    if table.holder != NOBODY:
        return PV
    if sketch.fights or table.lair == NOWHERE:
        return PV // 4
    return PV + sketch.rates.point * (me.hand[Action.EXORCISM] > 0)


@inlined
def _stay_worth(sketch: Sketch, table: Table, me: Seat, place: int) -> int:
    """A player often stays on for another turn."""
    return 3 * move_worth(sketch, table, me, place) >> 1


@inlined
def _best_place(sketch: Sketch, table: Table, me: Seat, places: int, good: int) -> int:
    """As `ranked` packs it. After a harmless one, it tries only the `good` ones. Of those alike, one."""
    luck, best = derive(me.stream.state, places), WORST
    uneven = notes_of(me).uneven | 1 << table.position[me.seat] | table.stations * (table.holder == me.seat)
    while places:
        likely = prefer(places, places_of(table, rivals(table, me.seat)))  # others have found those harmless
        place = by_lot(likely, luck)
        worth = _stay_worth(sketch, table, me, place)
        best = max(best, ranked(worth, luck, place))
        places &= ~(1 << place) & (good if worth >= 0 else -1) & (-1 if has(uneven, place) else uneven)
    return best


@inlined
def lures_of(table: Table, me: Seat) -> int:
    """The Lieux that may be worth a journey. Past its budget, a seat keeps to those that it knows."""
    notes = notes_of(me)
    if notes.tempting.moves_to[0] == 0 or me.decision != Decision.MOVE:
        return 0
    revise(notes, table, me.seat)
    lures = 0 if has(notes.dismissed, Dismissed.JOURNEY) else notes.tempting.moves_to[0]
    if notes.lures_tried > _FIRST_LURES + _MORE_LURES * table.turn:
        return lures & (notes.haunt | 1 << table.position[me.seat])
    notes.lures_tried += count(lures & notes.uneven)
    return lures


@apart
def weighed_move(
    table: Table, me: Seat, usual: int, wanted: int, lures: int, fights: bool, is_set: bool
) -> int:
    """`wanted` holds the usual answer. If the player `is_set` on it, only a heavy loss turns them aside."""
    sketch, notes, here = begin_for(table, me, fights), notes_of(me), table.position[me.seat]
    good = notes.good.moves_to[int(me.decision == Decision.STEP)]
    best, worth = usual, _stay_worth(sketch, table, me, usual)
    found = _best_place(sketch, table, me, wanted & ~(1 << usual) & (good if worth >= 0 else -1), good)
    if score_of(found) > worth:
        best, worth = unranked(found), score_of(found)
    if worth >= 0 and lures == 0:
        return best
    urge = 2 * RUIN if is_set else _urge(sketch, table, me)
    record = worth + urge
    found = _best_place(sketch, table, me, me.options & ~wanted & (lures if record >= 0 else -1), lures)
    if score_of(found) > record:
        best, worth, record = unranked(found), score_of(found), score_of(found)
    if me.decision != Decision.MOVE:
        return best
    notes.goal = 0 if has(wanted, best) else 1 << best
    if worth < -PV:  # there is no refuge at hand
        revise(notes, table, me.seat)
        lures = 0 if has(notes.dismissed, Dismissed.JOURNEY) else WHOLE_BOARD
    found = _best_place(sketch, table, me, lures & ~me.options, notes.tempting.moves_to[0])
    if found != WORST and score_of(found) - _DETOUR * (STEPS[here, unranked(found)] - 1) > record:
        way = _best_place(sketch, table, me, closest(me.options, 1 << unranked(found)), 0)
        if score_of(way) > min(worth, 0) - LIFE // 2:
            best, notes.goal = unranked(way), 1 << unranked(found)
    is_kept = notes.goal != 0 or (has(lures, best) and worth > 0)
    if is_kept:
        notes.haunt = notes.goal or 1 << best
    elif lures:
        notes.dismissed |= 1 << Dismissed.JOURNEY
    return best
