"""Gives an audit's games to the questions that are still open, look by look."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from experiments.running.run import Cell
from experiments.running.session import Session
from experiments.scenario import Scenario
from experiments.studies.audit.evidence import (
    FIRST,
    NO_STAND_INS,
    SEARCH,
    CaseId,
    CaseResults,
    Evidence,
    Place,
)
from experiments.studies.audit.versions import (
    LEARNT,
    WEIGHTS,
    scenario_of,
    seat_alone,
    split,
    with_blank_stand_ins,
)
from experiments.studies.cases import fresh, other_populations
from experiments.studies.other_tables import NAMED_TABLES, at_table
from strategies.roster import Entrant

SEARCH_ROLLOUTS = 100

Question = tuple[CaseResults, Sequence[str]]  # the versions of a case that answer it together


def other_tables(base: Scenario) -> list[str]:
    """Those with which findings are tested again."""
    return [*other_populations(base), *(table for table in NAMED_TABLES if table != base.roster.typed)]


class Scenarios:
    """What is played at each place of an audit."""

    def __init__(self, cases: Mapping[CaseId, Scenario]) -> None:
        self.cases = cases
        self.learnt: dict[CaseId, Entrant] = {}
        self._tables: dict[tuple[str, CaseId], Scenario] = {}

    def at(self, place: Place, on_fresh_deals: bool = True) -> Scenario:
        scenario = self._at_table(place.stage, place.case)
        scenario = scenario_of(scenario, place.remedy)
        if place.version == LEARNT:
            scenario = seat_alone(scenario, self.learnt[place.case])
        else:
            scenario = scenario_of(scenario, place.version)
        scenario = with_blank_stand_ins(scenario) if place.stage == NO_STAND_INS else scenario
        return fresh(scenario) if on_fresh_deals and place.stage != FIRST else scenario

    def _at_table(self, stage: str, case: CaseId) -> Scenario:
        if not stage.startswith("bots="):
            return self.cases[case]
        if (stage, case) not in self._tables:
            budget = {"bot.search.rollouts": SEARCH_ROLLOUTS} if stage == SEARCH else {}
            self._tables[stage, case] = at_table(self.cases[case], split(stage)[1]).having(budget)
        return self._tables[stage, case]

    def cells(self, places: Iterable[Place]) -> list[Cell]:
        """Each once, less those that cannot be dealt."""
        return [
            Cell(place.labels, scenario, WEIGHTS.get(place.version, 1) if place.stage == FIRST else 1)
            for place in dict.fromkeys(places)
            if not (scenario := self.at(place)).problems()
        ]


class Schedule:
    def __init__(self, session: Session, scenarios: Scenarios) -> None:
        self.session, self.scenarios = session, scenarios
        self.evidence = Evidence(session.run)

    def settle(self, still_open: Callable[[], Iterable[Question]]) -> bool:
        """Brings each open question to its next look until none can go further. False if none could."""
        went_on = False
        while wanted := list(
            dict.fromkeys(step for question in still_open() for step in self._steps(*question))
        ):
            self.session.play_each(wanted)
            went_on = True
        return went_on

    def bring(self, case: CaseResults, versions: Sequence[str], games: int) -> None:
        cells = filter(None, (self._cell(case.place(version)) for version in versions))
        self.session.play_each([(cell, games) for cell in cells if (cell.games or 0) < games])

    def _steps(self, case: CaseResults, versions: Sequence[str]) -> list[tuple[Cell, int]]:
        """Each version stops at every look, so that any two can be compared on the same deals."""
        cells = [cell for version in versions if (cell := self._cell(case.place(version)))]
        if len(cells) < len(versions):
            return []
        look = self.evidence.looks(case.stage).after(min(cell.games or 0 for cell in cells))
        return [(cell, look) for cell in cells if (cell.games or 0) < look] if look else []

    def _cell(self, place: Place) -> Cell | None:
        if not self.evidence.cell(place):
            for cell in self.scenarios.cells([place]):
                self.evidence.add(cell)
        return self.evidence.cell(place)
