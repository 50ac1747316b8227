"""Faults of fairness: a Personnage, seat, starting Lieu or style that wins too much or too little."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from experiments.auditing.evidence import Seen
from experiments.auditing.faults.fault import Fault, Gauge
from experiments.auditing.versions import WIDE
from experiments.language import _
from experiments.stats.intervals import Estimate
from experiments.stats.result import STARTS
from experiments.studies.tournament import LONE
from experiments.wording import POINTS, TIMES, card_label, metric_name
from sim.cards.model import Card
from sim.cards.vocabulary import CardType

_FEWEST_POINTS = 0.02  # where few games have a winner, a quarter of a fair share is nothing at a table


def style_name(bot: str) -> str:
    names = {"survivor": _("hiding"), "gunslinger": _("shooting"), "vulture": _("waiting at a Gare")}
    return f"{names[bot]} ({bot})" if bot in names else bot


@dataclass(frozen=True)
class _Unfair(Fault):
    """Wins, in fair shares."""

    name: str
    sign: int = 1

    def wins(self, seen: Seen, confidence: float) -> Estimate:
        return seen[WIDE].estimate(self.name, confidence)

    def label(self, seen: Seen) -> str:
        return metric_name(self.name)

    def gauge(self, seen: Seen, confidence: float) -> Gauge:
        result = seen[WIDE]
        wins, margin = self.wins(seen, confidence), self.sign / 4
        slight = abs(wins.value - result.fair_share) < _FEWEST_POINTS
        glaring = 1 + margin * (4 if self.sign > 0 else 3)
        return Gauge(result.in_fair_shares(wins), TIMES, 1 + margin, glaring, 1, slight)

    def claim(self, seen: Seen, size: str) -> str:
        return _("“{who}” wins {size} times the fair share", who=self.label(seen), size=size)

    def quantity(self, seen: Seen) -> str:
        return _("Wins of “{who}”, in fair shares", who=self.label(seen))


class UnfairSeat(_Unfair):
    kind, weight = "unfair_seat", 0.7

    @classmethod
    def suspected(cls, seen: Seen) -> Iterator[Self]:
        return (cls(seat, sign) for seat in seen[WIDE].seats for sign in (1, -1))

    def subject(self, seen: Seen) -> str:
        return self.name


class UnfairStart(UnfairSeat):
    kind, weight = "unfair_start", 0.45

    @classmethod
    def suspected(cls, seen: Seen) -> Iterator[Self]:
        return (cls(start, sign) for start in STARTS for sign in (1, -1))


class _UnfairCard(_Unfair):
    card_type: ClassVar[CardType]
    signs: ClassVar[tuple[int, ...]]

    @classmethod
    def suspected(cls, seen: Seen) -> Iterator[Self]:
        return (cls(card.id, sign) for _number, card in seen[WIDE].cards(cls.card_type) for sign in cls.signs)

    def card(self, seen: Seen) -> Card:
        return seen.card(self.card_type, self.name)[1]

    def label(self, seen: Seen) -> str:
        return card_label(self.card(seen))

    def wins(self, seen: Seen, confidence: float) -> Estimate:
        return seen[WIDE].card_wins(seen.card(self.card_type, self.name)[0], confidence)


class DominantCharacter(_UnfairCard):
    kind, weight, card_type, signs = "dominant_character", 0.95, CardType.CHARACTER, (1,)

    def example(self, seen: Seen) -> int | None:
        return seen[WIDE].tally.card_example(seen.card(self.card_type, self.name)[0])


class WeakCharacter(_UnfairCard):
    kind, weight, card_type, signs = "weak_character", 0.75, CardType.CHARACTER, (-1,)


class UnfairPlace(_UnfairCard):
    kind, weight, card_type, signs = "unfair_place", 0.7, CardType.PLACE, (1, -1)

    def claim(self, seen: Seen, size: str) -> str:
        return _(
            "whoever starts on “{who}” wins {size} times the fair share", who=self.label(seen), size=size
        )


@dataclass(frozen=True)
class DominantStyle(Fault):
    bot: str
    kind, weight = "dominant_style", 0.75

    @classmethod
    def suspected(cls, seen: Seen) -> Iterator[Self]:
        return map(cls, ("survivor", "gunslinger", "vulture"))

    @property
    def versions(self) -> tuple[str, ...]:
        return f"{LONE}=hunter", f"{LONE}={self.bot}"

    def gauge(self, seen: Seen, confidence: float) -> Gauge:
        hunting, other = self.versions
        share = 1 / seen.case.players
        return Gauge(
            seen.change(other, f"bot_{LONE}", confidence, hunting), POINTS, share / 4, 1.5 * share, 0
        )

    def claim(self, seen: Seen, size: str) -> str:
        return _(
            "{style} beats hunting: it changes a player's wins by {size}",
            style=style_name(self.bot),
            size=size,
        )

    def quantity(self, seen: Seen) -> str:
        return _("Wins by {style}, minus by hunting", style=style_name(self.bot))

    def subject(self, seen: Seen) -> str:
        return self.bot


class NoSkill(Fault):
    kind, weight = "no_skill", 0.6

    @property
    def versions(self) -> tuple[str, ...]:
        return f"{LONE}=casual", f"{LONE}=adaptive"

    def gauge(self, seen: Seen, confidence: float) -> Gauge:
        beginner, expert = self.versions
        gain = seen.change(expert, f"bot_{LONE}", confidence, beginner)
        return Gauge(gain, POINTS, 0.25 / seen.case.players, 0.0)

    def claim(self, seen: Seen, size: str) -> str:
        return _("skill hardly matters: playing well in place of casually changes wins by {size}", size=size)

    def quantity(self, seen: Seen) -> str:
        return _("Wins of adaptive, minus of casual")

    def subject(self, seen: Seen) -> str:
        return "adaptive"
