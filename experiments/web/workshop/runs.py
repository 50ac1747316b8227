"""The stored runs of the working folder, whoever made them."""

import datetime
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from experiments.judging.cases import cases_in
from experiments.language import _, current, plural
from experiments.language.names import settings_in_words
from experiments.reports.model import Page
from experiments.reports.pages import page_of
from experiments.reports.write import REPORT
from experiments.running.progress import Progress
from experiments.running.run import Run
from experiments.running.store import DATABASE, stored_run
from experiments.scenario import CASE_KEYS, Scenario
from experiments.scenario.seating import is_about_bots
from experiments.studies.grounds import run_basis, run_caveats
from experiments.studies.replay import scenario_to_replay
from experiments.studies.request import Request
from experiments.web.workshop.folder import Folder, stamp_of
from sim.cards.vocabulary import CardType
from sim.problems import InputError, Message, at


@dataclass(frozen=True)
class Listed:
    name: str
    when: datetime.datetime
    has_report: bool
    kind: str = ""  # empty if it cannot be read
    about: str = ""  # its deck, its cases and its changes
    finished: bool = False
    plays_as_today: bool = True


def listed(folder: Folder, name: str) -> Listed:
    path = _path(folder, name)
    when = datetime.datetime.fromtimestamp((path / DATABASE).stat().st_mtime)
    return Listed(name, when, (path / REPORT).is_file(), *_facts(path, _stamp(path), current()))


def _path(folder: Folder, name: str) -> Path:
    if not folder.inside(f"{name}/{DATABASE}").is_file():
        raise InputError(at(name[:80], Message("there is no such file or folder.")))
    return folder.inside(name)


def _stamp(path: Path) -> str:
    return str(stamp_of(path / DATABASE))


@lru_cache(maxsize=512)
def _facts(path: Path, _stamp: str, _language: str) -> tuple[str, str, bool, bool]:
    try:
        with stored_run(path) as run:
            return run.kind, _about(run), run.finished, run.plays_as_today
    except InputError:
        return "", "", False, True


def _about(run: Run) -> str:
    deck, cases = run.base.file.deck, run.spec.cases or cases_in(cell.scenario for cell in run.cells)
    names = {card.id: card.name for card in deck.of_type(CardType.SPIRIT) if card.copies}
    spirits, players = {case.spirit for case in cases}, sorted({case.players for case in cases})
    own = {
        key: value
        for key, value in run.base.options.items()
        if key not in CASE_KEYS and not is_about_bots(key)
    }
    parts = [
        " → ".join(getattr(run.spec, "names", ())) or run.base.file.name or _("Built-in deck"),
        _("{n} players", n=players) if players else "",
        _("every Esprit") if spirits >= names.keys() else ", ".join(names.get(s, s) for s in sorted(spirits)),
        settings_in_words(own, deck)
        if len(own) < 3
        else plural("{n} change from the start", "{n} changes from the start", len(own)),
    ]
    return " · ".join(filter(None, parts))


def opened(folder: Folder, name: str) -> AbstractContextManager[Run]:
    return stored_run(_path(folder, name))


def answer_of(folder: Folder, name: str) -> tuple[Scenario, Page, list[str]]:
    """What the run was asked about, what its report says, and what that rests on."""
    return _answer(folder, name, _stamp(_path(folder, name)), current())


@lru_cache(maxsize=4)
def _answer(folder: Folder, name: str, _stamp: str, _language: str) -> tuple[Scenario, Page, list[str]]:
    with opened(folder, name) as run:
        page = page_of(run)
        return run.base, page, [*run_caveats(run), *run_basis(run)]


def stored_scenario(folder: Folder, name: str, cell: str | None) -> Scenario:
    """`cell` is its number, or the key of its games."""
    return _scenario(folder, name, cell, _stamp(_path(folder, name)))


@lru_cache(maxsize=4)
def _scenario(folder: Folder, name: str, cell: str | None, _stamp: str) -> Scenario:
    with opened(folder, name) as run:
        numbers = {one.scenario.match.key: n for n, one in enumerate(run.cells, start=1)}
    return scenario_to_replay(Request(out=_path(folder, name)), Progress(), numbers.get(cell or "", cell))
