"""The Python interface: the commands as functions that return pandas DataFrames. See docs/python.md.

The shared `options` are the fields of a Request, and `lang`.
A frame's `attrs` has the rest of the command's JSON, and the `caveats` that its numbers rest on.
Bad input raises InputError.
"""

import itertools
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

import pandas as pd

from experiments.language import speaking
from experiments.reports.pages import page_of
from experiments.running.progress import Progress
from experiments.running.run import Run
from experiments.running.store import stored_run
from experiments.studies.answer import Answer
from experiments.studies.audit.audit import auditing
from experiments.studies.calibrate.calibrate import calibrating
from experiments.studies.cards.cards import judging_cards
from experiments.studies.cards.worth import FIGURES
from experiments.studies.compare.compare import comparing
from experiments.studies.compare.versions import comparing_versions
from experiments.studies.each_game import check_rows, each_game
from experiments.studies.grounds import basis, caveats, run_basis, run_caveats
from experiments.studies.replay import game_number, told
from experiments.studies.request import Request
from experiments.studies.simulate import USUAL_GAMES, simulating
from experiments.studies.sweep.sweep import sweeping
from experiments.studies.tournament import holding_tournament
from experiments.studies.train.train import bot_file, training
from experiments.studies.tune.tune import tuning
from sim.problems import InputError, Message, Option, at, unknown_word

__all__ = [
    "InputError",
    "audit",
    "calibrate",
    "cards",
    "compare",
    "games",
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
    with _answered(simulating, options, _listed(targets)) as (run, data):
        _cell, result = next(run.results())
        parts = {"all": result} | {spirit.id: part for spirit, part in result.by_spirit()}
        rows = [
            {"spirit": spirit, "measure": measure, **asdict(part.estimate(measure)), "games": part.games}
            for spirit, part in parts.items()
            for measure in data["story"]
        ]
        return _frame(run, rows, data)


def games(**options: Any) -> pd.DataFrame:
    """A row for each game that `simulate` plays with these options."""
    with speaking(options.pop("lang", None)):
        request = _request(options)
        for name in (name for name in ("precision", "hours", "scheduler", "out") if getattr(request, name)):
            raise InputError(at(Option(name), Message("a list of games does not take this.")))
        check_rows(count := request.effort().games or USUAL_GAMES)
        scenario = request.scenario(Progress())
        parts = [pd.DataFrame(columns, dtype=object) for columns in each_game(scenario, count, Progress())]
        frame = pd.concat(parts, ignore_index=True).infer_objects().convert_dtypes()
        frame.attrs["caveats"] = [basis(scenario), *caveats([scenario])]
        return frame


def sweep(
    vary: Mapping[str, Any],
    *,
    design: str | None = None,
    samples: int | None = None,
    targets: Sequence[str] = (),
    **options: Any,
) -> pd.DataFrame:
    """The rows of cells.csv. Values are a list, a range, or text such as "9..15"."""
    with _answered(sweeping, options, vary, design, samples, None, _listed(targets)) as (run, data):
        return _frame(run, data.pop("cells"), data)


def compare(
    against: Mapping[str, Any] | Sequence[str | Path], *, targets: Sequence[str] = (), **options: Any
) -> pd.DataFrame:
    """A row for each measure: the changed game minus the base, on the same deals.

    `against` is the change, or a list of decks or stored runs.
    """
    asked = (comparing, against) if isinstance(against, Mapping) else (comparing_versions, _listed(against))
    with _answered(asked[0], options, asked[1], _listed(targets)) as (run, data):
        scopes = {"all": data.pop("differences")} | data.pop("breakdown")
        rows = [
            {"scope": scope, "measure": m, **shift} for scope in scopes for m, shift in scopes[scope].items()
        ]
        return _frame(run, rows, data)


def cards(*, lock: Sequence[str] = (), **options: Any) -> pd.DataFrame:
    """A row for each card, the furthest from a fair share first. An estimate takes three columns."""
    with _answered(judging_cards, options, _listed(lock)) as (run, data):
        rows = data.pop("cards")
        for row, name in itertools.product(rows, FIGURES):
            own = row[name] or {}
            row |= {name: own.get("value"), f"{name}_low": own.get("low"), f"{name}_high": own.get("high")}
        return _frame(run, rows, data)


def tournament(**options: Any) -> pd.DataFrame:
    """A row for each bot alone in a field of each other."""
    with _answered(holding_tournament, options, []) as (run, data):
        return _frame(run, [_flat(match, "wins") for match in data.pop("matches")], data)


def tune(
    targets: Sequence[str] = (),
    *,
    only: Sequence[str] = (),
    trials: int | None = None,
    lock: Sequence[str] = (),
    within: Mapping[str, Any] | None = None,
    **options: Any,
) -> pd.DataFrame:
    """A row for each target in each case, on fresh deals. `attrs` has the keys of the proposal too."""
    own = _listed(targets), _listed(only), trials, _listed(lock), within
    with _answered(tuning, options, *own) as (run, data):
        return _frame(run, data["proposal"].pop("checks"), data | data["proposal"])


def audit(
    *,
    turns: str | None = None,
    minutes_per_turn: float | None = None,
    lock: Sequence[str] = (),
    within: Mapping[str, Any] | None = None,
    targets: Sequence[str] = (),
    **options: Any,
) -> pd.DataFrame:
    """A row for each finding, most serious first."""
    own = turns, minutes_per_turn, None, _listed(lock), within, _listed(targets)
    with _answered(auditing, options, *own) as (run, data):
        return _frame(run, [_flat(found, "size") for found in data.pop("findings")], data)


def train(*, overwrite: bool = False, **options: Any) -> pd.DataFrame:
    """A row for the learnt bot, then for each style in its seat."""
    file = bot_file(options.get("out"))
    with _answered(training, options | {"out": None} if file else options, file, overwrite) as (run, data):
        wins = {"learnt": data["wins"], **data["styles"]}
        rows = [{"bot": bot, "games": data["games"], **share} for bot, share in wins.items()]
        return _frame(run, rows, data)


def calibrate(file: str | Path | pd.DataFrame | Sequence[Mapping[str, Any]], **options: Any) -> pd.DataFrame:
    """A row for each measure, observed and predicted.

    `file` may also be the real games themselves, as rows with the columns of the Parties sheet.
    """
    log = file.to_dict("records") if isinstance(file, pd.DataFrame) else file
    with _answered(calibrating, options, log) as (run, data):
        rows = [
            _flat(row, "predicted") | {"observed": row["observed"]["value"]} for row in data.pop("measures")
        ]
        return _frame(run, rows, data)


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
    with speaking(lang), stored_run(Path(folder).expanduser()) as run:
        return _frame(run, Answer(run).rows(), {})


def replay(game: int, **options: Any) -> str:
    """One game, told turn by turn."""
    with speaking(options.pop("lang", None)):
        return "\n".join(told(_request(options).scenario(Progress()), game_number(game), Progress())[0])


def _listed(given: Any) -> list[Any]:
    return [given] if isinstance(given, str | Path) else list(given)


def _flat(row: dict[str, Any], key: str) -> dict[str, Any]:
    return {name: value for name, value in row.items() if name != key} | row[key]


def _request(options: dict[str, Any]) -> Request:
    for name in options.keys() - Request.__annotations__.keys():
        raise InputError(at(name, unknown_word(name, [*Request.__annotations__, "lang"])))
    return Request(**options)


@contextmanager
def _answered(study: Callable[..., Any], options: dict[str, Any], *own: Any) -> Iterator[tuple[Run, Any]]:
    with speaking(options.pop("lang", None)), study(request := _request(options), Progress(), *own) as run:
        page = page_of(run)
        if request.folder:
            from experiments.reports.write import write_report  # only now, with all that draws

            write_report(run, page, request.folder, Progress())
        yield run, page.data


def _frame(run: Run, rows: list[dict[str, Any]], data: Mapping[str, Any]) -> pd.DataFrame:
    frame = pd.DataFrame(rows)
    frame.attrs |= {**data, "caveats": [*run_basis(run), *run_caveats(run)]}
    return frame
