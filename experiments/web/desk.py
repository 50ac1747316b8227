"""All that one server holds, and the way from a request to it."""

import threading
from collections.abc import Callable, Hashable, Sequence

from flask import current_app, g

from experiments.scenario import Scenario
from experiments.studies.live import LEVELS, LivePool, LiveRun
from experiments.web.workshop.engine import Engine
from experiments.web.workshop.jobs import Jobs
from experiments.web.workshop.real_games import RealGames
from experiments.web.workshop.sitting import Sitting
from experiments.web.workshop.state import State, Workshop
from experiments.web.workshop.versions import Versions
from sim.problems import Message


class Desk:
    def __init__(self, workshop: Workshop, language: str, workers: int) -> None:
        self.workshop, self.language, self.workers = workshop, language, workers
        self.engine, self.jobs = Engine(), Jobs()
        self.sitting: Sitting | None = None  # the game in which the user has a seat
        self.writing = threading.Lock()  # held to write a file that a second click would write again
        self.saved: tuple[Versions | None, str, list[Message]] = (
            None,
            "",
            [],
        )  # last: its name, and what it lacks
        self.pasted: dict[str, str] = {}  # the form of a list of cards, until it is taken
        self.real_games = RealGames()  # as last read
        self._pool = LivePool(workers)
        self._runs: dict[tuple[Versions | None, Hashable], LiveRun] = {}

    def live(
        self, view: Hashable, scenarios: Callable[[], Sequence[Scenario]], levels: Sequence[int] = LEVELS
    ) -> LiveRun:
        """The games that a view shows of this request's versions. Those of other versions stop."""
        self.stop_games(state().versions)
        return self._runs.setdefault((state().versions, view), LiveRun(scenarios, self._pool, levels))

    def stop_games(self, but_of: Versions | None = None) -> None:
        for key, run in list(self._runs.items()):
            if key[0] is not but_of:
                run.stop()
                self._runs.pop(key, None)

    def close(self) -> None:
        self.stop_games()
        self.jobs.close()


def desk() -> Desk:
    return current_app.extensions["desk"]


def workshop() -> Workshop:
    return desk().workshop


def state() -> State:
    """The same all through a request, so that knobs and figures are of one state."""
    return g.setdefault("state", workshop().state)
