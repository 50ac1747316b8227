"""How a bot plays and wins, from watched games."""

import math
from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from experiments.running.progress import Progress
from experiments.scenario import Scenario
from experiments.stats.intervals import UNKNOWN, Estimate, jointly, share, wilson
from experiments.stats.paired import Paired
from experiments.stats.result import Result, difference
from experiments.studies.train.habits import Habit
from sim.cards.model import Deck
from sim.jit.records import Array
from sim.state.codes import NOBODY, Outcome
from strategies.watching import Ban, Conduct, Situation, play_without, watch

MOST_HABITS = 5
_MOST_TRIED, _TRIED_A_CONDUCT = 16, 2  # habits that are forbidden in turn
_TRIAL_FACTOR = 2  # deals for each of them, for each game that was watched
_SMALLEST_GAP = 0.1  # between the two rates, beyond what chance could give
_FIELDS = ("situation", "card", "conduct", "thing")
_BITS = 15  # of each, packed into one number

Key = tuple[int, ...]  # those fields of a Note


@dataclass(frozen=True)
class Portrait:
    habits: list[Habit]  # those that earn most wins first
    escapes: Estimate  # among its wins
    characters: dict[str, tuple[int, int]]  # by id: its wins and its games with that Personnage


class _Count:
    """Of one conduct in one situation, with the game as the sampling unit."""

    def __init__(self) -> None:
        self.sums = ([0] * 5, [0] * 5)  # the table's, then the bot's
        self.games = 0  # in which the bot had the occasion
        self.examples: dict[bool, tuple[Any, ...]] = {}  # by whether it did it: a rank, the game, the turn

    def add(self, is_bot: int, done: int, occasions: int) -> None:
        sums = self.sums[is_bot]
        for index, term in enumerate((done, occasions, done * done, occasions * occasions, done * occasions)):
            sums[index] += term
        self.games += is_bot

    @property
    def rates(self) -> list[float]:
        return [done / occasions for done, occasions, *_squares in self.sums]

    def gap(self, confidence: float) -> tuple[float, float]:
        """Bounds on the bot's rate less the table's."""
        table, bot = (share(sums, confidence) for sums in self.sums)
        return (bot.low - table.high, bot.high - table.low) if table.known and bot.known else (-1, 1)


def portrait_of(scenario: Scenario, games: int, progress: Progress) -> Portrait:
    """Of the scenario's first bot, which holds one seat in every game."""
    counts: dict[int, _Count] = {}
    deck, held, wins, escapes = scenario.variant.deck, Counter[int](), Counter[int](), 0
    for game, (notes, result) in enumerate(watch(scenario.match, games)):
        progress.stop_if_cancelled()
        seat = result.bot.tolist().index(0)
        won, character = result.winner == seat, int(result.character[seat])
        held[character] += 1
        wins[character] += won
        escapes += won and result.outcome == Outcome.ESCAPE
        _add_game(counts, notes, game, won)
    by_key = {
        tuple(packed >> _BITS * n & (1 << _BITS) - 1 for n in range(len(_FIELDS))): count
        for packed, count in counts.items()
    }
    return Portrait(
        _most_earning(by_key, _most_telling(by_key, games), scenario, _TRIAL_FACTOR * games, progress),
        wilson(escapes / wins.total(), wins.total()) if wins.total() else UNKNOWN,
        {deck.cards[card].id: (wins[card], held[card]) for card in sorted(held) if card != NOBODY},
    )


def _add_game(counts: dict[int, _Count], notes: Array, game: int, won: bool) -> None:
    packed = notes["is_first_bot"].astype(np.int64)
    for index, name in enumerate(_FIELDS):
        packed |= notes[name].astype(np.int64) << 1 + _BITS * index
    keys, first, which, occasions = np.unique(packed, True, True, True)
    columns = (keys, np.bincount(which, notes["done"]).astype(int), occasions, notes["turn"][first])
    for key, done, times, turn in zip(*(column.tolist() for column in columns), strict=True):
        count = counts.get(key >> 1) or counts.setdefault(key >> 1, _Count())
        count.add(key & 1, done, times)
        for did, shown in ((True, done), (False, times - done)) if key & 1 else ():
            # Best is a win in which it acts so on every occasion, and more than once.
            rank = (shown > 0, won, shown == times, min(shown, 3), -game, turn)
            count.examples[did] = max(rank, count.examples.get(did, rank))


def _most_telling(counts: dict[Key, _Count], games: int) -> list[Key]:
    """Large and frequent gaps come first."""
    confidence = jointly(len(counts))
    gaps = {key: count.gap(confidence) for key, count in counts.items()}
    weights = {}
    for key, (low, high) in gaps.items():
        gap, count, met = max(low, -high), counts[key], games
        if key[0] in (Situation.AS_CHARACTER, Situation.ON_PLACE):  # only what this card changes in its play
            usual_low, usual_high = gaps[Situation.ANY, 0, *key[2:]]
            gap = min(gap, low - max(usual_high, 0) if low > 0 else min(usual_low, 0) - high)
        if key[0] >= Situation.AS_CHARACTER:
            met = math.isqrt(count.games * games)  # a card is seldom met, and matters when it is
        if gap >= _SMALLEST_GAP:
            weights[key] = gap * (count.sums[1][1] / met) ** (1 / 3)
    tried: list[Key] = []
    for key in sorted(weights, key=lambda key: (-weights[key], key)):
        tried += [key] * (sum(other[2:] == key[2:] for other in tried) < _TRIED_A_CONDUCT)
    return tried[:_MOST_TRIED]


def _most_earning(
    counts: dict[Key, _Count], tried: list[Key], scenario: Scenario, games: int, progress: Progress
) -> list[Habit]:
    """By the wins that it loses without each. No conduct is told twice, nor two cards in one situation."""
    measure = f"bot_{scenario.roster.labels[0]}"

    def wins(ban: Ban) -> Paired:
        progress.stop_if_cancelled()
        return Result(scenario, play_without(ban, scenario.match, 0, games)).paired(measure)

    free, confidence = wins(Ban()), jointly(len(tried))
    earned = {key: difference(wins(_ban(key, counts[key])), free, measure, confidence) for key in tried}
    habits, told = [], set[Key]()
    for key in sorted(tried, key=lambda key: -earned[key].value * (earned[key].low > 0)):
        topics = {key[1:] if key[0] == Situation.ASKED_BY else key[2:], (*key[:2], key[2] == Conduct.PLAYS)}
        if not topics & told:
            told |= topics
            habits.append(_habit(key, counts[key], earned[key], scenario.variant.deck))
    return habits[:MOST_HABITS]


def _ban(key: Key, count: _Count) -> Ban:
    """Just often enough to do as the table does: to forbid all its Ravitaillements would prove nothing."""
    ban, (table, bot) = Ban(), count.rates
    for name, value in zip(_FIELDS, key, strict=True):
        setattr(ban.habit, name, value)
    ban.habit.done = bot > table
    ban.share = 1 - (table / bot if bot > table else (1 - table) / (1 - bot))
    return ban


def _habit(key: Key, count: _Count, earns: Estimate, deck: Deck) -> Habit:
    situation, card, conduct, thing = Situation(key[0]), key[1], Conduct(key[2]), key[3]
    if conduct in (Conduct.PLAYS, Conduct.DISCARDS, Conduct.CHOOSES):
        thing_name = deck.action_names[thing]
    else:
        thing_name = deck.cards[thing].name if conduct is Conduct.GOES_TO else ""
    *_rank, minus_game, turn = count.examples[count.rates[1] > count.rates[0]]
    return Habit(
        situation.name.lower(),
        deck.cards[card].name if situation >= Situation.AS_CHARACTER else "",
        conduct.name.lower(),
        str(thing) if conduct is Conduct.TAKES_ROW else thing_name,
        share(count.sums[1]),
        share(count.sums[0]),
        -minus_game,
        turn,
        earns,
    )
