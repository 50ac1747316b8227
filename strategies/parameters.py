"""A bot's parameters: declared beside it, set as `bot.<name>.<parameter>`, read in compiled code."""

import math
import sys
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from sim.jit.compiler import Compiled
from sim.problems import InputError, Message, at
from sim.settings import spell, whole_number
from sim.state.game import Seat


class Parameter:
    """`caution = Parameter(0.5, 0, 1, "...")` at the top of a bot's file; `caution(me)` gives its value.

    It takes whole numbers only if its default is an int.
    """

    def __init__(self, default: float, low: float = -1e9, high: float = 1e9, help: str = "") -> None:
        if not low <= default <= high:
            raise ValueError("a Parameter's default must lie between its low and high")
        self.default, self.low, self.high, self.help = default, low, high, help
        self._file = sys._getframe(1).f_globals

    @cached_property
    def _index(self) -> int:
        """Its place in `Player.params`. It is compiled in, so it must follow from the bot's file alone."""
        return list(declared_in(self._file).values()).index(self)

    def __call__(self, me: Seat) -> Any:
        return type(self.default)(me.player.params[self._index])

    @cached_property
    def _numba_type_(self) -> Any:
        index = self._index

        def read_whole(me: Seat) -> int:
            return me.player.params[index]

        def read(me: Seat) -> float:
            return me.player.params[index]

        self._reader = Compiled(read_whole if isinstance(self.default, int) else read, inline=True)
        return self._reader._numba_type_


def declared_in(names: Mapping[str, object]) -> dict[str, Parameter]:
    """The parameters among a file's globals, in the order of `Player.params`."""
    return {name: value for name, value in names.items() if isinstance(value, Parameter)}


def parse_number(parameter: Parameter, key: str, given: object) -> float:
    if isinstance(parameter.default, int):
        return whole_number(key, given, math.ceil(parameter.low), math.floor(parameter.high))
    try:
        value = float(spell(given).replace(",", "."))
    except ValueError:
        value = math.nan
    if not parameter.low <= value <= parameter.high:
        problem = Message(
            "“{given}” is not a number from {low} to {high}.",
            given=str(given)[:40],
            low=parameter.low,
            high=parameter.high,
        )
        raise InputError(at(key, problem))
    return value
