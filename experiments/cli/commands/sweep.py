"""`balloon sweep`."""

from typing import Annotated

from experiments.cli.closing import answer
from experiments.cli.options import Shared, Targets, Text, Texts, option, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _
from sim.problems import Option


@playing
def sweep(
    shared: Shared,
    vary: Annotated[
        Texts, option("--vary", "KEY=VALUES", _("A setting and its values: 9..15, 9..21:4 or a,b."))
    ] = None,
    study: Annotated[
        Text,
        option("--study", "FILE", _("A TOML study, or a ready one: spirit-hp, actions, effects, stations.")),
    ] = None,
    design: Annotated[
        Text, option("--design", "NAME", _("grid (default), each (one setting at a time) or sample."))
    ] = None,
    samples: Annotated[Text, option("--samples", "N", _("How many combinations to sample."))] = None,
    targets: Targets = None,
) -> None:
    from experiments.scenario import split_pairs
    from experiments.studies.sweep.sweep import sweeping

    request, varied = shared.request(needs_folder=True), split_pairs(vary or [], Option("vary"))
    asking = sweeping(request, TerminalProgress(), varied, design, samples, study, targets or [])
    answer(asking, shared.out, shared.as_json)
