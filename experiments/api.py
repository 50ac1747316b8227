"""The Python interface: the commands as functions that return pandas DataFrames. See docs/python.md.

Every frame's `attrs["caveats"]` lists what its numbers rest on. Bad input raises InputError.
"""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypedDict, Unpack

import pandas as pd

from experiments.auditing.audit import Audit, auditing
from experiments.auditing.intent import Intent
from experiments.caveats import run_basis, run_caveats
from experiments.language import say, speaking
from experiments.replaying import narrator
from experiments.replaying.finding import game_number
from experiments.reports.pages import page_of
from experiments.reports.write import write_report
from experiments.running.effort import Effort
from experiments.running.progress import Progress
from experiments.running.run import Run
from experiments.running.store import reading
from experiments.scenario import Scenario
from experiments.stats.result import HEADLINES, STARTS, STORY, Result
from experiments.studies.axes import CASE_KEYS
from experiments.studies.compare import comparing, comparison_of
from experiments.studies.simulate import simulating
from experiments.studies.sweep import Sweep, cell_row, sweeping
from experiments.studies.tournament import holding_tournament, tournament_data
from experiments.tuning.outcome import Outcome
from experiments.tuning.space import LEVERS
from experiments.tuning.tune import Tuning, tuning
from sim.cards.vocabulary import CardType
from sim.problems import InputError, at, unknown_word

__all__ = ["InputError", "audit", "compare", "load", "replay", "simulate", "sweep", "tournament", "tune"]


class _Options(TypedDict, total=False):
    """As on the command line. `settings` is --set."""

    players: Any
    spirit: Any
    deck: str | Path | None
    settings: Mapping[str, Any] | None
    keep_size: bool
    bots: str | Sequence[str]
    games: int | None
    precision: float | None
    hours: float | None
    seed: int
    workers: int | None
    scheduler: str | None
    out: str | Path | None
    lang: str | None


def simulate(**options: Unpack[_Options]) -> pd.DataFrame:
    """A row for each measure, over all games and then against each Esprit."""
    with _asked(options) as (scenario, effort), simulating(scenario, effort, Progress()) as (run, result, _):
        parts = [("all", result), *((spirit.id, part) for spirit, part in result.by_spirit())]
        return _frame(run, effort.out, [row for name, part in parts for row in _measures(name, part)])


def sweep(
    vary: Mapping[str, Any],
    *,
    design: str | None = None,
    samples: int | None = None,
    **options: Unpack[_Options],
) -> pd.DataFrame:
    """The rows of cells.csv. Values are a list, a range, or text as for --vary."""
    with (
        _asked(options) as (base, effort),
        sweeping(Sweep(base, vary, design, samples), effort, Progress()) as run,
    ):
        return _frame(run, effort.out, [cell_row(cell, result) for cell, result in run.results()])


def compare(against: Mapping[str, Any], **options: Unpack[_Options]) -> pd.DataFrame:
    """A row for each measure: the changed game minus the base, on the same deals."""
    with _asked(options) as (base, effort), comparing(base, against, effort, Progress()) as run:
        rows = [
            {"scope": c.scope or "all", "measure": c.metric, "base": c.before.value, "changed": c.after.value}
            | asdict(c.difference)
            | {"clear": bool(c.difference.side())}
            for c in comparison_of(run).changes
        ]
        return _frame(run, effort.out, rows)


def tournament(**options: Unpack[_Options]) -> pd.DataFrame:
    """A row for each bot alone in a field of each other."""
    with _asked(options) as (base, effort), holding_tournament(base, [], None, effort, Progress()) as run:
        rows = [match | match["wins"] for match in tournament_data(run)["matches"]]
        return _frame(run, effort.out, rows).drop(columns="wins")


def tune(
    targets: Sequence[str],
    *,
    only: Sequence[str] = LEVERS,
    trials: int | None = None,
    **options: Unpack[_Options],
) -> pd.DataFrame:
    """A row for each target in each case, on fresh deals. `attrs` has the `changes` and the `verdict`."""
    targets, only = ([given] if isinstance(given, str) else given for given in (targets, only))
    with (
        _asked(options | {"players": None, "spirit": None}) as (base, effort),
        tuning(Tuning(base, targets, _narrowing(options), only, trials), effort, Progress()) as run,
    ):
        found = Outcome(run).as_data()
        frame = _frame(run, effort.out, found["proposal"]["checks"])
        frame.attrs |= {"changes": found["proposal"]["changes"], "verdict": found["verdict"]}
        return frame


def audit(
    *, turns: str | None = None, minutes_per_turn: float | None = None, **options: Unpack[_Options]
) -> pd.DataFrame:
    """A row for each finding, most serious first."""
    intent = Intent.parse(turns, minutes_per_turn)
    with (
        _asked(options | {"players": None, "spirit": None}) as (base, effort),
        auditing(Audit(base, _narrowing(options), intent), effort, Progress()) as run,
    ):
        rows = [finding | finding["size"] for finding in page_of(run).data["findings"]]
        return _frame(run, effort.out, rows).drop(columns="size", errors="ignore")


def load(folder: str | Path, *, lang: str | None = None) -> pd.DataFrame:
    """A row for each cell of any stored run, finished or not."""
    with speaking(lang), reading(Path(folder).expanduser()) as run:
        return _frame(run, None, [cell_row(cell, result) for cell, result in run.results()])


def replay(game: int, **options: Unpack[_Options]) -> str:
    """One game, told turn by turn."""
    with _asked(options) as (scenario, _):
        return "\n".join(narrator.replay(scenario, game_number(game))[0])


@contextmanager
def _asked(options: _Options) -> Iterator[tuple[Scenario, Effort]]:
    for name in options.keys() - _Options.__annotations__.keys():
        raise InputError(at(name, unknown_word(name, _Options.__annotations__)))
    get: Any = options.get
    with speaking(get("lang")):
        out = Path(folder).expanduser() if (folder := get("out")) else None
        effort = Effort.parse(
            get("games"), get("precision"), get("hours"), get("workers"), get("scheduler"), out
        )
        scenario = Scenario.build(
            get("deck"), get("bots", "mixed"), get("settings"), get("seed", 0), get("keep_size", False)
        ).changed({key: get(key) for key in CASE_KEYS if get(key) is not None})
        for warning in scenario.file.warnings:
            warnings.warn(say(warning), stacklevel=4)
        yield scenario, effort


def _narrowing(options: _Options) -> dict[str, Any]:
    return {key: value for key, value in options.items() if key in CASE_KEYS and value is not None}


def _measures(spirit: str, result: Result) -> Iterator[dict[str, Any]]:
    metrics = (*HEADLINES, "no_winner", *result.seats, *result.bots, *STORY, *STARTS)
    estimates = {metric: result.estimate(metric) for metric in metrics}
    estimates |= {f"character_{card.id}": result.card_wins(n) for n, card in result.cards(CardType.CHARACTER)}
    for measure, estimate in estimates.items():
        yield {"spirit": spirit, "measure": measure, **asdict(estimate), "games": result.games}


def _frame(run: Run, out: Path | None, rows: list[dict[str, Any]]) -> pd.DataFrame:
    if out:
        write_report(run, page_of(run), out, Progress())
    frame = pd.DataFrame(rows)
    frame.attrs["caveats"] = [*run_basis(run), *run_caveats(run, run.cut_games())]
    return frame
