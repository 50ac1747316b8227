"""Games played while someone watches: a few at once, then more and more, until nobody wants them."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from functools import reduce
from operator import add
from statistics import median

from experiments.scenario import Scenario
from experiments.stats.result import Result
from sim.tally import Tally
from strategies.match import Match, play

# Games of each scenario at which results are given. At 2,500 any rate is known to within 2 points.
LEVELS = (100, 400, 1000, 2500, 5000, 10_000, 20_000)
_CHUNK_SECONDS = 0.025  # how long a core may go on with a question that was withdrawn
_FIRST_CHUNK = 100
_REMEMBERED = 2000  # tallies, of about 25 kB each


@dataclass(frozen=True)
class Snapshot:
    """Games 0 to `games` - 1 of every scenario, which is what any command plays for that count."""

    games: int
    tallies: dict[str, Tally]

    def result(self, scenario: Scenario) -> Result:
        return Result(scenario, self.tallies[scenario.match.key])


class LivePool:
    """The cores, and the latest tallies: a version that comes back is not played again."""

    def __init__(self, workers: int) -> None:
        self.threads = ThreadPoolExecutor(workers, "live")
        self._tallies: OrderedDict[tuple[str, int], Tally] = OrderedDict()
        self._lock = threading.Lock()

    def recall(self, match: Match, games: int) -> Tally | None:
        with self._lock:
            if tally := self._tallies.get((match.key, games)):
                self._tallies.move_to_end((match.key, games))
            return tally

    def remember(self, match: Match, games: int, tally: Tally) -> None:
        with self._lock:
            self._tallies[match.key, games] = tally
            if len(self._tallies) > _REMEMBERED:
                self._tallies.popitem(last=False)


class LiveRun:
    """Starts at once, in the background. `on_news` is called each time `snapshot` or `failure` changes."""

    def __init__(
        self,
        scenarios: Sequence[Scenario],
        pool: LivePool,
        on_news: Callable[[], None],
        levels: Sequence[int] = LEVELS,
    ) -> None:
        self.snapshot: Snapshot | None = None
        self.failure: Exception | None = None
        self.levels = levels
        self._matches = list({scenario.match.key: scenario.match for scenario in scenarios}.values())
        self._pool, self._on_news = pool, on_news
        self._cancelled = False
        self._paces: list[float] = []  # seconds a game
        self._watched = threading.Event()
        threading.Thread(target=self._climb, daemon=True).start()

    @property
    def games(self) -> int:
        return self.snapshot.games if self.snapshot else 0

    @property
    def progress(self) -> tuple[int, bool]:
        """Asking is what keeps the games going: unwatched, they pause at the end of a level."""
        self._watched.set()
        return self.games, bool(self.failure)

    def latest(self) -> Snapshot | None:
        """Raises whatever stopped the games."""
        if self.failure:
            raise self.failure
        return self.snapshot

    def cancel(self) -> None:
        self._cancelled = True
        self._watched.set()

    def _climb(self) -> None:
        known = [n for n in self.levels if all(self._pool.recall(match, n) for match in self._matches)]
        try:
            for games in (n for n in self.levels if n >= max(known, default=0)):
                self.snapshot = Snapshot(games, self._reach(games))
                self._on_news()
                self._watched.wait()
                self._watched.clear()
                if self._cancelled:
                    return
        except Exception as error:  # shown by whoever asked
            if not self._cancelled:
                self.failure = error
                self._on_news()

    def _reach(self, games: int) -> dict[str, Tally]:
        found = {match.key: tally for match in self._matches if (tally := self._pool.recall(match, games))}
        size = math.ceil(_CHUNK_SECONDS / median(self._paces)) if self._paces else _FIRST_CHUNK
        starts = range(self.games, games, size)
        playing = [
            (match, [self._pool.threads.submit(self._play, match, n, min(size, games - n)) for n in starts])
            for match in self._matches
            if match.key not in found
        ]
        for match, chunks in playing:
            earlier = [self.snapshot.tallies[match.key]] if self.snapshot else []
            found[match.key] = reduce(add, [*earlier, *(chunk.result() for chunk in chunks)])
            self._pool.remember(match, games, found[match.key])
        return found

    def _play(self, match: Match, first: int, games: int) -> Tally:
        if self._cancelled or self.failure:
            raise CancelledError
        start = time.perf_counter()
        tally = play(match, first, games)
        self._paces.append((time.perf_counter() - start) / games)
        return tally
