"""The findings as parts of the report: each cause once, with its remedy and how their tests went."""

from experiments.judging import Advice
from experiments.language import _, plural
from experiments.language.wording import POINTS, figure
from experiments.reports.model import Badge, Block, Command, DataTable, Dot, Dots, Note, Section
from experiments.reports.pages.exhibits import game_to_read
from experiments.reports.verdict import advice_sentence, effects_sentence, opinions_sentence, quoted
from experiments.stats.intervals import with_interval
from experiments.studies.audit.answer import Audit
from experiments.studies.audit.causes import Cause, gone_under
from experiments.studies.audit.commands import command_of
from experiments.studies.audit.evidence import FRESH
from experiments.studies.audit.findings import HOLDING, NOT_TESTED, REVERSED, UNDECIDED, Finding
from experiments.studies.audit.naming import stage_name, table_of, version_name
from experiments.studies.audit.remedies import side_effects, verdict_on

_TONES = {HOLDING: "good", REVERSED: "bad", UNDECIDED: "unsure"}


def _status_name(status: str) -> str:
    return {HOLDING: _("holds"), REVERSED: _("not there"), UNDECIDED: _("undecided")}.get(status) or _(
        "not tested"
    )


def listed_text(text: str, status: str) -> str:
    return text if status == HOLDING else f"{text} [{_status_name(status)}]"


def advice(audit: Audit, finding: Finding, remedy: str | None) -> str | None:
    verdict = verdict_on(finding, remedy)
    is_given = verdict.advice is not Advice.NO_REMEDY_SOUGHT and audit.verdict.advice is not Advice.CUT_SHORT
    return advice_sentence(verdict) if is_given else None


def reach(finding: Finding) -> str:
    """In how many cases it shows, of those where it was looked for; was tested again; and held."""
    statuses = finding.statuses()
    said = plural(
        "Seen in {n} case of {cases}, retested in {retested}; it holds in {holding}.",
        "Seen in {n} cases of {cases}, retested in {retested}; it holds in {holding}.",
        len(finding.occurrences),
        cases=sum(case.has(finding.fault.versions[-1]) for case in finding.case.evidence.cases),
        retested=statuses.total() - statuses[NOT_TESTED],
        holding=statuses[HOLDING],
    )
    doubt = plural("That leaves {n} case in doubt.", "That leaves {n} cases in doubt.", statuses[UNDECIDED])
    dissent = [quoted(table_of(finding.case.evidence, stage)) for stage in finding.lead.dissent]
    remark = _("It does not show among {tables}.", tables=dissent)
    return " ".join([said, *[doubt] * bool(statuses[UNDECIDED]), *[remark] * bool(dissent)])


def sections(audit: Audit) -> list[Section]:
    causes = audit.causes
    method = _(
        "Each is given in the worst case in which it holds, with an interval that allows for all "
        "the audit's comparisons. It was tested again on fresh deals, with other tables of bots, "
        "and with our stand-ins left blank."
    )
    nothing = _("No fault is both clear and large enough to matter. More games may show smaller ones.")
    parts = [Section(_("Findings"), [Note(method) if causes.top else nothing], unfolded=True)]
    for number, cause in enumerate(causes.top, start=1):
        title = f"{number}. {listed_text(cause.finding.text, cause.finding.status)}"
        parts.append(Section(title, _blocks(audit, cause, f"finding-{number}"), minor=True))
    headings = {
        "bots": _("Findings that depend on the bots"),
        "stand_ins": _("Findings that depend on our stand-in cards"),
    }
    others: dict[str, list[list[object]]] = {}
    for cause in (*causes.lesser, *causes.reversed):
        row = [cause.finding.text, len(cause.finding.occurrences), cause.finding.statuses()[HOLDING]]
        others.setdefault(headings.get(cause.finding.depends_on or "", _("Also seen")), []).append(row)
    columns = [_("Finding"), _("Cases"), _("Holding")]
    tables = [DataTable("other-findings", heading, columns, rows) for heading, rows in others.items()]
    return [*parts, *(Section(table.title, [table], minor=True) for table in tables)]


def _blocks(audit: Audit, cause: Cause, name: str) -> list[Block]:
    finding, lead = cause.finding, cause.finding.lead
    blocks: list[Block] = [*filter(None, [advice(audit, finding, cause.remedy)]), reach(finding)]
    for stage in (stage for stage in lead.stages if lead.status_at(stage) != NOT_TESTED):
        status = lead.status_at(stage)
        place = stage_name(audit.evidence, stage)
        blocks.append(
            Badge(_("{place}: {problem}", place=place, problem=_status_name(status)), _TONES[status])
        )
    if lead.approximation:
        blocks.append(Badge(_("This card is only approximated: {note}", note=lead.approximation), "unsure"))
    blocks += [chart(name, cause), *(_("Same cause: {text}", text=other.text) for other in cause.others)]
    if gone := [_("“{text}”", text=version_name(finding.case, version)) for version in gone_under(finding)]:
        blocks.append(
            _("It rests on our reading of the rules, and is gone under: {readings}.", readings=gone)
        )
    blocks.append(Command(_("To reproduce it:"), command_of(finding.fault, finding.case)))
    if (game := finding.fault.example(finding.case)) is not None:
        shown = finding.case[finding.fault.versions[0]].scenario
        blocks.append(game_to_read(_("A game to read:"), shown, game, finding.text))
    return [*blocks, *_remedy(audit, finding, cause.remedy)] if cause.remedy else blocks


def _remedy(audit: Audit, finding: Finding, remedy: str) -> list[Block]:
    statuses = finding.statuses(remedy)
    tested = plural(
        "The remedy was retested in {n} case, and passes every test in {holding}.",
        "The remedy was retested in {n} cases, and passes every test in {holding}.",
        statuses.total() - statuses[NOT_TESTED],
        holding=statuses[HOLDING],
    )
    verdict = verdict_on(finding, remedy)
    blocks: list[Block] = [f"{tested} {opinions_sentence(verdict.opinions, audit.deck)}"]
    if verdict.comparison and (effects := effects_sentence(verdict.comparison)):
        blocks.append(effects)
    for fault, cases in side_effects(finding, remedy).items():
        case, gauge = next(iter(cases.items()))
        harm = plural(
            "Beware: it brings on another fault in {n} case ({case}): {claim}.",
            "Beware: it brings on another fault in {n} cases, such as {case}: {claim}.",
            len(cases),
            case=case.name,
            claim=fault.claim(case, with_interval(gauge.estimate, gauge.unit)),
        )
        blocks.append(harm)
    return [
        *blocks,
        Command(_("To reproduce the remedy:"), command_of(finding.fault, finding.case.at(FRESH, remedy))),
    ]


def chart(name: str, cause: Cause) -> Dots:
    """Its own case in each test, and with its remedy."""
    finding, gauge, dots = cause.finding, cause.finding.gauge, []
    for stage in finding.lead.stages:
        table = stage_name(finding.case.evidence, stage)
        if today := finding.lead.retest(stage):
            dots.append(Dot(table, today.estimate, finding.fault.measure, faint=bool(cause.remedy)))
        if cause.remedy and (mended := finding.lead.retest(stage, cause.remedy)):
            dots.append(
                Dot(_("{table}, with the change", table=table), mended.estimate, finding.fault.measure)
            )
    title = _(
        "{quantity}, by table ({case})", quantity=finding.fault.quantity(finding.case), case=finding.case.name
    )
    note = _("The dashed line, at {line}, is where it starts to matter.", line=figure(gauge.line, gauge.unit))
    axis = _("Points") if gauge.unit == POINTS else ""  # other units show on the axis's own labels
    return Dots(
        name, title, axis, gauge.unit, dots or [Dot(finding.case.name, gauge.estimate)], gauge.line, note
    )
