"""The course of one game: each seat's chance of winning after each turn, and where it turned."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from experiments.language import _
from experiments.language.wording import WHOLE, figure
from experiments.play.labels import player
from experiments.scenario import Scenario
from sim.jit.records import Array
from sim.state.codes import NOBODY
from strategies.match import Seated

_BARS = "▁▂▃▄▅▆▇█"
_WIDEST = 60  # bars


def not_calibrated() -> str:
    return _(
        "The chances of winning could not be learnt to within 3 points here, or the bots are too slow for "
        "it. What rests on them is not shown."
    )


def percent(chance: float) -> str:
    """No finer than the chances are known."""
    return _("{n}%", n=figure(100 * chance, WHOLE))


@dataclass(frozen=True)
class Course:
    chances: Array  # [turns played, seat]
    alive: list[int]  # masks, likewise. At the end, only the winner is left
    winner: int
    decided_on: int

    @classmethod
    def of(cls, scenario: Scenario, number: int) -> "Course | None":
        """None unless the chances are calibrated. They are learnt first, if they never were."""
        if not (chances := scenario.match.chances()):
            return None
        seated, following = Seated(scenario.match), chances.following(scenario.variant)
        seated.play(number, 1, following)
        result, turns = seated.batch.results[0], following.turns
        rows = following.chances[: turns + 1, : scenario.variant.players].copy()
        alive = [*following.alive[:turns].tolist(), 0 if result.winner == NOBODY else 1 << result.winner]
        return cls(rows, alive, result.winner, result.decided_on)

    @property
    def _of_the_ending(self) -> Array:
        return 1 - self.chances.sum(axis=1) if self.winner == NOBODY else self.chances[:, self.winner]

    @property
    def turning_point(self) -> int:
        """The turn that did most for the way in which it ended."""
        return int(np.diff(self._of_the_ending, prepend=np.inf).argmax())

    def sentence(self) -> str:
        turn, chances = self.turning_point, self._of_the_ending
        said = {"turn": turn, "before": percent(chances[max(turn - 1, 0)]), "after": percent(chances[turn])}
        if self.winner == NOBODY:
            return _(
                "Turning point: on turn {turn}, the risk that nobody wins goes from {before} to {after}.",
                **said,
            )
        said["player"] = player(self.winner)
        turned = _(
            "Turning point: on turn {turn}, the chance of {player} goes from {before} to {after}.", **said
        )
        if not self.decided_on:
            return f"{turned} {_('That player is the favourite from the start.')}"
        return (
            f"{turned} {_('That player is the favourite for good after turn {turn}.', turn=self.decided_on)}"
        )

    def lines(self) -> list[str]:
        """A bar for each turn, or for every few in a long game. The dead have none."""
        last = len(self.chances) - 1
        turns = np.unique(np.linspace(0, last, _WIDEST).round().astype(int)).tolist()
        curves = [
            "".join(
                _BARS[min(int(own[turn] * len(_BARS)), len(_BARS) - 1)]
                if self.alive[turn] >> seat & 1
                else " "
                for turn in turns
            )
            for seat, own in enumerate(self.chances.T)
        ]
        return [
            _("Chances of winning, from the deal to turn {turn}:", turn=last),
            *(f"  {player(seat)} {curve}".rstrip() for seat, curve in enumerate(curves)),
            f"  {self.sentence()}",
        ]

    def as_data(self) -> dict[str, Any]:
        return {"chances": self.chances.round(3).tolist(), "turning_point": self.turning_point}
