"""Plays a batch of numbered games and leaves one GameResult for each."""

import numpy as np

from sim.chance import Purpose, Stream, below, derive, one_of, scramble
from sim.compile.deck import load_rules
from sim.jit.bits import members
from sim.jit.compiler import address_of, compiled, inlined
from sim.jit.memory import call
from sim.jit.records import Array, Record, field
from sim.limits import GROUPS, MAX_BOTS, MAX_TABLES, MAX_TURNS
from sim.rules.set_up import set_up
from sim.rules.turn import play_on
from sim.state.game import Game, GameResult, Player
from sim.variant import Variant

BATCH_SIZE = 512
DRAW_SCALE = 1 << 30
TRAININGS = 3  # of a table that learns. They take the groups of games in turn, so that each can be told apart
_FIRST_GAMES, _ONE_IN = 250, 29  # whose choices are counted: counting all would slow every study


class Population(Record):
    """The bots that a seat may draw. A number below DRAW_SCALE gives the first whose bound is above it."""

    bounds: Array = field(np.int32, MAX_BOTS)
    mistakes: float = field(np.float64)  # on top of the bot's own


class Lineup(Record):
    """Who sits where. In game k, seat s gets `ring[(s + k) % ring_size]`, an index in `players`.

    A negative one, `~n`, is a bot drawn for each game from `populations[n]`.
    """

    ring_size: int = field(np.int64)
    ring: Array = field(np.int8, MAX_BOTS)
    populations: Array = field(Population, MAX_TABLES)
    pact_size: int = field(np.int64)
    keep_pact: int = field(np.int64)  # address of the function that answers for a seat of the pact
    players: Array = field(Player, MAX_BOTS)


class Batch(Record):
    """All the memory that one thread plays in."""

    seed: int = field(np.int64)
    set_up: int = field(np.int64)  # by address, so that each is compiled once and not again into its callers
    play_on: int = field(np.int64)
    stream: Stream = field(Stream)
    lineup: Lineup = field(Lineup)
    game: Game = field(Game)
    results: Array = field(GameResult, BATCH_SIZE)


def new_batch(variant: Variant, seed: int) -> Batch:
    """A batch ready to play once its lineup is filled in."""
    batch = Batch()
    load_rules(batch.game.table.rules, variant)
    batch.seed = seed
    batch.set_up, batch.play_on = address_of(set_up), address_of(play_on)
    return batch


@inlined
def _seat_bots(batch: Batch, number: int, key: int) -> None:
    lineup, game = batch.lineup, batch.game
    batch.stream.state = derive(key, Purpose.POPULATION)
    slot = number % lineup.ring_size
    for seat in range(game.table.rules.players):
        luck, bot, mistakes = below(batch.stream, DRAW_SCALE), lineup.ring[slot], 0.0
        if bot < 0:
            population = lineup.populations[~bot]
            bot, mistakes = 0, population.mistakes
            for bound in range(MAX_BOTS):
                bot += population.bounds[bound] <= luck
        me = game.seats[seat]
        me.player = lineup.players[bot]
        me.player.mistakes += mistakes * (1 - me.player.mistakes)
        me.player.training = number % GROUPS % TRAININGS
        game.result.bot[seat] = bot
        slot = slot + 1 if slot + 1 < lineup.ring_size else 0


@inlined
def _swear_pact(batch: Batch) -> None:
    game, pact = batch.game, 0
    for _ in range(batch.lineup.pact_size):
        pact |= 1 << one_of(batch.stream, (1 << game.table.rules.players) - 1 & ~pact)
    game.result.pact = pact
    for seat in members(pact):
        player = game.seats[seat].player
        player.allies, player.unsworn = pact & ~(1 << seat), player.choose
        player.choose = batch.lineup.keep_pact


@compiled
def deal(batch: Batch, number: int) -> int:
    """Sets up game `number` of the run, which depends on nothing but that and the seed."""
    key = derive(scramble(batch.seed), number)
    _seat_bots(batch, number, key)
    _swear_pact(batch)
    batch.game.counts_choices = number < _FIRST_GAMES or number % _ONE_IN == 0
    return call(batch.set_up, batch.game, key)


@compiled
def play_games(batch: Batch, first: int, games: int) -> int:
    """Plays up to BATCH_SIZE games and says how many. It stops short at a game in which a bot is at fault."""
    game = batch.game
    for index in range(games):
        deal(batch, first + index)
        call(batch.play_on, game, MAX_TURNS)
        if game.illegal.happened:
            return index
        batch.results[index] = game.result
    return games
