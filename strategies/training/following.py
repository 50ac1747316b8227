"""Following a game turn by turn, with each seat's chance of winning: to learn those, or to tell its shape.

A critic scores the view of each living seat as a turn begins. A softmax over those scores and a 0 for
"nobody" gives the chances, which are learnt by TD(λ) on their cross-entropy. No bot is ever shown them.
"""

import numpy as np

from sim.batch import Batch, deal
from sim.jit.bits import has, members
from sim.jit.compiler import compiled, inlined
from sim.jit.memory import call
from sim.jit.records import Array, Record, field
from sim.limits import MAX_TURNS, SEATS
from sim.state.codes import NOBODY, Decision, Phase
from sim.state.game import Game, GameResult
from strategies.learning.features import Facts, Names, describe_view
from strategies.learning.network import Row, back, exp, fill, gradient_at, network_at, score, spread

BINS, STEPS = 10, 100
_TRACE = 0.8
CLEAR_LEAD = 0.03  # by which a player must be ahead to become the favourite


class _View(Record):
    layer: Row = field(Row)
    facts: Facts = field(Facts)


class Following(Record):
    """Of the last game, row t is about the table after t turns, and the row after those is how it ended."""

    views: Array = field(_View, MAX_TURNS + 1, SEATS)
    network: int = field(np.int64)  # addresses. With no gradient, nothing is learnt
    gradient: int = field(np.int64)
    fair: float = field(np.float64)  # a fair chance
    scale: Array = field(np.float64, STEPS + 2)  # what each hundredth of the softmax is corrected to
    names: Names = field(Names)
    turns: int = field(np.int64)
    alive: Array = field(np.int64, MAX_TURNS + 2)
    chances: Array = field(np.float64, MAX_TURNS + 2, SEATS)
    target: Array = field(np.float64, SEATS)
    # Over all games, by tenth of chance: how many were given, their sum, and the wins that followed.
    forecasts: Array = field(np.float64, BINS, 3)

    def play(self, batch: Batch, first: int, games: int) -> int:
        return follow_games(self, batch, first, games)


@inlined
def _corrected(following: Following, chance: float) -> float:
    step = int(chance * STEPS)
    return following.scale[step] + (chance * STEPS - step) * (
        following.scale[step + 1] - following.scale[step]
    )


@inlined
def _look(following: Following, game: Game, turn: int) -> None:
    table, network, chances = game.table, network_at(following.network), following.chances[turn]
    following.alive[turn], best = table.alive, 0.0
    for seat in members(table.alive):
        me, view = game.seats[seat], following.views[turn, seat]
        me.decision = Decision.MOVE  # the last that it took, unless a card has asked since
        describe_view(view.facts, table, me, following.names)
        fill(view.layer, network, view.facts)
        chances[seat] = score(network, view.layer, 0)
        best = max(best, chances[seat])
    whole = exp(-best)
    for seat in range(SEATS):
        chances[seat] = exp(chances[seat] - best) if has(table.alive, seat) else 0
        whole += chances[seat]
    corrected = _corrected(following, exp(-best) / whole)
    for seat in range(SEATS):
        chances[seat] = _corrected(following, chances[seat] / whole)
        corrected += chances[seat]
    for seat in range(SEATS):
        chances[seat] /= corrected


@inlined
def _learn(following: Following) -> None:
    network, gradient = network_at(following.network), gradient_at(following.gradient)
    target = following.target
    for seat in range(SEATS):
        target[seat] = following.chances[following.turns, seat]
    for turn in range(following.turns - 1, -1, -1):
        chances = following.chances[turn]
        for seat in members(following.alive[turn]):
            view = following.views[turn, seat]
            back(gradient, network, view.layer, 0, target[seat] - chances[seat])
            spread(gradient, view.facts, view.layer)
        for seat in range(SEATS):
            target[seat] = _TRACE * target[seat] + (1 - _TRACE) * chances[seat]


@inlined
def _favourite(following: Following, turn: int, former: int) -> int:
    """A new one must be clearly ahead of the former or, if there is none, of everyone."""
    chances, best, second = following.chances[turn], 0, 0.0
    for seat in range(1, SEATS):
        second = max(second, min(chances[seat], chances[best]))
        best = seat if chances[seat] > chances[best] else best
    return best if chances[best] >= (second if former == NOBODY else chances[former]) + CLEAR_LEAD else former


@compiled
def tell_shape(following: Following, result: GameResult) -> int:
    favourite = NOBODY
    for turn in range(following.turns + 1):
        former, favourite = favourite, _favourite(following, turn, favourite)
        if favourite != former:
            result.lead_changes += former != NOBODY
            result.decided_on = turn
        for seat in members(following.alive[turn]):
            chance = following.chances[turn, seat]
            result.lived += 1
            result.hopeless += chance < following.fair / 5
            result.comeback |= seat == result.winner and chance < following.fair / 2
            tenth = following.forecasts[min(int(chance * BINS), BINS - 1)]
            tenth[0] += 1
            tenth[1] += chance
            tenth[2] += seat == result.winner
    return 1


@compiled
def follow_games(following: Following, batch: Batch, first: int, games: int) -> int:
    """As `play_games`, and the very same games."""
    game = batch.game
    for index in range(games):
        deal(batch, first + index)
        call(batch.play_on, game, 0)
        turn = 0
        while game.table.phase != Phase.OVER:
            _look(following, game, turn)
            turn += 1
            call(batch.play_on, game, turn)
        if game.illegal.happened:
            return index
        following.turns, following.alive[turn] = turn, 0
        for seat in range(SEATS):
            following.chances[turn, seat] = seat == game.result.winner
        if following.gradient:
            _learn(following)
        else:
            tell_shape(following, game.result)
        batch.results[index] = game.result
    return games
