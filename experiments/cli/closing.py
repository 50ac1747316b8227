"""How every playing command ends: the report is written, then the answer is printed with its caveats."""

from contextlib import AbstractContextManager
from pathlib import Path
from typing import TYPE_CHECKING

from experiments.cli.terminal import TerminalProgress, complain, show, show_json, show_table
from experiments.language import _
from experiments.reports.model import Command, DataTable, Note

if TYPE_CHECKING:
    from experiments.running.run import Run


def answer(
    asking: AbstractContextManager["Run"], out: str | None, as_json: bool, details: bool = False
) -> None:
    """Plays or opens a run. Its report is written to `out`."""
    from experiments.reports.pages import page_of
    from experiments.studies.grounds import run_basis, run_caveats

    with asking as run:
        page, report = page_of(run), {}
        if out:
            from experiments.reports.write import write_report

            report["report"] = str(write_report(run, page, Path(out).expanduser(), TerminalProgress()))
        basis, warnings = run_basis(run), run_caveats(run)
    if as_json:
        if warnings:
            complain(*warnings)
        show_json({"command": run.kind, "finished": run.finished} | page.data | report)
        return
    show(*page.answer, *page.also_found)
    for part in (*page.brief, *(page.details if details else ())):
        if isinstance(part, DataTable):
            show_table(part)
        elif isinstance(part, Command):
            show(part.label, f"  {part.line}")
        elif isinstance(part, Note | str):
            show(part.text if isinstance(part, Note) else part)
    show("", *basis, *warnings, *(_("Report: {file}", file=file) for file in report.values()))
