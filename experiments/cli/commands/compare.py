"""`balloon compare`."""

from typing import Annotated

from experiments.cli.closing import answer
from experiments.cli.options import Shared, Targets, Texts, argument, option, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _
from sim.problems import InputError, Message, Option


@playing
def compare(
    shared: Shared,
    versions: Annotated[
        Texts, argument("[FILE|DIR]...", _("Two versions or more, oldest first: decks, or stored runs."))
    ] = None,
    against: Annotated[
        Texts, option("--against", "KEY=VALUE", _("The change: any setting, or deck=, bots= or seed=."))
    ] = None,
    targets: Targets = None,
) -> None:
    from experiments.scenario import split_pairs
    from experiments.studies.compare.compare import comparing
    from experiments.studies.compare.versions import comparing_versions

    if bool(against) == bool(versions):
        raise InputError(
            Message("Give either --against KEY=VALUE, or two decks or folders of stored results.")
        )
    request, progress = shared.request(), TerminalProgress()
    if versions:
        asking = comparing_versions(request, progress, versions, targets or [])
    else:
        asking = comparing(request, progress, split_pairs(against or [], Option("against")), targets or [])
    answer(asking, shared.out, shared.as_json)
