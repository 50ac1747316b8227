"""`balloon check`."""

from pathlib import Path
from typing import Annotated

from experiments.cli.options import AsJson, DeckOption, Language, Text, argument
from experiments.cli.terminal import show, show_json
from experiments.language import _, say
from sim.problems import InputError, given_twice


def check(
    file: Annotated[Text, argument("[FILE]", _("Your cards. Default: the built-in deck."))] = None,
    deck: DeckOption = None,
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    from experiments.decks.listing import cards_data, listing
    from experiments.decks.load import load_deck
    from experiments.decks.origins import sources_data, sources_text
    from experiments.studies.check import findings
    from sim.variant import Variant

    if file and deck and file != deck:
        raise InputError(given_twice("--deck"))
    loaded = load_deck(Path(path).expanduser() if (path := file or deck) else None)
    variant, found = Variant(loaded.deck, loaded.settings), findings(loaded)
    if as_json:
        data = {"cards": cards_data(variant), "settings": loaded.settings, "warnings": list(map(say, found))}
        show_json({"sources": sources_data(loaded.sources), **data})
    else:
        told = [note for source in loaded.sources for note in source.notes]
        remarks = [f"  - {say(remark)}" for remark in found if remark not in told]
        closing = [_("To look at:"), *remarks] if remarks else [_("Nothing to report.")]
        show(*sources_text(loaded.name, loaded.sources), *listing(variant), "", *closing)
