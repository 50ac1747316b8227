"""`balloon simulate`."""

from typing import Annotated

from experiments.cli.closing import close
from experiments.cli.options import Shared, Targets, flag, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _


@playing
def simulate(
    shared: Shared,
    details: Annotated[bool, flag("--details", _("Also print the tables by card, Action and Lieu."))] = False,
    targets: Targets = None,
) -> None:
    from experiments.reports.pages import page_of
    from experiments.reports.pages import simulate as pages
    from experiments.studies.simulate import simulating, summary

    with simulating(request := shared.request(), TerminalProgress(), targets or []) as run:
        _cell, result = next(run.results())
        data = summary(result, run.play_seconds) if shared.as_json else None
        close(run, page_of(run), request.folder, data, pages.brief(result, details))
