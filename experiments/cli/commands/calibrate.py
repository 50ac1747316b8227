"""`balloon calibrate`."""

from typing import Annotated

from experiments.cli.closing import close
from experiments.cli.options import Shared, argument, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _


@playing
def calibrate(
    shared: Shared,
    file: Annotated[
        str, argument("FILE", _("A workbook with a Parties sheet, or a CSV of the same columns."))
    ],
) -> None:
    from experiments.reports.pages import calibrate as pages
    from experiments.reports.pages import page_of
    from experiments.studies.calibrate.calibrate import calibrating

    with calibrating(request := shared.request(), TerminalProgress(), file) as run:
        page = page_of(run)
        close(run, page, request.folder, page.data if shared.as_json else None, pages.brief(run))
