"""Cards that do not pull their weight."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from experiments.language import _
from experiments.language.wording import RATE, card_label
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Fault, Gauge
from experiments.studies.audit.versions import WIDE
from sim.cards.model import Card
from sim.cards.vocabulary import CardType, When
from sim.counting import Measure


@dataclass(frozen=True)
class RarelyFires(Fault):
    card_type: CardType
    card_id: str
    kind, weight, is_symptom = "rarely_fires", 0.35, True

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        """The Horde waits for a card to call it, and is no dead weight when none does."""
        cards = case[WIDE].cards(CardType.EFFECT, CardType.CHARACTER, CardType.PLACE, CardType.RULE)
        return (
            cls(c.type, c.id)
            for _number, c in cards
            if any(clause.moment is not When.HORDE for clause in c.clauses)
        )

    @property
    def topic(self) -> object:
        return "fires", self.card_type, self.card_id

    def card(self, case: CaseResults) -> Card:
        return case.card(self.card_type, self.card_id)

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        return Gauge(case[WIDE].card_fires(case.number(self.card(case)), confidence), RATE, 0.02, 0.0, 0.2)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "“{card}” acts in {size} of the games in which it is in play",
            card=card_label(self.card(case)),
            size=size,
        )

    def quantity(self, case: CaseResults) -> str:
        return _("Games in which “{card}” acts", card=card_label(self.card(case)))


class NeverFires(RarelyFires):
    kind, weight, everywhere, is_symptom = "never_fires", 0.85, True, False


@dataclass(frozen=True)
class IdleAction(Fault):
    action: int  # its kind, in the deck
    kind, weight, is_symptom = "idle_action", 0.4, True

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        """One that is not simulated does nothing here, which says nothing of it at a table."""
        faults = map(cls, range(len(case.evidence.deck.action_ids)))
        return (fault for fault in faults if fault.card(case).simulated)

    @property
    def topic(self) -> object:
        return "action", self.action

    def card(self, case: CaseResults) -> Card:
        deck = case.evidence.deck
        printed = Card(deck.action_names[self.action], CardType.ACTION)
        return next((card for card in deck.of_type(CardType.ACTION) if card.id == printed.id), printed)

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        return Gauge(case[WIDE].share(Measure.USEFUL + self.action, confidence), RATE, 0.25, 0.0)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "“{card}” does its job only {size} of the times that it is played",
            card=card_label(self.card(case)),
            size=size,
        )

    def quantity(self, case: CaseResults) -> str:
        return _("“{card}” does its job", card=card_label(self.card(case)))


class RottingAction(IdleAction):
    kind = "rotting_action"

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        return Gauge(case[WIDE].share(Measure.UNPLAYED + self.action, confidence), RATE, 0.7, 1.0)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "“{card}” rots in the hand: {size} of its copies are never played",
            card=card_label(self.card(case)),
            size=size,
        )

    def quantity(self, case: CaseResults) -> str:
        return _("“{card}” never leaves the hand", card=card_label(self.card(case)))
