"""Faults of the game as a whole: its endings, its length and its chase."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from experiments.language import _
from experiments.language.wording import POINTS
from experiments.stats.measures import unit_of
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Fault, Gauge, Observation
from experiments.studies.audit.versions import WIDE
from sim.cards.vocabulary import CardType


class Level(Fault):
    """One measure is too high or too low."""

    lines: ClassVar[tuple[float, float]]
    ending: ClassVar[str] = ""  # of a game that shows it
    is_symptom = True

    def limits(self, case: CaseResults) -> tuple[float, float]:
        return self.lines

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        return Gauge(case[WIDE].estimate(self.measure, confidence), unit_of(self.measure), *self.limits(case))

    def shown_by(self, case: CaseResults) -> str:
        return self.ending

    def minutes(self, case: CaseResults) -> int:
        return round(case[WIDE].estimate(self.measure).value * case.evidence.spec.minutes_per_turn)


class NoWinner(Level):
    kind, weight, measures, lines = "no_winner", 0.9, ("no_winner",), (0.05, 0.3)

    def shown_by(self, case: CaseResults) -> str:
        return max(("wipe", "timeout"), key=case[WIDE].count)

    def claim(self, case: CaseResults, size: str) -> str:
        if self.shown_by(case) == "wipe":
            return _(
                "{size} of games have no winner, mostly because the last players die together", size=size
            )
        return _("{size} of games have no winner, mostly because they never end", size=size)


class SpiritSurvives(Level):
    kind, weight, measures, lines = "spirit_survives", 0.85, ("spirit_killed",), (1 / 3, 0.0)
    ending = "last_survivor"

    def claim(self, case: CaseResults, size: str) -> str:
        return _("the Esprit is killed in only {size} of games", size=size)


class TooLong(Level):
    kind, weight, measures, family = "too_long", 0.7, ("turns",), "length"

    def limits(self, case: CaseResults) -> tuple[float, float]:
        return 1.2 * case.evidence.length.high, 2.5 * case.evidence.length.high

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "a game lasts {size} turns on average, about {minutes} minutes, "
            "where {shortest} to {longest} turns are intended",
            size=size,
            minutes=self.minutes(case),
            shortest=round(case.evidence.length.low),
            longest=round(case.evidence.length.high),
        )


class TooShort(TooLong):
    kind, family = "too_short", ""

    def limits(self, case: CaseResults) -> tuple[float, float]:
        return 0.8 * case.evidence.length.low, 0.3 * case.evidence.length.low


class LongWait(Level):
    kind, weight, measures, family = "long_wait", 0.6, ("sits_out",), "length"

    def limits(self, case: CaseResults) -> tuple[float, float]:
        return 15 / case.evidence.spec.minutes_per_turn, 60 / case.evidence.spec.minutes_per_turn

    def claim(self, case: CaseResults, size: str) -> str:
        minutes = self.minutes(case)
        return _(
            "the first player to die sits out {size} turns, about {minutes} minutes",
            size=size,
            minutes=minutes,
        )


class InstantHunt(Level):
    kind, weight, measures, lines = "instant_hunt", 0.6, ("found_at_once",), (0.5, 1.0)
    ending = "found_at_once"

    def claim(self, case: CaseResults, size: str) -> str:
        return _("there is no search: the Esprit is found on the first turn in {size} of games", size=size)


class NoChase(Level):
    kind, weight, measures, lines, ending = "no_chase", 0.55, ("prime_moved",), (0.1, 0.0), "escape"

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "there is no chase: the Prime changes hands in only {size} of the games that have one", size=size
        )


class RunawayLeader(Level):
    kind, weight, measures, lines = "runaway_leader", 0.5, ("leader_wins",), (0.75, 1.0)

    def claim(self, case: CaseResults, size: str) -> str:
        return _("whoever leads when the Esprit is half dead goes on to win {size} of the time", size=size)


class ThanklessBlow(Level):
    kind, weight, measures, lines = "thankless_final_blow", 0.4, ("final_blow_loses",), (0.5, 0.9)

    def claim(self, case: CaseResults, size: str) -> str:
        return _("whoever deals the final blow ends without the Prime {size} of the time", size=size)


@dataclass(frozen=True)
class UnevenSpirits(Fault):
    other: str

    kind, weight, is_symptom = "uneven_spirits", 0.7, True

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        cases = [key for key in case.evidence.versions if key.players == case.id.players]
        return (cls("escape", key.spirit) for key in cases if key != case.id)

    @property
    def topic(self) -> object:
        return self.kind

    @property
    def versions(self) -> tuple[str, ...]:
        return WIDE, f"spirit={self.other}"

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        return Gauge(self.change(case, confidence), POINTS, 0.2, 0.6, 0)

    def claim(self, case: CaseResults, size: str) -> str:
        other = case.card(CardType.SPIRIT, self.other).name
        return _("escapes are much rarer than against {other}: the gap is {size}", other=other, size=size)

    def quantity(self, case: CaseResults) -> str:
        return _("Escapes against {other}, minus here", other=case.card(CardType.SPIRIT, self.other).name)

    def observation(self, case: CaseResults) -> Observation | None:
        return None
