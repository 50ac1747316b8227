"""Looks for the one edit that cures a finding, with the search and the bounds that tuning uses."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from statistics import fmean
from typing import NamedTuple

from experiments.scenario import Scenario
from experiments.scenario.seating import without_foresight
from experiments.stats.intervals import CONFIDENCE
from experiments.stats.result import Result
from experiments.studies.audit.evidence import FIRST, FRESH, CaseResults, CellId
from experiments.studies.audit.faults.fault import Fault, Gauge
from experiments.studies.audit.faults.players import Unfair
from experiments.studies.audit.findings import Finding
from experiments.studies.audit.remedies import SPOILERS
from experiments.studies.audit.schedule import Schedule
from experiments.studies.audit.versions import WIDE
from experiments.studies.edits import Edit, Space, search
from experiments.studies.edits.trials import CONFIRMING
from sim.cards.vocabulary import CardType
from sim.settings import spell

_FEWEST_GAMES = 160
_RARELY_DEALT = 8  # times the games, for a card that is in only some of them
_MARGIN = 0.1  # of severity: a cure aims this far past the bar, so that fresh deals can confirm it
_AT_THE_WORST_TABLE = 0.5  # of the way back to the bar: a full cure there would be too strong for the others
_NEW_FAULT = 3  # among the audit's own bots, where it would void the remedy
_OTHER_FAULTS = 0.25  # what the faults that a case already has count for, beside the one to cure


class Site(NamedTuple):
    """A case and table at which edits are tried. With no fault, it is there to be left unspoilt."""

    case: CaseResults
    fault: Fault | None

    def cell_ids(self, remedy: str) -> list[CellId]:
        case = self.case.at(self.case.stage, remedy)
        return [case.cell_id(version) for version in (WIDE, *(self.fault.versions if self.fault else ()))]

    def after(self, remedy: str, results: Mapping[CellId, Result]) -> "_Tried":
        return _Tried(self.case.evidence, self.case.stage, self.case.id, remedy, results)


@dataclass(frozen=True)
class _Tried(CaseResults):
    """A case read from the search's games, which are no cells of the audit."""

    results: Mapping[CellId, Result] = field(default_factory=dict)

    def find(self, version: str, within: int | None = None) -> Result | None:
        return self.results.get(self.cell_id(version))


def search_remedy(schedule: Schedule, space: Space, finding: Finding) -> str | None:
    """As `key=value`; None if the deck as it is does best. A house rule is tried where no number cures."""
    case, sites = schedule.scenarios.cases[finding.case.id], _sites(finding)
    is_about_wins = isinstance(finding.fault, Unfair)
    usual = max(schedule.evidence.spec.games // 32, _FEWEST_GAMES) * (_RARELY_DEALT if is_about_wins else 1)

    def score(scenarios: Sequence[Scenario], games: int) -> list[float]:
        """The first heat has every edit in it, some of which slow the bots: it is run blind, in one case."""
        remedies, is_first = [_edit_between(case, scenario) for scenario in scenarios], games < usual // 2
        blind = is_first and not is_about_wins
        heat = sites[:1] if is_first else sites
        results = _play(schedule, heat, remedies, games, blind)
        return [fmean(_miss(site, site.after(remedy, results)) for site in heat) for remedy in remedies]

    edits = space.keeping(
        lambda edit: _may_cure(finding, space, edit) and space.allows({edit.key: edit.value}), [case]
    )
    best = search(edits, score, usual, most_edits=1)[0]
    blamed, number = finding.fault.card(finding.case), _edit_between(case, case.having(best.changes))
    if (not blamed or blamed.type is CardType.ACTION) and not _cures(schedule, sites[0], number, usual):
        rule = search(edits.of_house_rules(), score, usual, most_edits=1)[0]
        best = min(best, rule, key=lambda trial: trial.score)
    return _edit_between(case, case.having(best.changes)) or None


def _may_cure(finding: Finding, space: Space, edit: Edit) -> bool:
    """The fault of a card is mended on that card, or by a rule for an Action. Stand-ins are left alone."""
    blamed, edited = finding.fault.card(finding.case), edit.card
    if blamed and blamed.type is CardType.ACTION:
        return edit.key.startswith("rules.") or blamed.id in edit.key.split(".")
    if blamed:
        return bool(edited and (edited.type, edited.id) == (blamed.type, blamed.id))
    if edited and edited.type is CardType.SPIRIT:
        return edited.id == finding.case.id.spirit
    if edited and edited.type in (CardType.CHARACTER, CardType.PLACE):  # which is not in every game
        return not edited.stand_in and space.mends_outlier({edit.key: edit.value})
    return not (edited and edited.stand_in)


def _edit_between(case: Scenario, edited: Scenario) -> str:
    changes = (key for key, value in edited.options.items() if (key, value) not in case.options.items())
    return next((f"{key}={spell(edited.options[key])}" for key in changes), "")


def _sites(finding: Finding) -> list[Site]:
    """Its own case; its furthest case, at the table where it is worst; and a case that is free of it."""
    lead, evidence = finding.lead, finding.case.evidence
    furthest = max(finding.standing, key=lambda one: abs(one.case.id.players - lead.case.id.players))
    severities = {s: g.severity for s in (FRESH, *evidence.other_bots) if (g := furthest.retest(s))}
    sites = [Site(lead.case, lead.fault)]
    if severities:
        sites.append(Site(furthest.case.at(max(severities, key=severities.__getitem__)), furthest.fault))
    faulty = [one.case for one in finding.occurrences]
    free = [case for case in evidence.cases if case not in faulty]
    return [*sites, *([Site(free[len(free) // 2], None)] if free else [])]


def _cures(schedule: Schedule, site: Site, remedy: str, games: int) -> bool:
    tried = site.after(remedy, _play(schedule, [site], [remedy], CONFIRMING * games, blind=False))
    return bool(site.fault and (gauge := site.fault.gauged(tried, CONFIDENCE)) and _left(gauge) < 0)


def _play(
    schedule: Schedule, sites: Sequence[Site], remedies: Sequence[str], games: int, blind: bool
) -> dict[CellId, Result]:
    """On the deals of the first stage, so that the fresh ones can test the choice."""
    cell_ids = dict.fromkeys(
        cell_id for remedy in remedies for site in sites for cell_id in site.cell_ids(remedy)
    )
    scenarios = {cell_id: schedule.scenarios.at(cell_id, on_fresh_deals=False) for cell_id in cell_ids}
    dealt = {p: without_foresight(s) if blind else s for p, s in scenarios.items() if not s.problems()}
    return dict(zip(dealt, schedule.session.try_out([(s, games) for s in dealt.values()]), strict=True))


def _left(gauge: Gauge) -> float:
    return (gauge.estimate.value - gauge.bar) / (gauge.severe - gauge.line)


def _miss(site: Site, tried: _Tried) -> float:
    """What is left of the fault, and the harm done to the game as a whole."""
    fault = site.fault
    if not tried.has(WIDE, *(fault.versions if fault else ())):
        return math.inf
    miss = 0.0
    if fault:
        today, gauge = (fault.gauge(case, CONFIDENCE) for case in (site.case, tried))
        aim = -_MARGIN if site.case.stage in (FIRST, FRESH) else (1 - _AT_THE_WORST_TABLE) * _left(today)
        miss = max(_left(gauge) - aim, 0) if gauge.estimate.known else math.inf
    for spoiler in SPOILERS:
        before, after = (max(spoiler.gauge(case, CONFIDENCE).severity, 0) for case in (site.case, tried))
        harm = max(after - before - _MARGIN, 0) if before else after
        miss += harm * (_NEW_FAULT if site.case.stage == FIRST and not before else 1)
        miss += _OTHER_FAULTS * after * bool(fault and fault.is_symptom and before)
    return miss
