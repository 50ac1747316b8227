"""Running `balloon` as a user does, and printing figures beside their targets."""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from importlib import metadata
from typing import Any


@dataclass(frozen=True)
class Timed:
    seconds: float
    megabytes: float
    output: str

    @property
    def data(self) -> Any:
        return json.loads(self.output)


def balloon(*words: object, cache: str = "", folder: str | None = None) -> Timed:
    """The wall time and peak memory of a whole command, run from this checkout or `folder`.

    Needs Linux or macOS.
    """
    environment = os.environ | ({"BALLOON_CACHE_DIR": cache} if cache else {})
    command = [sys.executable, "-m", "experiments", *map(str, words)]
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=errors, env=environment, cwd=folder)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        errors.seek(0)
        if status:
            sys.exit(errors.read())
        return Timed(seconds, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3), output.read())


def machine() -> str:
    versions = ", ".join(f"{name} {metadata.version(name)}" for name in ("numba", "numpy"))
    return f"{platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}, {versions}"


def heading() -> None:
    print(f"{machine()}\n\n| Measure | Measured | Target | Met |\n|---|---|---|---|")


def row(name: str, value: float, unit: str, target: float, at_least: bool, detail: str = "") -> None:
    met = value >= target if at_least else value <= target
    verdict = "yes" if met else f"no, by {abs(value / target - 1):.1%}"
    measured = f"{value:.3g}{unit}" + (f" ({detail})" if detail else "")
    print(f"| {name} | {measured} | {'≥' if at_least else '≤'} {target:g}{unit} | {verdict} |", flush=True)
