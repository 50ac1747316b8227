"""Faults of fairness: a Personnage, seat or starting Lieu that wins too much or too little."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from experiments.language import _
from experiments.language.wording import TIMES, card_label, metric_name
from experiments.stats.intervals import CONFIDENCE, Estimate
from experiments.stats.result import STARTS
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Fault, Gauge, Observation
from experiments.studies.audit.versions import WIDE
from sim.cards.model import Card
from sim.cards.vocabulary import CardType

_FEWEST_POINTS = 0.02  # where few games have a winner, a quarter of a fair share is nothing at a table


@dataclass(frozen=True)
class Unfair(Fault):
    """Wins, in fair shares."""

    name: str
    sign: int = 1

    def wins(self, case: CaseResults, confidence: float) -> Estimate:
        return case[self.versions[0]].estimate(self.name, confidence)

    def label(self, case: CaseResults) -> str:
        return metric_name(self.name)

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        result = case[self.versions[0]]
        wins, margin = self.wins(case, confidence), self.sign / 4
        negligible = abs(wins.value - result.fair_share) < _FEWEST_POINTS
        severe = 1 + margin * (4 if self.sign > 0 else 3)
        return Gauge(result.in_fair_shares(wins), TIMES, 1 + margin, severe, 1, negligible)

    def claim(self, case: CaseResults, size: str) -> str:
        return _("“{who}” wins {size} times the fair share", who=self.label(case), size=size)

    def quantity(self, case: CaseResults) -> str:
        return _("Wins of “{who}”, in fair shares", who=self.label(case))

    def observation(self, case: CaseResults) -> Observation:
        wins = self.wins(case, case.confidence(CONFIDENCE, *self.versions))
        return Observation(_("{who} wins", who=self.label(case)), wins)


class UnfairSeat(Unfair):
    kind, weight, has_remedy, family = "unfair_seat", 0.7, False, "seats"

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        return (cls(seat, sign) for seat in case[WIDE].seats for sign in (1, -1))

    def subject(self, case: CaseResults) -> str:
        return self.name


class UnfairStart(UnfairSeat):
    kind, weight, family = "unfair_start", 0.45, "starts"

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        return (cls(start, sign) for start in STARTS for sign in (1, -1))


class _UnfairCard(Unfair):
    card_type: ClassVar[CardType]
    signs: ClassVar[tuple[int, ...]]

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        return (cls(card.id, sign) for _number, card in case[WIDE].cards(cls.card_type) for sign in cls.signs)

    def card(self, case: CaseResults) -> Card:
        return case.card(self.card_type, self.name)

    def label(self, case: CaseResults) -> str:
        return card_label(self.card(case))

    def wins(self, case: CaseResults, confidence: float) -> Estimate:
        return case[WIDE].card_wins(case.number(self.card(case)), confidence)

    def ploy(self, case: CaseResults) -> str:
        return _("one player starts with “{card}”", card=self.label(case))


class DominantCharacter(_UnfairCard):
    kind, weight, card_type, signs = "dominant_character", 0.95, CardType.CHARACTER, (1,)

    def example(self, case: CaseResults) -> int | None:
        return case[WIDE].tally.card_example(case.number(self.card(case)))


class WeakCharacter(_UnfairCard):
    kind, weight, card_type, signs = "weak_character", 0.75, CardType.CHARACTER, (-1,)


class UnfairPlace(_UnfairCard):
    kind, weight, card_type, signs = "unfair_place", 0.7, CardType.PLACE, (1, -1)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "whoever starts on “{who}” wins {size} times the fair share", who=self.label(case), size=size
        )
