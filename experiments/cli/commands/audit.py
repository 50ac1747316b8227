"""`balloon audit`."""

from typing import Annotated

from experiments.cli.closing import answer
from experiments.cli.options import Shared, Targets, Text, Texts, option, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _
from sim.problems import Option


@playing
def audit(
    shared: Shared,
    turns: Annotated[Text, option("--turns", "A..B", _("The intended length. Default: 10..15."))] = None,
    minutes: Annotated[
        Text, option("--minutes-per-turn", "M", _("How long a turn takes at a table. Default: 2."))
    ] = None,
    search_games: Annotated[
        Text,
        option("--search-games", "N", _("Also test the findings with the search bot, as --hours does.")),
    ] = None,
    lock: Annotated[Texts, option("--lock", "KEY", _("What no remedy may change, as for tune."))] = None,
    within: Annotated[
        Texts, option("--within", "KEY=A..B", _("Your own bounds for remedies, as for tune."))
    ] = None,
    targets: Targets = None,
) -> None:
    from experiments.scenario import split_pairs
    from experiments.studies.audit.audit import auditing

    request, bounds = shared.request(needs_folder=True), split_pairs(within or [], Option("within"))
    own = turns, minutes, search_games, lock or [], bounds, targets or []
    answer(auditing(request, TerminalProgress(), *own), shared.out, shared.as_json)
