"""One pass over a sweep's stored cells, keeping only what its report needs."""

import itertools
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from experiments.running.run import Cell, Run
from experiments.scenario import CASE_KEYS
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.paired import Average, Paired
from experiments.stats.pool import Pool
from experiments.stats.result import KEY_METRICS, OUTCOMES, Result
from experiments.studies.contrasts import Contrast, contrasts
from experiments.studies.sweep import cell_row

CURVED = (*OUTCOMES, "turns")


class Shifts:
    """What each setting does to the cells that are added."""

    def __init__(self, cells: Sequence[Cell], run: Run) -> None:
        self.contrasts = contrasts(cells, run.spec["about"], run.spec["design"])
        self._sampled = run.spec["design"] == "sample"
        self._sides: dict[tuple[Contrast, bool, str], Average] = defaultdict(Average)

    def add(self, cell: Cell, result: Result) -> None:
        if concerned := [c for c in self.contrasts if cell in c.after or cell in c.before]:
            for metric in KEY_METRICS:
                paired = result.paired(metric)
                for contrast in concerned:
                    self._sides[contrast, cell in contrast.after, metric].add(paired)

    def change(self, contrast: Contrast, metric: str) -> Paired:
        before, after = (self._sides[contrast, side, metric].paired(self._sampled) for side in (False, True))
        return after - before

    def strongest(self) -> Contrast | None:
        """Of the clear changes. Ten points of a rate count as much as a tenth of the length."""
        confidence, sizes = jointly(len(self.contrasts) * len(KEY_METRICS)), {}
        for contrast, metric in itertools.product(self.contrasts, KEY_METRICS):
            if (change := self.change(contrast, metric)).estimate(confidence).side():
                whole = self._sides[contrast, False, metric].paired().value if metric == "turns" else 1
                sizes[contrast, metric] = abs(change.value) / max(whole, 1)
        return max(sizes, key=sizes.__getitem__)[0] if sizes else None


@dataclass
class CaseSurvey:
    """The cells of one Esprit and player count."""

    shifts: Shifts
    points: dict[tuple[Any, ...], dict[str, Estimate]] = field(default_factory=dict)
    averages: dict[str, Average] = field(default_factory=lambda: defaultdict(Average))
    pools: dict[tuple[str, str], Pool] = field(default_factory=dict)  # by deck and bots
    last: Result | None = None


class Survey:
    def __init__(self, run: Run) -> None:
        self.design: str = run.spec["design"]
        self.keys: list[str] = [key for key in run.spec["about"] if key not in CASE_KEYS]
        self.by_effect = len(self.keys) > 2 or (len(self.keys) == 2 and self.design != "grid")
        self.rows: list[dict[str, Any]] = []
        self.cases: dict[tuple[str, int], CaseSurvey] = {}
        self.deck, self._run = run.base.file.deck, run
        begun = [cell for cell in run.cells if cell.games or run.result(cell)]
        self.shifts = Shifts(begun, run)
        self._planned: dict[tuple[str, int], list[Cell]] = defaultdict(list)
        for cell in begun if self.by_effect else ():
            for spirit in cell.scenario.variant.spirits:
                self._planned[spirit.name, cell.scenario.variant.players].append(cell)
        for cell, result in run.results():
            self.rows.append(cell_row(cell, result))
            self.shifts.add(cell, result)
            for spirit, part in result.by_spirit():
                self._add(self._case((spirit.name, part.players)), cell, part)
        self.cases = dict(sorted(self.cases.items(), key=lambda item: item[0]))

    def _case(self, case: tuple[str, int]) -> CaseSurvey:
        if case not in self.cases:
            self.cases[case] = CaseSurvey(Shifts(self._planned[case], self._run))
        return self.cases[case]

    def _add(self, case: CaseSurvey, cell: Cell, result: Result) -> None:
        case.last = result
        case.shifts.add(cell, result)
        for metric in CURVED:
            case.averages[metric].add(result.paired(metric))
        if not self.by_effect:
            metrics = KEY_METRICS if len(self.keys) == 2 else {*CURVED, *KEY_METRICS}
            case.points[tuple(cell.labels[key] for key in self.keys)] = {
                m: result.estimate(m) for m in metrics
            }
        table = cell.scenario.file.path, cell.scenario.roster.typed
        if table not in case.pools:
            case.pools[table] = Pool(result)
        case.pools[table].add(result)
