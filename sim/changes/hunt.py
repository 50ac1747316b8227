"""The hunt: Anathèmes rule out Lieux until the Esprit's lair is found."""

from sim.cards.vocabulary import Piece, Zone
from sim.chance import one_of
from sim.changes.slots import next_slot, remove_slot
from sim.formulas.places import bearing
from sim.hooks.tell import tell
from sim.hooks.triggers import fire
from sim.jit.bits import count
from sim.jit.compiler import compiled
from sim.state.codes import NOBODY, NOWHERE, Event, Hook, Item
from sim.state.game import Game


@compiled
def reveal_symbol(game: Game, symbol: int, seat: int) -> int:
    """Plays one Anathème; one that would rule out every Lieu left does nothing. Gives the lair, if found."""
    table = game.table
    table.anathemas_left &= ~(1 << symbol)
    game.result.anathemas += 1
    marked = bearing(table, symbol)
    ruled_out = table.candidates & marked if table.candidates & ~marked else 0
    table.candidates &= ~ruled_out
    tell(game, Event.ANATHEMA, seat, symbol, ruled_out)
    if count(table.candidates) == 1 or table.anathemas_left == 0:
        table.lair = one_of(game.secrets.hunt_stream, table.candidates)
        table.candidates = 1 << table.lair
        table.finder = seat
        game.result.found_on = max(table.turn, 1)
        tell(game, Event.FOUND, seat, table.lair, 0)
        fire(game, Hook.REVEAL, seat)
    return table.lair


@compiled
def take_anathema(game: Game, end: int) -> int:
    """The symbol at the top (Zone.PILE) or BOTTOM of those left, or NOBODY if all are set aside."""
    table = game.table
    shuffled = table.anathemas_left
    for index in range(table.slot_count):
        if table.slots[index].family == Piece.ANATHEMA:
            shuffled &= ~(1 << game.secrets.slotted[index] - Item.ANATHEMA)
    slot = next_slot(table, Piece.ANATHEMA, end, shuffled)
    if slot != NOBODY:
        return remove_slot(game, slot) - Item.ANATHEMA
    return one_of(game.secrets.hunt_stream, shuffled) if shuffled else NOBODY


@compiled
def turn_anathema(game: Game, seat: int) -> bool:
    """Does nothing once the Esprit is found. Says whether one was turned."""
    symbol = take_anathema(game, Zone.PILE) if game.table.lair == NOWHERE else NOBODY
    if symbol != NOBODY:
        reveal_symbol(game, symbol, seat)
    return symbol != NOBODY
