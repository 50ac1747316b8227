"""The commands, in the order of --help. Each is the function of its name, in studies.py or its own file."""

from importlib import import_module
from typing import Annotated

import typer

from experiments import VERSION
from experiments.cli.commands import studies
from experiments.cli.options import flag
from experiments.language import _

app = typer.Typer(
    add_completion=False, rich_markup_mode=None, context_settings={"help_option_names": ["--help", "-h"]}
)


@app.callback(invoke_without_command=True, help=_("Balance simulator for the card game Balloon Rouge."))
def balloon(version: Annotated[bool, flag("--version", _("Print the version."))] = False) -> None:
    if version:
        typer.echo(f"balloon {VERSION}")  # here `print` is a command's module
        raise typer.Exit


for name, question in (
    ("open", _("Open the workshop: all of this, in a page.")),
    ("simulate", _("How does this game go?")),
    ("sweep", _("How does that change over these settings?")),
    ("compare", _("Did my change do anything?")),
    ("cards", _("What is each card worth, and what should I do about it?")),
    ("tune", _("What is the least to change to reach my targets?")),
    ("audit", _("What is wrong with my game?")),
    ("tournament", _("Which way of playing wins?")),
    ("train", _("How would a player who studied this table beat it?")),
    ("calibrate", _("Which table of bots plays like our real games?")),
    ("print", _("Put the cards on the table: a PDF to cut out, in --out.")),
    ("report", _("Redraw a report from stored results.")),
    ("replay", _("Tell one game, turn by turn.")),
    ("new", _("Write the built-in deck as a file to edit.")),
    ("check", _("What did you understand of my cards?")),
    ("check_bot", _("Does my bot play by the rules?")),
    ("settings", _("List what --set and --vary accept.")),
):
    module = studies if hasattr(studies, name) else import_module(f"{__name__}.{name}")
    app.command(help=question)(getattr(module, name))
