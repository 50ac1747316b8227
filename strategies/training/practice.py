"""Practice games: the bot tries options at random by their scores, and each game says how to shift them.

This is actor-critic with generalised advantage estimation. The actor is the network that will play. The
critic, of the same shape, learns the chance of winning from a view, against which each choice is judged.
"""

import numpy as np

from sim.batch import Batch
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import call, record_reader
from sim.jit.records import Array, Record, field
from sim.jit.vectors import load, store
from sim.limits import SEATS
from sim.state.game import Seat
from sim.state.table import Table
from strategies.learning.features import Facts
from strategies.learning.network import Gradient, Row, back, exp, fill, network_at, score, spread
from strategies.learning.policy import Brain, has_choice, head_start, hear, look, lot, weigh
from strategies.tactics.choices import options

_TRACE = 0.8  # λ: how much of a later surprise is put down to an earlier choice
# Of one game. It plays on beyond them, and learns from those that fitted.
_MOST_CHOICES = 4096
_MOST_OPTIONS = 32768


class _Option(Record):
    layer: Row = field(Row)
    facts: Facts = field(Facts)
    answer: int = field(np.int64)
    score: float = field(np.float64)
    departure: float = field(np.float64)  # the part of the score that it has learnt
    chance: float = field(np.float64)


class _Choice(Record):
    situation: Facts = field(Facts)
    seat: int = field(np.int64)
    decision: int = field(np.int64)
    first: int = field(np.int64)  # in Practice.options
    end: int = field(np.int64)
    taken: int = field(np.int64)


class Totals(Record):
    """Of the games practised since they were cleared."""

    decisions: int = field(np.int64)  # of all seats
    choices: int = field(np.int64)  # of the learner, among several options
    surprise: float = field(np.float64)  # by how much each turned out better or worse than expected


class Practice(Record):
    """All the memory that one share of the games is played and learnt from in."""

    actor: Gradient = field(Gradient)
    critic: Gradient = field(Gradient)
    brain: Brain = field(Brain)
    critic_network: int = field(np.int64)  # addresses, so that neither is compiled in again
    play_games: int = field(np.int64)
    curiosity: float = field(np.float64)  # the reward for keeping several options open
    loyalty: float = field(np.float64)  # and for staying near the advice
    later: Array = field(np.float64, SEATS)  # scratch: each seat's worth and advantage at its next choice
    advantage: Array = field(np.float64, SEATS)
    totals: Totals = field(Totals)
    choice_count: int = field(np.int64)
    option_count: int = field(np.int64)
    choices: Array = field(_Choice, _MOST_CHOICES)
    options: Array = field(_Option, _MOST_OPTIONS)


_practice_at = record_reader(Practice)


@compiled
def learner(table: Table, me: Seat) -> int:
    practice = _practice_at(me.player.workspace)
    brain, first = practice.brain, practice.option_count
    advice = hear(brain, table, me)
    is_full = practice.choice_count == _MOST_CHOICES or first + max(me.option_count, 64) > _MOST_OPTIONS
    if is_full or not has_choice(me):
        return advice
    look(brain, table, me)
    end, best, whole = first, -np.inf, 0.0
    for answer in options(me):
        option = practice.options[end]
        option.answer, option.score = answer, weigh(brain, table, me, answer, answer == advice)
        option.departure = option.score - head_start(brain, me) * (answer == advice)
        option.layer, option.facts = brain.layer, brain.option
        end, best = end + 1, max(best, option.score)
    for index in range(first, end):
        practice.options[index].chance = exp(practice.options[index].score - best)
        whole += practice.options[index].chance
    luck, taken = lot(me), first
    for index in range(first, end):
        practice.options[index].chance /= whole
        taken = index if luck >= 0 else taken
        luck -= practice.options[index].chance
    choice = practice.choices[practice.choice_count]
    choice.situation, choice.seat, choice.decision = brain.situation, me.seat, me.decision
    choice.first, choice.end, choice.taken = first, end, taken
    practice.choice_count, practice.option_count = practice.choice_count + 1, end
    return practice.options[taken].answer


@inlined
def _reinforce(practice: Practice, choice: _Choice, advantage: float) -> None:
    brain, usual, departure = practice.brain, 0.0, 0.0
    for index in range(choice.first, choice.end):
        usual += practice.options[index].chance * practice.options[index].score
        departure += practice.options[index].chance * practice.options[index].departure
    store(brain.layer.values, 0)
    for index in range(choice.first, choice.end):
        option = practice.options[index]
        push = advantage * ((index == choice.taken) - option.chance)
        push -= practice.curiosity * option.chance * (option.score - usual)
        push -= practice.loyalty * option.chance * (option.departure - departure)
        back(practice.actor, network_at(brain.network), option.layer, choice.decision, push)
        spread(practice.actor, option.facts, option.layer)
        store(brain.layer.values, load(brain.layer.values) + load(option.layer.values))
    spread(practice.actor, choice.situation, brain.layer)


@inlined
def _learn_from(practice: Practice, winner: int) -> None:
    critic, layer = network_at(practice.critic_network), practice.brain.layer
    for seat in range(SEATS):
        practice.later[seat], practice.advantage[seat] = seat == winner, 0
    for index in range(practice.choice_count - 1, -1, -1):
        choice = practice.choices[index]
        fill(layer, critic, choice.situation)
        expected = score(critic, layer, 0)
        advantage = practice.later[choice.seat] - expected + _TRACE * practice.advantage[choice.seat]
        practice.later[choice.seat], practice.advantage[choice.seat] = expected, advantage
        practice.totals.surprise += abs(advantage)
        back(practice.critic, critic, layer, 0, advantage)
        spread(practice.critic, choice.situation, layer)
        _reinforce(practice, choice, advantage)


@compiled
def practise(practice: Practice, batch: Batch, first: int, games: int) -> int:
    """Plays games, learns from each seat of the first bot, and says how many: fewer if a rival errs."""
    for index in range(games):
        practice.choice_count = practice.option_count = 0
        if not call(practice.play_games, batch, first + index, 1):
            return index
        result = batch.results[0]
        practice.totals.decisions += result.decisions
        practice.totals.choices += practice.choice_count
        _learn_from(practice, result.winner)
    return games
