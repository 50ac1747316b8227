"""Games played while someone watches: a few at once, then more and more, until nobody wants them."""

import math
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

from experiments.scenario import Scenario
from experiments.stats.result import Result
from sim.batch import TRAININGS
from sim.tally import Tally
from strategies.match import FOLLOWED, Match, play

# Games of each scenario at which results are given. At 2,500 any rate is known to within 2 points.
LEVELS = (100, 400, 1000, 2500, 5000, 10_000, 20_000)
_CHUNK_SECONDS = 0.05  # how long a core may go on with a question that was withdrawn
_WATCHED_SECONDS = 2  # for which games go on after the last look
_REMEMBERED = 2000  # tallies, of about 25 kB each


@dataclass(frozen=True)
class Snapshot:
    """Games 0 to `games` - 1 of every scenario, which is what any command plays for that count."""

    games: int
    tallies: dict[str, Tally]

    def result(self, scenario: Scenario) -> Result:
        return Result(scenario, self.tallies[scenario.match.key], beside=partial(self._beside, scenario))

    def _beside(self, scenario: Scenario) -> list[Tally]:
        keys = (other.match.key for other in scenario.against_others)
        return [self.tallies[key] for key in keys if key in self.tallies]


class LivePool:
    """The cores, and the latest tallies: a version that comes back is not played again."""

    def __init__(self, workers: int) -> None:
        self.workers = workers
        self.paces: dict[str, float] = {}  # seconds a game, by deck. It sizes chunks, and decides no figure
        self._tallies: OrderedDict[tuple[str, int], Tally] = OrderedDict()
        self._lock = threading.Lock()

    def recall(self, match: Match, games: int) -> Tally | None:
        with self._lock:
            if tally := self._tallies.get((match.key, games)):
                self._tallies.move_to_end((match.key, games))
            return tally

    def remember(self, match: Match, tally: Tally) -> None:
        with self._lock:
            self._tallies[match.key, tally.games] = tally
            if len(self._tallies) > _REMEMBERED:
                self._tallies.popitem(last=False)


class LiveRun:
    """All its work is done in the background, the making of its scenarios too."""

    def __init__(
        self, scenarios: Callable[[], Sequence[Scenario]], pool: LivePool, levels: Sequence[int] = LEVELS
    ) -> None:
        self.levels = levels
        self._scenarios, self._pool = scenarios, pool
        self._snapshot: Snapshot | None = None
        self._failure: Exception | None = None
        self._matches: list[Match] = []
        self._so_far: dict[str, Tally] = {}
        self._climbing, self._wanted_until = threading.Lock(), 0.0

    @property
    def games(self) -> int:
        return self._snapshot.games if self._snapshot else 0

    @property
    def progress(self) -> object:
        """Changes with the figures and, until there are any, with the first game that is cut short."""
        if self.games:
            return self.games, self._failure
        return any(tally.cuts.any() for _match, tally in self.so_far), self.learnt, self._failure

    @property
    def learnt(self) -> int | None:
        """If experts are still learning, the hundredths that they have done."""
        schools = {school for match in self._matches for school in match.schools.values()}
        left, whole = sum(s.games_left for s in schools), TRAININGS * sum(s.games for s in schools)
        return 100 * (whole - left) // whole if left else None

    @property
    def so_far(self) -> list[tuple[Match, Tally]]:
        """Each with its own number of games."""
        return [(match, tally) for match in self._matches if (tally := self._so_far.get(match.key))]

    def watch(self, seconds: float = 0) -> None:
        """Has the next level played, and waits so long for it. Unwatched, the games stop."""
        self._wanted_until = time.monotonic() + _WATCHED_SECONDS
        if self.games < self.levels[-1] and not self._failure and self._climbing.acquire(blocking=False):
            (thread := threading.Thread(target=self._climb, daemon=True)).start()
            thread.join(seconds)

    def stop(self) -> None:
        self._wanted_until = 0

    def latest(self) -> Snapshot | None:
        """Raises whatever stopped the games."""
        if self._failure:
            raise self._failure
        return self._snapshot

    def _climb(self) -> None:
        try:
            self._matches = self._matches or list({s.match.key: s.match for s in self._scenarios()}.values())
            ahead = [games for games in self.levels if games > self.games]
            known = [n for n in ahead if all(self._pool.recall(match, n) for match in self._matches)]
            if games := max(known, default=min(ahead, default=0)):
                with ThreadPoolExecutor(self._pool.workers, "live") as cores:
                    reached = cores.map(partial(self._reach, games), self._matches)
                    self._snapshot = Snapshot(
                        games, {key.removeprefix(FOLLOWED): one for key, one in reached}
                    )
        except CancelledError:
            pass
        except Exception as error:  # shown by whoever asked
            self._failure = error
        finally:
            self._climbing.release()

    def _go_on(self) -> float:
        """The time, if the games are still wanted."""
        if (now := time.monotonic()) > self._wanted_until:
            raise CancelledError
        return now

    def _reach(self, games: int, match: Match) -> tuple[str, Tally]:
        """Cards of unknown pace begin with one game, so that a slow one holds no core for long."""
        tally = self._pool.recall(match, games) or self._so_far.get(match.key)
        deck = type(match).__name__ + match.variant.deck.fingerprint
        for school in match.schools.values():
            school.networks(match.seat_lesson, 1, lambda _games: self._go_on())
        while not tally or tally.games < games:
            start = self._go_on()
            done = tally.games if tally else 0
            size = min(games - done, math.ceil(_CHUNK_SECONDS / self._pool.paces.get(deck, _CHUNK_SECONDS)))
            chunk = play(match, done, size)
            self._pool.paces[deck] = max(time.monotonic() - start, 1e-3) / size
            self._so_far[match.key] = tally = tally + chunk if tally else chunk
        self._so_far[match.key] = tally
        self._pool.remember(match, tally)
        return match.key, tally
