"""simulate, sweep, compare and tournament."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from experiments.cli.arguments import needed
from experiments.cli.options import Shared, Text, Texts, argument, flag, option, playing
from experiments.cli.terminal import TerminalProgress
from experiments.language import _
from sim.problems import InputError, Message


@playing
def simulate(
    shared: Shared,
    details: Annotated[bool, flag("--details", _("Also print the tables by card, Action and Lieu."))] = False,
) -> None:
    from experiments.cli.closing import close
    from experiments.reports.pages import simulate as pages
    from experiments.studies.simulate import simulating, summary

    effort = shared.effort()
    with simulating(shared.scenario(), effort, TerminalProgress()) as (run, result, seconds):
        data = summary(result, seconds) if shared.as_json else None
        close(run, pages.page(run), effort.out, data, pages.brief(result, details))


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
) -> None:
    from experiments.cli.closing import close
    from experiments.reports.pages import sweep as pages
    from experiments.scenario import split_pairs
    from experiments.studies.study_file import Study, read_study
    from experiments.studies.sweep import Sweep, sweep_data, sweeping

    if not shared.out:
        raise InputError(needed("--out"))
    file = read_study(study) if study else Study()
    typed = {name: value for name, value in vars(shared).items() if value is not None and value is not False}
    shared = replace(shared, **file.options_besides(typed))
    effort, base = shared.effort(), shared.scenario(file.settings)
    varied = file.vary_with(base, split_pairs(vary or [], "--vary"), shared.changes())
    asked = Sweep(base, varied, design or file.design, samples or (None if design else file.samples))
    with sweeping(asked, effort, TerminalProgress()) as run:
        page = pages.page(run)
        close(
            run,
            page,
            effort.out,
            sweep_data(run, page.cells) if shared.as_json else None,
            pages.brief(run, page),
        )


@playing
def compare(
    shared: Shared,
    old: Annotated[Text, argument("[DIR]", _("A stored run to compare from."))] = None,
    new: Annotated[Text, argument("[DIR]", _("A stored run to compare to."))] = None,
    against: Annotated[
        Texts, option("--against", "KEY=VALUE", _("The change: any setting, or deck=, bots= or seed=."))
    ] = None,
) -> None:
    from experiments.cli.closing import close
    from experiments.reports.pages import compare as pages
    from experiments.scenario import split_pairs
    from experiments.studies.compare import comparing, comparison_data, comparison_of, stored_comparison

    if bool(against) == bool(old) or bool(old) != bool(new):
        raise InputError(Message("Give either --against KEY=VALUE, or two folders of stored results."))
    source: Any
    if old and new:
        if shared != Shared(out=shared.out, lang=shared.lang, as_json=shared.as_json):
            raise InputError(
                Message("Stored runs are compared as they are: only --out, --lang and --json apply.")
            )
        source = stored_comparison(
            Path(old).expanduser(), Path(new).expanduser(), shared.folder, TerminalProgress()
        )
    else:
        changes = split_pairs(against or [], "--against")
        source = comparing(shared.scenario(), changes, shared.effort(), TerminalProgress())
    with source as run:
        comparison = comparison_of(run)
        data = comparison_data(comparison) if shared.as_json else None
        close(run, pages.page(run), shared.folder, data, [pages.changes_table(comparison.overall)])


@playing
def tournament(
    shared: Shared,
    ladder: Annotated[
        Text, option("--ladder", "A,B", _("Budgets of the search bot, or none. Default: 0,25,100,400."))
    ] = None,
    ladder_games: Annotated[Text, option("--ladder-games", "N", _("Games for each budget."))] = None,
) -> None:
    from experiments.cli.closing import close
    from experiments.reports.pages import tournament as pages
    from experiments.studies.tournament import holding_tournament, tournament_data

    effort = shared.effort()
    with holding_tournament(shared.scenario(), ladder, ladder_games, effort, TerminalProgress()) as run:
        close(
            run,
            pages.page(run),
            effort.out,
            tournament_data(run) if shared.as_json else None,
            pages.brief(run),
        )
