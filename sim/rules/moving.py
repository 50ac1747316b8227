"""Steps and moves on the board."""

from sim.board import MAX_STEPS, WALK, WHOLE_BOARD
from sim.clauses.standing import apply_modifier
from sim.jit.bits import has
from sim.jit.compiler import inlined
from sim.rules.asking import ask, tell
from sim.rules.prime import give_prime
from sim.state.codes import Decision, Event, Hook
from sim.state.game import Game


@inlined
def _is_pinned(game: Game, seat: int) -> bool:
    return apply_modifier(game, Hook.PIN, seat) > 0


@inlined
def _go(game: Game, seat: int, decision: int, options: int) -> None:
    here = game.table.position[seat]
    there = ask(game, seat, decision, options)
    game.table.position[seat] = there
    tell(game, Event.MOVES, seat, here, there)


@inlined
def take_step(game: Game, seat: int, anywhere: bool) -> bool:
    """A step that the player must take, unless a card forbids them to move."""
    if _is_pinned(game, seat):
        return False
    here = game.table.position[seat]
    _go(game, seat, Decision.STEP, (WHOLE_BOARD if anywhere else WALK[1, here]) & ~(1 << here))
    return True


@inlined
def make_move(game: Game, seat: int) -> None:
    """The turn's move. Whoever ends it on a dropped Prime takes it, even by staying."""
    table = game.table
    if not has(table.rooted, seat) and not _is_pinned(game, seat):
        steps = min(1 + apply_modifier(game, Hook.STEPS, seat), MAX_STEPS)
        if steps > 0:
            _go(game, seat, Decision.MOVE, WALK[steps, table.position[seat]])
    if table.position[seat] == table.prime_place:
        give_prime(game, seat)
