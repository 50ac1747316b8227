"""Compiles an entry point as a whole program, or loads it from the cache."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import numba

from sim.jit.whole_program import WHOLE, load_entry_point


@contextmanager
def _less_overhead() -> Iterator[None]:
    """A fifth of compiling would go to collecting garbage and to spelling out records for unseen errors."""
    thresholds, spell = gc.get_threshold(), numba.types.Record.__repr__
    gc.set_threshold(20_000)
    numba.types.Record.__repr__ = cache(spell)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
        numba.types.Record.__repr__ = spell


def _with_deep_stack(work: Callable[[], Any]) -> Any:
    """Python maps and unmaps memory each time that its stack crosses the end of a 16 kB block, and numba's
    recursion does so a million times. One frame that asks for a large block leaves room for all the others.
    """
    return work()


_with_deep_stack.__code__ = _with_deep_stack.__code__.replace(co_stacksize=1 << 17)


def entry_point(function: Any, signature: Any, options: dict[str, Any], folder: Path | None) -> Any:
    """A `numba.cfunc`, kept in `folder`."""
    usual, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder or "")
    try:
        if folder and (loaded := load_entry_point(function, signature)):
            return loaded
        with _less_overhead():
            cfunc = numba.cfunc(signature, cache=bool(folder), **options, **WHOLE)
            return _with_deep_stack(lambda: cfunc(function))
    finally:
        numba.config.CACHE_DIR = usual
