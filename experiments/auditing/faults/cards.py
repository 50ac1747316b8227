"""Cards that do not pull their weight."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from experiments.auditing.evidence import Seen
from experiments.auditing.faults.fault import Fault, Gauge
from experiments.auditing.versions import WIDE
from experiments.language import _
from experiments.wording import RATE, card_label
from sim.cards.model import Card
from sim.cards.vocabulary import ACTION_NAMES, Action, CardType, When
from sim.counting import Measure


@dataclass(frozen=True)
class RarelyFires(Fault):
    card_type: CardType
    card_id: str
    kind, weight = "rarely_fires", 0.35

    @classmethod
    def suspected(cls, seen: Seen) -> Iterator[Self]:
        """The Horde waits for a card to call it, and is no dead weight when none does."""
        cards = seen[WIDE].cards(CardType.EFFECT, CardType.CHARACTER, CardType.PLACE, CardType.RULE)
        return (
            cls(c.type, c.id)
            for _number, c in cards
            if any(clause.when is not When.HORDE for clause in c.clauses)
        )

    @property
    def topic(self) -> object:
        return "fires", self.card_type, self.card_id

    def card(self, seen: Seen) -> Card:
        return seen.card(self.card_type, self.card_id)[1]

    def gauge(self, seen: Seen, confidence: float) -> Gauge:
        fires = seen[WIDE].card_fires(seen.card(self.card_type, self.card_id)[0], confidence)
        return Gauge(fires, RATE, 0.02, 0.0, 0.2)

    def claim(self, seen: Seen, size: str) -> str:
        return _(
            "“{card}” acts in {size} of the games in which it is in play",
            card=card_label(self.card(seen)),
            size=size,
        )

    def quantity(self, seen: Seen) -> str:
        return _("Games in which “{card}” acts", card=card_label(self.card(seen)))


class NeverFires(RarelyFires):
    kind, weight, everywhere = "never_fires", 0.85, True


@dataclass(frozen=True)
class IdleAction(Fault):
    action: Action
    kind, weight = "idle_action", 0.4

    @classmethod
    def suspected(cls, seen: Seen) -> Iterator[Self]:
        return map(cls, Action)

    @property
    def topic(self) -> object:
        return self.action

    def card(self, seen: Seen) -> Card:
        return Card(ACTION_NAMES[self.action], CardType.ACTION)

    def gauge(self, seen: Seen, confidence: float) -> Gauge:
        return Gauge(seen[WIDE].share(Measure.USEFUL + self.action, confidence), RATE, 0.25, 0.0)

    def claim(self, seen: Seen, size: str) -> str:
        return _(
            "“{card}” does its job only {size} of the times that it is played",
            card=self.subject(seen),
            size=size,
        )

    def quantity(self, seen: Seen) -> str:
        return _("“{card}” does its job", card=self.subject(seen))


class RottingAction(IdleAction):
    kind = "rotting_action"

    def gauge(self, seen: Seen, confidence: float) -> Gauge:
        return Gauge(seen[WIDE].share(Measure.UNPLAYED + self.action, confidence), RATE, 0.7, 1.0)

    def claim(self, seen: Seen, size: str) -> str:
        return _(
            "“{card}” rots in the hand: {size} of its copies are never played",
            card=self.subject(seen),
            size=size,
        )

    def quantity(self, seen: Seen) -> str:
        return _("“{card}” never leaves the hand", card=self.subject(seen))
