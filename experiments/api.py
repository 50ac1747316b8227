"""The Python interface: the commands as functions that return pandas DataFrames. See docs/python.md.

The shared `options` are the fields of a Request, and `lang`.
Every frame's `attrs["caveats"]` lists what its numbers rest on. Bad input raises InputError.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.language import speaking
from experiments.play.replay import replay as tell
from experiments.reports.model import Page
from experiments.reports.pages import page_of
from experiments.running.progress import Progress
from experiments.running.run import Run
from experiments.running.store import reading
from experiments.stats.result import HEADLINES, STARTS, STORY, Result
from experiments.studies.audit.audit import auditing
from experiments.studies.calibrate.calibrate import calibrating
from experiments.studies.caveats import run_basis, run_caveats
from experiments.studies.compare import comparing
from experiments.studies.replay import game_number
from experiments.studies.request import Request
from experiments.studies.review import Review
from experiments.studies.simulate import simulating
from experiments.studies.sweep import cell_row, sweeping
from experiments.studies.tournament import holding_tournament, tournament_data
from experiments.studies.train.train import bot_file, training
from experiments.studies.tune.tune import tuning
from experiments.studies.versions import comparing_versions
from sim.cards.vocabulary import CardType
from sim.problems import InputError, at, unknown_word

__all__ = [
    "InputError",
    "audit",
    "calibrate",
    "compare",
    "load",
    "print",
    "replay",
    "simulate",
    "sweep",
    "tournament",
    "train",
    "tune",
]


def simulate(*, targets: Sequence[str] = (), **options: Any) -> pd.DataFrame:
    """A row for each measure, over all games and then against each Esprit."""
    with _answered(simulating, options, _listed(targets)) as (run, page):
        _cell, result = next(run.results())
        parts = [("all", result), *((spirit.id, part) for spirit, part in result.by_spirit())]
        return _with_answer(run, page, [row for name, part in parts for row in _measures(name, part)])


def sweep(
    vary: Mapping[str, Any],
    *,
    design: str | None = None,
    samples: int | None = None,
    targets: Sequence[str] = (),
    **options: Any,
) -> pd.DataFrame:
    """The rows of cells.csv. Values are a list, a range, or text such as "9..15"."""
    with _answered(sweeping, options, vary, design, samples, None, _listed(targets)) as (run, page):
        return _with_answer(run, page, [cell_row(cell, result) for cell, result in run.results()])


def compare(
    against: Mapping[str, Any] | Sequence[str | Path], *, targets: Sequence[str] = (), **options: Any
) -> pd.DataFrame:
    """A row for each measure: the changed game minus the base, on the same deals.

    `against` is the change, or a list of decks or stored runs. `attrs` has the `judgement`, the
    `changed_cards` and the `history`.
    """
    asked = (comparing, against) if isinstance(against, Mapping) else (comparing_versions, _listed(against))
    with _answered(asked[0], options, asked[1], _listed(targets)) as (run, page):
        review = Review(run)
        rows = [
            {"scope": c.scope or "all", "measure": c.metric, "base": c.before.value, "changed": c.after.value}
            | asdict(c.difference)
            | {"clear": bool(c.difference.side())}
            for c in review.comparison.changes
        ]
        frame, data = _with_answer(run, page, rows), review.as_data()
        frame.attrs |= {key: data[key] for key in ("judgement", "changed_cards", "history")}
        return frame


def tournament(**options: Any) -> pd.DataFrame:
    """A row for each bot alone in a field of each other."""
    with _answered(holding_tournament, options, []) as (run, page):
        rows = [match | match["wins"] for match in tournament_data(run)["matches"]]
        return _with_answer(run, page, rows).drop(columns="wins")


def tune(
    targets: Sequence[str] = (),
    *,
    only: Sequence[str] = (),
    trials: int | None = None,
    lock: Sequence[str] = (),
    within: Mapping[str, Any] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A row for each target in each case, on fresh deals. `attrs` has the proposal and the `verdict`."""
    targets, only, lock = ([given] if isinstance(given, str) else given for given in (targets, only, lock))
    with _answered(tuning, options, targets, only, trials, lock, within) as (run, page):
        found = page.data
        frame = _frame(run, found["proposal"].pop("checks"))
        frame.attrs |= found["proposal"] | {key: found[key] for key in ("met", "alternatives", "verdict")}
        return frame


def audit(
    *,
    turns: str | None = None,
    minutes_per_turn: float | None = None,
    lock: Sequence[str] = (),
    within: Mapping[str, Any] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A row for each finding, most serious first."""
    lock = [lock] if isinstance(lock, str) else lock
    with _answered(auditing, options, turns, minutes_per_turn, None, lock, within) as (run, page):
        rows = [finding | finding["size"] for finding in page.data["findings"]]
        return _frame(run, rows).drop(columns="size", errors="ignore")


def train(*, overwrite: bool = False, **options: Any) -> pd.DataFrame:
    """A row for the learnt bot, then for each style in its seat. `attrs` has `fair_share` and `habits`."""
    file = bot_file(options.get("out"))
    with _answered(training, options | {"out": None} if file else options, file, overwrite) as (run, page):
        data = page.data
        wins = {"learnt": data["wins"], **data["styles"]}
        frame = _frame(run, [{"bot": bot, "games": data["games"], **share} for bot, share in wins.items()])
        frame.attrs |= {key: data[key] for key in ("wins", "fair_share", "habits", "bot")}
        return frame


def calibrate(file: str | Path | pd.DataFrame | Sequence[Mapping[str, Any]], **options: Any) -> pd.DataFrame:
    """A row for each measure, observed and predicted. `attrs` has what the command's JSON has.

    `file` may also be the real games themselves, as rows with the columns of the Parties sheet.
    """
    log = file.to_dict("records") if isinstance(file, pd.DataFrame) else file
    with _answered(calibrating, options, log) as (run, page):
        data = dict(page.data)
        rows = [
            {"spirit": row["spirit"], "measure": row["measure"], "observed": row["observed"]["value"]}
            | row["predicted"]
            for row in data.pop("measures")
        ]
        frame = _frame(run, rows)
        frame.attrs |= data
        return frame


def print(
    *,
    since: str | Path | None = None,
    images: str | Path | None = None,
    overwrite: bool = False,
    **options: Any,
) -> pd.DataFrame:
    """A row for each card printed. `out` names the PDF."""
    from experiments.printing.write import print_version  # only now, with all that typesets

    with speaking(options.pop("lang", None)):
        found = print_version(_request(options), Progress(), since, images, overwrite)[0].as_data()
    frame = pd.DataFrame(found.pop("printed"), columns=["name", "type", "copies", "text"])
    frame.attrs = found
    return frame


def load(folder: str | Path, *, lang: str | None = None) -> pd.DataFrame:
    """A row for each cell of any stored run, finished or not."""
    with speaking(lang), reading(Path(folder).expanduser()) as run:
        return _frame(run, [cell_row(cell, result) for cell, result in run.results()])


def replay(game: int, **options: Any) -> str:
    """One game, told turn by turn."""
    with speaking(options.pop("lang", None)):
        return "\n".join(tell(_request(options).scenario(Progress()), game_number(game))[0])


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | Path) else list(given)


def _request(options: dict[str, Any]) -> Request:
    for name in options.keys() - Request.__annotations__.keys():
        raise InputError(at(name, unknown_word(name, [*Request.__annotations__, "lang"])))
    return Request(**options)


@contextmanager
def _answered(question: Callable[..., Any], options: dict[str, Any], *own: Any) -> Iterator[tuple[Run, Page]]:
    with speaking(options.pop("lang", None)), question(request := _request(options), Progress(), *own) as run:
        page = page_of(run)
        if request.folder:
            from experiments.reports.write import write_report  # only now, with all that draws

            write_report(run, page, request.folder, Progress())
        yield run, page


def _measures(spirit: str, result: Result) -> Iterator[dict[str, Any]]:
    metrics = (*HEADLINES, "no_winner", *result.seats, *result.bots, *result.pact, *STORY, *STARTS)
    estimates = {metric: result.estimate(metric) for metric in metrics}
    estimates |= {f"character_{card.id}": result.card_wins(n) for n, card in result.cards(CardType.CHARACTER)}
    picks = {f"picked_{card.id}": result.card_picks(n) for n, card in result.cards(CardType.CHARACTER)}
    estimates |= {measure: picked for measure, picked in picks.items() if picked.known}
    for measure, estimate in estimates.items():
        yield {"spirit": spirit, "measure": measure, **asdict(estimate), "games": result.games}


def _with_answer(run: Run, page: Page, rows: list[dict[str, Any]]) -> pd.DataFrame:
    frame = _frame(run, rows)
    frame.attrs["answer"] = page.answer
    return frame


def _frame(run: Run, rows: list[dict[str, Any]]) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    frame.attrs["caveats"] = [*run_basis(run), *run_caveats(run, run.cut_games())]
    return frame
