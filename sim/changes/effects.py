"""Effets: turned from their pile, put in play, and burnt."""

from sim.cards.vocabulary import Piece, When, Zone
from sim.chance import next_word, scramble
from sim.changes.slots import is_in_pile, next_slot, remove_slot
from sim.hooks.in_play import put_in_play, take_off_table, waits_in_play
from sim.hooks.tell import mark_seen, tell
from sim.hooks.triggers import fire_for, intercept, play_card, push
from sim.jit.compiler import compiled, inlined
from sim.limits import MAX_EFFECTS
from sim.state.codes import LIST_OF, NOBODY, NOWHERE, EffectIs, Event, Hook, Item, Pending
from sim.state.game import Game
from sim.state.table import Table

_COPY_BITS = (1 << MAX_EFFECTS.bit_length()) - 1
_NO_CARD = (1 << 63) - 1


@inlined
def effects_left(table: Table) -> bool:
    """Whether an Effet could be turned, after a reshuffle if need be."""
    away = table.laid_count
    for index in range(table.slot_count):
        away += table.slots[index].family == Piece.EFFECT and not is_in_pile(table.slots[index])
    return away < table.rules.effect_count


@compiled
def top_effect(game: Game) -> int:
    """The first of those that are not in a Slot, or NOBODY."""
    table = game.table
    top = _NO_CARD
    for copy in range(table.rules.effect_count):
        depth = scramble(game.secrets.effect_order ^ table.rules.effect_tags[copy]) & ~_COPY_BITS | copy
        top = min(top, depth if table.effect_zone[copy] == EffectIs.IN_PILE else _NO_CARD)
    return NOBODY if top == _NO_CARD else top & _COPY_BITS


@compiled
def _take_unslotted(game: Game) -> int:
    """The Slots' Effets are marked as in the pile, since which they are may be a secret."""
    table = game.table
    for index in range(table.slot_count):
        if table.slots[index].family == Piece.EFFECT:
            table.effect_zone[game.secrets.slotted[index] - Item.EFFECT] = EffectIs.ON_TABLE
    copy = top_effect(game)
    for index in range(table.slot_count):
        if table.slots[index].family == Piece.EFFECT:
            table.effect_zone[game.secrets.slotted[index] - Item.EFFECT] = EffectIs.IN_PILE
    return copy


@compiled
def take_effect(game: Game, end: int) -> int:
    """The copy at the top (Zone.PILE) or BOTTOM of the pile. There must be `effects_left`.

    A copy's depth in the pile is a hash of its name and of the shuffle. Taking one Effet out of the deck
    then leaves the others in the same order, and two runs differ only in the games that would have met it.
    """
    table = game.table
    copy = _take_unslotted(game)
    slot = next_slot(table, Piece.EFFECT, end, copy != NOBODY)
    if slot != NOBODY:
        return remove_slot(game, slot) - Item.EFFECT
    if copy == NOBODY:
        game.secrets.effect_order = next_word(game.secrets.effect_stream)
        for other in range(table.rules.effect_count):
            if table.effect_zone[other] == EffectIs.DISCARDED:
                table.effect_zone[other] = EffectIs.IN_PILE
        copy = _take_unslotted(game)
    return copy


@inlined
def turn_effect(game: Game) -> int:
    """Moves the top Effet to the discards, and says which copy it is."""
    copy = take_effect(game, Zone.PILE)
    game.table.effect_zone[copy] = EffectIs.DISCARDED
    return copy


@compiled
def apply_now(game: Game, copy: int, seat: int) -> None:
    """An Effet of the discards acts: its immediate clauses fire, and its lasting ones come into play."""
    table = game.table
    number = table.rules.effects[copy]
    card = table.rules.cards[number]
    site = table.position[seat] if card.sited else NOWHERE
    if table.rules.has_markers:
        table.markers[copy] = 0
    if card.lasting:
        table.effect_zone[copy] = EffectIs.ON_TABLE
        laid = table.laid[table.laid_count]
        laid.copy, laid.card, laid.owner, laid.site = copy, number, seat, site
        table.laid_count += 1
        table.next_expiry = min(table.next_expiry, table.turn)  # it leaves if none of its clauses takes hold
    play_card(game, number, seat, copy, 0)
    fire_for(game, Hook.TURNS_EFFECT, seat, seat, seat)
    for row in range(card.first_clause, card.first_clause + card.clause_count):
        if waits_in_play(table.rules.clauses[row]) and table.rules.clauses[row].when != When.ALWAYS:
            put_in_play(game, row, seat, site, copy)


@compiled
def apply_effect(game: Game, copy: int, seat: int) -> None:
    number = game.table.rules.effects[copy]
    mark_seen(game, number)
    tell(game, Event.EFFECT, seat, number, 0)
    if not intercept(game, Pending.EFFECT, Hook.EARLY_TURNS_EFFECT, Hook.NONE, seat, seat, copy):
        apply_now(game, copy, seat)


@compiled
def burn(game: Game, index: int, seat: int) -> None:
    """`seat` burns `laid[index]`."""
    table = game.table
    copy, owner, firing = table.laid[index].copy, table.laid[index].owner, table.work
    tell(game, Event.BURNS, seat, table.laid[index].card, 0)
    listener = table.first[LIST_OF[Hook.BURNT]]
    while listener:
        entry = table.in_play[listener]
        if entry.copy == copy and entry.owner == owner:
            task = push(game, entry.clause, owner, firing)
            task.copy, task.subject, task.source = copy, owner, seat
        listener = entry.next
    take_off_table(game, copy)


@compiled
def offer_laid(table: Table, index: int) -> None:
    """Adds `laid[index]` to `burnable`. Copies that do the same thing are one option, which is the oldest."""
    laid = table.laid[index]
    for option in range(table.burnable_count):
        earlier = table.laid[table.burnable[option]]
        alike = (earlier.owner == laid.owner and earlier.site == laid.site) or not table.rules.cards[
            laid.card
        ].distinct
        if earlier.card == laid.card and alike:
            return
    table.burnable[table.burnable_count] = index
    table.burnable_count += 1
