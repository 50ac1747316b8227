"""The questions that more games could still settle, at each step of an audit."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from experiments.stats.intervals import CONFIDENCE, jointly
from experiments.stats.measures import KEY_MEASURES
from experiments.studies.audit.causes import by_cause, cured_cases
from experiments.studies.audit.evidence import FIRST, FRESH, SLOW, CaseResults, Evidence
from experiments.studies.audit.faults.shifts import DeadlyEffect
from experiments.studies.audit.findings import (
    NOT_TESTED,
    REVERSED,
    UNDECIDED,
    Finding,
    Occurrence,
    Topic,
    suspects,
)
from experiments.studies.audit.open_points import WORTH_SETTLING, LargestChange
from experiments.studies.audit.remedies import candidate_of
from experiments.studies.audit.schedule import Question
from experiments.studies.audit.versions import BASE, CHOSEN, EFFECTS, OPEN_POINTS, UNWARY, WIDE, hp_version

_SURE = 0.98  # before the allowance for an early look, which makes it 99.9%
_WORTH_A_COPY = 0.05  # the change in a rate by which one copy of an Action would matter


def first_stage(evidence: Evidence) -> Iterator[Question]:
    """A suspect goes on until it is cleared or proved."""
    asked = list(suspects(evidence))
    for fault, case in asked:
        if case.games(*fault.versions) < evidence.looks(FIRST).ceiling:
            gauge = fault.gauged(case, _SURE)
            if gauge and not gauge.is_short_of_the_line:
                proof = fault.gauged(case, jointly(len(asked)))
                if not (proof and proof.is_fault):
                    yield case, fault.versions
    for case in evidence.cases:
        yield from _avoided_effects(case)
        if case.has(CHOSEN):  # for its table of picks
            yield from briefly(case, CHOSEN)
    yield from _largest_changes(evidence, OPEN_POINTS, WORTH_SETTLING)
    yield from _largest_changes(evidence, ("actions.",), _WORTH_A_COPY)


def _avoided_effects(case: CaseResults) -> Iterator[Question]:
    """Where bots die more often once they stop looking ahead, each Effet is blanked among those bots too."""
    if not case.has(UNWARY):
        return
    more_deaths = case.change(UNWARY, "no_winner", CONFIDENCE)
    if more_deaths.low > DeadlyEffect.line:
        blanks = (f"{UNWARY} {version}" for version in list(case.versions(*EFFECTS)))
        yield from ((case, (UNWARY, version)) for version in blanks if not case.has(version))
    elif more_deaths.high > 2 * DeadlyEffect.line:
        yield case, (BASE, UNWARY)


def _largest_changes(evidence: Evidence, starts: Sequence[str], matters: float) -> Iterator[Question]:
    """Where a version may change most, by enough to matter. Only the likeliest case plays to the end."""
    changes: dict[str, list[LargestChange]] = defaultdict(list)
    for case in evidence.cases:
        for v in case.versions(*starts):
            changes[v] += [LargestChange(v, case, m, case.change(v, m, 0.8)) for m in KEY_MEASURES]
    for version, found in changes.items():
        bar = max(matters, *(change.size.low for change in found))
        rivals = [change for change in found if change.size.high > bar]
        short = [step for change in rivals for step in briefly(change.case, BASE, version)]
        likeliest = sorted(rivals, key=lambda change: change.size.low)[-1:]
        yield from short or ((change.case, (BASE, version)) for change in likeliest)


def told_cases(topics: Sequence[Topic]) -> Iterator[Question]:
    """The case by which a finding is told plays to the end, so that its figure is as exact as can be."""
    return ((finding.case, finding.fault.versions) for finding in map(Finding, topics))


def retests(topics: Sequence[Topic]) -> Iterator[Question]:
    """Every finding, in every case that shows it, and its remedy."""
    for topic in topics:
        worst = topic[0]
        hope = next((one for one in topic if one.status_among_fast_bots != REVERSED), worst)
        for one in topic:
            yield from _undecided(one, leads=one in (worst, hope))
    told = by_cause(topics)
    findings = [
        f for cause in (*told.top, *told.lesser, *told.reversed) for f in (cause.finding, *cause.others)
    ]
    for cause in told.top:
        yield from _shown_tests(cause.finding)
        if remedy := candidate_of(cause.finding):
            mended = cause.finding.case.at(FRESH, remedy)
            yield from briefly(mended, WIDE)
            if not cause.remedy:  # it has yet to show that it helps
                yield mended, cause.finding.fault.versions
        if cause.remedy:
            yield from _remedy_tests(cause.finding, cause.remedy, findings)


def tables_and_hp(evidence: Evidence) -> Iterator[Question]:
    """How each table plays each case, as it is and with the PV chosen for it."""
    for case in evidence.cases:
        for stage in (FRESH, *evidence.other_bots):
            yield from briefly(case.at(stage), WIDE)
            if f"{case.id.spirit} {case.id.players}" in evidence.spec.hp:
                yield from briefly(
                    case.at(stage), hp_version(evidence.spec, case.id), share=4 if stage == FRESH else 16
                )


def _remedy_tests(finding: Finding, remedy: str, others: Sequence[Finding]) -> Iterator[Question]:
    """The finding's own tests; what it does to every case; and whether it cures other findings too."""
    for one in finding.standing:
        yield from _undecided(one, one is finding.lead, remedy)
    yield from _shown_tests(finding, remedy)
    for case in finding.case.evidence.cases:
        if not case.at(FRESH, remedy).has(WIDE):
            yield case.at(FRESH, remedy), [WIDE]
    for other in others:
        if other.fault.is_symptom:
            for one in other.standing if cured_cases(other, remedy) else [other.lead]:
                if one.status_at(FRESH, remedy) in (NOT_TESTED, UNDECIDED):
                    mended, versions = one.case.at(FRESH, remedy), one.fault.versions
                    yield from [(mended, versions)] if one is other.lead else briefly(mended, *versions)


def _undecided(one: Occurrence, leads: bool, remedy: str = "") -> Iterator[Question]:
    """A case that may tell its finding plays to the end. Another plays briefly, until a test reverses it."""
    statuses = {stage: one.status_at(stage, remedy) for stage in one.stages if stage not in SLOW}
    for stage, status in statuses.items():
        case, versions = one.case.at(stage, remedy), one.fault.versions
        if not case.has(*versions) or (status == UNDECIDED and leads):
            yield case, versions
        elif status == UNDECIDED and one.status(remedy) != REVERSED:
            yield from briefly(case, *versions)


def _shown_tests(finding: Finding, remedy: str = "") -> Iterator[Question]:
    """Those of its own case are drawn, so they play more than it takes to settle them."""
    for stage in finding.lead.stages:
        if stage not in SLOW:
            yield from briefly(finding.case.at(stage, remedy), *finding.fault.versions)


def briefly(case: CaseResults, *versions: str, share: int = 4) -> Iterator[Question]:
    """Up to a quarter of a version's games."""
    most = min(case.evidence.spec.games, case.evidence.looks(case.stage).ceiling)
    if case.games(*versions) < max(most // share, 1):
        yield case, versions
