"""Cards that have nowhere to stay: left aside at the end of a clause, or on something that has gone."""

from sim.cards.vocabulary import Zone
from sim.changes.discards import add_discards
from sim.changes.slots import add_slot, remove_slot, witnesses_of
from sim.hooks.in_play import laid_index
from sim.jit.bits import count, has
from sim.jit.compiler import compiled
from sim.state.codes import NOBODY, EffectIs, Holder, Item
from sim.state.game import Game


@compiled
def throw_away(game: Game, item: int) -> None:
    """To its own discards. The last Anathème stays, or the Esprit could never be found."""
    table = game.table
    if item < Item.EFFECT:
        add_discards(table, item, 1)
    elif item < Item.ANATHEMA:
        table.effect_zone[item - Item.EFFECT] = EffectIs.DISCARDED
    elif count(table.anathemas_left) > 1:
        table.anathemas_left &= ~(1 << item - Item.ANATHEMA)


@compiled
def clear_aside(game: Game, holder: int) -> None:
    """Cards that were turned up are discarded, and those only looked at go back in the same order."""
    table = game.table
    for index in range(table.slot_count - 1, -1, -1):
        slot = table.slots[index]
        if slot.zone == Zone.ASIDE and slot.holder == holder:
            zone, family, witnesses = slot.back_to, slot.family, witnesses_of(game, index)
            item = remove_slot(game, index)
            if zone == Zone.DISCARDS:
                throw_away(game, item)
            else:
                add_slot(game, zone, 0, family, item, witnesses)


@compiled
def drop_orphans(game: Game) -> None:
    """Discards what lay on an Effet that has left the table, or in front of the dead."""
    table = game.table
    for index in range(table.slot_count - 1, -1, -1):
        holder = table.slots[index].holder
        if table.slots[index].zone != Zone.ON_CARD or holder >= Holder.PLACE:
            continue
        if (
            laid_index(table, holder) == NOBODY
            if holder < Holder.SEAT
            else not has(table.alive, holder - Holder.SEAT)
        ):
            throw_away(game, remove_slot(game, index))
