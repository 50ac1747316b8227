"""The commands, in the order of --help."""

from importlib import metadata
from typing import Annotated

import typer

from experiments.cli.commands import asking, decks, looking, searching
from experiments.cli.options import flag
from experiments.language import _

app = typer.Typer(
    add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["--help", "-h"]}
)


@app.callback(invoke_without_command=True, help=_("Balance simulator for the card game Balloon Rouge."))
def balloon(version: Annotated[bool, flag("--version", _("Print the version."))] = False) -> None:
    if version:
        print("balloon", metadata.version("balloon-rouge"))
        raise typer.Exit


for command, question in (
    (asking.simulate, _("How does this game go?")),
    (asking.sweep, _("How does that change over these settings?")),
    (asking.compare, _("Did my change do anything?")),
    (searching.tune, _("Which card counts and PV reach my targets?")),
    (searching.audit, _("What is wrong with my game?")),
    (asking.tournament, _("Which way of playing wins?")),
    (looking.report, _("Redraw a report from stored results.")),
    (looking.replay, _("Tell one game, turn by turn.")),
    (decks.new, _("Write the built-in deck as a file to edit.")),
    (decks.check, _("What did you understand of my cards?")),
    (looking.check_bot, _("Does my bot play by the rules?")),
    (looking.settings, _("List what --set and --vary accept.")),
):
    app.command(help=question)(command)
