"""The report of an audit: its answer, the findings, the questions, each case, and the next playtest."""

import json
from pathlib import Path

from experiments.decks.write import deck_bytes
from experiments.language import _
from experiments.reports.model import DataTable, Page, Section
from experiments.reports.pages.audit import (
    answers,
    findings,
    one_case,
    open_points,
    opening,
    players,
    playtest,
)
from experiments.reports.pages.audit.data import findings_data
from experiments.running.run import Run
from experiments.studies.audit.causes import verdict
from experiments.studies.audit.evidence import FIRST, Evidence
from experiments.studies.audit.findings import topics
from experiments.studies.audit.versions import HORDES, WIDE
from experiments.studies.caveats import grounds_data
from experiments.studies.sweep import cell_row
from sim.counting import Measure


def page(run: Run) -> Page:
    evidence = Evidence(run)
    told, cases = verdict(topics(evidence)), evidence.cases
    sections = findings.sections(evidence, told)
    data = findings_data(told) | {"intent": run.spec["intent"], "finished": run.finished}
    if cases:
        rules, data["open_points"] = open_points.section(evidence)
        ways, ways_data = players.sections(evidence)
        trials, data["playtest"] = playtest.section(evidence, told)
        sections += [*answers.sections(evidence), *ways, rules, Section(_("Case by case"), [])]
        sections += [*map(one_case.section, cases), trials]
        data |= ways_data
    cut = sum(case[WIDE].total(Measure.CUT) for case in cases)
    stored = json.dumps(grounds_data(run, cut) | data, indent=1, ensure_ascii=False).encode() + b"\n"
    return Page(
        _("Balloon Rouge: audit of {deck}", deck=run.base.file.name or _("the built-in deck")),
        opening.found(evidence, told),
        sections,
        cut,
        [cell_row(cell, result) for cell, result in run.results()],
        data,
        _hordes(run) | players.bot_files(evidence) | {"findings.json": stored},
        advice=opening.advice(evidence, told),
        by_table=opening.by_table(evidence, told),
        chart=opening.chart(evidence, told),
        cells_in_workbook=False,
    )


def _hordes(run: Run) -> dict[str, bytes]:
    files = {
        cell.scenario.file.path: cell.scenario.file
        for cell in run.cells
        if cell.labels["stage"] == FIRST and cell.scenario.file.path in HORDES
    }
    return {name: deck_bytes(Path(name), file.deck, file.settings) for name, file in files.items()}


def brief(page: Page) -> list[str | DataTable]:
    """What the terminal shows under the answer."""
    data, lines = page.data, []
    for number, finding in enumerate(data["findings"], start=1):
        lines.append(f"{number:2}. {findings.listed_text(finding['text'], finding['status'])}")
        lines += [f"    {finding[key]}" for key in ("reach", "advice") if finding[key]]
    parts = {
        _("Findings"): lines,
        findings.heading("bots"): [
            f" - {f['text']}"
            for f in data["other_findings"]
            if f["depends_on"] == "bots" and not f["told_with"]
        ][:5],
        playtest.heading(): [f" - {trial['text']}" for trial in data.get("playtest", [])],
    }
    return [line for heading, part in parts.items() if part for line in ("", heading, *part)]
