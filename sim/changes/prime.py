"""The Prime: who wins it, and what becomes of it when its holder dies."""

from sim.hooks.tell import tell
from sim.hooks.triggers import fire_for
from sim.jit.bits import clockwise, has
from sim.jit.compiler import compiled
from sim.settings import reading
from sim.state.codes import NOBODY, NOWHERE, Event, Hook
from sim.state.game import Game
from sim.state.table import Table

_RUNNER_UP = reading("orphan_prime", "runner_up")
_DROPS = reading("orphan_prime", "drops")


@compiled
def best_hunter(table: Table) -> int:
    """The living player with most points; then whoever hit the Esprit last; then by priority."""
    best, record = NOBODY, -1
    for seat in clockwise(table.alive, table.coin):
        merit = (table.points[seat] << 32) + table.last_hit[seat]
        if merit > record:
            best, record = seat, merit
    return best


@compiled
def give_prime(game: Game, seat: int) -> None:
    game.table.holder, game.table.prime_place = seat, NOWHERE
    result = game.result
    if result.first_holder == NOBODY:
        result.first_holder = seat
    else:
        result.prime_changes += 1
    result.last_holder = seat
    tell(game, Event.PRIME, seat, 0, 0)
    fire_for(game, Hook.TAKES_PRIME, seat, seat, seat)


@compiled
def pass_on_prime(game: Game) -> None:
    """Its holder has just died. A dead killer is no killer."""
    table = game.table
    holder = table.holder
    killer = table.killer[holder]
    if killer != NOBODY and has(table.alive, killer):
        give_prime(game, killer)
    elif table.rules.orphan_prime == _RUNNER_UP and table.alive:
        give_prime(game, best_hunter(table))
    else:
        table.holder = NOBODY
        table.prime_place = table.position[holder] if table.rules.orphan_prime == _DROPS else NOWHERE
        tell(game, Event.PRIME_DROPS, holder, table.prime_place, 0)
