"""Uniform over the distinct legal options. The reference for checking the rules, not a model of a player."""

from sim.jit.compiler import compiled
from strategies.api import Seat, Table, random_option


@compiled
def random(table: Table, me: Seat) -> int:
    return random_option(me)
