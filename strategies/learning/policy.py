"""How a learnt bot chooses: it hears a hand-written adviser, scores each option, and takes the best.

An untrained network scores every option alike, and the adviser's then wins. So it starts from sensible play,
and keeps to it with a card or a kind of decision that it has never met. An expert is advised by one of
the styles, and draws its option by their scores, so that it cannot be read.
"""

import numpy as np

from sim.batch import TRAININGS
from sim.cards.vocabulary import Action
from sim.chance import below
from sim.jit.bits import count
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import record_reader
from sim.jit.records import Array, Record, field
from sim.jit.vectors import load, store
from sim.state.codes import Decision
from sim.state.game import Seat
from sim.state.table import Table
from sim.variant import Variant
from strategies.adviser import ADVISER, Adviser, advice_of, seat_adviser
from strategies.catalogue import built_in
from strategies.learning.features import Fact, Facts, Names, describe_option, describe_view, load_names, note
from strategies.learning.network import Network, Row, exp, network_at, score, summed
from strategies.lookahead.imagination import Imagination
from strategies.tables import STYLES
from strategies.tactics.choices import options, prefer
from strategies.tactics.situation import can_hit_spirit

_HEAD_START = 2.0  # of the advised option, in the units of a score
# For an expert, by the number of options: untrained, it takes the advice 19 times in 20, and else any option.
_EXPERT_HEAD_STARTS = np.log(1 + 19 * np.arange(64)).round(2)
_LUCK = 1 << 30
_HUNTS = 0  # among an expert's parameters


class Brain(Record):
    """The memory in which one thread's learnt bots think."""

    situation_layer: Row = field(Row)
    layer: Row = field(Row)
    networks: Array = field(np.int64, TRAININGS)  # addresses: all threads read the same ones
    network: int = field(np.int64)  # that of the game in hand
    style_bounds: Array = field(np.int64, len(STYLES))  # an expert's: the running sum of the styles' weights
    advisers: Array = field(Adviser, len(STYLES))
    situation: Facts = field(Facts)
    option: Facts = field(Facts)
    names: Names = field(Names)
    kept: tuple[object, list[Record | None]]  # what addresses point to: networks, and the advisers' minds


_brain_at = record_reader(Brain)


def prepare(brain: Brain, network: Network, variant: Variant) -> None:
    brain.networks = network.address
    load_names(brain.names, variant)
    brain.kept = network, [seat_adviser(brain.advisers[0], variant)]


def imaginations_of(brain: Brain) -> list[Imagination]:
    """Its advisers share one."""
    return [found for mind in brain.kept[1][:1] for found in built_in(ADVISER).imaginations(mind)]


@inlined
def _is_expert(brain: Brain) -> bool:
    return brain.style_bounds[len(STYLES) - 1] > 0


@inlined
def _style(me: Seat) -> int:
    """An expert notes it, plus one, at its first decision of a game."""
    return max(int(me.memory[0]) - 1, 0)


@inlined
def hear(brain: Brain, table: Table, me: Seat) -> int:
    """The advice. Every decision begins with it."""
    brain.network = brain.networks[me.player.training]
    if _is_expert(brain) and not me.memory[0]:
        luck = below(me.stream, brain.style_bounds[len(STYLES) - 1])
        while luck >= brain.style_bounds[int(me.memory[0])]:
            me.memory[0] += 1
        me.memory[0] += 1
    return advice_of(brain.advisers[_style(me)], table, me)


@inlined
def lot(me: Seat) -> float:
    return below(me.stream, _LUCK) / _LUCK


@inlined
def _option_count(me: Seat) -> int:
    return count(me.options) if me.options else me.option_count


@inlined
def head_start(brain: Brain, me: Seat) -> float:
    return _EXPERT_HEAD_STARTS[min(_option_count(me), 63)] if _is_expert(brain) else _HEAD_START


@inlined
def has_choice(me: Seat) -> bool:
    """Its Personnage is left to the adviser: the table is not laid yet."""
    return _option_count(me) > 1 and me.decision != Decision.CHARACTER


@inlined
def look(brain: Brain, table: Table, me: Seat) -> None:
    describe_view(brain.situation, table, me, brain.names)
    if _is_expert(brain):
        note(brain.situation, Fact.STYLE, _style(me))
    store(brain.situation_layer.values, summed(network_at(brain.network), brain.situation))


@inlined
def weigh(brain: Brain, table: Table, me: Seat, option: int, advised: bool) -> float:
    """An option's score. Its facts and its hidden layer stay in `brain`."""
    network = network_at(brain.network)
    describe_option(brain.option, table, me, brain.names, option, advised)
    store(brain.layer.values, load(brain.situation_layer.values) + summed(network, brain.option))
    return score(network, brain.layer, me.decision) + head_start(brain, me) * advised


@compiled
def learnt(table: Table, me: Seat) -> int:
    brain = _brain_at(me.player.workspace)
    spares = _is_expert(brain) and not me.player.params[_HUNTS] and me.decision == Decision.PLAY
    if spares and can_hit_spirit(table, me.seat):
        me.options = prefer(me.options, ~(1 << Action.EXORCISM))
    advice = hear(brain, table, me)
    if not has_choice(me):
        return advice
    look(brain, table, me)
    best, choice, whole = -np.inf, advice, 0.0
    for option in options(me):
        worth = weigh(brain, table, me, option, option == advice)
        if _is_expert(brain):
            weight = exp(min(worth - best, 0))
            whole = whole * exp(min(best - worth, 0)) + weight
            choice = option if lot(me) * whole < weight else choice
        else:
            whole = 1 if worth > best else whole + (worth == best)
            if worth > best or (worth == best and below(me.stream, int(whole)) == 0):
                choice = option
        best = max(best, worth)
    return choice
