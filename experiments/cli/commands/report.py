"""`balloon report`."""

from pathlib import Path
from typing import Annotated

from experiments.cli.closing import close
from experiments.cli.options import AsJson, Language, argument
from experiments.language import _


def report(
    folder: Annotated[str, argument("DIR", _("A folder that --out wrote."))],
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    from experiments.reports.pages import page_of
    from experiments.running.store import reading

    path = Path(folder).expanduser()
    with reading(path) as run:
        page = page_of(run)
        data = page.data | {"command": run.kind, "finished": run.finished}
        close(run, page, path, data if as_json else None)
