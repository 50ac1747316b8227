"""The remedy that a finding was given, as its tests on fresh deals leave it."""

from experiments.stats.intervals import CONFIDENCE, jointly
from experiments.studies.audit.evidence import FIRST, FRESH, CaseResults
from experiments.studies.audit.faults.fault import Fault, Gauge
from experiments.studies.audit.faults.game import Level, NoWinner, SpiritSurvives, TooLong, TooShort
from experiments.studies.audit.findings import Finding

SPOILERS = (NoWinner(), SpiritSurvives(), TooLong(), TooShort())  # a remedy must leave a game to play
_WORTH_TRYING = 0.33  # the share of the way back to the line that a remedy must go


def can_have_remedy(finding: Finding) -> bool:
    """A fault in a stand-in leaves with it."""
    return finding.fault.has_remedy and not finding.lead.is_about_stand_in


def was_searched(finding: Finding) -> bool:
    return finding.fault.key in finding.case.evidence.spec.get("remedies", {})


def candidate_of(finding: Finding) -> str | None:
    """What the search found, as `key=value`."""
    evidence = finding.case.evidence
    if evidence.is_format_1:
        return _format_1_candidate(finding)
    return evidence.spec["remedies"].get(finding.fault.key)


def remedy_of(finding: Finding) -> str | None:
    """The candidate, if on fresh deals it helps in the finding's own case and does not spoil it."""
    change = candidate_of(finding)
    after = finding.lead.retest(FRESH, change) if change else None
    if not (change and after and after.improves_on(finding.gauge, _WORTH_TRYING)):
        return None
    return None if not finding.case.evidence.is_format_1 and new_faults(finding.case, change) else change


def new_faults(case: CaseResults, remedy: str) -> dict[Fault, Gauge]:
    """Those of the whole game that this case has with the remedy, and had not without."""
    confidence = jointly(len(SPOILERS) * len(case.evidence.versions))
    return {
        fault: after
        for fault in SPOILERS
        if (after := fault.measure(case.at(FRESH, remedy), confidence))
        and after.is_fault
        and fault.gauge(case.at(FIRST), CONFIDENCE).severity < 0
    }


def _format_1_candidate(finding: Finding) -> str | None:
    """Such an audit replayed the mildest of its own versions that helped, and did not note which."""
    versions = finding.case.versions("spirit_hp=", "actions.", "effects.", "rules.")
    tried = {v: finding.lead.retest(FIRST, v) for v in versions if isinstance(finding.fault, Level)}
    left = {v: g.severity for v, g in tried.items() if g and g.improves_on(finding.gauge, _WORTH_TRYING)}
    return min(left, key=lambda version: (max(left[version], -0.1), -left[version]), default=None)
