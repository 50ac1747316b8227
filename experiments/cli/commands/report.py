"""`balloon report`."""

from pathlib import Path
from typing import Annotated

from experiments.cli.closing import answer
from experiments.cli.options import AsJson, Language, argument
from experiments.language import _


def report(
    folder: Annotated[str, argument("DIR", _("A folder that --out wrote."))],
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    from experiments.running.store import stored_run

    answer(stored_run(Path(folder).expanduser()), folder, as_json)
