"""Plays a batch of numbered games and leaves one Result for each."""

import numpy as np

from sim.cards.flat import load_rules
from sim.chance import Purpose, Stream, below, derive, scramble
from sim.jit.compiler import address_of, compiled, inlined
from sim.jit.memory import call
from sim.jit.records import Array, Record, field
from sim.limits import MAX_BOTS, MAX_TURNS
from sim.rules.set_up import set_up
from sim.rules.turn import play_on
from sim.state.game import Game, Player, Result
from sim.variant import Variant

BATCH_SIZE = 512
MIXED = -1  # in a ring: a bot drawn from the population, for each game


class Lineup(Record):
    """Who sits where. In game k, seat s gets `ring[(s + k) % ring_size]`, an index in `players`."""

    ring_size: int = field(np.int64)
    ring: Array = field(np.int8, MAX_BOTS)
    population_size: int = field(np.int64)
    population: Array = field(np.int8, MAX_BOTS)
    players: Array = field(Player, MAX_BOTS)


class Batch(Record):
    """All the memory that one thread plays in."""

    seed: int = field(np.int64)
    set_up: int = field(np.int64)  # by address, so that each is compiled once and not again into its callers
    play_on: int = field(np.int64)
    stream: Stream = field(Stream)
    lineup: Lineup = field(Lineup)
    game: Game = field(Game)
    results: Array = field(Result, BATCH_SIZE)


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
        drawn = lineup.population[below(batch.stream, lineup.population_size)]
        bot = drawn if lineup.ring[slot] == MIXED else lineup.ring[slot]
        game.seats[seat].player = lineup.players[bot]
        game.result.bot[seat] = bot
        slot = slot + 1 if slot + 1 < lineup.ring_size else 0


@compiled
def deal(batch: Batch, number: int) -> int:
    """Sets up game `number` of the run, which depends on nothing but that and the seed."""
    key = derive(scramble(batch.seed), number)
    _seat_bots(batch, number, key)
    return call(batch.set_up, batch.game, key)


@compiled
def play_games(batch: Batch, first: int, games: int) -> int:
    """Plays up to BATCH_SIZE games and says how many. It stops short at a game in which a bot is at fault."""
    game = batch.game
    for index in range(games):
        if not deal(batch, first + index) or not call(batch.play_on, game, MAX_TURNS) or game.fault.happened:
            return index
        batch.results[index] = game.result
    return games
