"""The report of an audit: findings first, then the eight questions, then each case."""

import json
from pathlib import Path

from experiments.auditing.evidence import FIRST, Evidence
from experiments.auditing.findings import MOST_FINDINGS, REVERSED, all_findings
from experiments.auditing.versions import WIDE
from experiments.caveats import grounds_data
from experiments.decks.write import deck_bytes
from experiments.language import _, plural
from experiments.reports.model import Page, Section, Table
from experiments.reports.pages.audit import answers, findings, one_case, open_points
from experiments.running.run import Run
from experiments.studies.sweep import cell_row
from sim.counting import Measure


def page(run: Run) -> Page:
    evidence = Evidence(run)
    found = all_findings(evidence)
    top = sorted(found[:MOST_FINDINGS], key=lambda finding: finding.status == REVERSED)
    others = found[MOST_FINDINGS:]
    rows = [cell_row(cell, result) for cell, result in run.results()]
    summary = [
        _(
            "{cases}, each an Esprit and a player count; {games} games in all.",
            cases=plural("{n} case", "{n} cases", len(evidence.cases)),
            games=sum(row["games"] for row in rows),
        )
    ]
    sections = findings.sections(top, others)
    data = {
        "findings": [findings.as_data(finding) for finding in top],
        "other_findings": [findings.as_data(finding) for finding in others],
        "intent": run.spec["intent"],
        "finished": run.finished,
    }
    if evidence.cases:
        rules, data["open_points"] = open_points.section(evidence)
        sections += [*answers.sections(evidence), rules, Section(_("Case by case"), [])]
        sections += map(one_case.section, evidence.cases)
    cut = sum(seen[WIDE].total(Measure.CUT) for seen in evidence.cases)
    hordes = {
        c.scenario.file.path: c.scenario.file
        for c in run.cells
        if c.labels["stage"] == FIRST and c.labels["version"].startswith("deck=")
    }
    files = {name: deck_bytes(Path(name), file.deck, file.settings) for name, file in hordes.items()}
    files["findings.json"] = (
        json.dumps(grounds_data(run, cut) | data, indent=1, ensure_ascii=False).encode() + b"\n"
    )
    title = _("Balloon Rouge: audit of {deck}", deck=run.base.file.name or _("the built-in deck"))
    return Page(title, summary, sections, cut, rows, data, files)


def brief(page: Page) -> list[str | Table]:
    """For the terminal."""
    lines = [
        f"{number:2}. {finding['text']} [{findings.status_name(finding['status'])}]"
        for number, finding in enumerate(page.data["findings"], start=1)
    ]
    return ["", *(lines or [findings.nothing_found()])]
