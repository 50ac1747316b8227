"""A scenario's games, read as estimates."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np

from experiments.scenario import Scenario
from experiments.stats.intervals import CONFIDENCE, UNKNOWN, Estimate, critical, mean, share, wilson
from experiments.stats.paired import Paired
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.counting import Column, Measure
from sim.state.codes import Outcome
from sim.tally import Tally

OUTCOMES = tuple(outcome.name.lower() for outcome in Outcome)
HEADLINES = (*OUTCOMES, "spirit_killed", "turns")
KEY_METRICS = ("escape", "no_winner", "turns")  # those by which a change to the game is judged

STARTS = ("start_corner", "start_edge", "start_centre", "start_station")
_MEANS = ("found_on", "sits_out", "prime_changes")
STORY = (*_MEANS, "prime_moved", "first_holder_wins", "leader_wins", "final_blow_denied", "final_blow_loses")

_MEASURED: dict[str, int] = {name: Measure[name.upper()] for name in STORY}
_MEASURED |= {name: Measure.START_SHAPE + index for index, name in enumerate(STARTS)}
_COLUMNS = {name: [Column.OUTCOME + index] for index, name in enumerate(OUTCOMES)}
_COLUMNS |= {
    "no_winner": _COLUMNS["wipe"] + _COLUMNS["timeout"],
    "spirit_killed": [Column.SPIRIT_KILLED],
    "turns": [Column.TURNS],
}


class Result:
    """A metric is in HEADLINES, STORY or STARTS, `no_winner`, `pact`, `seat_<number>` or `bot_<label>`."""

    def __init__(self, scenario: Scenario, tally: Tally, spirits: tuple[Card, ...] | None = None) -> None:
        self.scenario, self.tally = scenario, tally
        self.spirits = spirits or scenario.variant.spirits
        self.players = scenario.variant.players
        self._groups = tally.groups.sum(axis=0)
        self._totals: list[int] = self._groups.sum(axis=0).tolist()
        self.games = self._totals[Column.GAMES]

    def by_spirit(self) -> Iterator[tuple[Card, "Result"]]:
        """The games against each Esprit that was met."""
        for index, spirit in enumerate(self.spirits):
            if (part := Result(self.scenario, self.tally.only(index), (spirit,))).games:
                yield spirit, part

    @property
    def seats(self) -> list[str]:
        return [f"seat_{seat}" for seat in range(self.players)]

    @property
    def bots(self) -> list[str]:
        """The metrics of the bots that sat."""
        labels = self.scenario.roster.labels
        return [f"bot_{label}" for n, label in enumerate(labels) if self._totals[Column.BOT + 2 * n + 1]]

    @property
    def pact(self) -> list[str]:
        """The metric of the seats that hold a pact, if some do."""
        return ["pact"] if self.scenario.variant["pact"] else []

    def _bot(self, metric: str) -> int:
        """The seats of a pact are counted as one more bot."""
        labels = self.scenario.roster.labels
        return len(labels) if metric == "pact" else labels.index(metric.removeprefix("bot_"))

    def _columns(self, metric: str) -> tuple[list[int], int]:
        if metric.startswith(("bot_", "pact")):
            wins = Column.BOT + 2 * self._bot(metric)
            return [wins], wins + 1
        return _COLUMNS.get(metric) or [Column.SEAT + int(metric.removeprefix("seat_"))], Column.GAMES

    def count(self, metric: str) -> int:
        return sum(self._totals[column] for column in self._columns(metric)[0])

    def estimate(self, metric: str, confidence: float = CONFIDENCE) -> Estimate:
        """A game that a limit cut short could have gone any way, so the interval has room for all those."""
        found, slack = self._estimate(metric, confidence), self._slack(metric)
        most = math.inf if metric in ("turns", *_MEANS) else 1
        return (
            Estimate(found.value, max(found.low - slack, 0), min(found.high + slack, most))
            if slack
            else found
        )

    def _slack(self, metric: str) -> float:
        span = self.scenario.variant.number("max_turns") if metric in ("turns", *_MEANS) else 1
        return span * self.total(Measure.CUT) / self.games

    def _estimate(self, metric: str, confidence: float) -> Estimate:
        if metric == "turns":
            return mean(self._length_sums, confidence)
        if metric in _MEASURED:
            return (self.mean if metric in _MEANS else self.share)(_MEASURED[metric], confidence)
        if metric.startswith(("bot_", "pact")):
            return self.share(Measure.BOT + self._bot(metric), confidence)
        return wilson(self.count(metric) / self.games, self.games, confidence)

    def paired(self, metric: str) -> Paired:
        tops, bottom = self._columns(metric)
        found = Paired.ratio(sum(self._groups[:, column] for column in tops), self._groups[:, bottom])
        return replace(found, slack=self._slack(metric))

    @property
    def fair_share(self) -> float:
        """What each seat would win if all were equal. Games with no winner lower it."""
        return (1 - self.count("no_winner") / self.games) / self.players

    def in_fair_shares(self, wins: Estimate) -> Estimate:
        return wins * (1 / self.fair_share) if self.fair_share else UNKNOWN

    @cached_property
    def _measures(self) -> list[list[int]]:
        return self.tally.measures.sum(axis=0).tolist()

    def total(self, measure: int) -> int:
        return self._measures[measure][0]

    def share(self, measure: int, confidence: float = CONFIDENCE) -> Estimate:
        return share(self._measures[measure], confidence)

    def mean(self, measure: int, confidence: float = CONFIDENCE) -> Estimate:
        return mean(self._measures[measure], confidence)

    @cached_property
    def _lengths(self) -> Any:
        return self.tally.lengths.sum(axis=0)

    @cached_property
    def _length_sums(self) -> list[int]:
        turns, squares = self.count("turns"), int(self._lengths @ np.arange(len(self._lengths)) ** 2)
        return [turns, self.games, squares, self.games, turns]

    @property
    def length_sd(self) -> float:
        turns, games, squares = self._length_sums[:3]
        return math.sqrt((squares * games - turns**2) / (games * (games - 1))) if games > 1 else 0.0

    def length_quantile(self, percent: int) -> Estimate:
        """The shortest length that this share of games do not pass; its interval is from order statistics."""
        rank = self.games * percent / 100
        slack = critical(CONFIDENCE) * math.sqrt(rank * (1 - percent / 100))
        ranks = np.clip([rank, rank - slack, rank + slack + 1], 1, self.games)
        return Estimate(*np.searchsorted(self._lengths.cumsum(), ranks).tolist())

    def cards(self, *types: CardType) -> list[tuple[int, Card]]:
        """The cards of these types that are played, with their numbers."""
        variant = self.scenario.variant
        return [
            (n, card) for n, card in enumerate(variant.deck.cards) if card.type in types and variant.copies[n]
        ]

    @cached_property
    def _card_wins(self) -> list[list[int]]:
        return self.tally.card_wins.sum(axis=0).tolist()

    def card_wins(self, card: int, confidence: float = CONFIDENCE) -> Estimate:
        """Wins over the seats that had this Personnage, or began on this Lieu."""
        return share(self._card_wins[card], confidence)

    def card_picks(self, card: int, confidence: float = CONFIDENCE) -> Estimate:
        """Times this Personnage was kept, over times it was one of two. Unknown unless players choose."""
        return share(self.tally.card_picks[:, card].sum(axis=0).tolist(), confidence)

    def card_win_count(self, card: int) -> int:
        return self._card_wins[card][0]

    def card_fires(self, card: int, confidence: float = CONFIDENCE) -> Estimate:
        """Games in which one of the card's clauses applied, over those in which it came into play."""
        seen = int(self.tally.card_seen[:, card].sum())
        return wilson(int(self.tally.card_fired[:, card].sum()) / seen, seen, confidence) if seen else UNKNOWN


def level(average: Paired, metric: str) -> Estimate:
    """A rate or length, not a difference: its interval stops at what is possible."""
    estimate = replace(average, doubt=2 * average.doubt).estimate()  # as much doubt as a difference has
    return Estimate(
        estimate.value, max(estimate.low, 0), min(estimate.high, math.inf if metric == "turns" else 1)
    )


def difference(before: Paired, after: Paired, metric: str, confidence: float) -> Estimate:
    """No rate can change by more than 100 points."""
    change, most = (after - before).estimate(confidence), math.inf if metric == "turns" else 1
    return Estimate(change.value, max(change.low, -most), min(change.high, most))
