"""Brings matches up to a number of games, playing only those that the store lacks."""

import math
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing

from experiments.running.store import Store
from experiments.running.workers import Chunk, Played, Workers, play_chunk
from sim.tally import Tally
from strategies.match import Match

_COMMIT_SECONDS = 1.0
_FIRST_CHUNK = 8


class Runner:
    def __init__(self, store: Store, workers: Workers) -> None:
        self.store, self.workers = store, workers
        self.play_seconds = 0.0
        self.games_played = 0
        self.before_commit: Callable[[], None] = lambda: None
        self._costs: dict[object, float] = {}  # seconds a game, which only sets the size of chunks

    def cost(self, match: Match) -> tuple[float, float]:
        """Seconds on one core to start a cell and to play a game, from a short trial. It may compile."""

        def timed(games: int) -> float:
            """The faster of two, since one may be spent compiling or collecting garbage."""
            return min(play_chunk(Chunk(match, 0, games)).seconds for _ in range(2))

        start, games = timed(0), 1
        while (seconds := timed(games) - start) < 0.005 and games < 256:
            games *= 4
        self._costs[_cost_key(match)] = each = max(seconds / games, 1e-7)
        return start, each

    def advance(
        self,
        wanted: Iterable[tuple[Match, int]],
        keep: bool = True,
        on_games: Callable[[int], None] = lambda games: None,
        deadline: float = math.inf,
    ) -> bool:
        """Stores each match's totals at that many games. False if the deadline came first.

        With `keep`, those totals stay in the store when more games are added later.
        """
        spans = self._spans(wanted, keep)
        ends = {(match.key, end) for match, _, end in spans}
        start = committed = time.perf_counter()
        growing: _Growing | None = None
        try:
            with closing(self.workers.play(self._chunks(spans))) as results:
                for chunk, played in results:
                    self._costs[_cost_key(chunk.match)] = played.seconds / played.games
                    self.games_played += played.games
                    on_games(played.games)
                    growing = growing or _Growing(self.store, chunk.match.key, played.first)
                    growing.add(played)
                    if (growing.key, growing.games) in ends:
                        growing.save(keep)
                        growing = None
                    if time.perf_counter() > committed + _COMMIT_SECONDS:
                        self._commit(growing)
                        committed = time.perf_counter()
                    if time.monotonic() > deadline:
                        return False
        finally:
            self.play_seconds += time.perf_counter() - start
            self._commit(growing)
        return True

    def _commit(self, growing: "_Growing | None") -> None:
        if growing:
            growing.save(kept=False)
        self.before_commit()
        self.store.commit()

    def _spans(self, wanted: Iterable[tuple[Match, int]], keep: bool) -> list[tuple[Match, int, int]]:
        """The games to play. Cells may ask for one match at several counts: each goes on from the last."""
        counts: dict[str, tuple[Match, set[int]]] = {}
        for match, games in wanted:
            counts.setdefault(match.key, (match, set()))[1].add(games)
        spans = []
        for key, (match, ends) in counts.items():
            reached = 0
            for end in sorted(ends):
                if (first := max(reached, self.store.games_of(key, end))) < end:
                    spans.append((match, first, end))
                elif keep:
                    self.store.keep(key, end)
                reached = end
        return spans

    def _chunks(self, spans: list[tuple[Match, int, int]]) -> Iterator[Chunk]:
        left = sum(end - first for _, first, end in spans)
        for match, first, end in spans:
            while first < end:
                cost = self._costs.get(_cost_key(match))
                size = self.workers.chunk_seconds / cost if cost else _FIRST_CHUNK
                # Smaller towards the end, so that all workers finish together.
                size = min(size, max(left / (2 * self.workers.count), size / 32))
                games = min(end - first, math.ceil(size))
                yield Chunk(match, first, games)
                first, left = first + games, left - games


def _cost_key(match: Match) -> object:
    return match.roster.fingerprint, tuple(match.bot_settings.values())


class _Growing:
    """The totals of the one match that is being added to."""

    def __init__(self, store: Store, key: str, first: int) -> None:
        self._store, self.key = store, key
        self._stored = first
        self._state: tuple[int, Tally | None, bytes | None] = (
            first,
            store.tally_of(key, first) if first else None,
            None,
        )

    @property
    def games(self) -> int:
        return self._state[0]

    def add(self, played: Played) -> None:
        games, tally, _ = (
            self._state
        )  # replaced in one step, so that Ctrl-C cannot part a count from its totals
        self._state = (games + played.games, tally + played.tally if tally else played.tally, played.packed)

    def save(self, kept: bool) -> None:
        games, tally, packed = self._state
        if tally and games > self._stored:
            self._store.put(self.key, games, packed or tally.to_bytes(), kept, replaces=self._stored)
            self._stored = games
