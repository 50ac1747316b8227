"""What the designers intend, which no game can tell: its length, and how long a turn takes at a table."""

import re
from dataclasses import dataclass

from experiments.language.typed_numbers import plain_range
from experiments.running.effort import decimal
from sim.limits import MAX_TURNS
from sim.problems import InputError, Message, Option, at


@dataclass(frozen=True)
class Intent:
    shortest: int = 10
    longest: int = 15
    minutes_per_turn: float = 2.0

    @classmethod
    def parse(cls, turns: str | None, minutes: object) -> "Intent":
        span = re.fullmatch(r"(\d{1,4})\.\.(\d{1,4})", "".join(plain_range(str(turns or "")).split()))
        if turns is not None and not (span and 1 <= int(span[1]) < int(span[2]) <= MAX_TURNS):
            raise InputError(at(Option("turns"), Message("write a range of turns, as in 10..15.")))
        pace = decimal(Option("minutes_per_turn"), minutes)
        if pace is not None and not 0 < pace <= 60:
            raise InputError(
                at(Option("minutes_per_turn"), Message("give a time above 0 and up to 60 minutes."))
            )
        length = (int(span[1]), int(span[2])) if span else (cls.shortest, cls.longest)
        return cls(*length, pace or cls.minutes_per_turn)

    def gap(self, turns: float) -> float:
        """How many turns outside the intended length."""
        return max(self.shortest - turns, turns - self.longest, 0)
