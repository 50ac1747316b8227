"""One Effet, or one unwritten rule, that moves the game: measured with and without, on the same deals."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from experiments.language import _
from experiments.language.wording import card_label
from experiments.stats.intervals import UNKNOWN, Estimate
from experiments.stats.measures import KEY_MEASURES, card_of, change_unit, measure_name
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Fault, Gauge, Observation, observed
from experiments.studies.audit.naming import answer_of, question_of, version_name
from experiments.studies.audit.versions import BASE, EFFECTS, OPEN_POINTS, UNWARY, split
from experiments.studies.cards.worth import ENDING
from sim.cards.model import HORDE_ID, Card
from sim.cards.vocabulary import CardType


def measured(measure: str) -> str:
    return {
        "escape": _("the share of escapes"),
        "no_winner": _("the share of games with no winner"),
        "turns": _("the length in turns"),
    }[measure]


@dataclass(frozen=True)
class _Shift(Fault):
    version: str
    sign: int
    starts: ClassVar[tuple[str, ...]]
    line: ClassVar[float]  # in a rate; for the length, three times as much, as a share of it
    directions: ClassVar[tuple[tuple[str, int], ...]] = tuple(
        (measure, sign) for measure in KEY_MEASURES for sign in (1, -1)
    )

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        return (cls(m, version, sign) for version in case.versions(*cls.starts) for m, sign in cls.directions)

    @property
    def topic(self) -> object:
        return split(self.version)[0]

    @property
    def versions(self) -> tuple[str, ...]:
        return BASE, self.version

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        line = self.sign * self.line * case.per_point(self.measure)
        return Gauge(self.change(case, confidence), change_unit(self.measure), line, 4 * line, 0)

    def quantity(self, case: CaseResults) -> str:
        return _(
            "Change in “{measure}” with “{version}”",
            measure=measure_name(self.measure),
            version=version_name(case, self.version),
        )


class EffectFault(_Shift):
    starts = EFFECTS

    def card(self, case: CaseResults) -> Card:
        return case.effect_of(self.version)

    def removal(self) -> str:
        return _("taking it out") if self.version.startswith("effects.") else _("a blank card in its place")

    def shown_by(self, case: CaseResults) -> str:
        measures = case[self.versions[0]].measures("acts.")
        return next(
            (measure for measure in measures if card_of(measure, case.evidence.deck) == self.card(case)), ""
        )


class SwingyEffect(EffectFault):
    """In the games where it is turned: in the others, a blank changes nothing."""

    kind, weight, line = "swingy_effect", 0.6, ENDING

    def change(self, case: CaseResults, confidence: float) -> Estimate:
        result = case[self.versions[0]]
        turned = result.sums(self.shown_by(case))[1] / result.games
        return super().change(case, confidence) * (1 / turned) if turned else UNKNOWN

    def quantity(self, case: CaseResults) -> str:
        return _("{what}, in the games where it is turned", what=super().quantity(case))

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "the Effet “{card}” overturns the games in which it is turned: {removal} changes {measure} "
            "by {size}",
            removal=self.removal(),
            card=card_label(self.card(case)),
            measure=measured(self.measure),
            size=size,
        )


class DeadlyEffect(EffectFault):
    kind, weight, line, directions = "deadly_effect", 1.0, 0.03, (("no_winner", -1),)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "the Effet “{card}” leaves games with no winner: {removal} changes their share by {size}",
            removal=self.removal(),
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
        seen = observed(case, self.measure, self.versions[0])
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

    def observation(self, case: CaseResults) -> None:
        return None

    def subject(self, case: CaseResults) -> str:
        return card.name if (card := self.card(case)) else split(self.version)[0]

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "the rulebook leaves “{question}” open, and answering “{answer}” changes {measure} by {size}",
            question=question_of(self.version),
            answer=answer_of(self.version),
            measure=measured(self.measure),
            size=size,
        )
