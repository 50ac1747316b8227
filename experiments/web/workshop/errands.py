"""Work that may be slow is done in the background, so that no request waits long for it."""

import contextvars
import threading
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")
_KEPT = 8  # results


class NotYet(Exception):
    """The work goes on: ask again."""


class Errands:
    """Of one kind. They run one at a time, and a new one takes the place of any that has not begun."""

    finished = 0  # of all kinds

    def __init__(self, patience: float = 0.25, kept: int = _KEPT, pause: float = 0) -> None:
        """With a `pause`, work begins only if nothing else is asked for meanwhile, as when typing stops."""
        self._patience, self._kept, self._pause = patience, kept, pause
        self._thread, self._lock = ThreadPoolExecutor(1, "errands"), threading.Lock()
        self._futures: OrderedDict[Hashable, Future[Any]] = OrderedDict()
        self._latest: Hashable = None
        self._under_way: Hashable = None

    def get(self, key: Hashable, work: Callable[[], T]) -> T:
        """What `work` gave or raised for this key. Only the first to ask waits for it, and briefly."""
        with self._lock:
            future, patience = self._futures.pop(key, None), 0.0
            if (
                future is None
                or future.cancelled()
                or (future.done() and isinstance(future.exception(), CancelledError))
            ):
                is_free = all([other.cancel() or other.done() for other in self._futures.values()])  # noqa: C419
                self._latest, patience = key, self._patience * is_free
                future = self._thread.submit(contextvars.copy_context().run, self._run, key, work)
                future.add_done_callback(_count)
            self._futures[key] = future
            if len(self._futures) > self._kept:
                self._futures.popitem(last=False)
        try:
            return future.result(patience)
        except (TimeoutError, CancelledError):
            raise NotYet from None

    def wait_for(self, work: Callable[[], T]) -> T:
        """After what is under way."""
        return self._thread.submit(work).result()

    def give_way(self) -> None:
        """Long work calls this now and then. It is dropped if another has been asked for since."""
        if self._under_way != self._latest:
            raise CancelledError

    def _run(self, key: Hashable, work: Callable[[], T]) -> T:
        self._under_way = key
        if self._pause:
            time.sleep(self._pause)
            self.give_way()
        return work()


def _count(future: Future[Any]) -> None:
    if not future.cancelled() and not isinstance(future.exception(), CancelledError):
        Errands.finished += 1
