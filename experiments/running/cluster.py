"""Workers on a Dask cluster. Plain futures: joblib's Dask back end hangs on a task that kills its worker."""

import hashlib
import logging
import pickle
import time
from collections import deque
from collections.abc import Generator, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import sim
import strategies
from experiments.running import workers
from experiments.running.clock import now
from experiments.running.workers import Chunk, Played, play_chunk
from sim.problems import InputError, Message, at

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 60  # for a cluster left with no worker to get one back
_RETRIES = 2


@cache
def build() -> str:
    """Two installations play the same games if this is the same."""
    digest = hashlib.sha256()
    files = [Path(workers.__file__)]
    for root in (Path(sim.__file__).parent, Path(strategies.__file__).parent):
        files += sorted(root.rglob("*.py"), key=Path.as_posix)
    for path in files:
        digest.update(path.name.encode() + path.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]


def play_remotely(expected_build: str, chunk: bytes) -> Played:
    """Runs on a worker. Checked for every chunk, since workers may join at any time."""
    if build() != expected_build:
        from distributed import get_worker

        raise InputError(_other_version([get_worker().address]))
    return play_chunk(pickle.loads(chunk))


def _other_version(addresses: list[str]) -> Message:
    return Message(
        "These workers do not run the same version of balloon: {workers}. Install this one on them.",
        workers=addresses,
    )


class Cluster:
    chunk_seconds = 1.0

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._last_worker_seen = now()
        while not self._threads():
            time.sleep(0.5)
        try:
            builds = client.run(build, on_error="return")
        except Exception as error:
            problem = Message(
                "the cluster cannot run balloon ({reason}). Install it on the scheduler and every worker.",
                reason=f"{type(error).__name__}: {error}"[:300],
            )
            raise self._trouble(problem) from None
        # A worker that left in the meantime is no stranger.
        builds = {worker: found for worker, found in builds.items() if not isinstance(found, OSError)}
        if strangers := [worker for worker, found in builds.items() if found != build()]:
            raise InputError(_other_version(strangers))
        self.count = self.cores = max(self._threads(), 1)

    def _trouble(self, problem: Message) -> InputError:
        return InputError(at(self._address, problem))

    def _threads(self) -> int:
        try:
            threads = int(sum(self._client.nthreads().values()))
        except Exception:
            raise self._trouble(Message("the scheduler was lost. The same command resumes.")) from None
        if threads:
            self._last_worker_seen = now()
        elif now() - self._last_worker_seen > PATIENCE_SECONDS:
            raise self._trouble(Message("the scheduler has no worker. Start one; the same command resumes."))
        return threads

    def _wait_for(self, future: Any) -> Played:
        self._last_worker_seen = now()
        while True:
            try:
                return future.result(timeout=2)
            except InputError:
                raise
            except Exception as error:
                self.count = self.cores = max(self._threads(), 1)
                if not isinstance(error, TimeoutError) or future.status == "error":
                    reason = f"{type(error).__name__}: {error}"[:300]
                    raise self._trouble(Message("a task keeps failing ({reason}).", reason=reason)) from None

    def play(self, chunks: Iterable[Chunk]) -> Generator[tuple[Chunk, Played], None, None]:
        waiting: deque[tuple[Chunk, Any]] = deque()
        for chunk in chunks:
            try:
                future = self._client.submit(
                    play_remotely, build(), pickle.dumps(chunk), pure=False, retries=_RETRIES
                )
            except Exception:
                raise self._trouble(Message("the scheduler was lost. The same command resumes.")) from None
            waiting.append((chunk, future))
            while len(waiting) > 3 * self.count:
                oldest, future = waiting.popleft()
                yield oldest, self._wait_for(future)
        for oldest, future in waiting:
            yield oldest, self._wait_for(future)


@contextmanager
def connected(address: str) -> Iterator[Cluster]:
    try:
        import distributed
    except ImportError:
        problem = Message('{@scheduler} needs Dask. From the project folder: pip install ".[dask]"')
        raise InputError(problem) from None
    for logger in ("distributed", "distributed.client"):  # their tracebacks repeat our messages
        logging.getLogger(logger).setLevel(logging.CRITICAL)
    try:
        client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except Exception:
        problem = Message("no Dask scheduler answers. Check the address, and that it is running.")
        raise InputError(at(address, problem)) from None
    try:
        yield Cluster(client, address)
    finally:
        try:
            client.close(timeout=CONNECT_SECONDS)
        except (TimeoutError, OSError):
            logging.getLogger(__name__).debug("the scheduler did not answer the goodbye")
