"""`balloon tune`."""

from typing import Annotated

from experiments.cli.closing import answer
from experiments.cli.options import Shared, Text, Texts, option, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _
from sim.problems import Option

_TARGETS = _('In quotes. Default: "escape>=60%" "no_winner<=5%" turns=10..15.')
_ONLY = _("What may change. Default: spirit_hp,actions,effects,cards,hand,readings,player_hp.")
_LOCK = _("What must not change: a setting, a card's name, or a group such as readings.")
_WITHIN = _("Your own floor and ceiling for a setting, as in spirit_hp.4=10..15.")


@playing
def tune(
    shared: Shared,
    targets: Annotated[Texts, option("--target", "TARGET", _TARGETS)] = None,
    only: Annotated[Text, option("--only", "A,B", _ONLY)] = None,
    lock: Annotated[Texts, option("--lock", "KEY", _LOCK)] = None,
    within: Annotated[Texts, option("--within", "KEY=A..B", _WITHIN)] = None,
    trials: Annotated[Text, option("--trials", "N", _("The most decks to try."))] = None,
) -> None:
    from experiments.scenario import split_pairs
    from experiments.studies.tune.tune import tuning

    request, bounds = shared.request(needs_folder=True), split_pairs(within or [], Option("within"))
    own = targets or [], only.split(",") if only else [], trials, lock or [], bounds
    answer(tuning(request, TerminalProgress(), *own), shared.out, shared.as_json)
