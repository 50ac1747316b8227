"""How much to play, and with what: a number of games, a precision or a time."""

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from experiments.language.typed_numbers import plain_hours
from experiments.stats.measures import OUTCOMES
from experiments.stats.result import Result
from sim.problems import InputError, Message, Option, at
from sim.settings import whole_number

MAX_GAMES = 10_000_000_000
MAX_WORKERS = 512
MAX_HOURS = 1000
FINEST_PRECISION = 0.00005


@dataclass(frozen=True)
class Effort:
    """With `precision` or `hours`, `games` is a ceiling. Numbers may be given as they are typed."""

    games: int | None = None
    precision: float | None = None
    hours: float | None = None
    workers: int | None = None
    scheduler: str | None = None
    out: Path | None = None

    def __post_init__(self) -> None:
        for name, most in (("games", MAX_GAMES), ("workers", MAX_WORKERS)):
            if (given := getattr(self, name)) is not None:
                object.__setattr__(self, name, whole_number(Option(name), given, 1, most))
        for name, typed in (("precision", self.precision), ("hours", plain_hours(self.hours))):
            object.__setattr__(self, name, decimal(Option(name), typed))
        if self.precision is not None and not FINEST_PRECISION <= self.precision <= 0.25:
            problem = Message("give a half-width from 0.00005 to 0.25: 0.01 is one point.")
            raise InputError(at(Option("precision"), problem))
        if self.hours is not None and not 0 < self.hours <= MAX_HOURS:
            problem = Message("give a time above 0 and up to {most} hours.", most=MAX_HOURS)
            raise InputError(at(Option("hours"), problem))


def decimal(option: Option, given: object) -> float | None:
    """A number written with a point, a comma, a per cent sign or `pt`."""
    if given is None:
        return None
    text = re.sub(r"(?:pts?|points?)$", "%", "".join(str(given).split()).replace(",", ".").removeprefix("±"))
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
