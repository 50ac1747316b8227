"""The readings of the rules, and the stand-in Horde, ranked by how far they move the answers."""

from dataclasses import dataclass

from experiments.stats.intervals import Estimate, jointly
from experiments.stats.measures import KEY_MEASURES
from experiments.studies.audit.evidence import CaseResults, Evidence
from experiments.studies.audit.versions import BASE, OPEN_POINTS

WORTH_SETTLING = 0.03


@dataclass(frozen=True)
class LargestChange:
    """The largest change that a reading makes to any measure, in any case."""

    version: str
    case: CaseResults
    measure: str
    change: Estimate

    @property
    def size(self) -> Estimate:
        """Whatever its direction, in points of a rate."""
        scale = 1 / self.case.per_point(self.measure)
        ends = abs(self.change.low), abs(self.change.high)
        return Estimate(abs(self.change.value), min(ends) if self.change.side() else 0, max(ends)) * scale


def ranking(evidence: Evidence) -> list[LargestChange]:
    """By the least that each is sure to do, so that noise ranks last."""
    asked = [
        (version, case, measure)
        for case in evidence.cases
        for version in case.versions(*OPEN_POINTS)
        for measure in (
            *KEY_MEASURES,
            *(bot for bot in case[BASE].measures("bot_") if bot in case[version].measures("bot_")),
        )
    ]
    confidence = jointly(len(asked))
    moves = [
        LargestChange(version, case, measure, case.change(version, measure, confidence))
        for version, case, measure in asked
    ]
    largest: dict[str, LargestChange] = {}
    for move in sorted(moves, key=lambda move: (-move.size.low, -move.size.value)):
        largest.setdefault(move.version, move)
    return list(largest.values())
