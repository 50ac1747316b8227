"""The first screen: the worst finding, what to do about it, and how much the table changes that."""

from experiments.language import _, plural
from experiments.language.wording import metric_name, unit_of
from experiments.reports.model import Chart
from experiments.reports.pages.audit import remedy
from experiments.reports.pages.audit.findings import tables_chart
from experiments.reports.pages.by_table import agreement_sentence, not_tried, table_chart, table_sentence
from experiments.stats.intervals import Estimate
from experiments.studies.audit.causes import Verdict
from experiments.studies.audit.evidence import FRESH, NO_STAND_INS, Evidence
from experiments.studies.audit.findings import HOLDING, NOT_TESTED, REVERSED
from experiments.studies.audit.naming import table_of
from experiments.studies.audit.versions import WIDE


def found(evidence: Evidence, verdict: Verdict) -> list[str]:
    standing = len(verdict.top) + len(verdict.lesser)
    doubtful = sum(cause.finding.depends_on == "bots" for cause in verdict.reversed)
    cases = plural("{n} case", "{n} cases", len(evidence.cases))
    counts = _(
        "In {cases} (each an Esprit and a player count), the audit finds {faults}",
        cases=cases,
        faults=plural("{n} fault", "{n} faults", standing)
        if standing
        else _("no fault that is both clear and large"),
    )
    if doubtful:
        counts += plural(
            ", and {n} more that depends on who plays",
            ", and {n} more that depend on who plays",
            doubtful,
        )
    return [f"{counts}.", *(cause.finding.text for cause in verdict.top[:1])]


def advice(evidence: Evidence, verdict: Verdict) -> str:
    if evidence.is_format_1:
        return _(
            "An earlier version made this audit, and its remedies had no bounds: run it again before you act."
        )
    if not evidence.run.finished:
        return _("This audit is not finished: resume it before you act.")
    if not verdict.top:
        return _("Reprint nothing on this evidence; the report ends with what to try at the next playtest.")
    cause = verdict.top[0]
    return remedy.sentence(cause.finding, cause.remedy) or _(
        "Look at this first; no remedy was searched for it."
    )


def by_table(evidence: Evidence, verdict: Verdict) -> str:
    """Of the remedy if there is one, else of the finding."""
    if not verdict.top:
        return table_sentence(metric_name("escape"), unit_of("escape"), _widest_escapes(evidence)[1])
    cause = verdict.top[0]
    lead, change = cause.finding.lead, "" if evidence.is_format_1 else cause.remedy or ""
    statuses = {s: lead.status_at(s, change) for s in lead.stages if s != NO_STAND_INS}
    holds = {
        table_of(evidence, stage): {HOLDING: True, REVERSED: False}.get(status)
        for stage, status in statuses.items()
        if status != NOT_TESTED
    }
    if len(holds) < 2:
        return not_tried()
    if not change:
        return agreement_sentence(holds)
    return remedy.by_table(holds, lead.status_at(NO_STAND_INS, change) == REVERSED)


def chart(evidence: Evidence, verdict: Verdict) -> Chart | None:
    for cause in (*verdict.top, *verdict.reversed):
        return tables_chart("first-finding", cause.finding, cause.remedy)
    name, escapes = _widest_escapes(evidence)
    what = f"{metric_name('escape')} ({name})"
    return table_chart("escapes-by-table", what, unit_of("escape"), escapes, "escape") if escapes else None


def _widest_escapes(evidence: Evidence) -> tuple[str, dict[str, Estimate]]:
    """By table, in the case where the tables differ most."""
    by_case = {
        case.name: {
            table_of(evidence, stage): case.at(stage)[WIDE].estimate("escape")
            for stage in (FRESH, *evidence.other_bots)
            if case.at(stage).has(WIDE)
        }
        for case in evidence.cases
    }
    spans = {
        name: max(values) - min(values)
        for name, escapes in by_case.items()
        if (values := [estimate.value for estimate in escapes.values()])
    }
    widest = max(spans, key=spans.__getitem__, default="")
    return widest, by_case.get(widest, {})
