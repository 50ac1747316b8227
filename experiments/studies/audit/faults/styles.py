"""Ways of playing that pay too well, or not at all: another style, a pact, a learnt line, and skill."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from experiments.language import _
from experiments.language.wording import POINTS, bot_name
from experiments.scenario.seating import LONE, LONE_WINS
from experiments.stats.intervals import CONFIDENCE, Estimate
from experiments.studies.audit.evidence import CaseResults
from experiments.studies.audit.faults.fault import Fault, Gauge, Observation, observed
from experiments.studies.audit.faults.players import Unfair
from experiments.studies.audit.versions import LEARNT, PACT
from strategies.tables import STYLES


def other_styles() -> dict[str, str]:
    """The bots that do not hunt, with their ways."""
    return {"survivor": _("hiding"), "gunslinger": _("shooting"), "vulture": _("waiting at a Gare")}


class _Seat(Fault):
    """One seat wins more in the second version than in the first."""

    def observation(self, case: CaseResults) -> None:
        return None


class _Ploy(_Seat):
    def ploy_wins(self, case: CaseResults) -> tuple[Observation, Observation]:
        confidence = case.confidence(CONFIDENCE, *self.versions)
        plain, ploy = (
            Observation(_("That player wins"), result.estimate(LONE_WINS, confidence))
            for result in case.pair(*self.versions)
        )
        return ploy, plain


@dataclass(frozen=True)
class DominantStyle(_Ploy):
    bot: str
    kind, weight, is_symptom, family = "dominant_style", 0.75, True, "style"

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        return (cls(LONE_WINS, bot) for bot in other_styles())

    @property
    def versions(self) -> tuple[str, ...]:
        return f"{LONE}=hunter", f"{LONE}={self.bot}"

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        share = 1 / case.id.players
        return Gauge(self.change(case, confidence), POINTS, share / 4, 1.5 * share, 0)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "{style} beats hunting: it changes a player's wins by {size}",
            style=other_styles()[self.bot],
            size=size,
        )

    def quantity(self, case: CaseResults) -> str:
        return _("Wins by {style}, minus by hunting", style=other_styles()[self.bot])

    def subject(self, case: CaseResults) -> str:
        return self.bot

    def ploy(self, case: CaseResults) -> str:
        return _(
            "one player does not hunt, and tries {style}",
            style=other_styles()[self.bot],
        )


class NoSkill(_Seat):
    kind, weight, has_remedy = "no_skill", 0.6, False

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        yield cls(LONE_WINS)

    @property
    def versions(self) -> tuple[str, ...]:
        return f"{LONE}=casual", f"{LONE}=adaptive"

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        return Gauge(self.change(case, confidence), POINTS, 0.25 / case.id.players, 0.0)

    def claim(self, case: CaseResults, size: str) -> str:
        return _("skill hardly matters: playing well in place of casually changes wins by {size}", size=size)

    def quantity(self, case: CaseResults) -> str:
        return _("Wins of adaptive, minus of casual")

    def subject(self, case: CaseResults) -> str:
        return "adaptive"


@dataclass(frozen=True)
class DominantLine(_Ploy):
    rival: str  # the style that wins most in this case
    kind, weight = "dominant_line", 0.8

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        if case.has(LEARNT):
            played = [style for style in STYLES if case.has(f"{LONE}={style}")]
            yield cls(
                LONE_WINS, max(played, key=lambda style: case[f"{LONE}={style}"].estimate(LONE_WINS).value)
            )

    @property
    def topic(self) -> object:
        return self.kind

    @property
    def versions(self) -> tuple[str, ...]:
        return f"{LONE}={self.rival}", LEARNT

    def gauge(self, case: CaseResults, confidence: float) -> Gauge:
        share = 1 / case.id.players
        return Gauge(self.change(case, confidence), POINTS, share / 2, 2 * share, 0)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "a trained bot finds a line that beats every style: its wins are {size} from the best one's"
            " ({style})",
            size=size,
            style=bot_name(self.rival),
        )

    def quantity(self, case: CaseResults) -> str:
        return _(
            "Wins of the trained bot, minus of {style}",
            style=bot_name(self.rival),
        )

    def subject(self, case: CaseResults) -> str:
        return "learnt"

    def ploy(self, case: CaseResults) -> str:
        return _("one player copies the trained bot's habits")


class PactPays(Unfair):
    kind, weight, has_remedy = "pact_pays", 0.6, False

    @classmethod
    def suspected(cls, case: CaseResults) -> Iterator[Self]:
        yield cls("pact")

    @property
    def versions(self) -> tuple[str, ...]:
        return (PACT,)

    def claim(self, case: CaseResults, size: str) -> str:
        return _(
            "a pact of two pays: each ally wins {size} times the fair share",
            size=size,
        )

    def quantity(self, case: CaseResults) -> str:
        return _("Wins of an ally, in fair shares")

    def ploy(self, case: CaseResults) -> str:
        return _("two players hold a pact")

    def ploy_wins(self, case: CaseResults) -> tuple[Observation, Observation]:
        name, fair = _("One of the two wins"), 2 * case[PACT].fair_share
        wins = observed(case, self.measure, PACT).estimate * 2
        return Observation(name, replace(wins, high=min(wins.high, 1))), Observation(
            name, Estimate(fair, fair, fair)
        )
