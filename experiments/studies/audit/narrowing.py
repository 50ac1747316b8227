"""More games for the findings whose figures are still rough."""

from collections.abc import Sequence

from experiments.language.wording import POINTS, RATE
from experiments.studies.audit.evidence import FIRST, Evidence
from experiments.studies.audit.findings import Finding, Topic, ranked
from experiments.studies.audit.schedule import Schedule
from experiments.studies.audit.versions import BASE, WIDE

EXTRA_GAMES = 2  # at most, in times those of the game as it is, over all the cases
_NEAR_ENOUGH = 0.03  # of the figure itself, on each side
_LAST_DIGIT = 0.0005  # half of that with which a rate is usually written


def narrow(schedule: Schedule, found: Sequence[Topic]) -> bool:
    """The most serious first, while the extra games last. False if none was played."""
    went_on = False
    for finding in ranked(found):
        case, versions = finding.case, finding.fault.versions
        for look in case.looks(*versions).further:
            if case.games(*versions) < look and _is_rough(finding):
                cost = sum(max(look - case.games(version), 0) for version in versions if version != BASE)
                if cost > _games_left(schedule.evidence):
                    break
                schedule.bring(case, versions, look)
                went_on = True
    return went_on


def _is_rough(finding: Finding) -> bool:
    gauge = finding.fault.measure(finding.case, finding.confidence) or finding.gauge
    finest = _LAST_DIGIT if gauge.unit in (RATE, POINTS) else 0
    return gauge.estimate.half_width > max(_NEAR_ENOUGH * abs(gauge.estimate.value), finest)


def _games_left(evidence: Evidence) -> int:
    """The base costs none, since its games are the first of the wide version's."""
    spent = sum(
        max((cell.games or 0) - evidence.looks(FIRST, cell.labels["version"] == WIDE).ceiling, 0)
        for cell in evidence.run.cells
        if cell.labels["stage"] == FIRST and cell.labels["version"] != BASE
    )
    return EXTRA_GAMES * len(evidence.versions) * evidence.looks(FIRST, wide=True).ceiling - spent
