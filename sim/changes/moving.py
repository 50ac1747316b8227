"""Steps and moves on the board."""

from sim.board import MAX_RANGE, MAX_STEPS, SIGHT, WALK, WHOLE_BOARD
from sim.changes.prime import give_prime
from sim.formulas.evaluate import evaluate
from sim.hooks.ask import ask
from sim.hooks.standing import apply_modifier, hears
from sim.hooks.tell import tell
from sim.hooks.triggers import fire_for, fire_sized, intercept
from sim.jit.bits import has
from sim.jit.compiler import compiled, inlined, seldom
from sim.jit.memory import address_in_memory
from sim.jit.odds import rarely, usually
from sim.limits import BOARD
from sim.state.codes import LIST_OF, NOBODY, NOWHERE, Decision, Event, Hook, Pending
from sim.state.game import Game
from sim.state.rules import FlatClause
from sim.state.table import Task


@inlined
def is_pinned(game: Game, seat: int) -> bool:
    return apply_modifier(game, Hook.PIN, seat) > 0


@compiled
def arrive(game: Game, seat: int, origin: int) -> None:
    """The player has changed Lieu, in a deck that takes notice."""
    table = game.table
    table.logs[table.turn & 1].moved |= 1 << seat
    fire_sized(game, Hook.ENTERS, seat, seat, seat, origin * BOARD + table.position[seat])


@compiled
def _go_noticed(game: Game, seat: int, there: int) -> None:
    here = game.table.position[seat]
    route = here * BOARD + there
    table, entering = game.table, LIST_OF[Hook.EARLY_ENTERS]
    is_noticed = (
        table.roaming[entering] or has(table.sites[entering], there) or hears(table, Hook.EARLY_LEAVES, seat)
    )
    if not (is_noticed and there != here) or not intercept(
        game, Pending.MOVE, Hook.EARLY_ENTERS, Hook.EARLY_LEAVES, seat, seat, route
    ):
        go_now(game, seat, there)


@compiled
def go_now(game: Game, seat: int, there: int) -> None:
    here = game.table.position[seat]
    game.table.position[seat] = there
    tell(game, Event.MOVES, seat, here, there)
    if there != here:
        arrive(game, seat, here)


@inlined
def go(game: Game, seat: int, there: int) -> None:
    if game.table.rules.rich_moves:
        _go_noticed(game, seat, there)
    else:
        here = game.table.position[seat]
        game.table.position[seat] = there
        tell(game, Event.MOVES, seat, here, there)


@inlined
def take_step(game: Game, seat: int, anywhere: bool) -> bool:
    """A step that the player must take, unless a card forbids them to move."""
    if is_pinned(game, seat):
        return False
    here = game.table.position[seat]
    go(
        game,
        seat,
        ask(game, seat, Decision.STEP, (WHOLE_BOARD if anywhere else WALK[1, here]) & ~(1 << here)),
    )
    return True


@compiled
def places_to_go(game: Game, task: Task, clause: FlatClause, seat: int) -> int:
    """The other Lieux to which a row may move this player or, for NOBODY, the Esprit."""
    table = game.table
    here = table.lair if seat == NOBODY else table.position[seat]
    if here == NOWHERE:
        return 0
    if clause.destination_code == 0:
        return WALK[1, here] & ~(1 << here)
    return evaluate(table, task, address_in_memory(game), clause.destination_code) & ~(1 << here)


@seldom
def _moves_allowed(game: Game, seat: int, steps: int) -> int:
    here = game.table.position[seat]
    options = (
        SIGHT[min(steps, MAX_RANGE), here]
        if apply_modifier(game, Hook.DIAGONALS, seat)
        else WALK[steps, here]
    )
    return options & ~(1 << here) if apply_modifier(game, Hook.MUST_MOVE, seat) else options


@inlined
def pick_up_prime(game: Game, seat: int) -> None:
    if rarely(game.table.position[seat] == game.table.prime_place):
        give_prime(game, seat)


@inlined
def make_move(game: Game, seat: int) -> None:
    """The turn's move. Whoever ends it on a dropped Prime takes it, even by staying."""
    table = game.table
    here = there = table.position[seat]
    if not has(table.rooted, seat) and not is_pinned(game, seat):
        steps = min(1 + apply_modifier(game, Hook.STEPS, seat), MAX_STEPS)
        if usually(steps > 0):
            options = WALK[steps, here]
            if rarely(has(table.watched[Hook.DIAGONALS] | table.watched[Hook.MUST_MOVE], seat)):
                options = _moves_allowed(game, seat, steps)
            there = ask(game, seat, Decision.MOVE, options)
            go(game, seat, there)
    if rarely(table.rules.rich_moves) and there == here:
        fire_for(game, Hook.STAYS, seat, seat, seat)
    pick_up_prime(game, seat)
