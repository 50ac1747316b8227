"""One Effet, or one unwritten rule, that moves the game: measured with and without, on the same deals."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from experiments.language import _
from experiments.language.wording import card_label, change_unit, metric_name
from experiments.stats.result import KEY_METRICS
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Fault, Gauge, Observation
from experiments.studies.audit.faults.game import observed
from experiments.studies.audit.naming import answer_of, question_of, version_name
from experiments.studies.audit.versions import BASE, EFFECTS, OPEN_POINTS, UNWARY, split
from sim.cards.model import HORDE_ID, Card
from sim.cards.vocabulary import CardType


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
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        return (
            cls(version, *direction) for version in case.versions(*cls.starts) for direction in cls.directions
        )

    @property
    def topic(self) -> object:
        return split(self.version)[0]

    @property
    def versions(self) -> tuple[str, ...]:
        return BASE, self.version

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        line = self.sign * self.line * case.per_point(self.metric)
        return Gauge(self.change(case, self.metric, confidence), change_unit(self.metric), line, 4 * line, 0)

    def quantity(self, case: CaseResults) -> str:
        return _(
            "Change in “{metric}” with “{version}”",
            metric=metric_name(self.metric),
            version=version_name(case, self.version),
        )


class SwingyEffect(_Shift):
    kind, weight, starts, line = "swingy_effect", 0.6, EFFECTS, 0.05

    def card(self, case: CaseResults) -> Card:
        return case.effect_of(self.version)

    def observation(self, case: CaseResults) -> Observation:
        return observed(case, self.metric, self.versions[0])

    def removal(self, case: CaseResults) -> str:
        return _("taking it out") if case.evidence.is_format_1 else _("a blank card in its place")

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "the Effet “{card}” weighs on the whole game: {removal} changes {measure} by {size}",
            removal=self.removal(case),
            card=card_label(self.card(case)),
            measure=measured(self.metric),
            size=size,
        )

    def example(self, case: CaseResults) -> int | None:
        return case[self.versions[0]].tally.card_example(case.number(self.card(case)))


class DeadlyEffect(SwingyEffect):
    kind, weight, line, directions = "deadly_effect", 1.0, 0.03, (("no_winner", -1),)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "the Effet “{card}” leaves games with no winner: {removal} changes their share by {size}",
            removal=self.removal(case),
            card=card_label(self.card(case)),
            size=size,
        )


class AvoidedDeadlyEffect(DeadlyEffect):
    """Bots that see it coming may never turn it, so what it does is measured among bots that do not."""

    kind = DeadlyEffect.kind

    @property
    def versions(self) -> tuple[str, ...]:
        return UNWARY, f"{UNWARY} {self.version}"

    def observation(self, case: CaseResults) -> Observation:
        seen = super().observation(case)
        return seen._replace(name=_("{what}, if nobody avoids that Effet", what=seen.name))

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "the Effet “{card}” leaves games with no winner unless players avoid it: among bots that do"
            " not see it coming, a blank card in its place changes their share by {size}",
            card=card_label(self.card(case)),
            size=size,
        )


class OpenRule(_Shift):
    kind, weight, starts, line, has_remedy = "open_rule", 0.65, OPEN_POINTS, 0.1, False

    def card(self, case: CaseResults) -> Card | None:
        return case.card(CardType.RULE, HORDE_ID) if self.version.startswith("deck=") else None

    def subject(self, case: CaseResults) -> str:
        return card.name if (card := self.card(case)) else split(self.version)[0]

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "the rulebook leaves “{question}” open, and answering “{answer}” changes {measure} by {size}",
            question=question_of(self.version),
            answer=answer_of(self.version),
            measure=measured(self.metric),
            size=size,
        )
