"""What a game reports: each event to an observer, and which cards mattered to its result."""

from sim.jit.compiler import inlined, seldom
from sim.jit.memory import call
from sim.state.codes import NOBODY, Event
from sim.state.game import Game


@seldom
def _tell(game: Game, event: int, seat: int, first: int, second: int, witnesses: int) -> None:
    game.witnesses = witnesses
    call(game.observer, event, seat, first, second, game)


@inlined
def tell(game: Game, event: int, seat: int, first: int, second: int) -> None:
    confide(game, event, seat, first, second, 0)


@inlined
def confide(game: Game, event: int, seat: int, first: int, second: int, witnesses: int) -> None:
    """For an event with a secret."""
    if game.observer:
        _tell(game, event, seat, first, second, witnesses)


@inlined
def mark_seen(game: Game, card: int) -> None:
    game.result.seen[card >> 6] |= 1 << (card & 63)


@inlined
def mark_fired(game: Game, card: int) -> None:
    game.result.fired[card >> 6] |= 1 << (card & 63)


@seldom
def cut_short(game: Game, limit: int, row: int) -> None:
    """Notes that the card of this row has reached a limit."""
    result = game.result
    if not result.cut:
        result.cut, result.cut_at, result.cut_by = True, limit, game.table.rules.clauses[row].card
        tell(game, Event.CUT, NOBODY, result.cut_by, limit)
