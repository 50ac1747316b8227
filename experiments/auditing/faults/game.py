"""Faults of the game as a whole: its endings, its length and its chase."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from experiments.auditing.evidence import Seen
from experiments.auditing.faults.fault import Fault, Gauge
from experiments.auditing.versions import WIDE
from experiments.language import _
from experiments.wording import POINTS, metric_name, unit_of
from sim.cards.vocabulary import CardType
from sim.state.codes import Outcome


class _Level(Fault):
    """One metric is too high or too low."""

    metric: ClassVar[str]
    lines: ClassVar[tuple[float, float]]
    mendable = True

    def limits(self, seen: Seen) -> tuple[float, float]:
        return self.lines

    def gauge(self, seen: Seen, confidence: float) -> Gauge:
        return Gauge(seen[WIDE].estimate(self.metric, confidence), unit_of(self.metric), *self.limits(seen))

    def quantity(self, seen: Seen) -> str:
        return metric_name(self.metric)


class NoWinner(_Level):
    kind, weight, metric, lines = "no_winner", 0.9, "no_winner", (0.05, 0.3)

    def claim(self, seen: Seen, size: str) -> str:
        if seen[WIDE].count("wipe") >= seen[WIDE].count("timeout"):
            return _(
                "{size} of games have no winner, mostly because the last players die together", size=size
            )
        return _("{size} of games have no winner, mostly because they never end", size=size)

    def example(self, seen: Seen) -> int | None:
        wipes = seen[WIDE].count("wipe") >= seen[WIDE].count("timeout")
        return seen[WIDE].tally.example(Outcome.WIPE if wipes else Outcome.TIMEOUT)


class SpiritSurvives(_Level):
    kind, weight, metric, lines = "spirit_survives", 0.85, "spirit_killed", (1 / 3, 0.0)

    def claim(self, seen: Seen, size: str) -> str:
        return _("the Esprit is killed in only {size} of games", size=size)

    def example(self, seen: Seen) -> int | None:
        return seen[WIDE].tally.example(Outcome.LAST_SURVIVOR)


class TooLong(_Level):
    kind, weight, metric = "too_long", 0.7, "turns"

    def limits(self, seen: Seen) -> tuple[float, float]:
        return 1.2 * seen.evidence.intent.longest, 2.5 * seen.evidence.intent.longest

    def claim(self, seen: Seen, size: str) -> str:
        intent = seen.evidence.intent
        return _(
            "a game lasts {size} turns on average, about {minutes} minutes, "
            "where {shortest} to {longest} turns are intended",
            size=size,
            minutes=round(seen[WIDE].estimate("turns").value * intent.minutes_per_turn),
            shortest=intent.shortest,
            longest=intent.longest,
        )


class TooShort(TooLong):
    kind = "too_short"

    def limits(self, seen: Seen) -> tuple[float, float]:
        return 0.8 * seen.evidence.intent.shortest, 0.3 * seen.evidence.intent.shortest


class LongWait(_Level):
    kind, weight, metric = "long_wait", 0.6, "sits_out"

    def limits(self, seen: Seen) -> tuple[float, float]:
        pace = seen.evidence.intent.minutes_per_turn
        return 15 / pace, 60 / pace

    def claim(self, seen: Seen, size: str) -> str:
        minutes = round(seen[WIDE].estimate(self.metric).value * seen.evidence.intent.minutes_per_turn)
        return _(
            "the first player to die sits out {size} turns, about {minutes} minutes",
            size=size,
            minutes=minutes,
        )


class NoChase(_Level):
    kind, weight, metric, lines = "no_chase", 0.55, "prime_moved", (0.1, 0.0)

    def claim(self, seen: Seen, size: str) -> str:
        return _(
            "there is no chase: the Prime changes hands in only {size} of the games that have one", size=size
        )

    def example(self, seen: Seen) -> int | None:
        return seen[WIDE].tally.example(Outcome.ESCAPE)


class RunawayLeader(_Level):
    kind, weight, metric, lines = "runaway_leader", 0.5, "leader_wins", (0.75, 1.0)

    def claim(self, seen: Seen, size: str) -> str:
        return _("whoever leads when the Esprit is half dead goes on to win {size} of the time", size=size)


class ThanklessBlow(_Level):
    kind, weight, metric, lines = "thankless_final_blow", 0.4, "final_blow_loses", (0.5, 0.9)

    def claim(self, seen: Seen, size: str) -> str:
        return _("whoever deals the final blow ends without the Prime {size} of the time", size=size)


@dataclass(frozen=True)
class UnevenSpirits(Fault):
    other: str
    kind, weight = "uneven_spirits", 0.7

    @classmethod
    def suspected(cls, seen: Seen) -> Iterator[Self]:
        cases = [case for case in seen.evidence.versions if case.players == seen.case.players]
        return (cls(case.spirit) for case in cases if case != seen.case)

    @property
    def topic(self) -> object:
        return self.kind

    @property
    def versions(self) -> tuple[str, ...]:
        return WIDE, f"spirit={self.other}"

    def gauge(self, seen: Seen, confidence: float) -> Gauge:
        return Gauge(seen.change(self.versions[1], "escape", confidence, WIDE), POINTS, 0.2, 0.6, 0)

    def claim(self, seen: Seen, size: str) -> str:
        other = seen.card(CardType.SPIRIT, self.other)[1].name
        return _(
            "escapes are much rarer than against {other}: the gap is {size}",
            other=other,
            size=size,
        )

    def quantity(self, seen: Seen) -> str:
        return _("Escapes against {other}, minus here", other=seen.card(CardType.SPIRIT, self.other)[1].name)
