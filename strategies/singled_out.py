"""Plays chosen games of a match, and notes what each card met in them."""

import numpy as np

from sim.batch import BATCH_SIZE, Batch, deal
from sim.jit.compiler import address_of, compiled
from sim.jit.memory import call, record_reader
from sim.jit.records import Array, Record, field
from sim.limits import BOARD, GROUPS, MAX_CARDS, MAX_TURNS
from sim.state.codes import Event
from sim.state.game import Game
from strategies.match import Seated

# Games this far apart are in the same group and seat the same bots, and no run is long enough to meet both.
_STRIDE, _MOST_DEALS = GROUPS * 720_720 << 20, 5000


class Notes(Record):
    """By game of the batch; then by card, but for `places`."""

    numbers: Array = field(np.int64, BATCH_SIZE)
    places: Array = field(np.int16, BATCH_SIZE, BOARD)  # as they were dealt
    turned_by: Array = field(np.int8, BATCH_SIZE, MAX_CARDS)  # the first seat to turn that Effet, plus one
    played: Array = field(np.int16, BATCH_SIZE, MAX_CARDS)  # a bit for each row
    declined: Array = field(np.int16, BATCH_SIZE, MAX_CARDS)  # likewise, at the first row of each offer
    index: int = field(np.int64)  # of the game in hand


_notes_at = record_reader(Notes)


@compiled
def _note(event: int, seat: int, first: int, second: int, game: Game) -> int:
    notes, rules = _notes_at(game.observed), game.table.rules
    if event == Event.EFFECT and notes.turned_by[notes.index, first] == 0:
        notes.turned_by[notes.index, first] = seat + 1
    elif event == Event.FIRES or event == Event.DECLINES:
        card = rules.clauses[first].card
        row = 1 << first - rules.cards[card].first_clause
        notes.played[notes.index, card] |= row * (event == Event.FIRES)
        notes.declined[notes.index, card] |= row * (event == Event.DECLINES)
    return 0


@compiled
def _play(batch: Batch, notes: Notes, games: int) -> int:
    for index in range(games):
        notes.index = index
        deal(batch, notes.numbers[index])
        for place in range(BOARD):
            notes.places[index, place] = batch.game.table.places[place]
        call(batch.play_on, batch.game, MAX_TURNS)
        if batch.game.illegal.happened:
            return index
        batch.results[index] = batch.game.result
    return games


@compiled
def _find_deals(batch: Batch, notes: Notes, games: int, card: int) -> int:
    result = batch.game.result
    for index in range(games):
        for _attempt in range(_MOST_DEALS):
            deal(batch, notes.numbers[index])
            holders = 0
            for seat in range(batch.game.table.rules.players):
                holders += result.character[seat] == card or result.start_place[seat] == card
            if holders:
                break
            notes.numbers[index] += _STRIDE
    return games


def play_numbered(seated: Seated, notes: Notes, numbers: Array, noting: bool = False) -> Array:
    """The results of up to BATCH_SIZE games, which the next call writes over."""
    game, size = seated.batch.game, len(numbers)
    notes.numbers[:size] = numbers
    if noting:
        for by_card in (notes.turned_by, notes.played, notes.declined):
            by_card[:size, : len(seated.match.variant.deck.cards)] = 0
    game.observer, game.observed = address_of(_note) if noting else 0, notes.address
    played = _play(seated.batch, notes, size)
    seated.check(game, int(numbers[played]) if played < size else None)
    return seated.batch.results.data[:size]


def deals_with(seated: Seated, notes: Notes, numbers: Array, card: int) -> Array:
    """For each game, one like it in which a player has this Personnage or starts on this Lieu."""
    notes.numbers[: len(numbers)] = numbers
    _find_deals(seated.batch, notes, len(numbers), card)
    return notes.numbers[: len(numbers)].copy()
