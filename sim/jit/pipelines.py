"""Compiles with `whole_program` where this numba allows it, and else with numba's stock pipelines."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any

import numba


def pipeline_options(kind: str) -> dict[str, Any]:
    """For a PART, a COLD part or a WHOLE entry point. Empty unless a small trial program comes out right."""
    return _tried_options().get(kind, {})


@cache
def _tried_options() -> dict[str, dict[str, Any]]:
    with suppress(Exception):
        from sim.jit.whole_program import COLD, PART, WHOLE

        inner = numba.njit("int64(int64)", **COLD)(lambda number: number + 2)
        part = numba.njit("int64(int64)", **PART)(lambda number: inner(number) - 1)
        trial = numba.cfunc("int64(int64)", **WHOLE)(lambda number: part(number) * 2)
        if trial.address and trial.ctypes(20) == 42:
            return {"PART": PART, "COLD": COLD, "WHOLE": WHOLE}
    return {}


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
        with suppress(Exception):
            from sim.jit.whole_program import load_entry_point

            if folder and (loaded := load_entry_point(function, signature)):
                return loaded
        with _less_overhead():
            cfunc = numba.cfunc(signature, cache=bool(folder), **options, **pipeline_options("WHOLE"))
            return _with_deep_stack(lambda: cfunc(function))
    finally:
        numba.config.CACHE_DIR = usual
