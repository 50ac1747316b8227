"""The stored runs of the working folder, whoever made them."""

import datetime
from functools import cached_property, lru_cache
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


class Study:
    """A stored run as it was when first looked at. One that cannot be read has no `kind`."""

    def __init__(self, name: str, path: Path) -> None:
        self.name, self.path = name, path
        self.when = datetime.datetime.fromtimestamp((path / DATABASE).stat().st_mtime)
        try:
            with stored_run(path) as run:
                self.kind, self.about = run.kind, _about(run)
                self.finished, self.plays_as_today = run.finished, run.plays_as_today
        except InputError:
            self.kind, self.about, self.finished, self.plays_as_today = "", "", False, True

    @property
    def has_report(self) -> bool:
        return (self.path / REPORT).is_file()

    @cached_property
    def base(self) -> Scenario:
        with stored_run(self.path) as run:
            return run.base


def study(folder: Folder, name: str) -> Study:
    if not (database := folder.inside(f"{name}/{DATABASE}")).is_file():
        raise InputError(at(name[:80], Message("there is no such file or folder.")))
    return _study(name, database.parent, stamp_of(database), current())


@lru_cache(maxsize=512)
def _study(name: str, path: Path, _stamp: object, _language: str) -> Study:
    return Study(name, path)


@lru_cache(maxsize=4)
def answer_of(stored: Study) -> tuple[Page, list[str]]:
    """What its report says, and what that rests on."""
    with stored_run(stored.path) as run:
        return page_of(run), [*run_caveats(run), *run_basis(run)]


@lru_cache(maxsize=4)
def cell_of(stored: Study, cell: str | None) -> Scenario:
    """By its number, or the key of its games."""
    with stored_run(stored.path) as run:
        numbers = {one.scenario.match.key: n for n, one in enumerate(run.cells, start=1)}
    return scenario_to_replay(Request(out=stored.path), Progress(), numbers.get(cell or "", cell))


def _about(run: Run) -> str:
    """Its deck, its cases and its changes."""
    deck, cases = run.base.file.deck, run.spec.cases or cases_in(cell.scenario for cell in run.cells)
    names = {card.id: card.name for card in deck.of_type(CardType.SPIRIT) if card.copies}
    spirits, players = {case.spirit for case in cases}, sorted({case.players for case in cases})
    own = {k: v for k, v in run.base.options.items() if k not in CASE_KEYS and not is_about_bots(k)}
    many = plural("{n} change from the start", "{n} changes from the start", len(own))
    parts = [
        " → ".join(getattr(run.spec, "names", ())) or run.base.file.name or _("Built-in deck"),
        _("{n} players", n=players) if players else "",
        _("every Esprit") if spirits >= names.keys() else ", ".join(names.get(s, s) for s in sorted(spirits)),
        settings_in_words(own, deck) if len(own) < 3 else many,
    ]
    return " · ".join(filter(None, parts))
