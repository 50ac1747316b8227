"""How every playing command ends: the report is written, then the answer is printed with its caveats."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from experiments.caveats import grounds_data, run_basis, run_caveats
from experiments.cli.terminal import TerminalProgress, complain, show, show_json, show_table
from experiments.language import _
from experiments.reports.model import Page, Table
from experiments.running.run import Run


def close(
    run: Run,
    page: Page,
    folder: Path | None,
    data: dict[str, Any] | None,
    body: Sequence[str | Table] = (),
) -> None:
    """Prints `data` as JSON if there is some, else the page's summary and the `body`."""
    report = None
    if folder:
        from experiments.reports.write import write_report

        report = write_report(run, page, folder, TerminalProgress())
    warnings = run_caveats(run, page.cut_games)
    if data is not None:
        for warning in warnings:
            complain(warning)
        show_json(grounds_data(run, page.cut_games) | data | ({"report": str(report)} if report else {}))
        return
    show(*page.summary)
    for part in body:
        show_table(part) if isinstance(part, Table) else show(part)
    show("", *run_basis(run), *warnings)
    if report:
        show(_("Report: {file}", file=str(report)))
