"""The report of an audit: its answer, the findings, the other questions, and the next playtest."""

from pathlib import Path

from experiments.decks.write import deck_bytes
from experiments.language import _, plural
from experiments.reports.model import Block, Page
from experiments.reports.pages import exhibits
from experiments.reports.pages.audit import findings, playtest, questions
from experiments.studies.audit.answer import Audit
from experiments.studies.audit.versions import HORDES, LEARNT

ANSWER = Audit
_MOST_PRINTED = 5


def page(audit: Audit) -> Page:
    causes, data = audit.causes, audit.data()
    for key, told in audit.findings().items():
        for entry, (finding, cause) in zip(data[key], told, strict=True):
            entry |= {
                "reach": findings.reach(finding),
                "advice": findings.advice(audit, finding, cause.remedy),
            }
    evening, data["playtest"] = playtest.section(audit)
    hordes = {cell.scenario.file.path: cell.scenario.file for cell in audit.run.cells}
    files = {
        name: deck_bytes(Path(name), hordes[name].deck, hordes[name].settings)
        for name in HORDES
        if name in hordes
    }
    trained = (c.scenario.roster.listed[0] for c in audit.run.cells if c.labels["version"].endswith(LEARNT))
    files |= {Path(bot.file).name: bot.source.encode() for bot in trained}
    first = next(iter([*causes.top, *causes.reversed]), None)
    return Page(
        _("Balloon Rouge: audit of {deck}", deck=audit.run.base.file.name or _("the built-in deck")),
        [_counted(audit), *(cause.finding.text for cause in causes.top[:1])],
        [*findings.sections(audit), *questions.sections(audit), evening],
        data=data,
        files=files,
        chart=findings.chart("answer", first)
        if first
        else exhibits.target_chart("answer", audit.today.worst().target, {_("Today"): audit.today}),
        cells_in_workbook=False,
        brief=_brief(data),
        data_file="findings.json",
    )


def _counted(audit: Audit) -> str:
    standing = len(audit.causes.top) + len(audit.causes.lesser)
    doubtful = sum(cause.finding.depends_on == "bots" for cause in audit.causes.reversed)
    counts = _(
        "In {cases} (each an Esprit and a player count), the audit finds {faults}",
        cases=plural("{n} case", "{n} cases", len(audit.evidence.cases)),
        faults=plural("{n} fault", "{n} faults", standing)
        if standing
        else _("no fault that is both clear and large"),
    )
    more = plural(
        ", and {n} more that depends on who plays", ", and {n} more that depend on who plays", doubtful
    )
    return f"{counts}{more if doubtful else ''}."


def _brief(data: dict) -> list[Block]:
    lines = []
    for number, finding in enumerate(data["findings"], start=1):
        lines.append(f"{number:2}. {findings.listed_text(finding['text'], finding['status'])}")
        lines += [f"    {finding[key]}" for key in ("reach", "advice") if finding[key]]
    doubtful = [
        f" - {f['text']}" for f in data["other_findings"] if f["depends_on"] == "bots" and not f["told_with"]
    ]
    parts = {
        _("Findings"): lines,
        _("Findings that depend on the bots"): doubtful[:_MOST_PRINTED],
        _("What to try at the next playtest"): [f" - {question['text']}" for question in data["playtest"]],
    }
    return [line for heading, part in parts.items() if part for line in ("", heading, *part)]
