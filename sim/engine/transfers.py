"""One card going from any zone to any other: what every operation with a route does, but for the usual ones.

A card is first chosen and taken, with the seats that see it, and then put where it goes.
"""

import numpy as np

from sim.cards.vocabulary import Action, Manner, Operation, Pick, Piece, Zone
from sim.chance import below, next_word
from sim.changes.discards import add_discards, take_discard
from sim.changes.effects import apply_effect, burn, effects_left, offer_laid, take_effect
from sim.changes.hands import give_before, give_openly, show_hand, take_before, take_openly
from sim.changes.hunt import take_anathema
from sim.changes.life import is_living
from sim.changes.piles import random_kind, take_from_end
from sim.changes.playing import begin_action, suspend
from sim.changes.prime import give_prime
from sim.changes.slots import add_slot, is_in_pile, remove_slot, witnesses_of
from sim.engine.leftovers import throw_away
from sim.formulas.evaluate import evaluate, value_for
from sim.formulas.targets import picked
from sim.formulas.zones import (
    holders_of,
    is_laid_in,
    is_slot_in,
    packed_route,
    zone_of,
    zone_owners,
    zone_with,
)
from sim.hooks.ask import ask, ask_index, kinds_held
from sim.hooks.in_play import hand_over, laid_index, take_off_table
from sim.hooks.standing import modifier
from sim.hooks.tell import confide, tell
from sim.hooks.triggers import fire_for
from sim.jit.bits import count, first_clockwise, has, lowest, members, only
from sim.jit.compiler import compiled, inlined
from sim.jit.lanes import kinds_in
from sim.jit.memory import address_in_memory, local_record
from sim.jit.records import Record, field
from sim.limits import ALL_SEATS
from sim.state.codes import NOBODY, NOWHERE, Decision, EffectIs, Event, Hook, Item
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import Picks, Table, Task

_SLOTS_IN_A_STEP = 64  # of work: a transfer may go through them all


class Move(Record):
    origin: int = field(np.int64)  # zones
    destination: int = field(np.int64)
    chooser: int = field(np.int64)  # NOBODY for a card at random
    witnesses: int = field(np.int64)


_new_move = local_record(Move)


@inlined
def kinds_of(task: Task, clause: FlatClause) -> int:
    """The Actions that a row is about."""
    return clause.kinds & only(picked(task, Pick.KIND)) if clause.named_kind else clause.kinds


@compiled
def _choose_kind(game: Game, clause: FlatClause, move: Move, options: int) -> int:
    """Giving up a card is a DISCARD to a bot, and gaining one a RECOVER."""
    if count(options) == 1:
        return lowest(options)
    keeps = zone_of(move.destination) == Zone.HAND and has(zone_owners(move.destination), move.chooser)
    robs = zone_of(move.origin) == Zone.HAND and not has(zone_owners(move.origin), move.chooser)
    decision = Decision.RECOVER if keeps or robs else Decision.DISCARD
    return ask(game, move.chooser, Decision.KIND if clause.operation == Operation.PLAY else decision, options)


@compiled
def _from_hand(game: Game, clause: FlatClause, move: Move, kinds: int) -> int:
    table, holders = game.table, zone_owners(move.origin) & ALL_SEATS
    if holders == 0:
        return NOBODY
    holder = first_clockwise(holders, table.coin)
    move.origin = zone_with(Zone.HAND, 1 << holder)
    if not has(table.alive, holder):  # what they left is in the discards, for as long as it stays there
        left = kinds_in(table.estate[holder]) & kinds_in(table.discards) & kinds
        if left == 0:
            return NOBODY
        kind = lowest(left) if move.chooser == NOBODY else _choose_kind(game, clause, move, left)
        table.estate[holder, kind] -= 1
        take_discard(table, kind)
        move.witnesses = ALL_SEATS
        return kind
    options = kinds_held(game.seats[holder]) & kinds
    if clause.manner == Manner.MY_CHOICE and move.chooser != NOBODY:
        show_hand(game, holder, 1 << move.chooser)
    if options == 0:
        return NOBODY
    sees = move.chooser == holder or (move.chooser != NOBODY and clause.manner == Manner.MY_CHOICE)
    kind = _choose_kind(game, clause, move, options) if sees else random_kind(game, holder, kinds)
    move.witnesses |= 1 << holder | only(move.chooser if sees else NOBODY)
    if table.alive & ~move.witnesses:
        take_before(game, holder, kind, kinds, move.witnesses)
    else:
        take_openly(game, holder, kind)
    if clause.operation == Operation.STEAL or (
        zone_of(move.destination) == Zone.DISCARDS and clause.operation != Operation.PLAY
    ):
        fire_for(
            game, Hook.DISCARDS + kind, holder, holder, NOBODY if move.chooser == holder else move.chooser
        )
    return kind


@compiled
def _from_slots(game: Game, task: Task, clause: FlatClause, move: Move, family: int, kinds: int) -> int:
    """Whoever chooses among cards that lie face down looks at them first."""
    table, slotted = game.table, game.secrets.slotted
    options = table.burnable_count = 0
    table.offer_zone = Zone.ASIDE
    for index in range(table.slot_count):
        if is_slot_in(table, task, index, move.origin, family):
            if move.chooser != NOBODY:
                game.seats[move.chooser].seen[index] = slotted[index]
            if family != Piece.ANY_ACTION or has(kinds, slotted[index]):
                options |= 1 << slotted[index] if family == Piece.ANY_ACTION else 0
                table.burnable[table.burnable_count] = index
                table.burnable_count += 1
    listed, choice = table.burnable_count, 0
    if listed == 0:
        return NOBODY
    if move.chooser == NOBODY:
        choice = below(game.secrets.dice_stream, listed)
    elif family == Piece.ANY_ACTION:
        table.burnable_count = 0  # the list would tell the others which cards are of the kind
        kind = _choose_kind(game, clause, move, options)
        while slotted[table.burnable[choice]] != kind:
            choice += 1
    elif listed > 1:
        choice = ask_index(game, move.chooser, Decision.PICK, listed)
    table.burnable_count = 0
    move.witnesses |= witnesses_of(game, table.burnable[choice])
    return remove_slot(game, table.burnable[choice])


@compiled
def _search_pile(game: Game, move: Move, kinds: int) -> int:
    """A card of a kind that is named, wherever it is among those that have no order. It is shown."""
    options = kinds_in(game.secrets.pile) & kinds
    if options == 0:
        return NOBODY
    kind = lowest(options)
    game.secrets.pile[kind] -= 1
    game.table.pile_size -= 1
    move.witnesses = ALL_SEATS
    return kind


@compiled
def _take_action(game: Game, task: Task, clause: FlatClause, move: Move) -> int:
    table, zone, kinds = game.table, zone_of(move.origin), kinds_of(task, clause)
    if clause.operation == Operation.PLAY and zone != Zone.NONE:
        kinds &= ~modifier(table, Hook.FORBID, task.target)
    if zone == Zone.HAND:
        return _from_hand(game, clause, move, kinds)
    if zone == Zone.PILE or zone == Zone.BOTTOM:
        return _search_pile(game, move, kinds) if clause.searches else take_from_end(game, zone)
    if zone == Zone.PLAYED:
        move.witnesses = ALL_SEATS
        for seat in members(zone_owners(move.origin) & ALL_SEATS):
            if only(table.played[seat]) & kinds and (table.spent[seat] != Action.RESUPPLY):
                table.played[seat] = NOBODY
                table.dodging &= ~(1 << seat)
                return table.spent[seat]
        return NOBODY
    if zone == Zone.LAST_DISCARD:
        zone, kinds = (
            Zone.DISCARDS,
            kinds & 1 << table.discard_order[table.discard_count - 1] if table.discard_count else 0,
        )
    if zone != Zone.NONE and zone != Zone.DISCARDS:
        return _from_slots(game, task, clause, move, Piece.ANY_ACTION, kinds)
    move.witnesses = ALL_SEATS
    options = kinds & kinds_in(table.discards) if zone == Zone.DISCARDS else kinds
    if options == 0:
        return NOBODY
    if move.chooser != NOBODY:
        kind = _choose_kind(game, clause, move, options)
    else:
        kind = random_kind(game, NOBODY, options) if zone == Zone.DISCARDS else lowest(options)
    if zone == Zone.DISCARDS:
        take_discard(table, kind)
    return kind


@compiled
def effects_on_offer(game: Game, task: Task, clause: FlatClause, zone: int) -> int:
    """Lists in `burnable` the lasting or discarded Effets of a zone that this row could take, and counts
    them.
    """
    table = game.table
    table.burnable_count, table.offer_zone = (
        0,
        Zone.DISCARDS if zone_of(zone) == Zone.DISCARDS else Zone.TABLE,
    )
    for copy in range(table.rules.effect_count if zone_of(zone) == Zone.DISCARDS else 0):
        card = table.rules.effects[copy]
        is_new = (
            table.burnable_count == 0 or table.rules.effects[table.burnable[table.burnable_count - 1]] != card
        )
        if table.effect_zone[copy] == EffectIs.DISCARDED and is_new and copy != task.copy:
            table.burnable[table.burnable_count] = copy
            table.burnable_count += 1
    for index in range(table.laid_count):
        card = table.rules.cards[table.laid[index].card]
        fits = card.personal if clause.keeps_laid else card.burnable
        if fits and table.laid[index].copy != task.copy and is_laid_in(table, index, zone):
            offer_laid(table, index)
    listed = table.burnable_count
    for index in range(table.slot_count):
        listed += is_slot_in(table, task, index, zone, Piece.EFFECT)
    return listed


@compiled
def _take_effect(game: Game, task: Task, clause: FlatClause, move: Move) -> int:
    """One that is on the table stays there for now."""
    table, zone = game.table, zone_of(move.origin)
    if zone == Zone.PILE or zone == Zone.BOTTOM:
        return Item.EFFECT + take_effect(game, zone) if effects_left(table) else NOBODY
    effects_on_offer(game, task, clause, move.origin)
    listed, choice = table.burnable_count, 0
    if listed == 0:
        return _from_slots(game, task, clause, move, Piece.EFFECT, 0)
    if move.chooser == NOBODY:
        choice = below(game.secrets.dice_stream, listed)
    elif listed > 1:
        burns = zone != Zone.DISCARDS and not clause.keeps_laid
        choice = ask_index(game, move.chooser, Decision.BURN if burns else Decision.PICK, listed)
    table.burnable_count, move.witnesses = 0, ALL_SEATS
    return Item.EFFECT + (
        table.burnable[choice] if zone == Zone.DISCARDS else table.laid[table.burnable[choice]].copy
    )


@inlined
def _receiver(table: Table, zone: int) -> int:
    """The one player or Lieu that a card goes to."""
    if zone_of(zone) == Zone.PLACE:
        return lowest(zone_owners(zone)) if zone_owners(zone) else NOWHERE
    seats = zone_owners(zone) & table.alive
    return first_clockwise(seats, table.coin) if seats else NOBODY


@compiled
def _shuffle_in(game: Game, family: int, item: int) -> None:
    """The card joins its pile, whose cards in a known order lose it."""
    table, index = game.table, game.table.slot_count
    while item != NOBODY:
        if family == Piece.EFFECT:
            table.effect_zone[item - Item.EFFECT] = EffectIs.IN_PILE
            game.secrets.effect_order = next_word(game.secrets.effect_stream)
        else:
            game.secrets.pile[item] += 1
            table.pile_size += 1
        item = NOBODY
        while index and item == NOBODY:
            index -= 1
            if table.slots[index].family == family and is_in_pile(table.slots[index]):
                item = remove_slot(game, index)


@compiled
def _lay_down(game: Game, task: Task, move: Move, family: int, item: int) -> None:
    """Anywhere but in a hand."""
    table, zone, holder = game.table, zone_of(move.destination), 0
    operation = table.rules.clauses[task.clause].operation
    if operation == Operation.SHUFFLE:
        _shuffle_in(game, family, item)
        return
    if zone == Zone.DISCARDS:
        throw_away(game, item)
        return
    if zone == Zone.ASIDE:
        if task.shared.aside == 0:
            table.asides += 1
            task.shared.aside = table.asides
        holder = task.shared.aside
    elif zone == Zone.FRONT or zone == Zone.PLACE or zone == Zone.ON_CARD:
        first, _ = holders_of(table, task, move.destination)
        holder = first if zone == Zone.ON_CARD else first + _receiver(table, move.destination)
        zone = Zone.ON_CARD
    if family == Piece.EFFECT:
        table.effect_zone[item - Item.EFFECT] = EffectIs.IN_PILE
    slot = add_slot(game, zone, holder, family, item, move.witnesses)
    if operation == Operation.LOOK:
        slot.back_to = zone_of(move.origin)


@inlined
def _note_layer(picks: Picks, layer: int) -> None:
    if picks.made[Pick.LAYER] == 0:
        picks.made[Pick.LAYER] = layer + 1


@compiled
def _follow_effect(table: Table, copy: int, layer: int) -> None:
    """The clauses of an Effet that has moved remember who turned it.

    Those that are not for each player on its Lieu no longer need anyone there.
    """
    for index in range(1, table.in_play_count):
        entry = table.in_play[index]
        if entry.copy == copy:
            _note_layer(entry.picks, layer)
            entry.site = entry.site if table.rules.clauses[entry.clause].each else NOWHERE
    for index in range(table.task_count):
        if table.tasks[index].copy == copy:
            _note_layer(table.tasks[index].shared.picks, layer)


@compiled
def _put_effect(game: Game, task: Task, move: Move, copy: int, seat: int) -> None:
    table, zone = game.table, zone_of(move.destination)
    index, receiver = laid_index(table, copy), _receiver(table, move.destination)
    if index != NOBODY and copy == task.copy:  # the rows below may still speak of `ce_lieu`
        task.site = table.laid[index].site
    if index != NOBODY and (zone == Zone.FRONT or zone == Zone.PLACE):
        layer = table.laid[index].owner
        hand_over(
            table,
            index,
            receiver if zone == Zone.FRONT else layer,
            receiver if zone == Zone.PLACE else NOWHERE,
        )
        _follow_effect(table, copy, layer)
    elif index != NOBODY and zone == Zone.DISCARDS:
        burn(game, index, task.actor if seat == NOBODY else seat)
    elif zone == Zone.FRONT:
        table.effect_zone[copy] = EffectIs.DISCARDED
        apply_effect(game, copy, receiver)
    else:
        if index != NOBODY:
            take_off_table(game, copy)
        _lay_down(game, task, move, Piece.EFFECT, Item.EFFECT + copy)


@compiled
def _play_action(game: Game, task: Task, move: Move, seat: int, action: int) -> None:
    table = game.table
    if zone_of(move.origin) == Zone.HAND and action == Action.RESUPPLY:
        give_openly(game, lowest(zone_owners(move.origin)), action)
    elif zone_of(move.origin) != Zone.NONE:
        add_discards(table, action, 1)
    game.result.played[action] += zone_of(move.origin) != Zone.NONE
    table.dodging |= (action == Action.DODGE) << seat
    suspend(table, task)
    begin_action(game, seat, action)


@compiled
def _pass_token(game: Game, task: Task, clause: FlatClause, move: Move, seat: int) -> int:
    """The Prime or the Pièce damnée, which only its holder can give or be robbed of."""
    table, receiver = game.table, _receiver(game.table, move.destination)
    giver = task.actor if clause.operation == Operation.GIVE else seat
    if clause.thing == Piece.COIN:
        table.next_coin = 1 << receiver
        tell(game, Event.HANDS_COIN, receiver, 0, 0)
    elif table.holder != giver or giver == NOBODY:
        return 0
    elif zone_of(move.destination) == Zone.PLACE:
        table.holder, table.prime_place = NOBODY, receiver
        tell(game, Event.PRIME_DROPS, giver, receiver, 0)
    elif receiver != giver:
        give_prime(game, receiver)
    return task.left


@compiled
def _transfer_one(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    table, hidden, move = game.table, address_in_memory(game), _new_move()
    family, is_own = clause.thing, clause.thing == Piece.THIS
    move.origin = evaluate(table, task, hidden, clause.origin_code) if clause.origin_code else Zone.NONE
    move.destination = evaluate(table, task, hidden, clause.destination_code)
    zone, receiver = zone_of(move.destination), _receiver(table, move.destination)
    if receiver == NOBODY and (zone == Zone.HAND or zone == Zone.FRONT or zone == Zone.PLACE):
        return 0
    if family == Piece.PRIME or family == Piece.COIN:
        return _pass_token(game, task, clause, move, seat)
    chooser = task.actor if clause.mine or clause.manner == Manner.MY_CHOICE else seat
    move.chooser = chooser if is_living(game, chooser) and clause.manner != Manner.RANDOM else NOBODY
    is_shown = zone == Zone.DISCARDS or clause.operation == Operation.TURN_UP or clause.reveals
    is_shown = clause.operation != Operation.LOOK and (
        is_shown or (family != Piece.ANY_ACTION and zone == Zone.FRONT)
    )
    move.witnesses = (
        ALL_SEATS
        if is_shown or is_own
        else only(receiver if zone == Zone.HAND else seat if zone == Zone.ASIDE else NOBODY)
    )
    if is_own and task.copy != NOBODY:
        family, item = Piece.EFFECT, Item.EFFECT + task.copy
        is_discarded = (
            table.effect_zone[task.copy] == EffectIs.DISCARDED
            and zone != Zone.DISCARDS
            and zone != Zone.FRONT
        )
        if task.done or (laid_index(table, task.copy) == NOBODY and not is_discarded):
            return 0
    elif is_own:
        family, move.origin = Piece.ANY_ACTION, zone_with(Zone.PLAYED, only(task.actor))
        item = _take_action(game, task, clause, move)
    elif family == Piece.EFFECT:
        item = _take_effect(game, task, clause, move)
    elif family == Piece.ANY_ACTION:
        item = _take_action(game, task, clause, move)
    elif zone_of(move.origin) == Zone.ASIDE:
        item = _from_slots(game, task, clause, move, family, 0)
    else:
        item = take_anathema(game, zone_of(move.origin)) if table.lair == NOWHERE else NOBODY
        item = item if item == NOBODY else Item.ANATHEMA + item
    if item == NOBODY:
        return 0
    shown_item = Item.EFFECT + table.rules.effects[item - Item.EFFECT] if family == Piece.EFFECT else item
    route = packed_route(move.origin, zone_with(zone, only(receiver)))
    if clause.operation != Operation.PLAY and not (
        family == Piece.EFFECT and zone == Zone.DISCARDS and laid_index(table, item - Item.EFFECT) != NOBODY
    ):
        confide(
            game, Event.TRANSFERS, task.actor if seat == NOBODY else seat, shown_item, route, move.witnesses
        )
    if family == Piece.ANY_ACTION and table.alive & ~move.witnesses == 0:
        task.shared.card = item + 1
    if family == Piece.EFFECT:
        _put_effect(game, task, move, item - Item.EFFECT, seat)
    elif clause.operation == Operation.PLAY:
        _play_action(game, task, move, seat, item)
    elif zone != Zone.HAND:
        _lay_down(game, task, move, family, item)
    elif clause.operation == Operation.PUT and task.targets & ~only(seat):
        add_slot(game, Zone.HAND, receiver, family, item, move.witnesses & ~only(receiver))
    else:
        give_before(game, receiver, item, move.witnesses)
    return 1


@compiled
def _deliver(game: Game, task: Task, clause: FlatClause, seat: int) -> None:
    """Cards put in hands wait in Slots until all the row's targets have chosen: none is passed on twice."""
    table, is_last = game.table, True
    for other in members(task.targets & table.alive & ~only(seat)):
        task.target = other
        is_last &= value_for(table, task, address_in_memory(game), clause) <= 0
    task.target = seat
    for index in range(table.slot_count - 1 if is_last else -1, -1, -1):
        if table.slots[index].zone == Zone.HAND:
            receiver, witnesses = table.slots[index].holder, witnesses_of(game, index)
            give_before(game, receiver, remove_slot(game, index), witnesses | 1 << receiver)


@compiled
def transfer(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    done = _transfer_one(game, task, clause, seat)
    game.table.work += game.table.slot_count // _SLOTS_IN_A_STEP
    if clause.operation == Operation.PUT and (done == 0 or done == task.left):
        _deliver(game, task, clause, seat)
    return done
