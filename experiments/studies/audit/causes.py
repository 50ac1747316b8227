"""Which findings have one cause, and under which heading each cause is told."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from experiments.stats.intervals import CONFIDENCE, jointly
from experiments.studies.audit.evidence import FIRST, FRESH
from experiments.studies.audit.faults.fault import Gauge
from experiments.studies.audit.faults.shifts import EffectFault, OpenRule
from experiments.studies.audit.findings import Finding, Occurrence, Topic, ranked
from experiments.studies.audit.remedies import SPOILERS, new_faults, remedy_of
from experiments.studies.audit.versions import OPEN_POINTS, WIDE, split

MOST_FINDINGS = 10
_MOST_OF_IT = 0.5  # of the way back to the line


@dataclass(frozen=True, eq=False)
class Cause:
    """A finding, and the others that it accounts for. The remedy may have been found for one of those."""

    finding: Finding
    remedy: str | None
    others: list[Finding]


@dataclass(frozen=True)
class Causes:
    top: list[Cause]  # no test reversed them
    lesser: list[Cause]
    reversed: list[Cause]


def by_cause(topics: Iterable[Topic]) -> Causes:
    causes = _causes(sorted(ranked(topics), key=lambda finding: bool(finding.depends_on)))
    standing = [cause for cause in causes if not cause.finding.depends_on]
    return Causes(standing[:MOST_FINDINGS], standing[MOST_FINDINGS:], causes[len(standing) :])


def gone_under(finding: Finding) -> list[str]:
    """The other readings and Hordes under which it is clearly not there. For a fault of the game as it is."""
    readings = list(finding.case.versions(*OPEN_POINTS)) if finding.fault.versions == (WIDE,) else []
    gauges = {v: finding.fault.gauged(finding.case.at(FIRST, v), jointly(len(readings))) for v in readings}
    return [version for version, gauge in gauges.items() if gauge and gauge.side < 0]


def cured_cases(finding: Finding, remedy: str) -> int:
    return sum(_is_gone(one.retest(FRESH, remedy)) for one in finding.standing)


def _causes(findings: Sequence[Finding]) -> list[Cause]:
    """A finding that is told in place of a more serious one takes that one's rank."""
    left, causes = list(findings), []
    remedies = {finding: remedy_of(finding) for finding in findings}
    searched = dict.fromkeys(findings[0].case.evidence.spec.remedies.values() if findings else ())
    while left:
        peers = [other for other in left if bool(other.depends_on) == bool(left[0].depends_on)]
        head = next((other for other in peers if _tells_better(other, remedies[other], left[0])), left[0])
        left.remove(head)
        borrowed = (r for r in searched if r and _is_cured_by(head, r) and not new_faults(head.case, r))
        options = [
            Cause(head, remedy, [other for other in left if _accounts_for(head, remedy, other)])
            for remedy in (remedies[head], *borrowed)
        ]
        causes.append(max(options, key=lambda cause: (bool(cause.remedy), len(cause.others))))
        left = [other for other in left if other not in causes[-1].others]
    return causes


def _tells_better(other: Finding, remedy: str | None, first: Finding) -> bool:
    """An Effet says more than the harm that it does. A spoilt game says more than the open rule behind it,
    and than any other symptom of the same case.
    """
    if isinstance(first.fault, OpenRule):
        return other.fault in SPOILERS and _accounts_for(other, remedy, first)
    if other.fault in SPOILERS and first.fault.is_symptom and first.fault not in SPOILERS:
        return any(one.case == first.case and one.gauge.severity > _MOST_OF_IT for one in other.standing)
    return _is_done_by(first, other)


def _accounts_for(head: Finding, remedy: str | None, other: Finding) -> bool:
    if isinstance(other.fault, OpenRule):
        reading = other.fault.version
        return split(reading)[0] == split(remedy or "")[0] or (
            head.fault.is_symptom and reading in gone_under(head)
        )
    if other.fault.family and other.fault.family == head.fault.family:
        return other.case in (one.case for one in head.occurrences)
    return _is_done_by(other, head) or _is_cured_by(other, remedy)


def _is_cured_by(symptom: Finding, remedy: str | None) -> bool:
    if not (remedy and symptom.fault.is_symptom):
        return False
    return _mostly(symptom, lambda one: _is_gone(one.retest(FRESH, remedy)))


def _is_done_by(symptom: Finding, effect: Finding) -> bool:
    """Whether most of the symptom goes when a blank takes the Effet's place."""
    if not (symptom.fault.is_symptom and isinstance(effect.fault, EffectFault)):
        return False
    blank = effect.fault.version

    def eases(one: Occurrence) -> bool:
        without = one.fault.gauged(one.case.at(FIRST, blank), CONFIDENCE)
        return bool(without and without.improves_on(one.gauge, _MOST_OF_IT))

    return _mostly(symptom, eases)


def _mostly(finding: Finding, holds: Callable[[Occurrence], bool]) -> bool:
    """In the case by which it is told, and in most of its cases."""
    return holds(finding.lead) and sum(map(holds, finding.standing)) > len(finding.standing) / 2


def _is_gone(gauge: Gauge | None) -> bool:
    return bool(gauge and gauge.side < 0)
