"""Several versions of the game, oldest first: decks to play on the same deals, or runs already stored."""

import contextlib
import datetime
import glob
import re
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import replace
from pathlib import Path

from experiments.judging import Advice, Goal
from experiments.language import _, plural
from experiments.language.names import file_name
from experiments.language.wording import settings_text
from experiments.running.effort import Effort
from experiments.running.progress import Progress
from experiments.running.run import Cell, Run, same_games
from experiments.running.session import opened
from experiments.running.specs import CompareSpec
from experiments.running.store import DATABASE, stored_run
from experiments.scenario import DeckFile
from experiments.stats.result import Result
from experiments.studies.compare.compare import playing_versions, sides
from experiments.studies.grounds import other_versions
from experiments.studies.request import Request, warned_of
from sim.problems import InputError, Message

MOST_VERSIONS = 50
_DATES = (
    r"(?<!\d)(?P<year>20\d\d)[-_. ]?(?P<month>\d\d)[-_. ]?(?P<day>\d\d)(?!\d)",
    r"(?<!\d)(?P<day>\d\d?)[-_. ](?P<month>\d\d?)[-_. ](?P<year>20\d\d)(?!\d)",
)


@contextmanager
def comparing_versions(
    request: Request, progress: Progress, paths: Sequence[str | Path], targets: Sequence[str] = ()
) -> Iterator[Run]:
    """Two versions are taken in the order given. More are put in the order of the dates in their names."""
    given = [found for path in paths for found in _matching(Path(path).expanduser())]
    if (len(given) > 2 or len(given) > len(paths)) and all(date_in(path.name) for path in given):
        given.sort(key=lambda path: date_in(path.name) or datetime.date.min)
    names = [file_name(str(path.resolve())) for path in given]
    names = names if len(set(names)) == len(names) else [str(path) for path in given]
    with comparing_in_order(request, progress, list(zip(names, given, strict=True)), targets) as run:
        yield run


def comparing_in_order(
    request: Request,
    progress: Progress,
    versions: Sequence[tuple[str, Path | DeckFile]],
    targets: Sequence[str] = (),
) -> AbstractContextManager[Run]:
    """Each version has its name, and is a deck or the folder of a stored run. The oldest comes first."""
    if not 2 <= len(versions) <= MOST_VERSIONS:
        raise InputError(Message("Give 2 to {most} decks, or folders of stored results.", most=MOST_VERSIONS))
    names, given = [name for name, _version in versions], [version for _name, version in versions]
    spec = CompareSpec(list(targets), question=names, names=names)
    folders = [path for _name, path in versions if isinstance(path, Path)]
    if any((path / DATABASE).is_file() for path in folders):
        if replace(request, settings=request.settings or None) != Request(out=request.out):
            raise InputError(
                Message("Stored runs are compared as they are: only {@out} and {@targets} apply.")
            )
        return _stored(folders, spec, request.folder, progress)
    if request.deck:
        raise InputError(Message("Name the decks either after the command or with {@deck}, not both."))
    first = replace(request, deck=given[0]).aiming_at(targets).scenario(progress)
    later = [warned_of(first.changed({"deck": deck}), progress) for deck in given[1:]]
    return playing_versions([first, *later], spec, request.effort(), progress)


def date_in(name: str) -> datetime.date | None:
    """As in jeu-2027-01-12.xlsx, or with the day first, jeu 12.01.2027.xlsx."""
    for pattern in _DATES:
        if found := re.search(pattern, name):
            with contextlib.suppress(ValueError):
                return datetime.date(**{part: int(digits) for part, digits in found.groupdict().items()})
    return None


def _matching(path: Path) -> list[Path]:
    """Windows leaves jeu-*.xlsx to the program. Excel's lock files match it too."""
    found = [] if path.exists() else sorted(map(Path, glob.glob(str(path))))  # noqa: PTH207
    return [match for match in found if not match.name.startswith("~$")] or [path]


@contextmanager
def _stored(
    folders: Sequence[Path], spec: CompareSpec, out: Path | None, progress: Progress
) -> Iterator[Run]:
    """Made of the cells that all the runs have. It plays nothing."""
    with ExitStack() as stack:
        runs = [stack.enter_context(stored_run(folder)) for folder in folders]
        cells = _shared_cells(runs, progress)
        spec.targets = Goal.parse(spec.targets, [run.base for run in runs]).texts
        spec.question = [" → ".join(spec.names)]
        if not all(same_games(runs[0].versions, run.versions) for run in runs):
            spec.withheld = Advice.OTHER_VERSIONS
            progress.warn(other_versions())
        with opened(runs[0].base, spec, list(cells), Effort(out=out), progress) as session:
            for cell, result in cells.items():
                session.runner.store.put(cell.key, result.games, result.tally.to_bytes(), True, 0)
            yield session.finish()


def _shared_cells(runs: Sequence[Run], progress: Progress) -> dict[Cell, Result]:
    for run in runs:
        if run.kind not in ("simulate", "sweep"):
            raise InputError(
                Message(
                    "Only runs of simulate or sweep can be compared, not one of {command}.", command=run.kind
                )
            )
    if not all(run.finished for run in runs):
        progress.warn(_("A run is unfinished: only its stored games are compared."))
    found = [{settings_text(cell.labels): (cell, result) for cell, result in run.results()} for run in runs]
    scopes = [scope for scope in found[0] if all(scope in cells for cells in found)]
    if not scopes:
        raise InputError(Message("The two runs have no cell in common."))
    if alone := sum(len(run.cells) - len(scopes) for run in runs):
        progress.warn(
            plural(
                "{n} cell is in one run only, and is left out.",
                "{n} cells are in one run only, and are left out.",
                alone,
            )
        )
    cells = {}
    for side, run, own in zip(sides(len(runs)), runs, found, strict=True):
        for scope in scopes:
            cell, result = own[scope]
            key = f"{run.versions['rules']}.{run.versions['bots']}/{cell.key}"
            cells[Cell({"side": side, "scope": scope}, cell.scenario, games=result.games, key=key)] = result
    return cells
