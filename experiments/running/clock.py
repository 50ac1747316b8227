"""A clock that stands still while the machine sleeps or the process is suspended.

No system clock does so everywhere. So a thread reads the time several times a second, and a long gap
between two readings, in which nothing can have been played, is left out.
"""

import threading
import time

_BEAT_SECONDS = 0.1
_LONGEST_GAP_SECONDS = 1.0


class _Stopwatch:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._beating = False
        self._last, self._awake = time.perf_counter(), time.monotonic()

    def read(self) -> float:
        with self._lock:
            if not self._beating:
                self._beating = True
                threading.Thread(target=self._beat, name="clock", daemon=True).start()
            real = time.perf_counter()
            gap, self._last = real - self._last, real
            self._awake += gap if gap < _LONGEST_GAP_SECONDS else _BEAT_SECONDS
            return self._awake

    def _beat(self) -> None:
        while True:
            time.sleep(_BEAT_SECONDS)
            self.read()


_stopwatch = _Stopwatch()


def now() -> float:
    """Seconds awake, from an arbitrary start. Every deadline and estimate of time is on this clock."""
    return _stopwatch.read()
