"""Many cells read as one."""

from dataclasses import replace
from typing import Any

from experiments.stats.result import Result

_AVERAGED = ("measures", "groups", "card_wins")


class Pool:
    """The average of results with the same deck, bots and table size, for wins by seat, bot and card.

    Cells share their deals, so their games do not add up as evidence. The pooled Result holds one cell's
    worth of games, and its intervals are no narrower than they should be.
    """

    def __init__(self, first: Result) -> None:
        self._first = first
        self._sums: dict[str, Any] = dict.fromkeys(_AVERAGED, 0.0)
        self._fewest_games = first.games
        self.count = 0

    def add(self, result: Result) -> None:
        for name in _AVERAGED:
            self._sums[name] += getattr(result.tally, name) / result.games
        self._fewest_games = min(self._fewest_games, result.games)
        self.count += 1

    def result(self) -> Result:
        first = self._first
        if self.count == 1:
            return first
        averaged = {name: total * (self._fewest_games / self.count) for name, total in self._sums.items()}
        return Result(first.scenario, replace(first.tally, **averaged), first.spirits)
