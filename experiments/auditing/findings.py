"""From faults to findings: which are clear and matter, how serious each is, and whether it holds."""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cached_property

from experiments.auditing.evidence import FRESH, NO_STAND_INS, Evidence, Seen
from experiments.auditing.faults import KINDS
from experiments.auditing.faults.fault import Fault, Gauge
from experiments.auditing.faults.shifts import OPEN_POINTS
from experiments.auditing.versions import BASE
from experiments.caveats import stand_ins
from experiments.language import _
from experiments.stats.intervals import CONFIDENCE, jointly
from experiments.wording import with_interval

MOST_FINDINGS = 10
SEARCH = "bots=search"
HOLDING, REVERSED, UNDECIDED, NOT_TESTED = "holding", "reversed", "undecided", "not_tested"

_REPEAT = 0.7  # each further finding of one kind counts for this much of the one before
_OUR_CARD = 0.6  # a fault in a stand-in leaves with it
_LEVERS = ("spirit_hp=", "actions.", "effects.", "rules.")
_WORTH_TRYING = 0.33  # the share of the way back to the line that a remedy must go


@dataclass(frozen=True)
class Finding:
    """A fault in its worst case. The gauges' intervals hold for all the audit's comparisons together."""

    fault: Fault
    seen: Seen
    gauges: dict[Seen, Gauge]  # in every case that can show it
    cases: int  # in how many a fault of its topic and kind shows

    @property
    def gauge(self) -> Gauge:
        return self.gauges[self.seen]

    @property
    def seriousness(self) -> float:
        breadth = self.cases / len(self.seen.evidence.cases)
        weight = self.fault.weight * (_OUR_CARD if self.about_stand_in else 1)
        return weight * (0.4 + 0.6 * min(self.gauge.depth, 1)) * (0.6 + 0.4 * breadth)

    @property
    def text(self) -> str:
        return _(
            "Against {spirit} with {players} players, {claim}.",
            spirit=self.seen.spirit,
            players=self.seen.case.players,
            claim=self.fault.claim(self.seen, with_interval(self.gauge.estimate, self.gauge.unit)),
        )

    @property
    def about_stand_in(self) -> bool:
        card = self.fault.card(self.seen)
        return bool(card and card.stand_in)

    @property
    def stages(self) -> list[str]:
        """The tests that apply to it, run or not."""
        stages = [FRESH, *self.seen.evidence.other_bots, SEARCH]
        removable = stand_ins([self.seen[BASE].scenario]).keys() & {"effect", "character"}
        return [*stages, NO_STAND_INS] if removable and not self.about_stand_in else stages

    def retest(self, stage: str) -> Gauge | None:
        """None if it was not played, or if no game got far enough to show the fault."""
        again = self.seen.at(stage)
        gauge = self.fault.gauge(again, CONFIDENCE) if again.has(*self.fault.versions) else None
        return gauge if gauge and gauge.estimate.known else None

    def status_at(self, stage: str) -> str:
        gauge = self.retest(stage)
        return {1: HOLDING, 0: UNDECIDED, -1: REVERSED}[gauge.side] if gauge else NOT_TESTED

    @property
    def status(self) -> str:
        """That of the test which it passed least well."""
        found = set(map(self.status_at, self.stages))
        return next((status for status in (REVERSED, UNDECIDED, HOLDING) if status in found), NOT_TESTED)

    @property
    def gone_under(self) -> list[str]:
        """The other readings and Hordes under which it is clearly not there. For faults of one version."""
        readings = list(self.seen.versions(*OPEN_POINTS)) if len(self.fault.versions) == 1 else []
        views = [self.seen.at(self.seen.stage, reading) for reading in readings]
        return [view.remedy for view in views if self.fault.gauge(view, jointly(len(views))).side < 0]

    @cached_property
    def remedy_to_try(self) -> str | None:
        """The single change that came nearest to curing it. Of those that well cure it, the mildest."""
        if not self.fault.mendable:
            return None
        tried = {
            v: self.fault.gauge(self.seen.at(self.seen.stage, v), CONFIDENCE)
            for v in self.seen.versions(*_LEVERS)
        }
        depths = {v: gauge.depth for v, gauge in tried.items() if gauge.estimate.known and self._helps(gauge)}
        return min(depths, key=lambda version: (max(depths[version], -0.1), -depths[version]), default=None)

    @property
    def remedy(self) -> tuple[str, Gauge] | None:
        """The change tried and what the gauge then shows, if it helped on fresh deals too."""
        mended = self.seen.at(FRESH, self.remedy_to_try or "")
        if not mended.remedy or not mended.has(BASE):
            return None
        gauge = self.fault.gauge(mended, CONFIDENCE)
        return (mended.remedy, gauge) if self._helps(gauge) else None

    def _helps(self, mended: Gauge) -> bool:
        enough = self.gauge.estimate.value + _WORTH_TRYING * (self.gauge.line - self.gauge.estimate.value)
        return replace(mended, line=enough, glaring=2 * enough - self.gauge.line).side < 0


def all_findings(evidence: Evidence) -> list[Finding]:
    """One for each topic that is at fault, most serious first."""
    suspects = [
        (fault, seen)
        for seen in evidence.cases
        for kind in KINDS
        for fault in kind.suspected(seen)
        if seen.has(*fault.versions)
    ]
    confidence = jointly(len(suspects))
    gauges: dict[Fault, dict[Seen, Gauge]] = defaultdict(dict)
    faulty: dict[tuple[object, str], set[Seen]] = defaultdict(set)
    for fault, seen in suspects:
        if (gauge := fault.gauge(seen, confidence)).estimate.known:
            gauges[fault][seen] = gauge
            if gauge.is_fault:
                faulty[fault.topic, fault.kind].add(seen)
    findings = [
        Finding(
            fault, max(shown, key=lambda seen: found[seen].depth), found, len(faulty[fault.topic, fault.kind])
        )
        for fault, found in gauges.items()
        if (shown := [seen for seen, gauge in found.items() if gauge.is_fault])
        and not (fault.everywhere and any(gauge.depth < 0 for gauge in found.values()))
    ]
    return _ranked(findings)


def _ranked(findings: list[Finding]) -> list[Finding]:
    worst: dict[object, Finding] = {}
    for finding in sorted(findings, key=lambda finding: (-finding.seriousness, -finding.gauge.depth)):
        worst.setdefault(finding.fault.topic, finding)
    earlier: Counter[str] = Counter()
    scored = []
    for finding in worst.values():
        scored.append((finding.seriousness * _REPEAT ** earlier[finding.fault.kind], finding))
        earlier[finding.fault.kind] += 1
    return [finding for _score, finding in sorted(scored, key=lambda pair: -pair[0])]
