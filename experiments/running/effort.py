"""How much to play, and with what: a number of games, a precision or a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from experiments.stats.result import OUTCOMES, Result
from sim.problems import InputError, Message, at
from sim.settings import whole_number

MAX_GAMES = 10_000_000_000
MAX_WORKERS = 512
MAX_HOURS = 1000
FINEST_PRECISION = 0.00005


@dataclass(frozen=True)
class Effort:
    """With `precision` or `hours`, `games` is a ceiling."""

    games: int | None = None
    precision: float | None = None
    hours: float | None = None
    workers: int | None = None
    scheduler: str | None = None
    out: Path | None = None

    @classmethod
    def parse(
        cls,
        games: Any,
        precision: object,
        hours: object,
        workers: Any,
        scheduler: str | None,
        out: Path | None,
    ) -> "Effort":
        """From numbers, or from text as it is typed."""
        return cls(
            games, decimal("--precision", precision), decimal("--hours", hours), workers, scheduler, out
        )

    def __post_init__(self) -> None:
        for name, most in (("games", MAX_GAMES), ("workers", MAX_WORKERS)):
            if (given := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(f"--{name}", given, 1, most))
        if self.precision is not None and not FINEST_PRECISION <= self.precision <= 0.25:
            raise InputError(
                at("--precision", Message("give a half-width from 0.00005 to 0.25: 0.01 is one point."))
            )
        if self.hours is not None and not 0 < self.hours <= MAX_HOURS:
            raise InputError(
                at("--hours", Message("give a time above 0 and up to {most} hours.", most=MAX_HOURS))
            )


def decimal(option: str, given: object) -> float | None:
    """A number written with a point, a comma or a per cent sign."""
    if given is None:
        return None
    text = "".join(str(given).split()).replace(",", ".")
    try:
        return float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        raise InputError(at(option, Message("“{given}” is not a number.", given=text[:40]))) from None


def looks(precision: float, ceiling: int) -> Iterator[int]:
    """The counts at which a cell's precision is checked.

    The first is late enough for an outcome as rare as `precision` to have shown up several times: stopping
    on a run of luck before that is what would spoil the intervals.
    """
    games = 1000
    while games < ceiling:
        if games >= 8 / precision:
            yield games
        games = math.ceil(games * 1.5)
    yield ceiling


def is_precise(result: Result, precision: float) -> bool:
    """Looks at the intervals' widths and never at where they lie, so stopping favours no answer."""
    return all(result.estimate(outcome).half_width <= precision for outcome in OUTCOMES)
