"""The hunt: Anathèmes rule out Lieux until the Esprit's lair is found."""

from sim.chance import one_of
from sim.clauses.triggers import fire
from sim.jit.bits import count
from sim.jit.compiler import compiled
from sim.limits import BOARD
from sim.rules.asking import tell
from sim.state.codes import NOWHERE, Event, Hook
from sim.state.game import Game


@compiled
def reveal_symbol(game: Game, symbol: int, seat: int) -> int:
    """Plays one Anathème; one that would rule out every Lieu left does nothing. Gives the lair, if found."""
    table = game.table
    table.anathemas_left &= ~(1 << symbol)
    game.result.anathemas += 1
    bearing = 0
    for place in range(BOARD):
        bearing |= (table.rules.cards[table.places[place]].anathemas >> symbol & 1) << place
    ruled_out = table.candidates & bearing if table.candidates & ~bearing else 0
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
def turn_anathema(game: Game, seat: int) -> bool:
    """Does nothing once the Esprit is found. Says whether one was turned."""
    table = game.table
    if table.lair != NOWHERE:
        return False
    reveal_symbol(game, one_of(game.secrets.hunt_stream, table.anathemas_left), seat)
    return True
