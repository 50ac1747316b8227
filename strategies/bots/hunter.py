"""Plays the game as its rulebook tells it: finds the Esprit, exorcises it, runs for a Gare."""

from sim.jit.compiler import compiled
from strategies.api import Seat, Table
from strategies.tactics.aims import hunt


@compiled
def hunter(table: Table, me: Seat) -> int:
    return hunt(table, me)
