"""The commands that end in an answer and a report. Each imports its study only when it is run."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

from experiments.cli.closing import answer
from experiments.cli.options import (
    AsJson,
    Language,
    Shared,
    Text,
    Texts,
    argument,
    flag,
    option,
    pairs,
    playing,
)
from experiments.cli.terminal import TerminalProgress
from experiments.language import _
from sim.problems import InputError, Message

_TARGETS = _('What to aim for. Default: "escape>=60%" "no_winner<=5%" turns=10..15, and fair Personnages.')
_ONLY = _("What may change. Default: spirit_hp,actions,effects,cards,hand,readings,player_hp.")
_LOCK = _("What must not change: a setting, a card's name, or a group such as readings.")
_WITHIN = _("Your own floor and ceiling for a setting, as in spirit_hp.4=10..15.")
_VARY = _("A setting and its values: 9..15, 9..21:4 or a,b.")
_STUDY = _("A TOML study, or a ready one: spirit-hp, actions, effects, stations.")
_DESIGN = _("grid (default), each (one setting at a time) or sample.")
_VERSIONS = _("Two versions or more, oldest first: decks, or stored runs.")
_AGAINST = _("The change: any setting, or deck=, bots= or seed=.")
_MINUTES = _("How long a turn takes at a table. Default: 2.")
_SEARCH_GAMES = _("Also test the findings with the search bot, as --hours does.")
_LADDER = _("Budgets of the search bot, or none. Default: 0,25,100,400.")
_REAL_GAMES = _("A workbook with a Parties sheet, or a CSV of the same columns.")
_SHAPE = _("Also work out comebacks, lead changes and the like, from each seat's chance of winning.")
_EACH_GAME = _("Also write a row for each game to this file.")

Shape = Annotated[bool, flag("--shape", _SHAPE)]
Targets = Annotated[Texts, option("--target", "TARGET", _TARGETS)]
Details = Annotated[bool, flag("--details", _("Also print the tables by card, Action and Lieu."))]
Lock = Annotated[Texts, option("--lock", "KEY", _LOCK)]
Within = Annotated[Texts, option("--within", "KEY=A..B", _WITHIN)]


@playing
def simulate(
    shared: Shared,
    details: Details = False,
    targets: Targets = None,
    shape: Shape = False,
    each_game: Annotated[Text, option("--each-game", "FILE.csv", _EACH_GAME)] = None,
) -> None:
    from experiments.studies.simulate import simulating

    file = Path(each_game).expanduser() if each_game else None
    asking = simulating(replace(shared.request(), shape=shape), TerminalProgress(), targets or [], file)
    answer(asking, shared.out, shared.as_json, details)


@playing
def sweep(
    shared: Shared,
    vary: Annotated[Texts, option("--vary", "KEY=VALUES", _VARY)] = None,
    study: Annotated[Text, option("--study", "FILE", _STUDY)] = None,
    design: Annotated[Text, option("--design", "NAME", _DESIGN)] = None,
    samples: Annotated[Text, option("--samples", "N", _("How many combinations to sample."))] = None,
    targets: Targets = None,
) -> None:
    from experiments.studies.sweep.sweep import sweeping

    request = shared.request(needs_folder=True)
    asking = sweeping(request, TerminalProgress(), pairs(vary, "vary"), design, samples, study, targets or [])
    answer(asking, shared.out, shared.as_json)


@playing
def compare(
    shared: Shared,
    versions: Annotated[Texts, argument("[FILE|DIR]...", _VERSIONS)] = None,
    against: Annotated[Texts, option("--against", "KEY=VALUE", _AGAINST)] = None,
    targets: Targets = None,
    shape: Shape = False,
) -> None:
    from experiments.studies.compare.compare import comparing
    from experiments.studies.compare.versions import comparing_versions

    if bool(against) == bool(versions):
        problem = Message("Give either --against KEY=VALUE, or two decks or folders of stored results.")
        raise InputError(problem)
    request, progress = replace(shared.request(), shape=shape), TerminalProgress()
    if versions:
        asking = comparing_versions(request, progress, versions, targets or [])
    else:
        asking = comparing(request, progress, pairs(against, "against"), targets or [])
    answer(asking, shared.out, shared.as_json)


@playing
def cards(shared: Shared, details: Details = False, lock: Lock = None) -> None:
    from experiments.studies.cards.cards import judging_cards

    answer(
        judging_cards(shared.request(), TerminalProgress(), lock or []), shared.out, shared.as_json, details
    )


@playing
def tune(
    shared: Shared,
    targets: Targets = None,
    only: Annotated[Text, option("--only", "A,B", _ONLY)] = None,
    lock: Lock = None,
    within: Within = None,
    trials: Annotated[Text, option("--trials", "N", _("The most decks to try."))] = None,
) -> None:
    from experiments.studies.tune.tune import tuning

    request = shared.request(needs_folder=True)
    own = targets or [], only.split(",") if only else [], trials, lock or [], pairs(within, "within")
    answer(tuning(request, TerminalProgress(), *own), shared.out, shared.as_json)


@playing
def audit(
    shared: Shared,
    turns: Annotated[Text, option("--turns", "A..B", _("The intended length. Default: 10..15."))] = None,
    minutes: Annotated[Text, option("--minutes-per-turn", "M", _MINUTES)] = None,
    search_games: Annotated[Text, option("--search-games", "N", _SEARCH_GAMES)] = None,
    lock: Lock = None,
    within: Within = None,
    targets: Targets = None,
) -> None:
    from experiments.studies.audit.audit import auditing

    request = shared.request(needs_folder=True)
    own = turns, minutes, search_games, lock or [], pairs(within, "within"), targets or []
    answer(auditing(request, TerminalProgress(), *own), shared.out, shared.as_json)


@playing
def tournament(
    shared: Shared,
    ladder: Annotated[Text, option("--ladder", "A,B", _LADDER)] = None,
    ladder_games: Annotated[Text, option("--ladder-games", "N", _("Games for each budget."))] = None,
) -> None:
    from experiments.studies.tournament import holding_tournament

    asking = holding_tournament(shared.request(), TerminalProgress(), ladder, ladder_games)
    answer(asking, shared.out, shared.as_json)


@playing
def train(
    shared: Shared,
    force: Annotated[bool, flag("--force", _("Replace the file if it exists."))] = False,
) -> None:
    from experiments.studies.train.train import bot_file, training

    shared = replace(shared, out=None) if (file := bot_file(shared.out)) else shared
    answer(training(shared.request(), TerminalProgress(), file, force), shared.out, shared.as_json)


@playing
def calibrate(shared: Shared, file: Annotated[str, argument("FILE", _REAL_GAMES)]) -> None:
    from experiments.studies.calibrate.calibrate import calibrating

    answer(calibrating(shared.request(), TerminalProgress(), file), shared.out, shared.as_json)


def report(
    folder: Annotated[str, argument("DIR", _("A folder that --out wrote."))],
    lang: Language = None,
    as_json: AsJson = False,
) -> None:
    from experiments.running.store import stored_run

    answer(stored_run(Path(folder).expanduser()), folder, as_json)
