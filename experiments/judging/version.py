"""One version of the game, as its games show it against the goal."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from experiments.judging.goal import Goal, Status, Target
from experiments.scenario import Scenario
from experiments.stats.intervals import Estimate
from experiments.stats.paired import Average, Paired
from experiments.stats.result import Result, level


class Check(NamedTuple):
    """One target in one case."""

    case: Result
    target: Target
    estimate: Estimate

    @property
    def status(self) -> Status:
        return self.target.status(self.estimate)

    @property
    def miss(self) -> float:
        return self.target.miss_in(self.case)

    def as_data(self) -> dict[str, Any]:
        case = {"spirit": self.case.spirits[0].name, "players": self.case.players}
        return {"target": self.target.text, **case, "status": self.status, **self.estimate.as_data()}


@dataclass(frozen=True, eq=False)
class Version:
    results: Sequence[Result]  # each counts the same in an average
    goal: Goal
    tables: Mapping[str, "Version"] = field(default_factory=dict)  # second opinions, by table of bots

    @property
    def scenario(self) -> Scenario:
        return self.results[0].scenario

    @cached_property
    def cases(self) -> list[Result]:
        """The games against each Esprit, of each result."""
        return [part for result in self.results for _spirit, part in result.by_spirit()]

    def only(self, kept: Callable[[Result], bool]) -> "Version":
        tables = {name: table.only(kept) for name, table in self.tables.items()}
        return Version(
            list(filter(kept, self.cases)), self.goal, {n: t for n, t in tables.items() if t.results}
        )

    @property
    def measures(self) -> list[str]:
        """Those that tables of results show, and those of the goal."""
        shown = (measure for result in self.results for measure in result.shown)
        return list(dict.fromkeys([*shown, *self.goal.measures]))

    def paired(self, measure: str) -> Paired:
        average = Average()
        for result in self.results:
            average.add(result.paired(measure))
        return average.paired()

    def in_fair_shares(self, measure: str) -> Paired:
        average = Average()
        for result in self.results:
            for share in result.shares([measure]).values():
                average.add(share)
        return average.paired()

    def level(self, measure: str) -> Estimate:
        return (
            self.results[0].estimate(measure)
            if len(self.results) == 1
            else level(self.paired(measure), measure)
        )

    def checks(self, target: Target | None = None) -> Iterator[Check]:
        for case in self.cases:
            aims = (aim for aim in self.goal.applying(case) if target in (None, aim))
            yield from (Check(case, aim, case.estimate(aim.measure)) for aim in aims)

    @cached_property
    def _statuses(self) -> dict[Result, Status]:
        return {case: self.goal.status(case) for case in self.cases}

    def having(self, status: Status) -> list[Result]:
        return [case for case, own in self._statuses.items() if own is status]

    @property
    def met(self) -> list[Result]:
        return self.having(Status.MET)

    @property
    def missed(self) -> list[Result]:
        return self.having(Status.MISSED)

    @property
    def status(self) -> Status:
        return Status.worst(self._statuses.values())

    def miss(self, target: Target | None = None) -> float:
        """In the average case."""
        return sum(check.miss for check in self.checks(target)) / len(self.cases)

    def worst(self, target: Target | None = None) -> Check:
        """The widest miss that is certain, else the likeliest."""
        unseen = Check(
            self.cases[0], aim := target or self.goal.targets[0], self.cases[0].estimate(aim.measure)
        )
        return max(self.checks(target), key=lambda c: (c.status is Status.MISSED, c.miss), default=unseen)

    def as_data(self) -> dict[str, Any]:
        return {"cases": len(self.cases), "met": len(self.met), "missed": len(self.missed)}
