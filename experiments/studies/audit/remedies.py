"""The remedy that a finding was given, as its tests on fresh deals leave it, and what to advise of it."""

from functools import lru_cache

from experiments.judging import Advice, Comparison, Goal, Offer, Opinions, Verdict, Version
from experiments.language import _, plural
from experiments.stats.intervals import CONFIDENCE, jointly, with_interval
from experiments.stats.measures import KEY_MEASURES, unit_of
from experiments.studies.audit.evidence import FIRST, FRESH, NO_STAND_INS, CaseResults, Evidence
from experiments.studies.audit.faults.fault import Fault, Gauge, observed
from experiments.studies.audit.faults.game import NoWinner, SpiritSurvives, TooLong, TooShort
from experiments.studies.audit.faults.shifts import EffectFault, OpenRule
from experiments.studies.audit.faults.styles import DominantLine
from experiments.studies.audit.findings import HOLDING, NOT_TESTED, REVERSED, Finding
from experiments.studies.audit.naming import remedy_name, table_of
from experiments.studies.audit.versions import WIDE, split
from sim.keys import HOUSE

# A remedy must leave a game to play.
SPOILERS = tuple(kind(*kind.measures) for kind in (NoWinner, SpiritSurvives, TooLong, TooShort))
_WORTH_TRYING = 0.33  # the share of the way back to the line that a remedy must go


def can_have_remedy(finding: Finding) -> bool:
    """A fault in a stand-in leaves with it."""
    return finding.fault.has_remedy and not finding.lead.is_about_stand_in


def was_searched(finding: Finding) -> bool:
    return finding.fault.key in finding.case.evidence.spec.remedies


def candidate_of(finding: Finding) -> str | None:
    """What the search found, as `key=value`."""
    return finding.case.evidence.spec.remedies.get(finding.fault.key)


def remedy_of(finding: Finding) -> str | None:
    """The candidate, if on fresh deals it helps in the finding's own case and does not spoil it."""
    change = candidate_of(finding)
    after = finding.lead.retest(FRESH, change) if change else None
    helps = change and after and after.improves_on(finding.gauge, _WORTH_TRYING)
    return change if change and helps and not new_faults(finding.case, change) else None


def new_faults(case: CaseResults, remedy: str) -> dict[Fault, Gauge]:
    """Those of the whole game that this case has with the remedy, and had not without."""
    confidence = jointly(len(SPOILERS) * len(case.evidence.versions))
    return {
        fault: after
        for fault in SPOILERS
        if (after := fault.gauged(case.at(FRESH, remedy), confidence))
        and after.is_fault
        and fault.gauge(case.at(FIRST), CONFIDENCE).severity < 0
    }


def side_effects(finding: Finding, remedy: str) -> dict[Fault, dict[CaseResults, Gauge]]:
    """Each fault that it brings on, in each case where it does."""
    found: dict[Fault, dict[CaseResults, Gauge]] = {}
    for case in finding.case.evidence.cases:
        for fault, gauge in new_faults(case, remedy).items():
            found.setdefault(fault, {})[case.at(FRESH, remedy)] = gauge
    return found


@lru_cache(maxsize=16)
def comparison_with(evidence: Evidence, remedy: str) -> Comparison | None:
    """Today's game against the remedied one, on the fresh deals of every case."""
    cases = (case.at(FRESH) for case in evidence.cases)
    pairs = [case.pair(WIDE, remedy) for case in cases if case.has(WIDE, remedy)]
    goal = Goal.parse(evidence.spec.targets)
    before, after = (Version([pair[side] for pair in pairs], goal) for side in (0, 1))
    return Comparison(before, after) if pairs else None


def verdict_on(finding: Finding, remedy: str | None) -> Verdict:
    """The second opinions are on the remedy if there is one, else on the finding."""
    lead, after = finding.lead, finding.lead.retest(FRESH, remedy) if remedy else None
    statuses = {stage: lead.status_at(stage, remedy or "") for stage in lead.stages if stage != NO_STAND_INS}
    agree = {
        table_of(lead.case.evidence, stage): {HOLDING: True, REVERSED: False}.get(status)
        for stage, status in statuses.items()
        if status != NOT_TESTED
    }
    opinions = Opinions(agree=agree if len(agree) > 1 else None)
    if not (remedy and after):
        return Verdict(_without_remedy(finding), opinions=opinions)
    figure, size = _("that figure"), with_interval(after.estimate, after.unit)
    if isinstance(finding.fault, EffectFault):  # whose gauge is a difference, which would say little here
        game = observed(finding.case.at(FRESH, remedy), finding.fault.measure, finding.fault.versions[0])
        figure = _("“{text}”", text=game.name)
        size = with_interval(game.estimate, unit_of(finding.fault.measure))
    if spoilt := {case for cases in side_effects(finding, remedy).values() for case in cases}:
        size += plural(
            ", at the price of another fault in {n} case",
            ", at the price of another fault in {n} cases",
            len(spoilt),
        )
    about = {"change": remedy_name(finding.case, remedy), "figure": figure, "size": size}
    cure, partial = (
        (Advice.RULE_CURES, Advice.RULE_HELPS)
        if remedy.startswith(f"{HOUSE}.")
        else (Advice.CURE, Advice.PARTIAL_CURE)
    )
    advice = cure if after.side < 0 else partial
    offers, change = [Offer("remedy", dict([split(remedy)]))], comparison_with(lead.evidence, remedy)
    return Verdict(advice, about, comparison=change, opinions=opinions, offers=offers)


def _without_remedy(finding: Finding) -> Advice:
    reasons = {
        Advice.WRITE_RULE: isinstance(finding.fault, OpenRule),
        Advice.STAND_IN: finding.lead.is_about_stand_in,
        Advice.TRY_HABITS: isinstance(finding.fault, DominantLine),
        Advice.COMBINE_EDITS: was_searched(finding)
        and finding.fault.measure in (*KEY_MEASURES, "spirit_killed"),
        Advice.NEW_RULE: was_searched(finding),
        Advice.NO_TIME: finding.fault.has_remedy and finding.case.evidence.spec.out_of_time,
    }
    return next((advice for advice, holds in reasons.items() if holds), Advice.NO_REMEDY_SOUGHT)
