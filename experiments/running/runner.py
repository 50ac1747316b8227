"""Brings matches up to a number of games, playing only those that the store lacks."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from statistics import fmean

from experiments.running.clock import now
from experiments.running.progress import Progress
from experiments.running.store import Store
from experiments.running.teaching import teach_experts
from experiments.running.workers import Chunk, Played, Threads, Workers, key_of, play_chunk
from sim.tally import Tally
from strategies.match import Match

_COMMIT_SECONDS = 1.0
_CROWDED_SECONDS = 0.25
_FIRST_CHUNK = 8
_SPECIAL_TRIAL = (
    256  # games: a study's own kind of match has a cost for each batch, which a few would inflate
)


class Runner:
    def __init__(self, store: Store, workers: Workers, progress: Progress) -> None:
        self.store, self.workers, self.progress = store, workers, progress
        self.games_played, self.play_seconds = 0, 0.0
        self.before_commit: Callable[[], None] = lambda: None
        self._trials: dict[str, tuple[float, float]] = {}
        self._costs: dict[object, float] = {}  # seconds a game, which only sets the size of chunks

    def teach(self, matches: Iterable[Match]) -> None:
        """On this machine, wherever the games are played."""
        teach_experts(matches, self.workers.cores, self.progress)

    def cost(self, match: Match) -> tuple[float, float]:
        """Seconds on one core to start a cell and to play a game, from a short trial. It may compile."""

        def timed(games: int) -> float:
            """The faster of two, since one may be spent compiling or collecting garbage."""
            return min(play_chunk(Chunk(match, 0, games)).seconds for _ in range(2))

        self.progress.stop_if_cancelled()
        if match.key not in self._trials:
            start, games = timed(0), 1 if type(match) is Match else _SPECIAL_TRIAL
            # One slow game may be far from the usual, so there are a few unless each is very slow.
            while (seconds := timed(games) - start) < (0.005 if games > 4 else 0.1) and games < 1024:
                games *= 4
            self._costs[_cost_key(match)] = each = max(seconds / games, 1e-7)
            self._trials[match.key] = start, each
        return self._trials[match.key]

    def slowdown(self, match: Match) -> float:
        """How much slower all workers play together, for a while, than `cost` says.

        Its trial is too short to feel other programs, or that two threads share one core.
        """
        if not isinstance(self.workers, Threads):
            return 1
        games = math.ceil(_CROWDED_SECONDS / self.cost(match)[1])
        chunks = [Chunk(match, 0, games)] * self.workers.cores
        with ThreadPoolExecutor(len(chunks)) as pool:
            seconds = fmean(played.seconds for played in pool.map(play_chunk, chunks))
        return seconds / (games * self.cost(match)[1])

    def advance(
        self,
        wanted: Iterable[tuple[Match, int]],
        keep: bool = True,
        on_games: Callable[[int], None] = lambda games: None,
        deadline: float = math.inf,
        ungrouped: bool = False,
    ) -> bool:
        """Stores each match's totals at that many games. False if the deadline came first.

        With `keep`, those totals stay in the store when more games are added later.
        """
        self.progress.stop_if_cancelled()
        spans = self._spans(wanted, keep, ungrouped)
        self.teach(span.match for span in spans)
        ends = {(span.key, span.first + span.games) for span in spans}
        start = committed = now()
        growing: _Growing | None = None
        try:
            with closing(self.workers.play(self._chunks(spans))) as results:
                for chunk, played in results:
                    self._costs[_cost_key(chunk.match)] = played.seconds / played.games
                    self.games_played += played.games
                    on_games(played.games)
                    growing = growing or _Growing(self.store, chunk.key, played.first)
                    growing.add(played)
                    if (growing.key, growing.games) in ends:
                        growing.save(keep)
                        growing = None
                    if now() > committed + _COMMIT_SECONDS:
                        self._commit(growing)
                        committed = now()
                    self.progress.stop_if_cancelled()
                    if now() > deadline:
                        return False
        finally:
            self.play_seconds += now() - start
            self._commit(growing)
        return True

    def _commit(self, growing: "_Growing | None") -> None:
        if growing:
            growing.save(kept=False)
        self.before_commit()
        self.store.commit()

    def _spans(self, wanted: Iterable[tuple[Match, int]], keep: bool, ungrouped: bool) -> list[Chunk]:
        """The games to play. Cells may ask for one match at several counts: each goes on from the last."""
        counts: dict[str, tuple[Match, set[int]]] = {}
        for match, games in wanted:
            counts.setdefault(key_of(match, ungrouped), (match, set()))[1].add(games)
        spans = []
        for key, (match, ends) in counts.items():
            reached = 0
            for end in sorted(ends):
                if (first := max(reached, self.store.games_of(key, end))) < end:
                    spans.append(Chunk(match, first, end - first, ungrouped))
                elif keep:
                    self.store.keep(key, end)
                reached = end
        return spans

    def _chunks(self, spans: list[Chunk]) -> Iterator[Chunk]:
        """Results come back in order, so a cost may be learnt late. Until it is, chunks grow steadily."""
        left, sent = sum(span.games for span in spans), Counter[object]()
        for span in spans:
            first, end = span.first, span.first + span.games
            while first < end:
                cost = self._costs.get(kind := _cost_key(span.match))
                guess = max(_FIRST_CHUNK, sent[kind] / self.workers.count)
                size = self.workers.chunk_seconds / cost if cost else guess
                # Smaller towards the end, so that all workers finish together.
                size = min(size, max(left / (2 * self.workers.count), size / 32))
                games = min(end - first, math.ceil(size))
                yield replace(span, first=first, games=games)
                first, left = first + games, left - games
                sent[kind] += games


def _cost_key(match: Match) -> object:
    return type(match), match.roster.fingerprint, match.followed, tuple(match.bot_settings.values())


class _Growing:
    """The totals of the one match that is being added to."""

    def __init__(self, store: Store, key: str, first: int) -> None:
        self._store, self.key = store, key
        self._stored = first
        # Replaced in one step, so that Ctrl-C cannot part a count from its totals.
        earlier = store.tally_of(key, first) if first else None
        self._state: tuple[int, Tally | None, bytes | None] = (first, earlier, None)

    @property
    def games(self) -> int:
        return self._state[0]

    def add(self, played: Played) -> None:
        games, tally, _ = self._state
        self._state = (games + played.games, tally + played.tally if tally else played.tally, played.packed)

    def save(self, kept: bool) -> None:
        games, tally, packed = self._state
        if tally and games > self._stored:
            self._store.put(self.key, games, packed or tally.to_bytes(), kept, replaces=self._stored)
            self._stored = games
