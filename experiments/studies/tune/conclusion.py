"""What a tuning found, read from the finalists' fresh games alone. The search's own figures flatter it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from experiments.running.run import Run
from experiments.scenario import CASE_KEYS
from experiments.scenario.counts import group_of
from experiments.scenario.printing import as_printed
from experiments.studies.edits import Changes, count_edits, sentences
from experiments.studies.edits.cost import levers_moved
from experiments.studies.edits.space import TOTALLED
from experiments.studies.edits.trials import EDIT_PRICE
from experiments.studies.judging import Standing
from experiments.studies.other_tables import by_table, is_about_bots
from experiments.studies.targets import Target, parse_targets
from experiments.studies.tune.exploits import exploits_of
from sim.cards.model import Deck

MOST_PROPOSALS = 3
_STATUSES = ("met", "borderline", "missed")


def status_of(standing: Standing) -> str:
    return max(map(standing.status, standing.cases), key=_STATUSES.index)


def miss_of(standing: Standing, target: Target) -> float:
    return sum(target.miss(case.estimate(target.metric)) for case in standing.cases) / len(standing.cases)


@dataclass(frozen=True, eq=False)
class Finalist:
    number: int  # 0 is today's deck
    changes: Changes
    standing: Standing  # with the bots that it was tuned for
    second: Standing  # with another population
    tables: dict[str, Standing]  # by named table; a run stored before those has none
    mends_outlier: bool

    @property
    def edits(self) -> int:
        return count_edits(self.changes)

    @cached_property
    def status(self) -> str:
        return status_of(self.standing)

    @property
    def binding(self) -> Target | None:
        """The target that is missed by most in all."""
        return (
            None
            if self.status == "met"
            else max(self.standing.targets, key=lambda t: miss_of(self.standing, t))
        )

    @cached_property
    def rank(self) -> tuple[float, ...]:
        """Ties go to mending an outlier, then to the named tables, then to the search's mildest."""
        if self.status == "missed":
            return 2, sum(miss_of(self.standing, t) for t in self.standing.targets) + EDIT_PRICE * self.edits
        elsewhere = sum(table.met for table in self.tables.values())
        return _STATUSES.index(self.status), self.edits, not self.mends_outlier, -elsewhere, self.number


class Conclusion:
    def __init__(self, run: Run) -> None:
        self.run = run
        self.targets = parse_targets(run.spec["about"])
        self.finalists = [self._finalist(*numbered) for numbered in enumerate(run.spec["finalists"])]
        self.today = self.finalists[0]
        rank = self._rank_in_release_1 if "today" in run.spec else lambda finalist: finalist.rank
        best, *others = sorted(self.finalists[run.spec.get("today_is_barred", 0) :], key=rank)
        self.proposal = best  # the fewest edits that meet the targets; failing that, the nearest miss
        self.alternatives: list[Finalist] = []
        for other in others if best.status != "missed" else ():
            if other.status == best.status and all(
                _differs(other, own) for own in (best, *self.alternatives)
            ):
                self.alternatives.append(other)
        del self.alternatives[MOST_PROPOSALS - 1 :]
        self.exploits = exploits_of(run, best.number)

    def _rank_in_release_1(self, finalist: Finalist) -> tuple[float, ...]:
        """A run that it stored keeps its proposal, which was chosen by the PV and the cards moved."""
        moved = {key: abs(value - self.run.spec["today"][key]) for key, value in finalist.changes.items()}
        hp = sum(n for key, n in moved.items() if group_of(key) == "spirit_hp")
        cards, counts = (
            (sum(moved.values()) - hp) // 2,
            len({case.players for case in finalist.standing.cases}),
        )
        miss = sum(miss_of(finalist.standing, target) for target in self.targets)
        return (1, miss * counts + 0.001 * (hp + cards * counts)) if miss else (0, hp + cards)

    def _finalist(self, number: int, changes: Changes) -> Finalist:
        own, second = (
            Standing(
                [result for _cell, result in self.run.results(finalist=number, second=second)], self.targets
            )
            for second in (False, True)
        )
        tables = {
            name: Standing(cases, self.targets) for name, cases in by_table(self.run, str(number)).items()
        }
        mends = self.run.spec.get("mends_outlier")
        return Finalist(number, changes, own, second, tables, bool(mends and mends[number]))

    @property
    def workbooks(self) -> dict[str, Finalist]:
        others = {f"proposal-{n}.xlsx": finalist for n, finalist in enumerate(self.alternatives, start=2)}
        return {"proposal.xlsx": self.proposal} | others

    def deck_of(self, finalist: Finalist) -> tuple[Deck, dict[str, Any]]:
        """The deck with its new counts and numbers, and the other settings that go with it."""
        sheet = self.run.base.file.settings
        deck, settings = as_printed(self.run.base.as_dealt().having(finalist.changes))
        of_the_run = {key for key in (*settings, *sheet) if key == "seed" or is_about_bots(key)}
        kept = {key: value for key, value in settings.items() if key not in (*of_the_run, *CASE_KEYS)}
        return deck, kept | {key: value for key, value in sheet.items() if key in of_the_run}

    def as_data(self) -> dict[str, Any]:
        return {
            "targets": [target.text for target in self.targets],
            "trials": self.run.spec["trials"],
            "met": self.proposal.status == "met",
            "proposal": self._described(self.proposal) | {"exploits": [e.as_data() for e in self.exploits]},
            "alternatives": [self._described(finalist) for finalist in self.alternatives],
            "finalists": [self._described(finalist) for finalist in self.finalists],
        }

    def _described(self, finalist: Finalist) -> dict[str, Any]:
        second_bots = finalist.second.cases[0].scenario.roster.typed
        return {
            "changes": finalist.changes,
            "edits": finalist.edits,
            "sentences": sentences(self.run.base, finalist.changes),
            "workbook": next((name for name, own in self.workbooks.items() if own is finalist), None),
            "binding": finalist.binding and finalist.binding.text,
            **_checks(finalist.standing),
            "second_population": {"bots": second_bots, **_checks(finalist.second)},
            "tables": {
                name: {"cases_met": table.met, **_checks(table)} for name, table in finalist.tables.items()
            },
        }


def _differs(other: Finalist, earlier: Finalist) -> bool:
    """It is neither the earlier one with more to it, nor its count made up for by another card."""
    own, theirs = levers_moved(other.changes), levers_moved(earlier.changes)
    return not (theirs <= own or (all(group_of(key) in TOTALLED for key in own) and own & theirs))


def _checks(standing: Standing) -> dict[str, Any]:
    checks = [
        {"target": target.text, "spirit": case.spirits[0].name, "players": case.players}
        | {"status": target.status(found := case.estimate(target.metric)), **found.as_data()}
        for case in standing.cases
        for target in standing.targets
    ]
    return {"status": status_of(standing), "checks": checks}
