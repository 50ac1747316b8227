"""How a learnt bot chooses: it hears a hand-written adviser, scores each option, and takes the best.

An untrained network scores every option alike, and the adviser's then wins. So it starts from sensible play,
and keeps to it with a card or a kind of decision that it has never met.
"""

import numpy as np

from sim.chance import below
from sim.jit.bits import count
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import record_reader
from sim.jit.records import Record, field
from sim.jit.vectors import load, store
from sim.state.codes import Decision
from sim.state.game import Seat
from sim.state.table import Table
from sim.variant import Variant
from strategies.adviser import Adviser, advice_of, seat_adviser
from strategies.learning.features import Facts, Names, describe_option, describe_view, load_names
from strategies.learning.network import Network, Row, score, summed
from strategies.tactics.choices import options

_HEAD_START = 2.0  # of the advised option, in the units of a score


class Brain(Record):
    """The memory in which one thread's learnt bots think."""

    situation_layer: Row = field(Row)
    layer: Row = field(Row)
    network: int = field(np.int64)  # an address: all threads read the same one
    adviser: Adviser = field(Adviser)
    situation: Facts = field(Facts)
    option: Facts = field(Facts)
    names: Names = field(Names)
    kept: tuple[Network, Record | None]  # what those addresses point to, so that it is not freed


_brain_at = record_reader(Brain)
network_at = record_reader(Network)


def prepare(brain: Brain, network: Network, variant: Variant) -> None:
    brain.network = network.address
    load_names(brain.names, variant)
    brain.kept = network, seat_adviser(brain.adviser, variant)


@inlined
def has_choice(me: Seat) -> bool:
    """Its Personnage is left to the adviser: the table is not laid yet."""
    return (count(me.options) if me.options else me.option_count) > 1 and me.decision != Decision.CHARACTER


@inlined
def look(brain: Brain, table: Table, me: Seat) -> None:
    describe_view(brain.situation, table, me, brain.names)
    store(brain.situation_layer.values, summed(network_at(brain.network), brain.situation))


@inlined
def weigh(brain: Brain, table: Table, me: Seat, option: int, advised: bool) -> float:
    """An option's score. Its facts and its hidden layer stay in `brain`."""
    network = network_at(brain.network)
    describe_option(brain.option, table, me, brain.names, option, advised)
    store(brain.layer.values, load(brain.situation_layer.values) + summed(network, brain.option))
    return score(network, brain.layer, me.decision) + _HEAD_START * advised


@compiled
def learnt(table: Table, me: Seat) -> int:
    brain = _brain_at(me.player.workspace)
    advice = advice_of(brain.adviser, table, me)
    if not has_choice(me):
        return advice
    look(brain, table, me)
    best, choice, ties = -np.inf, advice, 0
    for option in options(me):
        worth = weigh(brain, table, me, option, option == advice)
        ties = 1 if worth > best else ties + (worth == best)
        if worth > best or (worth == best and below(me.stream, ties) == 0):
            best, choice = worth, option
    return choice
