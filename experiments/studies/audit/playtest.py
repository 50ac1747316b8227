"""What bots cannot settle, and how many real games would."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from experiments.stats.sample_size import Plan, plan_for_means, plan_for_rates
from experiments.studies.audit.causes import Cause, Causes
from experiments.studies.audit.evidence import FRESH, CaseResults, Evidence
from experiments.studies.audit.faults.fault import Observation, observed
from experiments.studies.audit.findings import Finding
from experiments.studies.audit.versions import WIDE

# Does a remedy work with people? Does a way of playing pay among them? Which table do they play like?
REMEDY, PLOY, TABLE = "remedy", "ploy", "table"
_MOST_PLAYTESTS = 5


@dataclass(frozen=True)
class Playtest:
    """Real games that tell two predictions apart. `feared` is what the finding's fault would show."""

    kind: str
    case: CaseResults
    feared: Observation
    hoped: Observation
    plan: Plan
    finding: Finding | None = None
    remedy: str = ""
    stages: tuple[str, str] = (FRESH, FRESH)  # whose bots predict each

    @property
    def fears_more(self) -> bool:
        return self.feared.estimate.value > self.hoped.estimate.value


def playtests(evidence: Evidence, verdict: Causes) -> list[Playtest]:
    """The first remedy, then those that take the fewest games."""
    remedies = [playtest for cause in verdict.top for playtest in _of_remedy(cause)]
    causes = [*verdict.top, *(cause for cause in verdict.reversed if cause.finding.depends_on == "bots")]
    findings = [finding for cause in causes for finding in (cause.finding, *cause.others)]
    ploys = [playtest for finding in findings for playtest in _of_ploy(finding)]
    doubts = [playtest for cause in causes[len(verdict.top) :] for playtest in _of_doubt(cause.finding)]
    doubts = doubts or sorted(_of_tables(evidence), key=lambda playtest: playtest.plan.games)[:1]
    others = sorted([*ploys[:1], *doubts], key=lambda playtest: playtest.plan.games)
    return [*remedies[:1], *others][:_MOST_PLAYTESTS]


def _plan(one: Observation, other: Observation) -> Plan | None:
    """From the nearer ends of their intervals, so that noise in the predictions promises nothing."""
    low, high = sorted((one, other), key=lambda observation: observation.estimate.value)
    if not low.estimate.high < high.estimate.low:
        return None
    if low.sd is None or high.sd is None:
        return plan_for_rates(low.estimate.high, high.estimate.low)
    return plan_for_means(low.estimate.high, low.sd, high.estimate.low, high.sd)


def _observation(finding: Finding, stage: str, remedy: str = "") -> Observation | None:
    case = finding.case.at(stage, remedy)
    return finding.fault.observation(case) if finding.lead.retest(stage, remedy) else None


def _of_remedy(cause: Cause) -> Iterator[Playtest]:
    for finding in (cause.finding, *cause.others) if cause.remedy else ():
        before, after = (_observation(finding, FRESH, remedy) for remedy in ("", cause.remedy or ""))
        if before and after and (plan := _plan(before, after)):
            yield Playtest(REMEDY, finding.case, before, after, plan, finding, cause.remedy or "")


def _of_ploy(finding: Finding) -> Iterator[Playtest]:
    case = finding.case.at(FRESH)
    wins = finding.fault.ploy_wins(case) if case.has(*finding.fault.versions) else None
    if wins and (plan := _plan(*wins)):
        yield Playtest(PLOY, case, *wins, plan, finding)


def _of_doubt(finding: Finding) -> Iterator[Playtest]:
    """Between the table at which it is worst and the one at which it is least."""
    stages = (FRESH, *finding.case.evidence.other_bots)
    severities = {stage: gauge.severity for stage in stages if (gauge := finding.lead.retest(stage))}
    order = sorted(severities, key=severities.__getitem__, reverse=True)
    yield from _between(finding.case, {stage: _observation(finding, stage) for stage in order}, finding)


def _of_tables(evidence: Evidence) -> Iterator[Playtest]:
    for case in evidence.cases:
        for measure in ("escape", "turns"):
            stages = [stage for stage in (FRESH, *evidence.other_bots) if case.at(stage).has(WIDE)]
            found = [(stage, observed(case.at(stage), measure)) for stage in stages]
            yield from _between(case, dict(sorted(found, key=lambda pair: -pair[1].estimate.value)), None)


def _between(
    case: CaseResults, by_stage: Mapping[str, Observation | None], finding: Finding | None
) -> Iterator[Playtest]:
    """The first of these stages against the last."""
    known = [(stage, observation) for stage, observation in by_stage.items() if observation]
    if known and (plan := _plan(known[0][1], known[-1][1])):
        yield Playtest(
            TABLE, case, known[0][1], known[-1][1], plan, finding, stages=(known[0][0], known[-1][0])
        )
