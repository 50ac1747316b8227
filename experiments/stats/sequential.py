"""Looking at a result before all its games are played, and keeping its interval true."""

from dataclasses import dataclass

_SHARE = 0.05  # of the risk of error, spent at each look but the ceiling's
_FEWEST_GAMES = 200


@dataclass(frozen=True)
class Looks:
    """Results are read at a sixteenth of `ceiling` games, at a quarter, and at the end.

    Each look gets a share of the risk of error, so the intervals of all looks hold together. The one at
    which play stops is therefore true, whatever the rule that stopped it.
    """

    ceiling: int
    stops_early: bool = True

    @property
    def counts(self) -> list[int]:
        early = [self.ceiling // 16, self.ceiling // 4] if self.stops_early else []
        return [*(games for games in early if games >= _FEWEST_GAMES), self.ceiling]

    def after(self, games: int) -> int | None:
        return next((count for count in self.counts if count > games), None)

    def confidence(self, wanted: float, games: int) -> float:
        """What to ask of the interval at this many games."""
        if not (others := len(self.counts) - 1):
            return wanted
        return 1 - (1 - wanted) * (1 - others * _SHARE if games == self.ceiling else _SHARE)
