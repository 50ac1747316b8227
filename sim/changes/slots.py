"""Slots: cards in a known order in a pile, set aside, or lying on something.

A deck that needs none has none.
"""

from sim.cards.vocabulary import Piece, Zone
from sim.jit.bits import has
from sim.jit.compiler import compiled, inlined
from sim.state.codes import NOBODY
from sim.state.game import Game
from sim.state.table import Slot, Table


@inlined
def is_in_pile(slot: Slot) -> bool:
    return slot.zone == Zone.PILE or slot.zone == Zone.BOTTOM


@compiled
def add_slot(game: Game, zone: int, holder: int, family: int, item: int, witnesses: int) -> Slot:
    """It is face up if all the living are `witnesses`."""
    table, index = game.table, game.table.slot_count
    slot = table.slots[index]
    slot.zone, slot.holder, slot.family, slot.back_to = zone, holder, family, Zone.DISCARDS
    slot.item = item if table.alive & ~witnesses == 0 else NOBODY
    game.secrets.slotted[index] = item
    for seat in range(table.rules.players):
        game.seats[seat].seen[index] = item if has(witnesses, seat) or slot.item != NOBODY else NOBODY
    table.slot_count += 1
    if family == Piece.ANY_ACTION and is_in_pile(slot):
        table.ordered += 1
        table.pile_size += 1
    return slot


@compiled
def witnesses_of(game: Game, index: int) -> int:
    witnesses = 0
    for seat in range(game.table.rules.players):
        witnesses |= (game.seats[seat].seen[index] != NOBODY) << seat
    return witnesses


@compiled
def remove_slot(game: Game, index: int) -> int:
    """Gives its Item. The later Slots move down by one."""
    table, slotted = game.table, game.secrets.slotted
    item = slotted[index]
    if table.slots[index].family == Piece.ANY_ACTION and is_in_pile(table.slots[index]):
        table.ordered -= 1
        table.pile_size -= 1
    table.slot_count -= 1
    for later in range(index, table.slot_count):
        table.slots[later], slotted[later] = table.slots[later + 1], slotted[later + 1]
        for seat in range(table.rules.players):
            game.seats[seat].seen[later] = game.seats[seat].seen[later + 1]
    return item


@compiled
def next_slot(table: Table, family: int, end: int, shuffled: int) -> int:
    """The Slot at this end of a pile (Zone.PILE or BOTTOM), or NOBODY if one of its `shuffled` cards is
    there.
    """
    nearest = farthest = NOBODY
    for index in range(table.slot_count):
        slot = table.slots[index]
        if slot.family == family and slot.zone == end:
            nearest = index
        elif slot.family == family and is_in_pile(slot) and farthest == NOBODY:
            farthest = index
    return nearest if nearest != NOBODY or shuffled else farthest


@compiled
def is_slotted(game: Game, item: int) -> bool:
    found = False
    for index in range(game.table.slot_count):
        found |= game.secrets.slotted[index] == item
    return found
