"""Gives an audit's games to the questions that are still open, look by look."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from experiments.judging import Case
from experiments.running.run import Cell
from experiments.running.session import Session
from experiments.scenario import Scenario
from experiments.scenario.seating import alone_among, at_table
from experiments.studies.audit.evidence import (
    FIRST,
    NO_STAND_INS,
    SEARCH,
    CaseResults,
    CellId,
    Evidence,
    is_table,
)
from experiments.studies.audit.versions import (
    LEARNT,
    WEIGHTS,
    scenario_of,
    split,
    with_blank_stand_ins,
)
from strategies.roster import Entrant

SEARCH_ROLLOUTS = 100

Question = tuple[CaseResults, Sequence[str]]  # the versions of a case that answer it together


class Scenarios:
    """What is played at each cell of an audit."""

    def __init__(self, cases: Mapping[Case, Scenario]) -> None:
        self.cases = cases
        self.learnt: dict[tuple[Case, str], Entrant] = {}  # by the case and the remedy that it learnt
        self._tables: dict[tuple[str, Case], Scenario] = {}

    def at(self, cell_id: CellId, on_fresh_deals: bool = True) -> Scenario:
        scenario = self._at_table(cell_id.stage, cell_id.case)
        scenario = scenario_of(scenario, cell_id.remedy)
        if cell_id.version == LEARNT:
            bot = self.learnt.get((cell_id.case, cell_id.remedy)) or self.learnt[cell_id.case, ""]
            scenario = alone_among(scenario, bot)
        else:
            scenario = scenario_of(scenario, cell_id.version)
        scenario = with_blank_stand_ins(scenario) if cell_id.stage == NO_STAND_INS else scenario
        return scenario.fresh() if on_fresh_deals and cell_id.stage != FIRST else scenario

    def _at_table(self, stage: str, case: Case) -> Scenario:
        if not is_table(stage):
            return self.cases[case]
        if (stage, case) not in self._tables:
            budget = {"bot.search.rollouts": SEARCH_ROLLOUTS} if stage == SEARCH else {}
            self._tables[stage, case] = at_table(self.cases[case], split(stage)[1]).having(budget)
        return self._tables[stage, case]

    def cells(self, cell_ids: Iterable[CellId]) -> list[Cell]:
        """Each once, less those that cannot be dealt, and those of a bot that has not learnt their remedy."""
        return [
            Cell(cell_id.labels, scenario, WEIGHTS.get(cell_id.version, 1) if cell_id.stage == FIRST else 1)
            for cell_id in dict.fromkeys(cell_ids)
            if cell_id.version != LEARNT or (cell_id.case, cell_id.remedy) in self.learnt
            if not (scenario := self.at(cell_id)).problems()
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

    def play_exactly(self, cells: Sequence[Cell], games: int) -> None:
        self.session.play_exactly(cells, games)
        for cell in cells:
            self.evidence.add(cell)

    def _steps(self, case: CaseResults, versions: Sequence[str]) -> list[tuple[Cell, int]]:
        """Each version stops at every look, so that any two can be compared on the same deals."""
        cells = [cell for version in versions if (cell := self._cell(case.cell_id(version)))]
        if len(cells) < len(versions):
            return []
        look = self.evidence.looks(case.stage).after(min(cell.games or 0 for cell in cells))
        return [(cell, look) for cell in cells if (cell.games or 0) < look] if look else []

    def _cell(self, cell_id: CellId) -> Cell | None:
        if not self.evidence.cell(cell_id):
            for cell in self.scenarios.cells([cell_id]):
                self.evidence.add(cell)
        return self.evidence.cell(cell_id)
