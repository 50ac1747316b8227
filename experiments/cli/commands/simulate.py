"""`balloon simulate`."""

from typing import Annotated

from experiments.cli.closing import answer
from experiments.cli.options import Shared, Targets, flag, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _


@playing
def simulate(
    shared: Shared,
    details: Annotated[bool, flag("--details", _("Also print the tables by card, Action and Lieu."))] = False,
    targets: Targets = None,
) -> None:
    from experiments.studies.simulate import simulating

    answer(
        simulating(shared.request(), TerminalProgress(), targets or []), shared.out, shared.as_json, details
    )
