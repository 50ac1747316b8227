"""Running `balloon` as a user does, and printing figures beside their targets."""

import json
import os
import platform
import subprocess
import sys
import time
from dataclasses import dataclass
from importlib import metadata
from typing import Any

# A process starts with its parent's peak memory, so a small one stands between.
_WEIGH = """
import resource, subprocess, sys
code = subprocess.call(sys.argv[1:])
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss, file=sys.stderr)
sys.exit(code)
"""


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
    command = [sys.executable, "-S", "-c", _WEIGH, sys.executable, "-m", "experiments", *map(str, words)]
    start = time.perf_counter()
    done = subprocess.run(command, capture_output=True, text=True, env=environment, cwd=folder)
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(done.stderr)
    peak = int(done.stderr.split()[-1])
    return Timed(seconds, peak / (1e6 if sys.platform == "darwin" else 1e3), done.stdout)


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
