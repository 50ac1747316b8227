"""What one row does to one target. An operation with no line here is worth what its word declares."""

from sim.board import MAX_STEPS, WALK
from sim.cards.vocabulary import (
    LOSABLE,
    Action,
    Blow,
    Happening,
    Holding,
    Manner,
    Operation,
    Pick,
    Piece,
    Zone,
)
from sim.formulas.evaluate import evaluate
from sim.formulas.quantities import cards_in
from sim.formulas.seats import fury_victims
from sim.formulas.targets import picked
from sim.formulas.zones import holders_of, marker_index, zone_of, zone_owners
from sim.hooks.in_play import is_awake, laid_index, lists_actions
from sim.hooks.standing import modifier
from sim.jit.bits import count, has, lowest, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.lanes import kinds_in
from sim.limits import MAX_AMOUNT
from sim.state.codes import LIST_OF, NOBODY, NOWHERE, Holder, Hook, Pending
from sim.state.rules import FlatClause
from sim.state.table import Table, Task
from strategies.appraisal.abilities import (
    EVERYONE,
    firing_worth,
    laid_worth,
    set_off,
    turns_of,
    whole_card_worth,
)
from strategies.appraisal.actions import best_burn, extra_action_worth, pile_worth
from strategies.appraisal.changes import (
    MOST_CARDS,
    cards_to_lose,
    change_hp,
    change_points,
    gain_cards,
    hit_spirit,
    journey_worth,
    lose_cards,
    pass_prime,
)
from strategies.appraisal.events import alter, event_worth, fury_worth
from strategies.appraisal.sketch import Sketch, Walker, hidden, new_counters, restore, save, set_markers
from strategies.appraisal.standing import standing_worth
from strategies.gist.records import Fury, Occasion, fury_kind
from strategies.tactics.choices import WORST
from strategies.tactics.rates import LIFE, PRIME, WIN, befalls, card_worth, draw_worth

_UNKNOWN = 10  # for each of its value
_AN_ACTION = 30  # that a rival plays
_A_GOOD_PICK = 6  # a card that is picked among a few, over one that is drawn


@inlined
def _zone(sketch: Sketch, table: Table, scope: Task, code: int) -> int:
    return evaluate(table, scope, hidden(sketch), code) if code else Zone.NONE


@inlined
def _player_of(table: Table, zone: int) -> int:
    owners = zone_owners(zone) & table.alive
    return lowest(owners) if owners and zone_of(zone) != Zone.PLACE else NOBODY


@inlined
def _kinds(scope: Task, clause: FlatClause) -> int:
    return clause.kinds & only(picked(scope, Pick.KIND)) if clause.named_kind else clause.kinds


@compiled
def _marker_worth(sketch: Sketch, table: Table, scope: Task, holder: int, index: int) -> int:
    """A share of what the abilities that count it would do, with as many as they need."""
    seat, saved, worth = holder - Holder.SEAT, new_counters(), 0
    marks, card = sketch.gist.rows[scope.clause].marks, table.rules.clauses[scope.clause].card
    seat = seat if 0 <= seat < table.rules.players else scope.actor
    save(saved, sketch, table)
    sketch.is_nested = True
    for number in range(1, table.in_play_count if seat != NOBODY else 0):
        entry = table.in_play[number]
        row, clause = sketch.gist.rows[entry.clause], table.rules.clauses[entry.clause]
        is_this_card = clause.card == card and entry.copy == scope.copy
        is_its_own = marks != 1 or is_this_card
        is_a_clock = entry.clause == scope.head and entry.copy != NOBODY and not row.is_event
        is_a_clock &= clause.my_test_code == 0 and not clause.optional  # which runs whatever anyone does
        is_met = has(entry.watches, seat) and entry.site == NOWHERE
        if row.counts & marks and is_its_own and is_met and not is_a_clock:
            set_markers(sketch, table, index, row.needs)
            table.turn += 3 * row.builds_up
            found = firing_worth(sketch, table, entry, seat, NOBODY, 1, NOBODY, EVERYONE)
            worth += 3 * found // (4 * row.needs)
            restore(saved, sketch, table)
    sketch.is_nested = False
    return worth


@compiled
def _mark(sketch: Sketch, table: Table, scope: Task, clause: FlatClause, size: int) -> int:
    first, holders = holders_of(table, scope, _zone(sketch, table, scope, clause.destination_code))
    worth = 0
    for offset in members(holders):
        index = marker_index(first + offset, clause.thing)
        change = max(0, min(table.markers[index] + size, MAX_AMOUNT)) - table.markers[index]
        if change and not sketch.is_nested:
            worth += max(-4, min(change, 4)) * _marker_worth(sketch, table, scope, first + offset, index)
        set_markers(sketch, table, index, table.markers[index] + change)
        scope.done = max(scope.done, abs(change))
    return worth


@inlined
def _picked_over(sketch: Sketch, table: Table, seat: int, cards: int, gain: int) -> int:
    """The gain from cards out of a hand, which are mostly those that its player had no use for."""
    burden = befalls(sketch.rates, table, seat, sketch.rates.burden * min(cards, MOST_CARDS))
    return (gain + burden) // 3 - burden


@compiled
def _move_actions(
    sketch: Sketch, table: Table, walker: Walker, clause: FlatClause, seat: int, size: int
) -> int:
    scope, kinds = walker.scope, _kinds(walker.scope, clause)
    if clause.usual_route and clause.operation == Operation.DISCARD:  # much the commonest
        scope.done = size = min(size, cards_to_lose(sketch, table, seat, kinds))
        walker.is_card_unseen = True
        return lose_cards(sketch, table, seat, kinds, size, True)
    origin = _zone(sketch, table, scope, clause.origin_code)
    destination = _zone(sketch, table, scope, clause.destination_code)
    source = zone_of(origin)
    chooser = scope.actor if clause.mine or clause.manner == Manner.MY_CHOICE else seat
    giver = _player_of(table, origin) if source == Zone.HAND else NOBODY
    taker = _player_of(table, destination) if zone_of(destination) == Zone.HAND else NOBODY
    is_seen = clause.manner != Manner.RANDOM and (giver == chooser or clause.manner == Manner.MY_CHOICE)
    if giver != NOBODY:
        size = min(size, cards_to_lose(sketch, table, giver, kinds & LOSABLE))
    elif source == Zone.DISCARDS or source == Zone.ON_CARD or source == Zone.LAST_DISCARD:
        size = min(size, cards_in(table, scope, hidden(sketch), origin, kinds * (source != Zone.ON_CARD)))
    elif source != Zone.PILE:
        size = min(size, 3)
    if taker != NOBODY and source == Zone.PILE and modifier(table, Hook.NO_DRAWING, taker):
        size = 0
    scope.done, walker.is_card_unseen = size, True
    if clause.operation == Operation.LOOK or size == 0:
        return 0
    is_chosen = is_seen and giver == chooser
    worth = 0 if giver == NOBODY else lose_cards(sketch, table, giver, kinds, size, is_chosen)
    if taker == NOBODY:
        return worth
    on_offer = kinds & kinds_in(table.discards) if source == Zone.DISCARDS else kinds * (count(kinds) == 1)
    on_offer = 1 << Action.EXTRACTION if is_chosen and on_offer == 0 else on_offer
    is_picked = source == Zone.ASIDE or (is_seen and taker == chooser)
    picking = befalls(sketch.rates, table, taker, _A_GOOD_PICK * size * is_picked)
    gain = picking + gain_cards(sketch, table, taker, size, on_offer)
    is_from_a_hand = giver != NOBODY and on_offer == 0
    return worth + (_picked_over(sketch, table, taker, size, gain) if is_from_a_hand else gain)


@compiled
def _move_effects(sketch: Sketch, table: Table, scope: Task, clause: FlatClause, seat: int) -> int:
    destination = _zone(sketch, table, scope, clause.destination_code)
    taker = _player_of(table, destination) if zone_of(destination) == Zone.FRONT else NOBODY
    if clause.thing == Piece.THIS:
        scope.short = scope.copy != NOBODY and laid_index(table, scope.copy) == NOBODY
        worth = 0 if taker == NOBODY else whole_card_worth(sketch, table, clause.card, taker, False, 0)
        is_spent = clause.operation == Operation.BURN and sketch.gist.rows[scope.head].may_help
        return worth if is_spent or scope.copy == NOBODY else worth - laid_worth(sketch, table, scope.copy)
    if clause.operation == Operation.PLAY:
        return pile_worth(sketch, table, seat)
    if clause.operation == Operation.BURN:
        return best_burn(sketch, table) * (seat == sketch.rates.seat)
    best = WORST
    for index in range(table.laid_count if taker != NOBODY else 0):
        laid = table.laid[index]
        if laid.owner == (scope.actor if clause.operation == Operation.GIVE else seat):
            worth = whole_card_worth(sketch, table, laid.card, taker, False, 0)
            best = max(best, worth - laid_worth(sketch, table, laid.copy))
    return 0 if best == WORST else best


@compiled
def _play(sketch: Sketch, table: Table, walker: Walker, clause: FlatClause, seat: int) -> int:
    scope, best = walker.scope, WORST
    if seat != sketch.rates.seat:
        return befalls(sketch.rates, table, seat, _AN_ACTION)
    from_hand = zone_of(_zone(sketch, table, scope, clause.origin_code)) == Zone.HAND
    playable = kinds_in(sketch.rates.hand) if from_hand else (1 << table.rules.kind_count) - 1
    kinds = _kinds(scope, clause) & playable
    for kind in members(kinds):
        worth = extra_action_worth(sketch, table, kind)
        if kind == Action.DODGE and walker.pending == Pending.AIM and scope.subject == seat:
            worth = -event_worth(sketch, table, walker, seat, 1)
        if from_hand and kind != Action.RESUPPLY:
            worth -= card_worth(sketch.rates, kind, sketch.rates.hand[kind])
        best = max(best, worth)
    scope.short = kinds == 0
    return best if kinds else 0


@compiled
def going_worth(sketch: Sketch, table: Table, seat: int, place: int) -> int:
    """Of being moved there, over staying. The counters stay as they were."""
    here = table.position[seat]
    worth = journey_worth(sketch, table, seat, here, place)
    if seat == sketch.rates.seat and not sketch.is_nested:
        saved, sketch.is_nested = new_counters(), True
        save(saved, sketch, table)
        worth -= set_off(sketch, table, 1 << Occasion.STANDS, NOBODY, 0, NOBODY) // 2
        restore(saved, sketch, table)
        table.position[seat] = place
        worth += set_off(sketch, table, 1 << Occasion.STANDS | 1 << Occasion.ENTERS, NOBODY, 0, NOBODY) // 2
        restore(saved, sketch, table)
        sketch.is_nested = False
    return worth


@compiled
def _move(sketch: Sketch, table: Table, scope: Task, clause: FlatClause, seat: int, size: int) -> int:
    here, chooser = table.position[seat], scope.actor if clause.mine else seat
    places = WALK[max(0, min(size, MAX_STEPS)), here]
    if clause.destination_code:
        places = evaluate(table, scope, hidden(sketch), clause.destination_code)
    places = 0 if modifier(table, Hook.PIN, seat) else places & ~(1 << here)
    sign, best, there = 1 if chooser == sketch.rates.seat else -1, WORST, here
    for place in members(places):
        worth = sign * journey_worth(sketch, table, seat, here, place)
        if worth > best:
            best, there = worth, place
    scope.short = places == 0
    worth = going_worth(sketch, table, seat, there) if places else 0
    table.position[seat] = there
    return worth


@compiled
def _swap(sketch: Sketch, table: Table, holding: int, one: int, other: int) -> int:
    if holding == Holding.PLACE:
        here, there = table.position[one], table.position[other]
        worth = going_worth(sketch, table, one, there) + going_worth(sketch, table, other, here)
        table.position[one], table.position[other] = there, here
        return worth
    if holding == Holding.HP:
        gap = table.hp[other] - table.hp[one]
        return change_hp(sketch, table, other, -gap, NOBODY) + change_hp(sketch, table, one, gap, NOBODY)
    if holding == Holding.POINTS:
        gap = table.points[other] - table.points[one]
        return change_points(sketch, table, one, gap) + change_points(sketch, table, other, -gap)
    mine, theirs = cards_to_lose(sketch, table, one, LOSABLE), cards_to_lose(sketch, table, other, LOSABLE)
    worth = lose_cards(sketch, table, one, LOSABLE, mine, True)
    worth += _picked_over(sketch, table, one, theirs, gain_cards(sketch, table, one, theirs, 0))
    each = draw_worth(sketch.rates, table, other)
    return worth + befalls(sketch.rates, table, other, (mine - theirs) * each)


@compiled
def _trigger(sketch: Sketch, table: Table, actor: int, happening: int) -> int:
    if happening == Happening.ANATHEMA:
        return _UNKNOWN * (table.lair == NOWHERE and not sketch.fights)
    wave = Hook.FURY if happening == Happening.FURY else Hook.HORDE
    hook = Hook.BLESSING if happening == Happening.BLESSING else wave
    worth, index = 0, table.first[LIST_OF[hook]]
    while index:
        entry = table.in_play[index]
        if is_awake(table, entry, NOWHERE) and (actor != NOBODY or hook != Hook.BLESSING):
            watched = actor if actor != NOBODY else sketch.rates.seat
            worth += firing_worth(sketch, table, entry, watched, NOBODY, 0, NOBODY, EVERYONE)
        index = entry.next
    is_only_sooner = hook == Hook.FURY and fury_kind(table) == Fury.WOUNDS and worth < PRIME // 4
    return min(worth, 0) if is_only_sooner else worth  # the next Furie would have taken those PV


@inlined
def _inflict(sketch: Sketch, table: Table, scope: Task, clause: FlatClause, seat: int, size: int) -> int:
    blow = lowest(clause.kinds)
    if blow == Action.EXORCISM or seat == NOBODY:
        return hit_spirit(sketch, table, size, scope.actor)
    if blow == Blow.FURY:
        return fury_worth(sketch, table, seat)
    if blow == Action.ROULETTE:
        return change_hp(sketch, table, seat, -size, scope.actor) // 6
    return 0 if has(table.dodging, seat) else change_hp(sketch, table, seat, -size, scope.actor)


@inlined
def _what_lasts(sketch: Sketch, table: Table, scope: Task, clause: FlatClause, seat: int) -> int:
    """These are worth what other abilities would do, which is as deep as a sketch goes."""
    if sketch.is_nested:
        is_fury = clause.operation == Operation.TRIGGER and clause.thing == Happening.FURY
        return fury_worth(sketch, table, lowest(fury_victims(table))) if is_fury and table.spirit_hp else 0
    sketch.is_nested = True
    if clause.operation == Operation.TRIGGER:
        worth = _trigger(sketch, table, scope.actor, clause.thing)
    elif clause.operation != Operation.COPY:
        worth = _move_effects(sketch, table, scope, clause, seat)
    elif seat == NOBODY or scope.actor == NOBODY or table.character[seat] == NOBODY:
        worth = 0
    else:
        turns = turns_of(sketch, table, clause)
        worth = whole_card_worth(sketch, table, table.character[seat], scope.actor, False, turns)
    sketch.is_nested = False
    return worth


@inlined
def operate(sketch: Sketch, table: Table, walker: Walker, clause: FlatClause, seat: int, size: int) -> int:
    """`seat` is NOBODY for the Esprit, or for no target. Leaves in `scope.done` how much was done."""
    scope, operation = walker.scope, clause.operation
    source = scope.actor if clause.scores else NOBODY
    scope.done = 0 if operation == Operation.MARK else abs(size)
    if clause.alters:
        return alter(sketch, table, walker, clause, seat, size)
    if operation == Operation.HP and seat == NOBODY:
        return hit_spirit(sketch, table, -size, source)
    if operation == Operation.HP:
        return change_hp(sketch, table, seat, size, source)
    if operation == Operation.MARK:
        return _mark(sketch, table, scope, clause, size)
    if operation == Operation.INFLICT:
        return _inflict(sketch, table, scope, clause, seat, size)
    moves_effects = clause.transfers and (clause.thing == Piece.EFFECT or clause.thing == Piece.THIS)
    if moves_effects or operation == Operation.TRIGGER or operation == Operation.COPY:
        player = scope.actor if seat == NOBODY else seat
        is_void = player == NOBODY and operation != Operation.TRIGGER
        return 0 if is_void else _what_lasts(sketch, table, scope, clause, player)
    if seat == NOBODY or operation == Operation.NAME or operation == Operation.SHOW:
        return 0
    if operation == Operation.WIN:
        sketch.is_over = True
        return WIN if seat == sketch.rates.seat else -LIFE
    if operation == Operation.POINTS:
        scope.short = table.points[seat] + size < 0
        return change_points(sketch, table, seat, size)
    if clause.transfers and clause.thing == Piece.PRIME:
        scope.short = table.holder != (scope.actor if operation == Operation.GIVE else seat)
        taker = _player_of(table, _zone(sketch, table, scope, clause.destination_code))
        return 0 if scope.short else pass_prime(sketch, table, taker)
    if operation == Operation.PLAY:
        return _play(sketch, table, walker, clause, seat)
    if clause.transfers:
        moves_actions = clause.thing == Piece.ANY_ACTION
        return _move_actions(sketch, table, walker, clause, seat, max(size, 0)) if moves_actions else 0
    if operation == Operation.MOVE or operation == Operation.PUSH:
        return _move(sketch, table, scope, clause, seat, size)
    if operation == Operation.SWAP:
        is_void = scope.actor == NOBODY or scope.actor == seat
        return 0 if is_void else _swap(sketch, table, clause.thing, scope.actor, seat)
    if clause.standing:
        value = _kinds(scope, clause) if lists_actions(clause.standing) else size
        return turns_of(sketch, table, clause) * standing_worth(sketch, table, clause, seat, value)
    return befalls(sketch.rates, table, seat, _UNKNOWN * clause.worth * max(abs(size), 1))
