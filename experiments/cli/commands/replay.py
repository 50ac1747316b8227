"""`balloon replay`."""

from dataclasses import replace
from typing import Annotated

from experiments.cli.options import Shared, Text, argument, option, playing
from experiments.cli.terminal import TerminalProgress, show, show_json
from experiments.language import _


@playing
def replay(
    shared: Shared,
    game: Annotated[str, option("--game", "K", _("The game's number, from 0."))],
    folder: Annotated[
        Text, argument("[DIR]", _("A stored run. Without one, give the options that the run had."))
    ] = None,
    cell: Annotated[
        Text, option("--cell", "N", _("In a stored run of several cells, which one, from 1."))
    ] = None,
) -> None:
    from experiments.studies.grounds import basis, caveats
    from experiments.studies.replay import game_number, scenario_to_replay, told

    scenario = scenario_to_replay(
        replace(shared.request(), out=folder or shared.out), TerminalProgress(), cell
    )
    lines, ending = told(scenario, game_number(game), TerminalProgress())
    if shared.as_json:
        show_json(ending | {"lines": lines})
    else:
        show(basis(scenario), *caveats([scenario]), "", *lines)
