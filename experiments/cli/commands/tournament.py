"""`balloon tournament`."""

from typing import Annotated

from experiments.cli.closing import answer
from experiments.cli.options import Shared, Text, option, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _


@playing
def tournament(
    shared: Shared,
    ladder: Annotated[
        Text, option("--ladder", "A,B", _("Budgets of the search bot, or none. Default: 0,25,100,400."))
    ] = None,
    ladder_games: Annotated[Text, option("--ladder-games", "N", _("Games for each budget."))] = None,
) -> None:
    from experiments.studies.tournament import holding_tournament

    answer(
        holding_tournament(shared.request(), TerminalProgress(), ladder, ladder_games),
        shared.out,
        shared.as_json,
    )
