"""A first-time player: hunts as the rulebook suggests, and now and then does just anything."""

from sim.jit.compiler import compiled
from strategies.api import Parameter, Seat, Table, chance, random_option
from strategies.bots.hunter import hunt

mistakes = Parameter(0.2, 0, 1, "Share of decisions taken at random.")
heal_at = Parameter(1, 0, 99, "Plays a Bandage at this many PV or fewer.")


@compiled
def casual(table: Table, me: Seat) -> int:
    return random_option(me) if chance(me, mistakes(me)) else hunt(table, me, heal_at(me))
