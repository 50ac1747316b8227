"""`balloon open`."""

from pathlib import Path
from typing import Annotated

from experiments.cli.options import DeckOption, Language, Text, argument, flag, option
from experiments.cli.terminal import complain, show
from experiments.language import _, current
from sim.problems import InputError, Option, given_twice


def open(
    file: Annotated[
        Text, argument("[FILE]", _("Your cards. Default: those last opened in this folder."))
    ] = None,
    deck: DeckOption = None,
    port: Annotated[
        Text, option("--port", "N", _("Default: 8642. With 0, or if it is taken, a free one."))
    ] = None,
    no_browser: Annotated[bool, flag("--no-browser", _("Only print the page's address."))] = False,
    workers: Annotated[Text, option("--workers", "N", _("Cores to use. Default: all."))] = None,
    lang: Language = None,
) -> None:
    from experiments.studies.request import Request
    from experiments.web.server import USUAL_PORT, serve
    from sim.settings import whole_number

    if file and deck and file != deck:
        raise InputError(given_twice(Option("deck")))
    serve(
        Path(path).expanduser() if (path := file or deck) else None,
        whole_number(Option("port"), port or USUAL_PORT, 0, 65535),
        Request(workers=workers).effort().workers,
        current() if lang else None,
        not no_browser,
        show,
        complain,
    )
