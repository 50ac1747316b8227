"""What every study is given, whichever door it comes through. Values may be text, as it is typed.

Each study is a context manager, `study(request, progress, **own_options)`, which gives its Run.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from experiments.decks.typed_settings import is_retired, retired
from experiments.judging import Goal
from experiments.language import _, say
from experiments.language.typed import KEYS
from experiments.running.effort import Effort
from experiments.running.progress import Progress
from experiments.scenario import CASE_KEYS, DeckFile, Scenario
from experiments.scenario.axes import parse_axes
from sim.problems import InputError, at
from strategies.roster import Roster


@dataclass(frozen=True)
class Request:
    players: Any = None
    spirit: Any = None
    deck: str | Path | DeckFile | None = None
    settings: Mapping[str, Any] | None = None
    keep_size: bool = False
    bots: str | Sequence[str] | Roster | None = None
    games: Any = None
    precision: Any = None
    hours: Any = None
    seed: Any = None
    workers: Any = None
    scheduler: str | None = None
    out: str | Path | None = None
    shape: bool = False  # also work out the measures that need win chances

    def aiming_at(self, targets: Sequence[str]) -> "Request":
        return replace(self, shape=self.shape or Goal.parse(targets).needs_chances)

    @property
    def folder(self) -> Path | None:
        return Path(self.out).expanduser() if self.out else None

    @property
    def narrowing(self) -> dict[str, Any]:
        return {key: value for key in CASE_KEYS if (value := getattr(self, key)) is not None}

    @property
    def changes(self) -> dict[str, Any]:
        return {**(self.settings or {}), **self.narrowing}

    def effort(self) -> Effort:
        return Effort(self.games, self.precision, self.hours, self.workers, self.scheduler, self.folder)

    def scenario(self, progress: Progress, usual_settings: Mapping[str, Any] | None = None) -> Scenario:
        """Warns of what is odd in the deck. The request overrides `usual_settings`."""
        changes = dict(self.changes)
        deck = next((changes.pop(key) for key in self.changes if KEYS.find(key) == "deck"), self.deck)
        base = Scenario.build(deck, self.bots, None, self.seed, self.keep_size)
        base = replace(base, followed=bool(self.shape))
        usual = dict(usual_settings or {})
        for settings in (changes, usual):
            for key in [key for key in settings if is_retired(base.roster, key)]:
                progress.warn(say(retired(key)))
                del settings[key]
        if usual:  # a change such as +1 replaces theirs, and is not added to it
            base = base.changed({key: value for key, value in changes.items() if KEYS.find(key) == "bots"})
            given = {base.key_of(*setting) for setting in changes.items()}
            base = base.changed({k: v for k, v in usual.items() if base.key_of(k, v) not in given})
        return warned_of(base.changed(changes), progress)

    def base_of_cases(self, progress: Progress) -> Scenario:
        """For a study that goes through the cases, among which `players` and `spirit` choose."""
        return replace(self, players=None, spirit=None).scenario(progress)

    def cases_of(self, base: Scenario, progress: Progress) -> list[Scenario]:
        """One for each Esprit and player count that can be dealt. `players` and `spirit` may be lists."""
        given = {key: base.options[key] for key in CASE_KEYS if key in base.options} | self.narrowing
        axes = {
            axis.key: axis.values for axis in parse_axes(base, {"players": "3..8", "spirit": "*"} | given)
        }
        spirits = (
            parse_axes(base, {"spirit": "*"})[0].values if "random" in axes["spirit"] else axes["spirit"]
        )
        cases = [base.having({"spirit": s, "players": n}) for s in spirits for n in sorted(axes["players"])]
        problems = {str(problem): problem for case in cases for problem in case.problems()}
        if not (dealt := [case for case in cases if not case.problems()]):
            raise InputError(*problems.values())
        for problem in problems.values():
            progress.warn(_("Left out: {problem}", problem=problem))
        return dealt


def warned_of(scenario: Scenario, progress: Progress) -> Scenario:
    for warning in scenario.file.warnings:
        progress.warn(say(at(scenario.file.name, warning)))
    return scenario
