"""Makes Ctrl-C stop the program cleanly at whatever moment it comes."""

import _thread
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any

_RETRY_SECONDS = 0.02


@contextmanager
def stopping_on_ctrl_c() -> Iterator[None]:
    if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a background job goes on ignoring it
        signal.signal(signal.SIGINT, _interrupt)
        sys.unraisablehook = _unraisable
    try:
        yield
    finally:  # on the way out there is nothing left to stop
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def _interrupt(number: int, frame: FrameType | None) -> None:
    """Waits for an import to end: libraries would turn the interrupt into an ImportError, or swallow it."""
    while frame and frame.f_code.co_name != "_find_and_load":
        frame = frame.f_back
    if not frame:
        raise KeyboardInterrupt
    _try_again()


def _unraisable(event: Any) -> None:
    """An interrupt that lands in a finaliser or a C callback would be printed, and then lost."""
    if isinstance(event.exc_value, KeyboardInterrupt):
        _try_again()
    else:
        sys.__unraisablehook__(event)


def _try_again() -> None:
    timer = threading.Timer(_RETRY_SECONDS, _thread.interrupt_main)
    timer.daemon = True
    timer.start()
