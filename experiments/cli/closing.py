"""How every playing command ends: the report is written, then the answer is printed with its caveats."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from experiments.cli.terminal import TerminalProgress, complain, show, show_json, show_table
from experiments.language import _
from experiments.reports.model import Command, DataTable, Note, Page

if TYPE_CHECKING:
    from experiments.running.run import Run


def close(
    run: "Run", page: Page, folder: Path | None, data: dict[str, Any] | None, body: Sequence[Any] = ()
) -> None:
    """Prints `data` as JSON if there is some, else the page's answer and the `body`."""
    from experiments.studies.caveats import grounds_data, run_basis, run_caveats

    report = None
    if folder:
        from experiments.reports.write import write_report

        report = write_report(run, page, folder, TerminalProgress())
    warnings = run_caveats(run, page.cut_games)
    if data is not None:
        for warning in warnings:
            complain(warning)
        grounds = grounds_data(run, page.cut_games) | {"answer": page.answer}
        show_json(grounds | data | ({"report": str(report)} if report else {}))
        return
    show(*page.answer, *page.also_found)
    for part in body:
        if isinstance(part, DataTable):
            show_table(part)
        elif isinstance(part, Command):
            show(part.label, f"  {part.line}")
        else:
            show(part.text if isinstance(part, Note) else part)
    show("", *run_basis(run), *warnings)
    if report:
        show(_("Report: {file}", file=str(report)))
