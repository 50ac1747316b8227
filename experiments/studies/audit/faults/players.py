"""Faults of fairness: a Personnage, seat or starting Lieu that wins too much or too little."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from experiments.judging.comparison import UNFAIR
from experiments.judging.goal import STRONG
from experiments.language import _
from experiments.language.wording import TIMES
from experiments.stats.measures import subject_name, wins_with
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Fault, Gauge
from experiments.studies.audit.versions import WIDE
from experiments.studies.cards.worth import BEYOND_BOTS

_FEWEST_POINTS = 0.02  # where few games have a winner, a quarter of a fair share is nothing at a table


@dataclass(frozen=True)
class Unfair(Fault):
    """Wins, in fair shares."""

    sign: int = 1

    signs: ClassVar[tuple[int, ...]] = (1, -1)
    margin: ClassVar[float] = UNFAIR

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        return (cls(measure, sign) for measure in case[WIDE].measures(*cls.measures) for sign in cls.signs)

    def label(self, case: CaseResults) -> str:
        return subject_name(self.measure, case.evidence.deck)

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        result, margin = case[self.versions[0]], self.sign * self.margin
        negligible = abs(result.estimate(self.measure).value - result.fair_share) < _FEWEST_POINTS
        severe = 1 + margin * (4 if self.sign > 0 else 3)
        return Gauge(
            result.in_fair_shares(self.measure, confidence), TIMES, 1 + margin, severe, 1, negligible
        )

    def claim(self, case: CaseResults, size: str) -> str:
        return _("“{who}” wins {size} times the fair share", who=self.label(case), size=size)

    def quantity(self, case: CaseResults) -> str:
        return _("Wins of “{who}”, in fair shares", who=self.label(case))

    def subject(self, case: CaseResults) -> str:
        return card.name if (card := self.card(case)) else self.measure

    def ploy(self, case: CaseResults) -> str:
        return _("one player starts with “{card}”", card=self.label(case)) if self.card(case) else ""


class UnfairSeat(Unfair):
    kind, weight, measures, has_remedy, family = "unfair_seat", 0.7, ("seat_",), False, "seats"


class UnfairStart(Unfair):
    kind, weight, measures, has_remedy, family = "unfair_start", 0.45, ("start_",), False, "starts"


class UnfairCard(Unfair):
    """By the lines of the study of the cards. One that bots cannot use well is never called weak."""

    margin = STRONG - 1

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        worths = case.evidence.worths.values()
        spared = {wins_with(worth.card) for worth in worths if worth.verdict in BEYOND_BOTS}
        return (fault for fault in super().suspected(case) if fault.sign > 0 or fault.measure not in spared)


class DominantCharacter(UnfairCard):
    kind, weight, measures, signs = "dominant_character", 0.95, ("character_",), (1,)

    def shown_by(self, case: CaseResults) -> str:
        return self.measure


class WeakCharacter(UnfairCard):
    kind, weight, measures, signs = "weak_character", 0.75, ("character_",), (-1,)


class UnfairPlace(UnfairCard):
    kind, weight, measures = "unfair_place", 0.7, ("place_",)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "whoever starts on “{who}” wins {size} times the fair share", who=self.label(case), size=size
        )
