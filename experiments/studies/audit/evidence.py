"""An audit's stored cells, by stage, case and version."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from experiments.judging import Case, Goal, Target
from experiments.language.wording import case_name
from experiments.running.run import Cell, Run
from experiments.running.specs import AuditSpec
from experiments.stats.intervals import Estimate
from experiments.stats.result import Result, difference
from experiments.stats.sequential import Looks
from experiments.studies.audit.versions import BASE, WEIGHTS, WIDE, split
from experiments.studies.cards.worth import Worth, worths
from sim.cards.levers import card_keys
from sim.cards.model import Card
from sim.cards.vocabulary import CardType

# Stages. All but the first are on fresh deals, and those with other bots are named `bots=<table>`.
FIRST, FRESH, NO_STAND_INS, SEARCH = "first", "fresh", "no_stand_ins", "bots=search"
EXPERTS = "bots=experts"
SLOW = (SEARCH, EXPERTS)  # played only when asked for, and in one case


def is_table(stage: str) -> bool:
    return stage.startswith("bots=")


class CellId(NamedTuple):
    """Where a cell stands in an audit. `remedy` is a setting that is changed before the version's own."""

    stage: str
    case: Case
    version: str
    remedy: str = ""

    @classmethod
    def of(cls, stage: str, case: Case, version: str, remedy: str = "") -> "CellId":
        """Another Esprit is no version of this case, but a case of its own."""
        key, value = split(version)
        if key == "spirit":
            case, version = Case(value, case.players), WIDE
        return (
            cls(stage, case, remedy)
            if remedy and version in (BASE, WIDE)
            else cls(stage, case, version, remedy)
        )

    @property
    def labels(self) -> dict[str, Any]:
        version = f"{self.remedy} & {self.version}" if self.remedy else self.version
        return {"stage": self.stage, **self.case._asdict(), "version": version}


class Evidence:
    def __init__(self, run: Run[AuditSpec]) -> None:
        self.run, self.spec, self.deck = run, run.spec, run.base.file.deck
        self.length = intended_length(Goal.parse(run.spec.targets))
        self._cells = {tuple(cell.labels.values()): cell for cell in run.cells}
        self._result = lru_cache(maxsize=2000)(self._read)
        self.versions: dict[Case, list[str]] = {}
        for stage, spirit, players, version in self._cells:
            if stage == FIRST:
                self.versions.setdefault(Case(spirit, players), []).append(version)
        self.other_bots = [f"bots={table}" for table in run.spec.tables]  # as stages

    @property
    def cases(self) -> list["CaseResults"]:
        return [case for key in self.versions if (case := CaseResults(self, FIRST, key)).has(BASE, WIDE)]

    @cached_property
    def worths(self) -> dict[Card, Worth]:
        """Over all cases, the furthest from a fair share first. An audit of an earlier release has none."""
        return {worth.card: worth for worth in worths(self.run.labelled(survey=True))}

    def add(self, cell: Cell) -> None:
        stage, spirit, players, version = key = tuple(cell.labels.values())
        if stage == FIRST and key not in self._cells:
            self.versions[Case(spirit, players)].append(version)
        self._cells[key] = cell

    def cell(self, cell_id: CellId) -> Cell | None:
        return self._cells.get(tuple(cell_id.labels.values()))

    def result(self, cell_id: CellId, within: int | None = None) -> Result | None:
        """With `within`, as it stood at that many games."""
        cell = self.cell(cell_id)
        games = cell and (within or cell.games or cell.ceiling)
        return self._result(cell, games) if cell and games else None

    def _read(self, cell: Cell, games: int) -> Result | None:
        tally = self.run.tally_of(cell.key, games)
        return Result(cell.scenario, tally) if tally else None

    def looks(self, stage: str, wide: bool = False) -> Looks:
        if stage != FIRST:
            games = self.spec.table_games if stage in self.other_bots else self.spec.test_games
            return Looks(games, stage not in SLOW)
        return (
            Looks(WEIGHTS[WIDE] * self.spec.games, False)
            if wide
            else Looks(self.spec.games, self.spec.stops_early)
        )


def intended_length(goal: Goal) -> Target:
    """The goal's, if it gives both ends; else our own."""
    return next(t for t in (*goal, *Goal.parse()) if t.measure == "turns" and 0 < t.low < t.high < math.inf)


@dataclass(frozen=True)
class CaseResults:
    """One case at one stage. With a `remedy`, the game so changed takes the place of the game as it is."""

    evidence: Evidence
    stage: str
    id: Case
    remedy: str = ""

    def cell_id(self, version: str) -> CellId:
        return CellId.of(self.stage, self.id, version, self.remedy)

    def find(self, version: str, within: int | None = None) -> Result | None:
        return self.evidence.result(self.cell_id(version), within)

    def has(self, *versions: str) -> bool:
        return all(map(self.find, versions))

    def __getitem__(self, version: str) -> Result:
        if not (result := self.find(version)):
            raise KeyError(version)
        return result

    def at(self, stage: str, remedy: str = "") -> "CaseResults":
        return replace(self, stage=stage, remedy=remedy)

    def versions(self, *starts: str) -> Iterator[str]:
        """Those played at the first stage that begin with one of these."""
        return (v for v in self.evidence.versions[self.id] if v.startswith(starts) and self.has(v))

    def games(self, *versions: str) -> int:
        """How many deals all these versions have played."""
        return min(result.games if (result := self.find(version)) else 0 for version in versions)

    def looks(self, *versions: str) -> Looks:
        return self.evidence.looks(self.stage, all(self.cell_id(v).version == WIDE for v in versions))

    def confidence(self, wanted: float, *versions: str) -> float:
        """What to ask of an interval on these versions, since their games depended on what they showed."""
        return self.looks(*versions).confidence(wanted, self.games(*versions))

    def pair(self, first: str, second: str) -> tuple[Result, Result]:
        """On the deals that both have played."""
        games = self.games(first, second)
        return self.find(first, games) or self[first], self.find(second, games) or self[second]

    def change(self, version: str, measure: str, confidence: float, since: str = BASE) -> Estimate:
        before, after = (result.paired(measure) for result in self.pair(since, version))
        return difference(before, after, measure, self.confidence(confidence, since, version))

    def per_point(self, measure: str) -> float:
        """What a change is divided by to compare with a rate: 3% of the length counts as one point."""
        return 3 * max(self[BASE].estimate("turns").value, 1) if measure == "turns" else 1

    def card(self, card_type: CardType, card_id: str) -> Card:
        return next(card for card in self.evidence.deck.of_type(card_type) if card.id == card_id)

    def effect_of(self, version: str) -> Card:
        key, deck = split(version)[0], self.evidence.deck
        if key.startswith("effects."):
            return self.card(CardType.EFFECT, key.removeprefix("effects."))
        return deck.cards[card_keys(deck).index(key.rpartition(".")[0])]

    @property
    def spirit(self) -> str:
        return self.card(CardType.SPIRIT, self.id.spirit).name

    @property
    def name(self) -> str:
        return case_name(self.spirit, self.id.players)
