"""`balloon tournament`."""

from typing import Annotated

from experiments.cli.closing import close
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
    from experiments.reports.pages import page_of
    from experiments.reports.pages import tournament as pages
    from experiments.studies.tournament import holding_tournament, tournament_data

    with holding_tournament(request := shared.request(), TerminalProgress(), ladder, ladder_games) as run:
        data = tournament_data(run) if shared.as_json else None
        close(run, page_of(run), request.folder, data, pages.brief(run))
