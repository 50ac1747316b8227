"""What each command was asked, and what it chose as it played. A run stores its own as JSON."""

from dataclasses import dataclass, field
from typing import Any, ClassVar

from experiments.judging import Case


@dataclass
class Spec:
    kind: ClassVar[str]  # the command
    targets: list[str] = field(default_factory=list)
    cases: list[Case] = field(default_factory=list)  # those that its answer covers
    question: list[str] = field(default_factory=list)  # what a command must ask too, to go on with the run
    withheld: str = ""  # why no advice may be given, as an Advice

    def __post_init__(self) -> None:
        self.cases = [Case(*case) for case in self.cases]


@dataclass
class SimulateSpec(Spec):
    kind = "simulate"


@dataclass
class SweepSpec(Spec):
    """Its question is the keys that it varies."""

    kind = "sweep"
    design: str = "grid"
    left_out: int = 0  # cells that cannot be dealt
    chosen: list[int] = field(default_factory=list)  # by their places among the cells
    options: int = 1  # that they were chosen from
    out_of_reach: list[Case] = field(default_factory=list)
    undealt: list[int] = field(default_factory=list)  # player counts that the choice cannot be dealt to


@dataclass
class CompareSpec(Spec):
    kind = "compare"
    names: list[str] = field(default_factory=list)  # of the versions, if they are files or folders
    undealt: list[int] = field(default_factory=list)  # player counts that only the last version shuts out


@dataclass
class TournamentSpec(Spec):
    kind = "tournament"


@dataclass
class TuneSpec(Spec):
    kind = "tune"
    options: dict[str, Any] | None = None  # that repeat the search, if any are sure to
    trials: int = 0
    finalists: list[dict[str, Any]] = field(default_factory=list)  # the changes of each, today's deck first
    eligible: list[int] = field(default_factory=list)  # the finalists that may be proposed
    mends_outlier: list[int] = field(default_factory=list)  # likewise by number
    out_of_time: bool = False
    training_games: int = 0


@dataclass
class CardsSpec(Spec):
    kind = "cards"
    remedies: dict[str, dict[str, Any]] = field(default_factory=dict)  # by the start of each card's keys


@dataclass
class AuditSpec(Spec):
    kind = "audit"
    minutes_per_turn: float = 2.0
    folder: str = "."
    tables: list[str] = field(default_factory=list)  # with which findings are tested again
    stops_early: bool = False
    games: int = 0  # the most that a version plays: at the first stage, on fresh deals, and at other tables
    test_games: int = 0
    table_games: int = 0
    hp: dict[str, int] = field(default_factory=dict)  # chosen, by "esprit players"
    lines: list[dict[str, Any]] = field(default_factory=list)  # each trained bot's case, games and habits
    remedies: dict[str, str | None] = field(default_factory=dict)  # as `key=value`, by the key of a fault
    out_of_time: bool = False


@dataclass
class TrainSpec(Spec):
    kind = "train"
    kept: bool = False  # whether the bot is written somewhere
    games: int = 0
    habits: list[dict[str, Any]] = field(default_factory=list)
    escapes: dict[str, float] = field(default_factory=dict)  # among its wins, as an Estimate
    characters: dict[str, tuple[int, int]] = field(default_factory=dict)  # by id: its wins and its games


@dataclass
class CalibrateSpec(Spec):
    kind = "calibrate"
    games: list[dict[str, Any]] = field(default_factory=list)  # the real ones
    fit: dict[str, Any] = field(default_factory=dict)  # see studies/calibrate/description.py


SPECS = {spec.kind: spec for spec in Spec.__subclasses__()}
