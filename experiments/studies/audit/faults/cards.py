"""Cards that do not pull their weight."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Self

from experiments.language import _
from experiments.stats.measures import subject_name
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Gauge, Observation
from experiments.studies.audit.faults.game import Level
from sim.cards.model import HORDE_ID, Card
from sim.cards.vocabulary import CardType
from sim.measures import declared


class _Idle(Level):
    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        return (fault for fault in super().suspected(case) if (card := fault.card(case)) and cls.judges(card))

    @staticmethod
    def judges(card: Card) -> bool:
        """One that is not simulated does nothing here, which says nothing of it at a table."""
        return card.simulated

    @property
    def topic(self) -> object:
        measure, subject = declared(self.measure)
        return measure.per, subject

    def name(self, case: CaseResults) -> str:
        return subject_name(self.measure, case.evidence.deck)

    def observation(self, case: CaseResults) -> Observation | None:
        return None


class RarelyFires(_Idle):
    kind, weight, measures, lines = "rarely_fires", 0.35, ("acts.",), (0.02, 0.0)

    @staticmethod
    def judges(card: Card) -> bool:
        """The Horde waits for a card to call it, and is no dead weight when none does."""
        return card.type not in (CardType.SPIRIT, CardType.ACTION) and card.id != HORDE_ID

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        return replace(super().gauge(case, confidence), healthy=0.2)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "“{card}” acts in {size} of the games in which it is in play", card=self.name(case), size=size
        )


class NeverFires(RarelyFires):
    kind, weight, everywhere, is_symptom = "never_fires", 0.85, True, False


class IdleAction(_Idle):
    kind, weight, measures, lines = "idle_action", 0.4, ("useful.",), (0.25, 0.0)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "“{card}” does its job only {size} of the times that it is played",
            card=self.name(case),
            size=size,
        )


class RottingAction(_Idle):
    kind, weight, measures, lines = "rotting_action", 0.4, ("unplayed.",), (0.7, 1.0)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "“{card}” rots in the hand: {size} of its copies are never played",
            card=self.name(case),
            size=size,
        )
