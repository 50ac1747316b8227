"""Shares a first run's compiling with a second process. They meet only in the cache, which is locked."""

import atexit
import os
import subprocess
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from sim.jit.compiler import CHECK_BOUNDS, Compiled

_PROGRAM = """
import pkgutil, sys
sys.path.insert(0, sys.argv[1])
for name in sys.argv[2:]:
    pkgutil.resolve_name(name).address
"""


def compile_meanwhile(first: Callable[..., Any], later: Iterable[Callable[..., Any]]) -> None:
    """If `first` has to be compiled, another process starts on what this one will need later.

    This only saves time: whatever that process has not done when it is needed is compiled here. The tests'
    build is compiled in one process, so that CI, in comparing the two builds, also compares the two ways.
    """
    if not CHECK_BOUNDS and cast(Compiled, first).awaits_caching:
        _start(tuple(dict.fromkeys(f"{function.__module__}:{function.__name__}" for function in later)))


@cache
def _start(names: tuple[str, ...]) -> None:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    if cores > 1:
        command = [sys.executable, "-P", "-c", _PROGRAM, str(Path(__file__).parents[2]), *names]
        nowhere = subprocess.DEVNULL
        with suppress(OSError):
            process = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere)
            atexit.register(process.wait)
            atexit.register(process.kill)
