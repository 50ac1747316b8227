"""What an audit's games say: its findings by cause, and the answers to its other questions."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

from experiments.judging import Advice, Case, Comparison, Opinions, Verdict, Version
from experiments.running.run import Run
from experiments.running.specs import AuditSpec
from experiments.scenario.seating import LONE_WINS
from experiments.stats.intervals import CONFIDENCE, Estimate, jointly
from experiments.stats.result import Result
from experiments.studies.answer import Answer
from experiments.studies.audit.causes import Cause, by_cause, gone_under
from experiments.studies.audit.commands import command_of, replay_of
from experiments.studies.audit.evidence import FRESH, CaseResults, Evidence
from experiments.studies.audit.faults.styles import DominantLine, PactPays
from experiments.studies.audit.findings import HOLDING, NOT_TESTED, Finding, Occurrence, topics
from experiments.studies.audit.naming import table_of
from experiments.studies.audit.open_points import ranking
from experiments.studies.audit.remedies import comparison_with, side_effects, verdict_on
from experiments.studies.audit.training import bot_file
from experiments.studies.audit.versions import LEARNT, WIDE, hp_version
from experiments.studies.train.habits import Habit

_MOST_HABITS = 3


class Line(NamedTuple):
    """What a bot that was trained in one case found."""

    case: CaseResults
    games: int
    wins: Estimate
    rival: str  # the best style
    gain: Estimate
    habits: list[Habit]


class Audit(Answer[AuditSpec]):
    @classmethod
    def can_read(cls, run: Run) -> bool:
        return bool(Evidence(run).cases)

    def __init__(self, run: Run[AuditSpec]) -> None:
        super().__init__(run)
        self.evidence = Evidence(run)
        self.causes, self.open_points = by_cause(topics(self.evidence)), ranking(self.evidence)
        self.today = Version([case[WIDE] for case in self.evidence.cases], self.goal)

    def rests_on(self) -> Iterable[Result]:
        return self.today.results

    def judge(self) -> Verdict:
        verdicts = [verdict_on(cause.finding, cause.remedy) for cause in self.causes.top]
        if not verdicts:
            played = self._on_fresh_deals(dict.fromkeys(self.evidence.cases, WIDE))
            return Verdict(
                Advice.NO_FAULT, opinions=Opinions.on_worst(played) if played.results else Opinions()
            )
        offers = [replace(offer, number=n) for n, own in enumerate(verdicts, start=1) for offer in own.offers]
        return replace(verdicts[0], offers=offers)

    def _on_fresh_deals(self, versions: dict[CaseResults, str]) -> Version:
        def at(stage: str) -> list[Result]:
            return list(filter(None, (case.at(stage).find(version) for case, version in versions.items())))

        tables = {
            table_of(self.evidence, s): Version(at(s), self.goal) for s in self.evidence.other_bots if at(s)
        }
        return Version(at(FRESH), self.goal, tables)

    @cached_property
    def best_hp(self) -> Comparison:
        """Today's game against the PV chosen for each case."""
        chosen = {
            c: version for c in self.evidence.cases if c.at(FRESH).has(version := hp_version(self.spec, c.id))
        }
        return Comparison(Version([case[WIDE] for case in chosen], self.goal), self._on_fresh_deals(chosen))

    @cached_property
    def lines(self) -> list[Line]:
        cases, found = {case.id: case for case in self.evidence.cases}, []
        for line in self.spec.lines:
            case = cases[Case(line["spirit"], line["players"])]
            for fault in DominantLine.suspected(case):
                wins = case[LEARNT].estimate(LONE_WINS, case.confidence(CONFIDENCE, LEARNT))
                gain = case.change(LEARNT, LONE_WINS, jointly(12), fault.versions[0])
                habits = [Habit.from_data(habit) for habit in line["habits"][:_MOST_HABITS]]
                found.append(Line(case, line["games"], wins, fault.rival, gain, habits))
        return found

    def findings(self) -> dict[str, list[tuple[Finding, Cause]]]:
        """Each with the cause under which it is told, by its key in findings.json."""
        top, lesser = self.causes.top, [*self.causes.lesser, *self.causes.reversed]
        merged = [(other, cause) for cause in (*top, *lesser) for other in cause.others]
        return {
            "findings": [(c.finding, c) for c in top],
            "other_findings": [*merged, *((c.finding, c) for c in lesser)],
        }

    def data(self) -> dict[str, Any]:
        """docs/audit.md lists the keys. Those that hold sentences are the report's to add."""
        pacts = {
            case: PactPays("pact").gauged(case, jointly(len(self.evidence.versions)))
            for case in self.evidence.cases
        }
        return {key: [_finding_data(*told) for told in own] for key, own in self.findings().items()} | {
            "targets": self.goal.texts,
            "finished": self.run.finished,
            "pacts": [case.id._asdict() | gauge.estimate.as_data() for case, gauge in pacts.items() if gauge],
            "lines": [
                line.case.id._asdict()
                | {"games": line.games, "file": bot_file(line.case), "best_style": line.rival}
                | {"wins": line.wins.as_data(), "gain": line.gain.as_data()}
                | {"habits": [habit.sentence() for habit in line.habits]}
                for line in self.lines
            ],
            "open_points": [
                {
                    "version": move.version,
                    "measure": move.measure,
                    **move.case.id._asdict(),
                    **move.change.as_data(),
                }
                | {"clear": move.size.low > 0}
                for move in self.open_points
            ],
        }


def _identity(finding: Finding) -> dict[str, str]:
    return {"kind": finding.fault.kind, "subject": finding.fault.subject(finding.case)}


def _finding_data(finding: Finding, cause: Cause) -> dict[str, Any]:
    fault, case = finding.fault, finding.case
    cell = case.evidence.cell(case.cell_id(fault.versions[0]))
    return _identity(finding) | {
        "text": finding.text,
        **case.id._asdict(),
        "size": finding.gauge.estimate.as_data(),
        "cases": len(finding.occurrences),
        **_tests_data(finding),
        "depends_on": finding.depends_on,
        "dissent": [table_of(case.evidence, stage) for stage in finding.lead.dissent],
        "told_with": None if finding is cause.finding else _identity(cause.finding),
        "gone_under": gone_under(finding),
        "stand_in": finding.lead.is_about_stand_in,
        "approximation": finding.lead.approximation or None,
        "command": command_of(fault, case),
        "replay": replay_of(finding),
        "game": fault.example(case),
        "cell": case.evidence.run.cells.index(cell) + 1 if cell else None,
        "remedy": _remedy_data(finding, cause.remedy) if cause.remedy else None,
    }


def _tests_data(finding: Finding, remedy: str = "") -> dict[str, Any]:
    def test(one: Occurrence, stage: str) -> dict[str, Any]:
        gauge = one.retest(stage, remedy)
        return {"status": one.status_at(stage, remedy)} | (gauge.estimate.as_data() if gauge else {})

    statuses = finding.statuses(remedy)
    return {
        "status": finding.lead.status(remedy),
        "tests": {stage: test(finding.lead, stage) for stage in finding.lead.stages},
        "retested": statuses.total() - statuses[NOT_TESTED],
        "holding": statuses[HOLDING],
    }


def _remedy_data(finding: Finding, change: str) -> dict[str, Any] | None:
    if not (after := finding.lead.retest(FRESH, change)):
        return None
    comparison = comparison_with(finding.case.evidence, change)
    return {
        "change": change,
        "cures": after.side < 0,
        **after.estimate.as_data(),
        **_tests_data(finding, change),
        "side_effects": {fault.kind: len(cases) for fault, cases in side_effects(finding, change).items()},
        "worsens": comparison.side_effects_data() if comparison else [],
        "command": command_of(finding.fault, finding.case.at(FRESH, change)),
    }
