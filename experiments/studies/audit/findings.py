"""From faults to findings: which are clear and matter, whether they hold, and how serious each is."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from experiments.language import _
from experiments.stats.intervals import CONFIDENCE, jointly, with_interval
from experiments.studies.audit.evidence import (
    EXPERTS,
    FRESH,
    NO_STAND_INS,
    SEARCH,
    SLOW,
    CaseResults,
    Evidence,
    is_table,
)
from experiments.studies.audit.faults import KINDS
from experiments.studies.audit.faults.fault import Fault, Gauge
from experiments.studies.audit.versions import BASE, LEARNT
from experiments.studies.grounds import stand_ins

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

    def retest(self, stage: str, remedy: str = "") -> Gauge | None:
        return self.fault.gauged(self.case.at(stage, remedy), CONFIDENCE)

    def status_at(self, stage: str, remedy: str = "") -> str:
        """Of the claim that the fault is there; with a `remedy`, of the claim that it is gone."""
        if not (gauge := self.retest(stage, remedy)):
            return NOT_TESTED
        return {1: HOLDING, 0: UNDECIDED, -1: REVERSED}[-gauge.side if remedy else gauge.side]

    def status(self, remedy: str = "") -> str:
        """That of the test which it passed least well. A fault stands if a single table disagrees."""
        return self._status(self.stages, remedy)

    def _status(self, stages: Sequence[str], remedy: str = "") -> str:
        outvoted = [] if remedy or self.is_vetoed_by_tables else self.dissent
        return worst_status(self.status_at(stage, remedy) for stage in stages if stage not in outvoted)

    @property
    def is_vetoed_by_tables(self) -> bool:
        return len(self.dissent) >= min(2, len(self.evidence.other_bots))

    @property
    def evidence(self) -> Evidence:
        return self.case.evidence

    @property
    def dissent(self) -> list[str]:
        """The other tables that rule the fault out, as stages."""
        return [stage for stage in self.stages if is_table(stage) and self.status_at(stage) == REVERSED]

    @property
    def status_among_fast_bots(self) -> str:
        """The slow bots test one case alone, so they have no say in which."""
        return self._status([stage for stage in self.stages if stage not in SLOW])

    @property
    def approximation(self) -> str:
        """How the rows of the card that it is about differ from its text."""
        card = self.fault.card(self.case)
        return card.approximation if card else ""

    @property
    def is_about_stand_in(self) -> bool:
        card = self.fault.card(self.case)
        return bool(card and card.stand_in)

    @property
    def stages(self) -> list[str]:
        """The tests that apply to it, run or not. That of the experts is only for the first finding."""
        return [*self._usual_stages, *[EXPERTS] * self.case.at(EXPERTS).has(*self.fault.versions)]

    @cached_property
    def _usual_stages(self) -> list[str]:
        removable = stand_ins([self.case[BASE].scenario]).keys() & {"effect", "character"}
        apart = self.is_about_stand_in or LEARNT in self.fault.versions  # which learnt with those cards
        return [
            FRESH,
            *self.evidence.other_bots,
            SEARCH,
            *([NO_STAND_INS] if removable and not apart else []),
        ]


Topic = Sequence[Occurrence]  # the cases in which one thing is at fault, the worst first


class Finding:
    """A topic with its tests as they now stand. It is told by its `lead`: the worst case that holds."""

    def __init__(self, topic: Topic) -> None:
        self.occurrences, self._statuses = topic, {one: one.status() for one in topic}
        self.lead = next((one for one in topic if one.status_among_fast_bots == HOLDING), topic[0])
        self.fault, self.case, self.gauge = self.lead.fault, self.lead.case, self.lead.gauge
        self.status = self._statuses[self.lead]

    @property
    def standing(self) -> list[Occurrence]:
        """Those that no test reversed, the lead first."""
        others = (
            one for one, status in self._statuses.items() if status != REVERSED and one is not self.lead
        )
        return [self.lead, *others]

    def statuses(self, remedy: str = "") -> Counter[str]:
        """How many of its cases have each; with a `remedy`, how many of those that stand."""
        return Counter((one.status(remedy) for one in self.standing) if remedy else self._statuses.values())

    @property
    def depends_on(self) -> str | None:
        """Why it was reversed: `chance`, `bots` or `stand_ins`."""
        if self.status != REVERSED:
            return None
        if self.lead.status_at(FRESH) == REVERSED:
            return "chance"
        return "bots" if self.lead.is_vetoed_by_tables else "stand_ins"

    @property
    def seriousness(self) -> float:
        tables = 1 + len(self.lead.evidence.other_bots)
        sharing = max(tables - len(self.lead.dissent), 1) / tables
        return sharing * _seriousness(self.lead, len(self.occurrences if self.depends_on else self.standing))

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
        if gauge := fault.gauged(case, confidence):
            gauges[fault][case] = gauge
    shown = [
        Occurrence(fault, case, gauge)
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
        worst.setdefault(cases[0].fault.topic, cases)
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
