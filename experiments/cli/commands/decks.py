"""new and check."""

from pathlib import Path
from typing import Annotated

from experiments.cli.options import AsJson, DeckOption, Language, Text, argument, flag
from experiments.cli.terminal import show, show_json
from experiments.language import _, say
from sim.problems import InputError, given_twice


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


def check(
    file: Annotated[Text, argument("[FILE]", _("Your cards. Default: the built-in deck."))] = None,
    deck: DeckOption = None,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    from experiments.decks.check import check_deck
    from experiments.decks.listing import cards_data, listing
    from experiments.decks.load import load_deck
    from sim.variant import Variant

    if file and deck and file != deck:
        raise InputError(given_twice("--deck"))
    loaded = load_deck(Path(path).expanduser() if (path := file or deck) else None)
    variant, warnings = Variant(loaded.deck, loaded.settings), [say(found) for found in check_deck(loaded)]
    if as_json:
        show_json({"cards": cards_data(variant), "settings": loaded.settings, "warnings": warnings})
    else:
        remarks = (
            [_("To look at:"), *(f"  - {text}" for text in warnings)]
            if warnings
            else [_("Nothing to report.")]
        )
        show(*listing(variant), "", *remarks)
