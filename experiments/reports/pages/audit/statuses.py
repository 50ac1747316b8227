"""How the tests of a finding, or of its remedy, went."""

from experiments.language import _, plural
from experiments.reports.model import Badge
from experiments.stats.intervals import with_interval
from experiments.studies.audit.findings import HOLDING, NOT_TESTED, REVERSED, UNDECIDED, Finding, Occurrence
from experiments.studies.audit.naming import stage_name

_TONES = {HOLDING: "good", REVERSED: "bad", UNDECIDED: "unsure", NOT_TESTED: "unsure"}


def status_name(status: str, of_remedy: bool = False) -> str:
    names = {HOLDING: _("holds"), REVERSED: _("not there"), UNDECIDED: _("undecided")}
    if of_remedy:
        names |= {HOLDING: _("cured"), REVERSED: _("still there")}
    return names.get(status) or _("not tested")


def badges(one: Occurrence, remedy: str = "") -> list[Badge]:
    found = []
    for stage in one.stages:
        status, gauge = one.status_at(stage, remedy), one.retest(stage, remedy)
        place = stage_name(one.case.evidence, stage)
        text = _("{place}: {problem}", place=place, problem=status_name(status, bool(remedy)))
        shown = f", {with_interval(gauge.estimate, gauge.unit)}" if gauge else ""
        found.append(Badge(text + shown, _TONES[status]))
    return found


def reach(finding: Finding) -> str:
    """In how many cases it shows, of those where it was looked for; was tested again; and held."""
    said = plural(
        "Seen in {n} case of {cases}, retested in {retested}; it passes every test in {holding}.",
        "Seen in {n} cases of {cases}, retested in {retested}; it passes every test in {holding}.",
        len(finding.occurrences),
        cases=sum(case.has(finding.fault.versions[-1]) for case in finding.case.evidence.cases),
        retested=finding.count(HOLDING, UNDECIDED, REVERSED),
        holding=finding.count(HOLDING),
    )
    if not (undecided := finding.count(UNDECIDED)):
        return said
    return f"{said} " + plural("That leaves {n} case in doubt.", "That leaves {n} cases in doubt.", undecided)
