"""`balloon print`."""

from dataclasses import replace
from typing import Annotated

from experiments.cli.options import Shared, Text, argument, flag, option, playing
from experiments.cli.terminal import TerminalProgress, show, show_json
from experiments.language import _
from sim.problems import InputError, given_twice


@playing
def print(
    shared: Shared,
    file: Annotated[Text, argument("[FILE]", _("Your cards. Default: the built-in deck."))] = None,
    since: Annotated[Text, option("--since", "OLD", _("Only what has changed since this version."))] = None,
    images: Annotated[
        Text, option("--images", "DIR", _("Also write images for a virtual table here."))
    ] = None,
    force: Annotated[bool, flag("--force", _("Replace the file if it exists."))] = False,
) -> None:
    """`--out` names the PDF."""
    from experiments.printing.write import print_version, summary

    if file and shared.deck and file != shared.deck:
        raise InputError(given_twice("--deck"))
    request = replace(shared, deck=file or shared.deck).request(needs_folder=not images)
    order, written = print_version(request, TerminalProgress(), since, images, force)
    if shared.as_json:
        show_json(order.as_data() | {"files": [*map(str, written)]})
    else:
        show(*summary(order, written))
