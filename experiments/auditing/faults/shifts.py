"""One Effet, or one unwritten rule, that moves the game: measured with and without, on the same deals."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from experiments.auditing.evidence import FIRST, Seen, answer_of, question_of
from experiments.auditing.faults.fault import Fault, Gauge
from experiments.auditing.versions import BASE, split
from experiments.language import _
from experiments.stats.result import KEY_METRICS
from experiments.wording import card_label, change_unit, metric_name
from sim.cards.model import HORDE_ID, Card
from sim.cards.vocabulary import CardType

OPEN_POINTS = ("rules.", "deck=")  # the versions that are readings, or other Hordes


def measured(metric: str) -> str:
    return {
        "escape": _("the share of escapes"),
        "no_winner": _("the share of games with no winner"),
        "turns": _("the length in turns"),
    }[metric]


@dataclass(frozen=True)
class _Shift(Fault):
    version: str
    metric: str
    sign: int
    starts: ClassVar[tuple[str, ...]]
    line: ClassVar[float]  # in a rate; for the length, three times as much, as a share of it
    directions: ClassVar[tuple[tuple[str, int], ...]] = tuple(
        (metric, sign) for metric in KEY_METRICS for sign in (1, -1)
    )

    @classmethod
    def suspected(cls, seen: Seen) -> Iterator[Self]:
        return (
            cls(version, *direction) for version in seen.versions(*cls.starts) for direction in cls.directions
        )

    @property
    def topic(self) -> object:
        return split(self.version)[0]

    @property
    def versions(self) -> tuple[str, ...]:
        return BASE, self.version

    def gauge(self, seen: Seen, confidence: float) -> Gauge:
        scale = 3 * seen[BASE].estimate("turns").value if self.metric == "turns" else 1
        line = self.sign * self.line * scale
        return Gauge(
            seen.change(self.version, self.metric, confidence), change_unit(self.metric), line, 4 * line, 0
        )

    def quantity(self, seen: Seen) -> str:
        return _(
            "{metric}: change, {version}",
            metric=metric_name(self.metric),
            version=seen.at(FIRST).label(self.version),
        )


class SwingyEffect(_Shift):
    kind, weight, starts, line = "swingy_effect", 0.6, ("effects.",), 0.05

    def card(self, seen: Seen) -> Card:
        return seen.effect_of(self.version)

    def claim(self, seen: Seen, size: str) -> str:
        return _(
            "the Effet “{card}” weighs on the whole game: taking it out changes {measure} by {size}",
            card=card_label(self.card(seen)),
            measure=measured(self.metric),
            size=size,
        )

    def example(self, seen: Seen) -> int | None:
        return seen[BASE].tally.card_example(seen.card(CardType.EFFECT, self.card(seen).id)[0])


class DeadlyEffect(SwingyEffect):
    kind, weight, line, directions = "deadly_effect", 1.0, 0.03, (("no_winner", -1),)

    def claim(self, seen: Seen, size: str) -> str:
        return _(
            "the Effet “{card}” leaves games with no winner: taking it out changes their share by {size}",
            card=card_label(self.card(seen)),
            size=size,
        )


class OpenRule(_Shift):
    kind, weight, starts, line = "open_rule", 0.65, OPEN_POINTS, 0.1

    def card(self, seen: Seen) -> Card | None:
        return seen.card(CardType.RULE, HORDE_ID)[1] if self.version.startswith("deck=") else None

    def subject(self, seen: Seen) -> str:
        return card.name if (card := self.card(seen)) else split(self.version)[0]

    def claim(self, seen: Seen, size: str) -> str:
        return _(
            "the rulebook must answer “{question}”: “{answer}” changes {measure} by {size}",
            question=question_of(self.version),
            answer=answer_of(self.version),
            measure=measured(self.metric),
            size=size,
        )
