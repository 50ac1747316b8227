"""Who plays the games: chunks go out, their tallies come back in the same order."""

import threading
import warnings
from collections.abc import Generator, Iterable
from dataclasses import dataclass
from typing import Protocol

from experiments.running.clock import now
from sim.tally import Tally
from strategies.match import Match, play


@dataclass(frozen=True)
class Chunk:
    match: Match
    first: int
    games: int
    ungrouped: bool = False

    @property
    def key(self) -> str:
        return key_of(self.match, self.ungrouped)


def key_of(match: Match, ungrouped: bool = False) -> str:
    """Under which its totals are stored."""
    return match.key + " ungrouped" * ungrouped


@dataclass(frozen=True)
class Played:
    first: int
    games: int
    tally: Tally
    packed: bytes | None  # of a chunk that starts a cell, packed by the worker to spare the main thread
    seconds: float


def play_chunk(chunk: Chunk) -> Played:
    start = now()
    tally = play(chunk.match, chunk.first, chunk.games)
    tally, seconds = tally.ungrouped() if chunk.ungrouped else tally, now() - start
    return Played(chunk.first, chunk.games, tally, None if chunk.first else tally.to_bytes(), seconds)


class Workers(Protocol):
    count: int
    cores: int  # how many of them really play at once
    chunk_seconds: float

    def play(self, chunks: Iterable[Chunk]) -> Generator[tuple[Chunk, Played], None, None]: ...


class Threads:
    """Local threads, through joblib. Compiled code runs without the GIL."""

    chunk_seconds = 0.15

    def __init__(self, count: int | None) -> None:
        import joblib

        self.count: int = count or joblib.cpu_count()
        self.cores: int = min(self.count, joblib.cpu_count())

    def play(self, chunks: Iterable[Chunk]) -> Generator[tuple[Chunk, Played], None, None]:
        import joblib

        playing, stopped = threading.Semaphore(self.count), threading.Event()

        def task(chunk: Chunk) -> tuple[Chunk, Played] | None:
            with playing:
                return None if stopped.is_set() else (chunk, play_chunk(chunk))

        parallel = joblib.Parallel(self.count, backend="threading", return_as="generator", batch_size=1)
        results = parallel(joblib.delayed(task)(chunk) for chunk in chunks)
        try:
            for result in results:  # noqa: UP028 - `yield from` would close it before its warning is muted
                yield result
        finally:
            stopped.set()
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")  # joblib objects to being left early
                results.close()
            for _ in range(self.count):  # a thread still in compiled code would crash the interpreter's exit
                playing.acquire()
            playing.release(self.count)
