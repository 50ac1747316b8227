"""How good a position is for one seat. It compares options a turn or two ahead, and predicts nothing."""

from sim.jit.bits import count, has, members
from sim.jit.compiler import inlined
from sim.state.codes import NOBODY, Phase
from sim.state.game import Game
from sim.state.table import Table
from strategies.tactics.situation import rivals, steps_to

CARD = 2
POINT = 8
PV = 10
TURN = 30  # winning one sooner, or losing one later
WIN = 10_000

_PRIME = 10 * PV  # on a Gare; two PV less for each step away
_USEFUL_CARDS = 12


@inlined
def _assets(table: Table, seat: int) -> int:
    assets = PV * (table.hp[seat] + 1) + CARD * min(table.hand_size[seat], _USEFUL_CARDS)
    if table.holder == seat:
        assets += _PRIME - 2 * PV * steps_to(table.position[seat], table.stations)
    return assets + POINT * table.points[seat]


@inlined
def standing(table: Table, seat: int) -> int:
    """What the seat has above its average rival, less what is left to do in the hunt."""
    others = 0
    for rival in members(rivals(table, seat)):
        others += _assets(table, rival)
    hunt = count(table.candidates) + CARD * table.spirit_hp
    return _assets(table, seat) - others // (table.rules.players - 1) - hunt


@inlined
def score(world: Game, seat: int, turns_played: int) -> int:
    table = world.table
    winner = world.result.winner if table.phase == Phase.OVER else NOBODY
    if winner == seat:
        return WIN - TURN * turns_played
    if winner == NOBODY and has(table.alive, seat):
        return standing(table, seat)
    # What follows from a rival's death may never happen, since a real rival would not sit still for it.
    is_sure = has(table.alive | world.result.first_victims, seat)
    return TURN * turns_played - (WIN if is_sure else 3 * WIN // 4)
