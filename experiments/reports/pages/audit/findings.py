"""The findings as parts of the report, each cause once and under its heading."""

from collections.abc import Sequence
from typing import Any

from experiments.language import _, plural
from experiments.language.names import bots_name
from experiments.language.wording import POINTS, figure
from experiments.reports.model import (
    Badge,
    Block,
    Chart,
    Command,
    Curve,
    Curves,
    DataTable,
    Dot,
    Dots,
    Note,
    Section,
)
from experiments.reports.pages.audit import remedy
from experiments.reports.pages.audit.commands import command_of, replay_of
from experiments.reports.pages.audit.statuses import badges, reach, status_name
from experiments.studies.audit.causes import Cause, Verdict, cured_cases, gone_under
from experiments.studies.audit.evidence import NO_STAND_INS, Evidence
from experiments.studies.audit.findings import HOLDING, REVERSED, UNDECIDED, Finding
from experiments.studies.audit.naming import stage_name, table_of, version_name


def heading(depends_on: str) -> str:
    return {
        "bots": _("Findings that depend on the bots"),
        "stand_ins": _("Findings that depend on our stand-in cards"),
    }[depends_on]


def listed_text(text: str, status: str) -> str:
    return text if status == HOLDING else f"{text} [{status_name(status)}]"


def sections(evidence: Evidence, verdict: Verdict) -> list[Section]:
    method = _(
        "Each is given in the worst case in which it holds, with an interval that allows for all "
        "the audit's comparisons. It was tested again on fresh deals, with other tables of bots, "
        "and with our stand-ins left blank."
    )
    if evidence.is_format_1:
        method = _(
            "An earlier version made this audit. It measured an Effet by taking it out, which also "
            "makes the others come up more often; it retested one case of each finding; and its "
            "remedies had no bounds and one test. Run the audit again before you act on it."
        )
    nothing = _("No fault is both clear and large enough to matter. More games may show smaller ones.")
    parts = [Section(_("Findings"), [Note(method) if verdict.top else nothing], unfolded=True)]
    for number, cause in enumerate(verdict.top, start=1):
        title = f"{number}. {listed_text(cause.finding.text, cause.finding.status)}"
        parts.append(Section(title, _blocks(cause, f"finding-{number}"), minor=True))
    lesser = [*verdict.lesser, *(c for c in verdict.reversed if c.finding.depends_on == "chance")]
    parts += [Section(_("Also seen"), [_table(lesser)], minor=True)] if lesser else []
    return [*parts, *_reversed(verdict.reversed, "bots"), *_reversed(verdict.reversed, "stand_ins")]


def _reversed(causes: Sequence[Cause], depends_on: str) -> list[Section]:
    why = {
        "bots": _(
            "These show with the audit's bots, and not with at least one other table. Real games must decide."
        ),
        "stand_ins": _("These go away when our stand-in Effets and Personnages are left blank."),
    }[depends_on]
    parts = [
        Section(
            cause.finding.text, _blocks(cause, f"depends-on-{depends_on}-{number}", by_table=True), minor=True
        )
        for number, cause in enumerate((c for c in causes if c.finding.depends_on == depends_on), start=1)
    ]
    return [Section(heading(depends_on), [why]), *parts] if parts else []


def _table(causes: Sequence[Cause]) -> DataTable:
    rows = [
        [f.text, len(f.occurrences), f.count(HOLDING, UNDECIDED, REVERSED), f.count(HOLDING)]
        for cause in causes
        for f in (cause.finding, *cause.others)
    ]
    columns = [_("Finding"), _("Cases"), _("Retested"), _("Holding")]
    title = _("Less serious, or not confirmed on fresh deals")
    return DataTable("other-findings", title, columns, rows)


def _blocks(cause: Cause, name: str, by_table: bool = False) -> list[Block]:
    finding = cause.finding
    advice = remedy.sentence(finding, cause.remedy)
    blocks: list[Block] = [*([advice] if advice else []), reach(finding), *badges(finding.lead)]
    if finding.lead.is_about_stand_in:
        blocks.append(Badge(_("This card is a stand-in, not the designers'"), "unsure"))
    if note := finding.lead.approximation:
        blocks.append(Badge(_("This card is only approximated: {note}", note=note), "unsure"))
    several = len({case.id.players for case in finding.gauges}) > 1
    blocks.append(
        _cases_chart(name, finding) if several and not by_table else tables_chart(name, finding, cause.remedy)
    )
    blocks += [_same_cause(other, cause) for other in cause.others]
    if gone := [_("“{text}”", text=version_name(finding.case, v)) for v in gone_under(finding)]:
        blocks.append(
            _("It rests on our reading of the rules, and is gone under: {readings}.", readings=gone)
        )
    blocks.append(Command(_("To reproduce it:"), command_of(finding.fault, finding.case)))
    if replay := replay_of(finding):
        blocks.append(Command(_("A game to read:"), replay))
    return blocks + (remedy.tests(finding, cause.remedy) if cause.remedy else [])


def _same_cause(other: Finding, cause: Cause) -> str:
    said = _("Same cause: {text}", text=other.text)
    if not (cause.remedy and (cured := cured_cases(other, cause.remedy))):
        return said
    return f"{said} " + _(
        "Among the audit's bots, the remedy cures this too, in {cured} of its {cases} cases.",
        cured=cured,
        cases=len(other.standing),
    )


def _line_note(finding: Finding) -> str:
    return _(
        "The dashed line, at {line}, is where it starts to matter in the worst case.",
        line=figure(finding.gauge.line, finding.gauge.unit),
    )


def tables_chart(name: str, finding: Finding, change: str | None) -> Dots:
    """Its own case at each table, and with its remedy."""
    evidence, gauge, dots = finding.case.evidence, finding.gauge, []
    metric = getattr(finding.fault, "metric", "")
    for stage in finding.lead.stages:
        table = stage_name(evidence, stage) if stage == NO_STAND_INS else bots_name(table_of(evidence, stage))
        if today := finding.lead.retest(stage):
            dots.append(Dot(table, today.estimate, metric, faint=bool(change)))
        if change and (mended := finding.lead.retest(stage, change)):
            dots.append(Dot(_("{table}, with the change", table=table), mended.estimate, metric))
    quantity = finding.fault.quantity(finding.case)
    dots = dots or [Dot(finding.case.name, gauge.estimate, metric)]
    title = _("{quantity}, by table ({case})", quantity=quantity, case=finding.case.name)
    return Dots(name, title, _axis(finding), gauge.unit, dots, gauge.line, _line_note(finding))


def _axis(finding: Finding) -> str:
    """Other units show on the axis's own labels, or in the chart's title."""
    return _("Points") if finding.gauge.unit == POINTS else ""


def _cases_chart(name: str, finding: Finding) -> Chart:
    gauge, quantity = finding.gauge, finding.fault.quantity(finding.case)
    title = plural(
        "{quantity}: a fault in {n} case of {cases}",
        "{quantity}: a fault in {n} cases of {cases}",
        sum(found.is_fault for found in finding.gauges.values()),
        quantity=quantity,
        cases=len(finding.gauges),
    )
    points: dict[str, list[Any]] = {}
    for case, found in finding.gauges.items():
        points.setdefault(case.spirit, []).append((case.id.players, found.estimate))
    metric = getattr(finding.fault, "metric", "")
    panels = {spirit: [Curve(quantity, metric, own)] for spirit, own in points.items()}
    return Curves(
        name,
        title,
        _("Players"),
        _axis(finding),
        gauge.unit,
        dict(panels),
        note=_line_note(finding),
        reference=gauge.line,
    )
