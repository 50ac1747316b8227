"""The readings of the rules, and the stand-in Horde, ranked by how far they move the answers."""

from dataclasses import dataclass

from experiments.auditing.evidence import Evidence, Seen
from experiments.auditing.faults.shifts import OPEN_POINTS
from experiments.auditing.versions import BASE
from experiments.stats.intervals import Estimate, jointly
from experiments.stats.result import KEY_METRICS

WORTH_SETTLING = 0.03
_TURNS_PER_POINT = 3  # a change of 3% in length counts as one point in a rate


@dataclass(frozen=True)
class Move:
    """The largest change that a reading makes to any measure, in any case."""

    version: str
    seen: Seen
    metric: str
    change: Estimate

    @property
    def size(self) -> Estimate:
        """Whatever its direction, in points of a rate."""
        scale = (
            1 / (_TURNS_PER_POINT * self.seen[BASE].estimate("turns").value) if self.metric == "turns" else 1
        )
        change, size = self.change, abs(self.change.value)
        return Estimate(size, max(size - change.half_width, 0), size + change.half_width) * scale


def ranking(evidence: Evidence) -> list[Move]:
    """By the least that each is sure to do, so that noise ranks last."""
    asked = [
        (version, seen, metric)
        for seen in evidence.cases
        for version in seen.versions(*OPEN_POINTS)
        for metric in (
            *KEY_METRICS,
            *(bot for bot in seen[BASE].bots if bot in seen[version].bots),
        )
    ]
    confidence = jointly(len(asked))
    moves = [
        Move(version, seen, metric, seen.change(version, metric, confidence))
        for version, seen, metric in asked
    ]
    largest: dict[str, Move] = {}
    for move in sorted(moves, key=lambda move: (-move.size.low, -move.size.value)):
        largest.setdefault(move.version, move)
    return list(largest.values())
