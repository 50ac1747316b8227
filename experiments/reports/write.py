"""From a run to the files of its report. It plays nothing."""

import json
import re
from dataclasses import replace
from pathlib import Path

from experiments.language import _, say
from experiments.reports.model import Chart, Page
from experiments.reports.output.folder import publish
from experiments.reports.output.html import Picture, render
from experiments.reports.output.tables import table_files
from experiments.running.progress import Progress
from experiments.running.run import Run
from experiments.studies.answer import Answer
from experiments.studies.grounds import readings_text, run_basis, run_caveats
from sim.problems import fold

REPORT = "report.html"
MOST_CHARTS = 30  # any others are shown as their tables


def write_report(run: Run, page: Page, folder: Path, progress: Progress, every_png: bool = True) -> Path:
    progress.inform(_("Drawing the report…"))
    page = replace(page, cells=page.cells or Answer(run).rows())
    warnings, pictures = run_caveats(run), _pictures(page, every_png)
    html = render(page, pictures, warnings, _basis(run), run.base.variant.players, not run.finished)
    files = {picture.file: picture.png for picture in pictures.values() if picture.png}
    files |= table_files(page) | page.files | _plug_ins(run) | {REPORT: html}
    if page.data_file:
        files[page.data_file] = json.dumps(page.data, indent=1, ensure_ascii=False).encode() + b"\n"
    published = publish(folder, files)
    for warning in published.warnings:
        progress.warn(say(warning))
    return folder / published.names[REPORT]


def _plug_ins(run: Run) -> dict[str, bytes]:
    """To read, and to name in a replay once the file itself has changed."""
    rosters = dict.fromkeys(cell.scenario.roster for cell in run.cells)
    sources = dict.fromkeys(e.source for roster in rosters for e in roster.listed if e.is_plug_in)
    return {f"plug-ins/bot-{n}.py": source.encode() for n, source in enumerate(sources, start=1)}


def _pictures(page: Page, with_png: bool) -> dict[int, Picture]:
    pictures: dict[int, Picture] = {}
    taken: set[str] = set()
    charts = [(section, chart) for section, chart in page.exhibits() if isinstance(chart, Chart)]
    for section, chart in sorted(charts, key=lambda shown: shown[1] is not page.chart)[:MOST_CHARTS]:
        spirit = re.sub("[^a-z0-9]+", "_", fold(section.spirit))[:30].strip("_")
        name = "-".join(str(part) for part in (chart.name, spirit, section.players) if part)
        name += f"-{len(taken)}" if name in taken else ""
        taken.add(name)
        pictures[id(chart)] = Picture.of(chart, f"charts/{name}.png", with_png)
    return pictures


def _basis(run: Run) -> list[str]:
    versions = {name: str(version) for name, version in run.versions.items()}
    return [
        *run_basis(run),
        _("Readings: {readings}.", readings=readings_text(run.base.variant)),
        _(
            "These are games between bots, who do not talk or bargain. Intervals are at 95% "
            "and cover chance alone, not a wrong card or reading. "
            "Games with no winner are never left out."
        ),
        _("balloon {program}, rules version {rules}, bots version {bots}.", **versions),
    ]
