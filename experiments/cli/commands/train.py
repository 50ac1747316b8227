"""`balloon train`."""

from dataclasses import replace
from typing import Annotated

from experiments.cli.closing import close
from experiments.cli.options import Shared, flag, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _


@playing
def train(
    shared: Shared,
    force: Annotated[bool, flag("--force", _("Replace the file if it exists."))] = False,
) -> None:
    from experiments.reports.pages import page_of
    from experiments.reports.pages import train as pages
    from experiments.studies.train.train import bot_file, training

    file = bot_file(shared.out)
    request = (replace(shared, out=None) if file else shared).request()
    with training(request, TerminalProgress(), file, force) as run:
        page = page_of(run)
        close(run, page, request.folder, page.data if shared.as_json else None, pages.brief(run))
