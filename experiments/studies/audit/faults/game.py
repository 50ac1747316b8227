"""Faults of the game as a whole: its endings, its length and its chase."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from experiments.language import _
from experiments.language.wording import POINTS, metric_name, unit_of
from experiments.stats.intervals import CONFIDENCE
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Fault, Gauge, Observation
from experiments.studies.audit.versions import WIDE
from sim.cards.vocabulary import CardType
from sim.state.codes import Outcome


def observed(case: CaseResults, metric: str, version: str = WIDE) -> Observation:
    result, confidence = case[version], case.confidence(CONFIDENCE, version)
    return Observation(
        metric_name(metric),
        result.estimate(metric, confidence),
        result.length_sd if metric == "turns" else None,
    )


class Level(Fault):
    """One metric is too high or too low."""

    metric: ClassVar[str]
    lines: ClassVar[tuple[float, float]]
    ending: ClassVar[Outcome | None] = None  # of a game that shows it
    is_symptom = True

    def limits(self, case: CaseResults) -> tuple[float, float]:
        return self.lines

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        return Gauge(case[WIDE].estimate(self.metric, confidence), unit_of(self.metric), *self.limits(case))

    def quantity(self, case: CaseResults) -> str:
        return metric_name(self.metric)

    def example(self, case: CaseResults) -> int | None:
        return None if self.ending is None else case[WIDE].tally.example(self.ending)

    def observation(self, case: CaseResults) -> Observation | None:
        return observed(case, self.metric)


class NoWinner(Level):
    kind, weight, metric, lines = "no_winner", 0.9, "no_winner", (0.05, 0.3)

    def claim(self, case: CaseResults, size: str) -> str:
        if case[WIDE].count("wipe") >= case[WIDE].count("timeout"):
            return _(
                "{size} of games have no winner, mostly because the last players die together", size=size
            )
        return _("{size} of games have no winner, mostly because they never end", size=size)

    def example(self, case: CaseResults) -> int | None:
        wipes = case[WIDE].count("wipe") >= case[WIDE].count("timeout")
        return case[WIDE].tally.example(Outcome.WIPE if wipes else Outcome.TIMEOUT)


class SpiritSurvives(Level):
    kind, weight, metric, lines = "spirit_survives", 0.85, "spirit_killed", (1 / 3, 0.0)
    ending = Outcome.LAST_SURVIVOR

    def claim(self, case: CaseResults, size: str) -> str:
        return _("the Esprit is killed in only {size} of games", size=size)


class TooLong(Level):
    kind, weight, metric, family = "too_long", 0.7, "turns", "length"

    def limits(self, case: CaseResults) -> tuple[float, float]:
        return 1.2 * case.evidence.intent.longest, 2.5 * case.evidence.intent.longest

    def claim(self, case: CaseResults, size: str) -> str:
        intent = case.evidence.intent
        return _(
            "a game lasts {size} turns on average, about {minutes} minutes, "
            "where {shortest} to {longest} turns are intended",
            size=size,
            minutes=round(case[WIDE].estimate("turns").value * intent.minutes_per_turn),
            shortest=intent.shortest,
            longest=intent.longest,
        )


class TooShort(TooLong):
    kind, family = "too_short", ""

    def limits(self, case: CaseResults) -> tuple[float, float]:
        return 0.8 * case.evidence.intent.shortest, 0.3 * case.evidence.intent.shortest


class LongWait(Level):
    kind, weight, metric, family = "long_wait", 0.6, "sits_out", "length"

    def limits(self, case: CaseResults) -> tuple[float, float]:
        pace = case.evidence.intent.minutes_per_turn
        return 15 / pace, 60 / pace

    def claim(self, case: CaseResults, size: str) -> str:
        minutes = round(case[WIDE].estimate(self.metric).value * case.evidence.intent.minutes_per_turn)
        return _(
            "the first player to die sits out {size} turns, about {minutes} minutes",
            size=size,
            minutes=minutes,
        )

    def observation(self, case: CaseResults) -> Observation | None:
        """The wait varies about as much as the length does."""
        return observed(case, self.metric)._replace(sd=case[WIDE].length_sd)


class NoChase(Level):
    kind, weight, metric, lines = "no_chase", 0.55, "prime_moved", (0.1, 0.0)
    ending = Outcome.ESCAPE

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "there is no chase: the Prime changes hands in only {size} of the games that have one", size=size
        )


class RunawayLeader(Level):
    kind, weight, metric, lines = "runaway_leader", 0.5, "leader_wins", (0.75, 1.0)

    def claim(self, case: CaseResults, size: str) -> str:
        return _("whoever leads when the Esprit is half dead goes on to win {size} of the time", size=size)


class ThanklessBlow(Level):
    kind, weight, metric, lines = "thankless_final_blow", 0.4, "final_blow_loses", (0.5, 0.9)

    def claim(self, case: CaseResults, size: str) -> str:
        return _("whoever deals the final blow ends without the Prime {size} of the time", size=size)


@dataclass(frozen=True)
class UnevenSpirits(Fault):
    other: str
    kind, weight, is_symptom = "uneven_spirits", 0.7, True

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        cases = [key for key in case.evidence.versions if key.players == case.id.players]
        return (cls(key.spirit) for key in cases if key != case.id)

    @property
    def topic(self) -> object:
        return self.kind

    @property
    def versions(self) -> tuple[str, ...]:
        return WIDE, f"spirit={self.other}"

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        return Gauge(self.change(case, "escape", confidence), POINTS, 0.2, 0.6, 0)

    def claim(self, case: CaseResults, size: str) -> str:
        other = case.card(CardType.SPIRIT, self.other).name
        return _("escapes are much rarer than against {other}: the gap is {size}", other=other, size=size)

    def quantity(self, case: CaseResults) -> str:
        return _("Escapes against {other}, minus here", other=case.card(CardType.SPIRIT, self.other).name)
