"""Choosing one of two Personnages, as players who know the deck do: by how well each tends to do."""

import numpy as np

from sim.jit.compiler import compiled
from sim.jit.memory import record_reader
from sim.jit.records import Array, Record, field
from sim.limits import MAX_CARDS
from sim.state.game import Seat
from strategies.tactics.choices import chance, random_option

# The odds of keeping a Personnage are its ratio of wins to this power: a tenth more wins is picked 68% of
# the time, and half as many again 96%.
_KEENNESS = 8


class Reputations(Record):
    wins: Array = field(np.float64, MAX_CARDS)  # by card, a share above 0


_reputations_at = record_reader(Reputations)


@compiled
def pick_character(me: Seat) -> int:
    if me.player.reputations == 0:
        return random_option(me)
    wins = _reputations_at(me.player.reputations).wins
    odds = (wins[me.characters[1]] / wins[me.characters[0]]) ** _KEENNESS
    return int(chance(me, odds / (1 + odds)))
