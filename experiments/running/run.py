"""A run: what a command was asked, its cells, and the way to their results."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from experiments import VERSION
from experiments.running.specs import Spec
from experiments.scenario import Scenario
from experiments.stats.result import Result
from sim import RULES_VERSION
from sim.tally import Tally
from strategies import BOTS_VERSION

Asked = TypeVar("Asked", bound=Spec)


def current_versions() -> dict[str, Any]:
    return {"program": VERSION, "rules": RULES_VERSION, "bots": BOTS_VERSION}


def same_games(versions: dict[str, Any], others: dict[str, Any]) -> bool:
    """Whether a seed plays out the same under both."""
    return all(versions[part] == others[part] for part in ("rules", "bots"))


@dataclass(eq=False)
class Cell:
    """One scenario of a run. `labels` say what it is there for: in a sweep, the values varied."""

    labels: dict[str, Any]
    scenario: Scenario
    weight: float = 1  # its games, as a multiple of the run's games per cell
    games: int | None = None  # how many its results cover, once that is settled
    ceiling: int | None = None  # until then, the most that it may get
    key: str = ""

    def __post_init__(self) -> None:
        self.key = self.key or self.scenario.match.key


def _game_of(cell: Cell) -> object:
    """All but its Esprit."""
    one = cell.scenario
    settings = tuple(pair for pair in one.settings.items() if pair[0] != "spirit")
    return cell.labels.get("side"), one.file.deck.fingerprint, one.roster.fingerprint, one.seed, settings


@dataclass(eq=False)
class Run(Generic[Asked]):
    base: Scenario
    spec: Asked
    tally_of: Callable[[str, int | None], Tally | None]  # by key, the largest within a number of games
    cells: list[Cell] = field(default_factory=list)
    aside: list[Cell] = field(default_factory=list)  # played to check the answer; no rows of the results
    versions: dict[str, Any] = field(default_factory=current_versions)
    finished: bool = False
    play_seconds: float = 0  # in this sitting; never stored
    _by_game: dict[object, dict[object, Cell]] = field(default_factory=dict, init=False, repr=False)
    _indexed: object = field(default=None, init=False, repr=False)

    @property
    def kind(self) -> str:
        return self.spec.kind

    def result(self, cell: Cell) -> Result | None:
        """None for a cell that has no game yet. Read from the store each time, to keep memory flat."""
        tally = self.tally_of(cell.key, cell.games or cell.ceiling)
        return Result(cell.scenario, tally, beside=lambda: self._beside(cell)) if tally else None

    def _beside(self, cell: Cell) -> list[Tally]:
        """The same game against each other Esprit that has a cell of its own."""
        if (spirit := cell.scenario.variant["spirit"]) == "random":
            return []
        if self._indexed != (size := (len(self.cells), len(self.aside))):
            self._indexed, self._by_game = size, {}
            for other in (*self.aside, *self.cells):
                self._by_game.setdefault(_game_of(other), {})[other.scenario.variant["spirit"]] = other
        others = (c for s, c in self._by_game.get(_game_of(cell), {}).items() if s not in (spirit, "random"))
        return list(filter(None, (self.tally_of(c.key, c.games or c.ceiling) for c in others)))

    def results(self) -> Iterator[tuple[Cell, Result]]:
        """The cells that have some games."""
        return ((cell, result) for cell in self.cells if (result := self.result(cell)))

    def labelled(self, **labels: Any) -> list[Result]:
        """Of the cells that have these labels, aside or not."""
        cells = (cell for cell in (*self.cells, *self.aside) if labels.items() <= cell.labels.items())
        return list(filter(None, map(self.result, cells)))

    @property
    def plays_as_today(self) -> bool:
        return same_games(self.versions, current_versions())
