"""From faults to findings: which are clear and matter, whether they hold, and how serious each is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from experiments.language import _
from experiments.stats.intervals import CONFIDENCE, jointly, with_interval
from experiments.studies.audit.evidence import FRESH, NO_STAND_INS, SEARCH, CaseResults, Evidence
from experiments.studies.audit.faults import KINDS
from experiments.studies.audit.faults.fault import Fault, Gauge
from experiments.studies.audit.versions import BASE, LEARNT
from experiments.studies.caveats import stand_ins

HOLDING, REVERSED, UNDECIDED, NOT_TESTED = "holding", "reversed", "undecided", "not_tested"

_REPEAT_WEIGHT = 0.7  # each further finding of one kind counts for this much of the one before
_STAND_IN_WEIGHT = 0.6  # a fault in a stand-in leaves with it


def worst_status(statuses: Iterable[str]) -> str:
    found = set(statuses)
    return next((status for status in (REVERSED, UNDECIDED, HOLDING) if status in found), NOT_TESTED)


@dataclass(frozen=True, eq=False)
class Occurrence:
    """A fault in one case. The gauge's interval holds for all the audit's comparisons together."""

    fault: Fault
    case: CaseResults
    gauge: Gauge
    stages: Sequence[str]  # the tests that apply to it, run or not

    def retest(self, stage: str, remedy: str = "") -> Gauge | None:
        return self.fault.measure(self.case.at(stage, remedy), CONFIDENCE)

    def status_at(self, stage: str, remedy: str = "") -> str:
        """Of the claim that the fault is there; with a `remedy`, of the claim that it is gone."""
        if not (gauge := self.retest(stage, remedy)):
            return NOT_TESTED
        return {1: HOLDING, 0: UNDECIDED, -1: REVERSED}[-gauge.side if remedy else gauge.side]

    def status(self, remedy: str = "") -> str:
        """That of the test which it passed least well."""
        return worst_status(self.status_at(stage, remedy) for stage in self.stages)

    @property
    def status_among_fast_bots(self) -> str:
        """The search bot tests one case alone, so it has no say in which."""
        return worst_status(self.status_at(stage) for stage in self.stages if stage != SEARCH)

    @property
    def approximation(self) -> str:
        """How the rows of the card that it is about differ from its text."""
        card = self.fault.card(self.case)
        return card.approximation if card else ""

    @property
    def is_about_stand_in(self) -> bool:
        return _is_about_stand_in(self.fault, self.case)


@dataclass(frozen=True, eq=False)
class Topic:
    """The cases in which one thing is at fault, the worst first."""

    occurrences: Sequence[Occurrence]
    gauges: Mapping[Fault, Mapping[CaseResults, Gauge]]  # in every case that can show each of its faults
    confidence: float  # at which they were measured


class Finding:
    """A topic with its tests as they now stand. It is told by its `lead`: the worst case that holds."""

    def __init__(self, topic: Topic) -> None:
        self.occurrences = found = topic.occurrences
        tested = found[:1] if found[0].case.evidence.is_format_1 else found
        self.statuses = dict.fromkeys(found, NOT_TESTED) | {one: one.status() for one in tested}
        self.lead = next((one for one in tested if one.status_among_fast_bots == HOLDING), found[0])
        self.fault, self.case, self.gauge = self.lead.fault, self.lead.case, self.lead.gauge
        self.status = self.statuses[self.lead]
        self.gauges, self.confidence = topic.gauges[self.fault], topic.confidence

    @property
    def standing(self) -> list[Occurrence]:
        """Those that no test reversed, the lead first."""
        others = (one for one, status in self.statuses.items() if status != REVERSED and one is not self.lead)
        return [self.lead, *others]

    def count(self, *statuses: str) -> int:
        return sum(status in statuses for status in self.statuses.values())

    @property
    def depends_on(self) -> str | None:
        """Why it was reversed: `chance`, `bots` or `stand_ins`."""
        if self.status != REVERSED:
            return None
        stage = next(stage for stage in self.lead.stages if self.lead.status_at(stage) == REVERSED)
        return {FRESH: "chance", NO_STAND_INS: "stand_ins"}.get(stage, "bots")

    @property
    def seriousness(self) -> float:
        return _seriousness(self.lead, len(self.occurrences if self.depends_on else self.standing))

    @property
    def text(self) -> str:
        return _(
            "Against {spirit} with {players} players, {claim}.",
            spirit=self.case.spirit,
            players=self.case.id.players,
            claim=self.fault.claim(self.case, with_interval(self.gauge.estimate, self.gauge.unit)),
        )


def suspects(evidence: Evidence) -> Iterator[tuple[Fault, CaseResults]]:
    for case in evidence.cases:
        for kind in KINDS:
            yield from ((fault, case) for fault in kind.suspected(case) if case.has(*fault.versions))


def topics(evidence: Evidence) -> list[Topic]:
    """What the first stage shows to be at fault."""
    asked = list(suspects(evidence))
    confidence = jointly(len(asked))
    gauges: dict[Fault, dict[CaseResults, Gauge]] = defaultdict(dict)
    for fault, case in asked:
        if gauge := fault.measure(case, confidence):
            gauges[fault][case] = gauge
    shown = [
        Occurrence(fault, case, gauge, _stages(fault, case))
        for fault, found in gauges.items()
        if not (fault.everywhere and any(gauge.severity < 0 for gauge in found.values()))
        for case, gauge in found.items()
        if gauge.is_fault
    ]
    by_kind: dict[tuple[object, str], dict[CaseResults, Occurrence]] = defaultdict(dict)
    for one in sorted(shown, key=lambda one: -one.gauge.severity):
        by_kind[one.fault.topic, one.fault.kind].setdefault(one.case, one)
    worst: dict[object, Topic] = {}
    for cases in sorted(
        (list(c.values()) for c in by_kind.values()), key=lambda c: -_seriousness(c[0], len(c))
    ):
        worst.setdefault(cases[0].fault.topic, Topic(cases, gauges, confidence))
    return list(worst.values())


def ranked(found: Iterable[Topic]) -> list[Finding]:
    """The most serious first."""
    earlier: Counter[str] = Counter()
    scores = {}
    for finding in sorted(map(Finding, found), key=lambda f: (-f.seriousness, -f.gauge.severity)):
        scores[finding] = finding.seriousness * _REPEAT_WEIGHT ** earlier[finding.fault.kind]
        earlier[finding.fault.kind] += 1
    return sorted(scores, key=lambda finding: -scores[finding])


def _seriousness(lead: Occurrence, cases: int) -> float:
    breadth = cases / len(lead.case.evidence.versions)
    weight = lead.fault.weight * (_STAND_IN_WEIGHT if lead.is_about_stand_in else 1)
    return weight * (0.4 + 0.6 * min(lead.gauge.severity, 1)) * (0.6 + 0.4 * breadth)


def _is_about_stand_in(fault: Fault, case: CaseResults) -> bool:
    card = fault.card(case)
    return bool(card and card.stand_in)


def _stages(fault: Fault, case: CaseResults) -> list[str]:
    stages = [FRESH, *case.evidence.other_bots, SEARCH]
    removable = stand_ins([case[BASE].scenario]).keys() & {"effect", "character"}
    apart = _is_about_stand_in(fault, case) or LEARNT in fault.versions  # which learnt with those cards
    return [*stages, NO_STAND_INS] if removable and not apart else stages
