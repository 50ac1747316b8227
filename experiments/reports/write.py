"""From a run to the files of its report. It plays nothing."""

import re
from pathlib import Path

import pandas as pd

from experiments.caveats import readings_text, run_basis, run_caveats
from experiments.language import _
from experiments.reports.charts import draw
from experiments.reports.model import Chart, Page
from experiments.reports.output.folder import publish
from experiments.reports.output.html import Picture, render
from experiments.reports.output.tables import csv_bytes, frames_of, workbook_bytes
from experiments.running.progress import Progress
from experiments.running.run import Run
from sim.problems import fold

REPORT = "report.html"


def write_report(run: Run, page: Page, folder: Path, progress: Progress) -> Path:
    progress.inform(_("Drawing the report…"))
    warnings = run_caveats(run, page.cut_games)
    pictures = _pictures(page)
    frames = frames_of(page)
    files = {picture.file: picture.png for picture in pictures.values()} | page.files
    files |= {f"tables/{name}.csv": csv_bytes(frame, for_excel=True) for name, frame in frames.items()}
    if page.cells:
        frames = {"cells": pd.DataFrame(page.cells)} | frames
        files["cells.csv"] = csv_bytes(frames["cells"])
    files["tables.xlsx"] = workbook_bytes(frames)
    files[REPORT] = render(page, pictures, warnings, _basis(run), run.base.variant.players)
    for name in publish(folder, files):
        progress.warn(_("A file that you had changed is kept as {name}.", name=name))
    return folder / REPORT


def _pictures(page: Page) -> dict[int, Picture]:
    pictures: dict[int, Picture] = {}
    taken: set[str] = set()
    for section in page.sections:
        for chart in section.blocks:
            if isinstance(chart, Chart):
                spirit = re.sub("[^a-z0-9]+", "_", fold(section.spirit))[:30].strip("_")
                name = "-".join(str(part) for part in (chart.name, spirit, section.players) if part)
                name += f"-{len(taken)}" if name in taken else ""
                taken.add(name)
                pictures[id(chart)] = Picture(f"charts/{name}.png", draw(chart))
    return pictures


def _basis(run: Run) -> list[str]:
    versions = {name: str(version) for name, version in run.versions.items()}
    return [
        *run_basis(run),
        _("Readings: {readings}.", readings=readings_text(run.base.variant)),
        _(
            "These are games between bots, who neither talk nor make alliances. Intervals are at 95% "
            "and cover chance alone, not a wrong card or reading. "
            "Games with no winner are never left out."
        ),
        _("balloon {program}, rules version {rules}, bots version {bots}.", **versions),
    ]
