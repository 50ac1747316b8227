"""The default audit's time, beside that of another copy of the project, such as release 1.0.

    python -m benchmarks.audit OTHER_COPY [AUDIT OPTIONS]

Each copy first runs a tiny audit, so that compiling is not timed. Run it on a quiet machine.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

_TINY = ("--players", "4", "--spirit", "tranchemoelle", "--games", "50")


def audited(copy: Path, *options: str) -> tuple[float, dict[tuple[str, str], Any]]:
    """Its seconds, and its findings by kind and subject."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "experiments", "audit", "--json", "--out", folder, *options]
        start = time.perf_counter()
        done = subprocess.run(
            command, cwd=copy, env=os.environ | {"PYTHONPATH": str(copy)}, check=True, capture_output=True
        )
        seconds, data = time.perf_counter() - start, json.loads(done.stdout)
    return seconds, {(f["kind"], f["subject"]): f for f in data["findings"] + data["other_findings"]}


def main(other: str, *options: str) -> None:
    copies = Path(other).resolve(), Path(__file__).resolve().parents[1]
    for copy in copies:
        audited(copy, *_TINY)
    (before, old), (after, new) = (audited(copy, *options) for copy in copies)
    print(f"Other copy: {before:.0f} s. This one: {after:.0f} s, or {after / before:.2f} times that.")
    print("An interval's width also depends on the figure, which other bots move.")
    for key in sorted(old.keys() & new.keys()):
        sizes = (found[key]["size"] for found in (old, new))
        print(*key, *(f"| {size['value']:.3f}, width {size['high'] - size['low']:.4f}" for size in sizes))


if __name__ == "__main__":
    main(*sys.argv[1:])
