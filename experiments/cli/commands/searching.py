"""tune and audit, which go through every Esprit and player count."""

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated

from experiments.cli.arguments import needed
from experiments.cli.options import Shared, Text, Texts, option, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _
from sim.problems import InputError

if TYPE_CHECKING:
    from experiments.scenario import Scenario


def _narrowed(shared: Shared) -> tuple["Scenario", dict[str, str]]:
    """Here --players and --spirit choose among the cases, and may be lists or ranges."""
    if not shared.out:
        raise InputError(needed("--out"))
    narrowing = {key: value for key in ("players", "spirit") if (value := getattr(shared, key))}
    return replace(shared, players=None, spirit=None).scenario(), narrowing


@playing
def tune(
    shared: Shared,
    targets: Annotated[
        Texts, option("--target", "TARGET", _('In quotes: "escape>=60%", "no_winner<=5%", "turns=10..15".'))
    ] = None,
    only: Annotated[
        Text, option("--only", "A,B", _("What may change. Default: spirit_hp,actions,effects."))
    ] = None,
    trials: Annotated[Text, option("--trials", "N", _("How many decks to try."))] = None,
) -> None:
    from experiments.cli.closing import close
    from experiments.reports.pages import tune as pages
    from experiments.tuning.outcome import Outcome
    from experiments.tuning.space import LEVERS
    from experiments.tuning.tune import Tuning, tuning

    effort, (base, narrowing) = shared.effort(), _narrowed(shared)
    asked = Tuning(base, targets or [], narrowing, only.split(",") if only else LEVERS, trials)
    with tuning(asked, effort, TerminalProgress()) as run:
        outcome = Outcome(run)
        close(
            run,
            pages.page(run),
            effort.out,
            outcome.as_data() if shared.as_json else None,
            [pages.print_list(outcome)],
        )


@playing
def audit(
    shared: Shared,
    turns: Annotated[Text, option("--turns", "A..B", _("The intended length. Default: 10..15."))] = None,
    minutes: Annotated[
        Text, option("--minutes-per-turn", "M", _("How long a turn takes at a table. Default: 2."))
    ] = None,
    search_games: Annotated[
        Text, option("--search-games", "N", _("Also test the findings with the search bot, as --hours does."))
    ] = None,
) -> None:
    from experiments.auditing.audit import Audit, auditing
    from experiments.auditing.intent import Intent
    from experiments.cli.closing import close
    from experiments.reports.pages import audit as pages

    effort, intent, (base, narrowing) = shared.effort(), Intent.parse(turns, minutes), _narrowed(shared)
    with auditing(Audit(base, narrowing, intent, search_games), effort, TerminalProgress()) as run:
        page = pages.page(run)
        close(run, page, effort.out, page.data if shared.as_json else None, pages.brief(page))
