"""An audit's stored cells, by stage, case and version."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

from experiments.language.wording import case_name
from experiments.running.run import Cell, Run
from experiments.stats.intervals import Estimate
from experiments.stats.result import Result, difference
from experiments.stats.sequential import Looks
from experiments.studies.audit.intent import Intent
from experiments.studies.audit.versions import BASE, WEIGHTS, WIDE, split
from experiments.studies.cases import other_populations
from sim.cards.levers import card_keys
from sim.cards.model import Card, Deck
from sim.cards.vocabulary import CardType

FORMAT = 2  # of an audit's spec and labels; docs/audit.md says how format 1 differs
_FURTHER = (4, 20)  # times its usual games, to which the wide version may go on

# Stages. All but the first are on fresh deals, and those with other bots are named `bots=<table>`.
FIRST, FRESH, NO_STAND_INS, SEARCH = "first", "fresh", "no_stand_ins", "bots=search"


class CaseId(NamedTuple):
    spirit: str  # its id
    players: int


class Place(NamedTuple):
    """Where a cell stands in an audit. `remedy` is a setting that is changed before the version's own."""

    stage: str
    case: CaseId
    version: str
    remedy: str = ""

    @classmethod
    def of(cls, stage: str, case: CaseId, version: str, remedy: str = "") -> "Place":
        """Another Esprit is no version of this case, but a case of its own."""
        key, value = split(version)
        if key == "spirit":
            case, version = CaseId(value, case.players), WIDE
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
    def __init__(self, run: Run) -> None:
        self.run, self.spec = run, run.spec
        self.deck: Deck = run.base.file.deck
        self.intent = Intent(**run.spec["intent"])
        self.is_format_1 = "format" not in run.spec
        self._cells = {tuple(cell.labels.values()): cell for cell in run.cells}
        self._result = lru_cache(maxsize=3000)(self._read)
        self.versions: dict[CaseId, list[str]] = {}
        for stage, spirit, players, version in self._cells:
            if stage == FIRST:
                self.versions.setdefault(CaseId(spirit, players), []).append(version)
        tables = run.spec.get("tables") or other_populations(run.base)
        self.other_bots = [f"bots={table}" for table in tables]  # as stages
        # Length hangs on how eagerly a table hunts, so the PV are tried with these bots too.
        self.second_bots = self.other_bots[0]

    @property
    def cases(self) -> list["CaseResults"]:
        return [case for key in self.versions if (case := CaseResults(self, FIRST, key)).has(BASE, WIDE)]

    def add(self, cell: Cell) -> None:
        stage, spirit, players, version = key = tuple(cell.labels.values())
        if stage == FIRST and key not in self._cells:
            self.versions[CaseId(spirit, players)].append(version)
        self._cells[key] = cell

    def cell(self, place: Place) -> Cell | None:
        return self._cells.get(tuple(place.labels.values()))

    def result(self, place: Place, within: int | None = None) -> Result | None:
        """With `within`, as it stood at that many games."""
        cell = self.cell(place)
        games = cell and (within or cell.games or cell.ceiling)
        return self._result(cell, games) if cell and games else None

    def _read(self, cell: Cell, games: int) -> Result | None:
        tally = self.run.tally_of(cell.key, games)
        return Result(cell.scenario, tally) if tally else None

    def looks(self, stage: str, wide: bool = False) -> Looks:
        if stage != FIRST:
            return Looks(self.spec.get("test_games", 0), stage != SEARCH)
        games, narrows = self.spec.get("games", 0), self.spec.get("narrows", False)
        wide_games = WEIGHTS[WIDE] * games
        if wide:
            return Looks(wide_games, False, tuple(n * wide_games for n in _FURTHER) if narrows else ())
        return Looks(games, self.spec.get("stops_early", False), (wide_games,) if narrows else ())


@dataclass(frozen=True)
class CaseResults:
    """One case at one stage. With a `remedy`, the game so changed takes the place of the game as it is."""

    evidence: Evidence
    stage: str
    id: CaseId
    remedy: str = ""

    def place(self, version: str) -> Place:
        return Place.of(self.stage, self.id, version, self.remedy)

    def find(self, version: str, within: int | None = None) -> Result | None:
        return self.evidence.result(self.place(version), within)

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
        return self.evidence.looks(self.stage, all(self.place(v).version == WIDE for v in versions))

    def confidence(self, wanted: float, *versions: str) -> float:
        """What to ask of an interval on these versions, since their games depended on what they showed."""
        return self.looks(*versions).confidence(wanted, self.games(*versions))

    def pair(self, first: str, second: str) -> tuple[Result, Result]:
        """On the deals that both have played."""
        games = self.games(first, second)
        return self.find(first, games) or self[first], self.find(second, games) or self[second]

    def change(self, version: str, metric: str, confidence: float, since: str = BASE) -> Estimate:
        before, after = (result.paired(metric) for result in self.pair(since, version))
        return difference(before, after, metric, self.confidence(confidence, since, version))

    def per_point(self, metric: str) -> float:
        """What a change is divided by to compare with a rate: 3% of the length counts as one point."""
        return 3 * max(self[BASE].estimate("turns").value, 1) if metric == "turns" else 1

    def card(self, card_type: CardType, card_id: str) -> Card:
        return next(card for card in self.evidence.deck.of_type(card_type) if card.id == card_id)

    def number(self, card: Card) -> int:
        return next(n for n, other in enumerate(self.evidence.deck.cards) if other is card)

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
