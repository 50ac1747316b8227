"""What a run's games say. Each study has its own kind of Answer, and all end in a Verdict."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Generic

from experiments.judging import Advice, Goal, Verdict, Version
from experiments.judging.cases import every_case
from experiments.judging.verdict import Cuts
from experiments.language.wording import settings_text
from experiments.running.run import Asked, Cell, Run
from experiments.stats.result import Result
from sim.settings import spell


class Answer(Generic[Asked]):
    """It is read from the stored games alone, and only while the run is open."""

    def __init__(self, run: Run[Asked]) -> None:
        self.run, self.spec, self.goal = run, run.spec, Goal.parse(run.spec.targets)
        self.deck = (run.cells[-1].scenario if run.kind == "compare" and run.cells else run.base).file.deck

    @classmethod
    def can_read(cls, run: Run) -> bool:
        """Whether it has anything to say yet."""
        return run.finished

    def judge(self) -> Verdict:
        """Of a finished run, and before what `verdict` holds against it."""
        raise NotImplementedError

    def data(self) -> dict[str, Any]:
        """What its command gives as JSON."""
        raise NotImplementedError

    def rests_on(self) -> Iterable[Result]:
        return (result for _cell, result in self.run.results())

    @cached_property
    def verdict(self) -> Verdict:
        """It advises nothing that missing or cut games could overturn, and names the cases left out."""
        verdict = self.judge() if self.run.finished else Verdict(Advice.UNFINISHED)
        cuts = Cuts.among(self.rests_on())
        if self.run.finished and self.spec.withheld:
            verdict = replace(verdict, advice=Advice(self.spec.withheld))
        if cuts.void_advice and verdict.advice is not Advice.PROPOSE:  # whose own games surely meet the goal
            verdict = replace(verdict, advice=Advice.CUT_SHORT, offers=())
        return replace(
            verdict, cuts=cuts, not_played=[c for c in every_case(self.deck) if c not in self.spec.cases]
        )

    def version(self, results: Sequence[Result], name: str = "") -> Version:
        """With the second opinions on the version of this name."""
        labels = (cell.labels for cell in (*self.run.cells, *self.run.aside))
        tables = dict.fromkeys(label["table"] for label in labels if "table" in label)
        at_tables = {table: self.run.labelled(table=table, version=name) for table in tables}
        return Version(
            results, self.goal, {t: Version(own, self.goal) for t, own in at_tables.items() if own}
        )

    def rows(self) -> list[dict[str, Any]]:
        """Those of cells.csv."""
        return [cell_row(cell, result, self.goal.measures) for cell, result in self.run.results()]


def cell_row(cell: Cell, result: Result, aimed_at: Sequence[str] = ()) -> dict[str, Any]:
    row = {key: spell(value) if isinstance(value, bool) else value for key, value in cell.labels.items()}
    row["games"] = result.games
    for measure in dict.fromkeys([*result.shown, *aimed_at]):
        estimate = result.estimate(measure)
        name = f"{measure}_wins" if measure in cell.labels else measure  # `pact` is also a setting
        numbers = {name: estimate.value, f"{name}_low": estimate.low, f"{name}_high": estimate.high}
        row |= {column: number if math.isfinite(number) else None for column, number in numbers.items()}
    row["games_cut_short"] = result.count("cut")
    if (scenario := cell.scenario).keep_size:
        given = {**scenario.file.settings, **scenario.options}
        row["rebalanced"] = settings_text({k: v for k, v in scenario.settings.items() if given.get(k) != v})
    return row


def share_data(result: Result, measure: str) -> dict[str, Any]:
    return {"count": result.count(measure), **result.estimate(measure).as_data("rate")}
