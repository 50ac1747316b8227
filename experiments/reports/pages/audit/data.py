"""The findings as JSON. docs/audit.md lists the keys."""

from typing import Any

from experiments.reports.pages.audit import remedy
from experiments.reports.pages.audit.commands import command_of, replay_of
from experiments.reports.pages.audit.statuses import reach
from experiments.studies.audit.causes import Cause, Verdict, gone_under
from experiments.studies.audit.evidence import FRESH
from experiments.studies.audit.findings import HOLDING, REVERSED, UNDECIDED, Finding, Occurrence
from experiments.studies.audit.remedies import remedy_of


def findings_data(verdict: Verdict) -> dict[str, Any]:
    lesser = [*verdict.lesser, *verdict.reversed]
    merged = [_finding(other, cause) for cause in (*verdict.top, *lesser) for other in cause.others]
    return {
        "findings": [_finding(cause.finding, cause) for cause in verdict.top],
        "other_findings": [*merged, *(_finding(cause.finding, cause) for cause in lesser)],
    }


def _identity(finding: Finding) -> dict[str, str]:
    return {"kind": finding.fault.kind, "subject": finding.fault.subject(finding.case)}


def _finding(finding: Finding, cause: Cause) -> dict[str, Any]:
    fault, case = finding.fault, finding.case
    change = remedy_of(finding) if case.evidence.is_format_1 else cause.remedy
    cell = case.evidence.cell(case.place(fault.versions[0]))
    return _identity(finding) | {
        "text": finding.text,
        **case.id._asdict(),
        "cases": len(finding.occurrences),
        "retested": finding.count(HOLDING, UNDECIDED, REVERSED),
        "holding": finding.count(HOLDING),
        "reach": reach(finding),
        "size": finding.gauge.estimate.as_data(),
        "status": finding.status,
        "tests": _tests(finding.lead),
        "depends_on": finding.depends_on,
        "told_with": None if finding is cause.finding else _identity(cause.finding),
        "gone_under": gone_under(finding),
        "stand_in": finding.lead.is_about_stand_in,
        "approximation": finding.lead.approximation or None,
        "command": command_of(fault, case),
        "replay": replay_of(finding),
        "game": fault.example(case),
        "cell": case.evidence.run.cells.index(cell) + 1 if cell else None,
        "advice": remedy.sentence(finding, change) or None,
        "remedy": _remedy(finding, change) if change else None,
    }


def _tests(one: Occurrence, change: str = "") -> dict[str, Any]:
    return {
        stage: {"status": one.status_at(stage, change)}
        | (gauge.estimate.as_data() if (gauge := one.retest(stage, change)) else {})
        for stage in one.stages
    }


def _remedy(finding: Finding, change: str) -> dict[str, Any] | None:
    if not (after := finding.lead.retest(FRESH, change)):
        return None
    statuses = remedy.retested(finding, change)
    return {
        "change": change,
        "cures": after.side < 0,
        **after.estimate.as_data(),
        "status": finding.lead.status(change),
        "tests": _tests(finding.lead, change),
        "retested": statuses.total(),
        "holding": statuses[HOLDING],
        "side_effects": {kind: len(cases) for kind, cases, _claim in remedy.side_effects(finding, change)},
        "command": command_of(finding.fault, finding.case.at(FRESH, change)),
    }
