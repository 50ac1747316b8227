"""`balloon new`."""

from pathlib import Path
from typing import Annotated

from experiments.cli.options import AsJson, Language, argument, flag
from experiments.cli.terminal import show, show_json
from experiments.language import _


def new(
    file: Annotated[str, argument("FILE", _("A name that ends in .xlsx, .csv or .tsv."))],
    force: Annotated[bool, flag("--force", _("Replace the file if it exists."))] = False,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    from experiments.decks.load import builtin_deck
    from experiments.decks.write import write_deck

    write_deck(Path(file).expanduser(), builtin_deck(), overwrite=force)
    if as_json:
        show_json({"file": file})
    else:
        show(_("{file} is written. Edit it, then run `balloon check` on it.", file=file))
