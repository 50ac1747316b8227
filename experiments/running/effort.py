"""How much to play, and with what: a number of games, a precision or a time."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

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
