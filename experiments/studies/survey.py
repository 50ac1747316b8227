"""One pass over a sweep's stored cells, keeping only what its report needs."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from experiments.running.run import Cell, Run
from experiments.stats.intervals import Estimate
from experiments.stats.paired import Average
from experiments.stats.pool import Pool
from experiments.stats.result import KEY_METRICS, OUTCOMES, Result
from experiments.studies.axes import CASE_KEYS
from experiments.studies.contrasts import Contrast, contrasts
from experiments.studies.sweep import cell_row

CURVED = (*OUTCOMES, "turns")


@dataclass
class CaseSurvey:
    """The cells of one Esprit and player count."""

    contrasts: list[Contrast]
    points: dict[tuple[Any, ...], dict[str, Estimate]] = field(default_factory=dict)
    averages: dict[str, Average] = field(default_factory=lambda: defaultdict(Average))
    sides: dict[tuple[Contrast, bool, str], Average] = field(default_factory=lambda: defaultdict(Average))
    pools: dict[tuple[str, str], Pool] = field(default_factory=dict)  # by deck and bots
    last: Result | None = None


class Survey:
    def __init__(self, run: Run) -> None:
        self.design: str = run.spec["design"]
        self.keys: list[str] = [key for key in run.spec["about"] if key not in CASE_KEYS]
        self.by_effect = len(self.keys) > 2 or (len(self.keys) == 2 and self.design != "grid")
        self.rows: list[dict[str, Any]] = []
        self.cases: dict[tuple[str, int], CaseSurvey] = {}
        self._planned: dict[tuple[str, int], list[Cell]] = defaultdict(list)
        for cell in run.cells if self.by_effect else ():
            if cell.games or run.result(cell):
                for spirit in cell.scenario.variant.spirits:
                    self._planned[spirit.name, cell.scenario.variant.players].append(cell)
        for cell, result in run.results():
            self.rows.append(cell_row(cell, result))
            for spirit, part in result.by_spirit():
                self._add(self._case((spirit.name, part.players)), cell, part)
        self.cases = dict(sorted(self.cases.items(), key=lambda item: item[0]))

    def _case(self, case: tuple[str, int]) -> CaseSurvey:
        if case not in self.cases:
            self.cases[case] = CaseSurvey(contrasts(self._planned[case], self.keys, self.design))
        return self.cases[case]

    def _add(self, case: CaseSurvey, cell: Cell, result: Result) -> None:
        case.last = result
        paired = {metric: result.paired(metric) for metric in {*CURVED, *KEY_METRICS}}
        for metric in CURVED:
            case.averages[metric].add(paired[metric])
        if not self.by_effect:
            metrics = KEY_METRICS if len(self.keys) == 2 else paired
            case.points[tuple(cell.labels[key] for key in self.keys)] = {
                m: result.estimate(m) for m in metrics
            }
        for contrast in case.contrasts:
            if cell in contrast.after or cell in contrast.before:
                for metric in KEY_METRICS:
                    case.sides[contrast, cell in contrast.after, metric].add(paired[metric])
        table = cell.scenario.file.path, cell.scenario.roster.typed
        if table not in case.pools:
            case.pools[table] = Pool(result)
        case.pools[table].add(result)
