"""A finding's remedy: what to print, how its tests went, and what else it does."""

from collections import Counter
from collections.abc import Mapping

from experiments.language import _, plural
from experiments.language.wording import listed, unit_of
from experiments.reports.model import Block, Command
from experiments.reports.pages.audit.commands import command_of
from experiments.reports.pages.audit.statuses import badges
from experiments.reports.pages.by_table import quoted
from experiments.reports.pages.common import headline
from experiments.stats.intervals import with_interval
from experiments.studies.audit.causes import cured_cases
from experiments.studies.audit.evidence import FRESH
from experiments.studies.audit.faults.shifts import OpenRule, SwingyEffect
from experiments.studies.audit.faults.styles import DominantLine
from experiments.studies.audit.findings import HOLDING, NOT_TESTED, Finding
from experiments.studies.audit.naming import remedy_name
from experiments.studies.audit.remedies import new_faults, was_searched
from experiments.studies.audit.versions import WIDE
from experiments.studies.targets import METRICS


def sentence(finding: Finding, remedy: str | None) -> str:
    after = finding.lead.retest(FRESH, remedy) if remedy else None
    if not (remedy and after):
        return _without_remedy(finding)
    values = {"change": remedy_name(finding.case, remedy), "figure": _("that figure")}
    values["size"] = with_interval(after.estimate, after.unit)
    if isinstance(finding.fault, SwingyEffect):  # whose gauge is a difference, which would say little here
        game = finding.fault.observation(finding.case.at(FRESH, remedy))
        values["figure"] = _("“{text}”", text=game.name)
        values["size"] = with_interval(game.estimate, unit_of(finding.fault.metric))
    if spoilt := {case for _kind, cases, _claim in side_effects(finding, remedy) for case in cases}:
        values["size"] += plural(
            ", at the price of another fault in {n} case",
            ", at the price of another fault in {n} cases",
            len(spoilt),
        )
    if after.side < 0:
        return _("One change brings {figure} to {size} — {change}.", **values)
    return _(
        "The best single change helps but is no sure cure, and brings {figure} to {size} — {change}.",
        **values,
    )


def _without_remedy(finding: Finding) -> str:
    """Empty if there is nothing to advise."""
    if isinstance(finding.fault, OpenRule):
        return _(
            "Write the answer in the rulebook, and enter it in your deck: the other figures depend on it."
        )
    if finding.lead.is_about_stand_in:
        return _("This card is our stand-in: audit your own cards before you change anything.")
    if isinstance(finding.fault, DominantLine):
        return _("Read its habits in the report, and have one player copy them before you change a card.")
    if not was_searched(finding):
        if finding.fault.has_remedy and finding.case.evidence.spec.get("out_of_time"):
            return _("No time was left to look for a remedy: give the audit more {@hours}.")
        return ""
    if getattr(finding.fault, "metric", "") in METRICS:
        return _("No single change within the bounds helps; tune can combine several.")
    return _("No single change within the bounds helps: if it bothers your players, it needs a new rule.")


def by_table(cures: Mapping[str, bool | None], needs_stand_ins: bool) -> str:
    """For the tables at which it cures, does not, or is left in doubt (None)."""
    yes, no, unsure = (
        listed([quoted(table) for table in cures if cures[table] is wanted]) for wanted in (True, False, None)
    )
    parts = [
        _("is enough at each of the {n} tables of bots that were tried", n=len(cures))
        if not (no or unsure)
        else yes and _("is enough among {tables}", tables=yes),
        no and _("is not enough among {tables}", tables=no),
        unsure and _("is borderline among {tables}", tables=unsure),
        _("is not enough without our stand-in cards") * needs_stand_ins,
    ]
    return _("This change {detail}.", detail=_("; ").join(filter(None, parts)))


def retested(finding: Finding, remedy: str) -> Counter[str]:
    """Its cases, by the status of the remedy there."""
    cases = [finding.lead] if finding.case.evidence.is_format_1 else finding.standing
    return Counter(status for one in cases if (status := one.status(remedy)) != NOT_TESTED)


def side_effects(finding: Finding, remedy: str) -> list[tuple[str, list[str], str]]:
    """Each fault that it brings on: its kind, the cases, and the claim in the first of them."""
    found: dict[str, tuple[str, list[str], str]] = {}
    for case in [] if finding.case.evidence.is_format_1 else finding.case.evidence.cases:
        for fault, gauge in new_faults(case, remedy).items():
            claim = fault.claim(case.at(FRESH, remedy), with_interval(gauge.estimate, gauge.unit))
            found.setdefault(fault.kind, (fault.kind, [], claim))[1].append(case.name)
    return list(found.values())


def tests(finding: Finding, remedy: str) -> list[Block]:
    statuses, mended = retested(finding, remedy), finding.case.at(FRESH, remedy)
    reach = plural(
        "The remedy was retested in {n} case: it cures {cured} among the audit's own bots, and {everywhere}"
        " in every test.",
        "The remedy was retested in {n} cases: it cures {cured} among the audit's own bots, and "
        "{everywhere} in every test.",
        statuses.total(),
        cured=min(cured_cases(finding, remedy), statuses.total()),
        everywhere=statuses[HOLDING],
    )
    harms = [
        plural(
            "Beware: it brings on another fault in {n} case ({case}): {claim}.",
            "Beware: it brings on another fault in {n} cases, such as {case}: {claim}.",
            len(cases),
            case=cases[0],
            claim=claim,
        )
        for _kind, cases, claim in side_effects(finding, remedy)
    ]
    game = _("The game then, in that case: {game}", game=headline(mended[WIDE]))
    command = Command(_("To reproduce the remedy:"), command_of(finding.fault, mended))
    return [reach, *badges(finding.lead, remedy), game, *harms, command]
