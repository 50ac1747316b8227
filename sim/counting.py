"""Adds each game's GameResult to integer totals, kept apart for each Esprit.

The game is the sampling unit. A measure is a ratio Σx / Σy over games, kept with the sums of squares that
its interval needs. Headline counts are also kept by group of games, for differences between paired runs.
"""

import numpy as np

from sim import limits
from sim.batch import Batch
from sim.jit.bits import count, has, members
from sim.jit.compiler import compiled, inlined
from sim.jit.records import Array, Record, field
from sim.limits import KINDS, MAX_BOTS, MAX_CARDS, SEATS
from sim.rules.set_up import CHARACTER_IS_CHOSEN
from sim.spans import Spans
from sim.state.codes import NOBODY, Cut, Outcome
from sim.state.game import GameResult

# Game k counts in group k % GROUPS. A prime, so that every group sees every rotation of the bots.
GROUPS = 61
_SHAPES = np.array([0, 1, 0, 1, 2, 1, 0, 1, 0], np.int8)


class Measure(Spans):
    """Stored by number: only ever add at the end. The wider ones have an index added to them."""

    DECISIONS = 1  # per game
    CUT = 1  # games in which clauses were cut short
    FOUND_ON = 1  # turn, over games in which the Esprit is found
    SITS_OUT = 1  # turns left after the first death, over games with a death
    PRIME_CHANGES = 1  # over games with a Prime
    PRIME_MOVED = 1  # games in which it changed hands, likewise
    FIRST_HOLDER_WINS = 1
    LEADER_WINS = 1  # over games with a leader at half the Esprit's PV
    FINAL_BLOW_DENIED = 1  # someone else took the Prime, over games with a final blow
    FINAL_BLOW_LOSES = 1  # someone else held it last, likewise
    START_SHAPE = 3  # + 0 corner, 1 edge, 2 centre: wins over seats that began there
    START_STATION = 1
    PLAYED = KINDS  # + Action, per game
    USEFUL = KINDS  # + Action, over cards played
    UNPLAYED = KINDS  # + Action, over cards played or left in hand
    BOT = MAX_BOTS + 1  # + bot: wins over seats held. A pact counts as one more bot, after the last.


class Column(Spans):
    """What is counted in each group. Stored by number."""

    GAMES = 1
    OUTCOME = len(Outcome)  # + Outcome
    SPIRIT_KILLED = 1
    TURNS = 1
    SEAT = SEATS  # + seat: wins
    BOT = 2 * (MAX_BOTS + 1)  # + 2 × bot: wins, then seats held


class Sums(Record):
    x: int = field(np.int64)
    y: int = field(np.int64)
    xx: int = field(np.int64)
    yy: int = field(np.int64)
    xy: int = field(np.int64)


class Totals(Record):
    """An example is the number of the first such game, plus one."""

    measures: Array = field(Sums, Measure.size())
    examples: Array = field(np.int64, len(Outcome))
    groups: Array = field(np.int64, GROUPS, Column.size())
    lengths: Array = field(np.int64, limits.MAX_TURNS + 1)
    card_wins: Array = field(
        Sums, MAX_CARDS
    )  # wins over seats that had this Personnage or began on this Lieu
    card_picks: Array = field(Sums, MAX_CARDS)  # times this Personnage was kept, over times it was one of two
    card_seen: Array = field(np.int64, MAX_CARDS)  # games
    card_fired: Array = field(np.int64, MAX_CARDS)
    card_examples: Array = field(np.int64, MAX_CARDS)  # a Personnage won; any other card fired
    card_cuts: Array = field(np.int64, MAX_CARDS, len(Cut))  # games that it was the first to cut short


class Counters(Record):
    card_words: int = field(np.int64)  # words of GameResult.seen that this deck uses
    bots: int = field(np.int64)
    slots: Array = field(np.int8, MAX_CARDS)  # by Esprit's card number, its place in `totals`
    held: Array = field(np.int8, MAX_CARDS)  # scratch
    totals: Array = field(Totals, limits.MAX_SPIRITS)


@inlined
def _add(sums: Sums, x: int, y: int) -> None:
    sums.x += x
    sums.y += y
    sums.xx += x * x
    sums.yy += y * y
    sums.xy += x * y


@inlined
def _add_if(sums: Sums, applies: bool, x: int) -> None:
    _add(sums, x * applies, applies)


@inlined
def _count_story(totals: Totals, result: GameResult, kinds: int) -> None:
    measures = totals.measures
    _add(measures[Measure.DECISIONS], result.decisions, 1)
    _add(measures[Measure.CUT], result.cut, 1)
    _add_if(measures[Measure.FOUND_ON], result.found_on > 0, result.found_on)
    _add_if(
        measures[Measure.SITS_OUT], result.first_death_on > 0, max(result.turns - result.first_death_on, 0)
    )
    _add_if(measures[Measure.LEADER_WINS], result.leader != NOBODY, result.leader == result.winner)
    if result.first_holder != NOBODY:
        _add(measures[Measure.PRIME_CHANGES], result.prime_changes, 1)
        _add(measures[Measure.PRIME_MOVED], result.prime_changes > 0, 1)
        _add(measures[Measure.FIRST_HOLDER_WINS], result.first_holder == result.winner, 1)
    if result.final_blow != NOBODY:
        _add(measures[Measure.FINAL_BLOW_DENIED], result.final_blow != result.first_holder, 1)
        _add(measures[Measure.FINAL_BLOW_LOSES], result.final_blow != result.last_holder, 1)
    for kind in range(kinds):
        played = result.played[kind]
        _add(measures[Measure.PLAYED + kind], played, 1)
        _add(measures[Measure.USEFUL + kind], min(result.useful[kind], played), played)
        _add(measures[Measure.UNPLAYED + kind], result.unplayed[kind], played + result.unplayed[kind])


@inlined
def _count_bot(totals: Totals, group: int, bot: int, wins: int, held: int) -> None:
    _add(totals.measures[Measure.BOT + bot], wins, held)
    totals.groups[group, Column.BOT + 2 * bot] += wins
    totals.groups[group, Column.BOT + 2 * bot + 1] += held


@inlined
def _count_picks(totals: Totals, result: GameResult, players: int) -> None:
    for seat in range(players):
        if result.declined[seat] != NOBODY:
            _add(totals.card_picks[result.character[seat]], 1, 1)
            _add(totals.card_picks[result.declined[seat]], 0, 1)


@inlined
def _count_seats(counters: Counters, totals: Totals, result: GameResult, players: int, group: int) -> None:
    # Seats by bot and by shape of starting Lieu, four bits for each.
    bots = shapes = on_stations = 0
    for seat in range(players):
        bots += 1 << 4 * result.bot[seat]
        shapes += 1 << 4 * _SHAPES[result.start[seat]]
        on_stations += has(result.start_stations, seat)
    won, winner = result.winner != NOBODY, result.winner & SEATS - 1
    totals.groups[group, Column.SEAT + winner] += won
    for bot in range(counters.bots):
        _count_bot(totals, group, bot, won & (result.bot[winner] == bot), bots >> 4 * bot & 15)
    if result.pact:
        _count_bot(totals, group, counters.bots, won & has(result.pact, winner), count(result.pact))
    for shape in range(3):
        wins = won & (_SHAPES[result.start[winner]] == shape)
        _add(totals.measures[Measure.START_SHAPE + shape], wins, shapes >> 4 * shape & 15)
    _add(totals.measures[Measure.START_STATION], won & has(result.start_stations, winner), on_stations)


@inlined
def _count_holders(counters: Counters, totals: Totals, card: int, winning_card: int) -> None:
    held = counters.held[card]
    counters.held[card] = 0
    _add(totals.card_wins[card], (card == winning_card) & (held > 0), held)


@inlined
def _count_cards(counters: Counters, totals: Totals, result: GameResult, players: int, number: int) -> None:
    won = result.winner != NOBODY
    character = result.character[result.winner] if won else NOBODY
    place = result.start_place[result.winner] if won else NOBODY
    for seat in range(players):
        counters.held[result.start_place[seat]] += 1
        if result.character[seat] != NOBODY:
            counters.held[result.character[seat]] += 1
    for seat in range(players):
        _count_holders(counters, totals, result.start_place[seat], place)
        if result.character[seat] != NOBODY:
            _count_holders(counters, totals, result.character[seat], character)
    if character != NOBODY and totals.card_examples[character] == 0:
        totals.card_examples[character] = number + 1
    for word in range(counters.card_words):
        for bit in members(result.seen[word]):
            totals.card_seen[64 * word + bit] += 1
        for bit in members(result.fired[word]):
            card = 64 * word + bit
            totals.card_fired[card] += 1
            if totals.card_examples[card] == 0 and totals.card_wins[card].y == 0:
                totals.card_examples[card] = number + 1


@compiled
def count_games(counters: Counters, batch: Batch, first: int, games: int) -> int:
    """Counts the batch's results, which are those of the games from `first` on. Batches come in order."""
    players = batch.game.table.rules.players
    for index in range(games):
        result, number = batch.results[index], first + index
        totals, group = counters.totals[counters.slots[result.spirit]], number % GROUPS
        totals.groups[group, Column.GAMES] += 1
        totals.groups[group, Column.OUTCOME + result.outcome] += 1
        totals.groups[group, Column.SPIRIT_KILLED] += result.killed_on > 0
        totals.groups[group, Column.TURNS] += result.turns
        totals.lengths[result.turns] += 1
        if result.cut:
            totals.card_cuts[result.cut_by, result.cut_at] += 1
        if totals.examples[result.outcome] == 0:
            totals.examples[result.outcome] = number + 1
        _count_story(totals, result, batch.game.table.rules.kind_count)
        _count_seats(counters, totals, result, players, group)
        _count_cards(counters, totals, result, players, number)
        if batch.game.table.rules.character == CHARACTER_IS_CHOSEN:
            _count_picks(totals, result, players)
    return games
