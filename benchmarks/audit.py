"""The default audit's time, beside that of another copy of the project, such as release 1.0.

    python -m benchmarks.audit OTHER_COPY [AUDIT OPTIONS]

Each copy first runs a tiny audit, so that compiling is not timed. Run it on a quiet machine.
"""

import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from benchmarks.measuring import balloon, heading, row

_TINY = ("--players", "4", "--spirit", "tranchemoelle", "--games", "50")


def audited(copy: Path, *options: str) -> tuple[float, dict[tuple[str, str], Any]]:
    """Its seconds, and its findings by kind and subject."""
    with tempfile.TemporaryDirectory() as out:
        done = balloon("audit", "--json", "--out", out, *options, folder=str(copy))
    found = done.data["findings"] + done.data["other_findings"]
    return done.seconds, {(finding["kind"], finding["subject"]): finding for finding in found}


def width(finding: dict[str, Any]) -> float:
    return float(finding["size"]["high"] - finding["size"]["low"])


def main(other: str, *options: str) -> None:
    copies = Path(other).resolve(), Path(__file__).resolve().parents[1]
    for copy in copies:
        audited(copy, *_TINY)
    (before, old), (after, new) = (audited(copy, *options) for copy in copies)
    shared = sorted(old.keys() & new.keys())
    heading()
    row("The audit's time", after / before, "×", 0.7, False, f"{after:.0f} s against {before:.0f} s")
    if shared:
        ratios = [width(new[key]) / width(old[key]) for key in shared if width(old[key])]
        detail = f"the worst of {len(ratios)} findings; the median is {statistics.median(ratios):.2f}×"
        row("Its intervals' width", max(ratios), "×", 1, False, detail)
    print("\nA width also depends on the figure and its case, which other bots move.\n")
    print("| Finding | Other copy | This one |\n|---|---|---|")
    for key in shared:
        sizes = (
            f"{f['size']['value']:.3f}, width {width(f):.4f} ({f['spirit']}, {f['players']})"
            for f in (old[key], new[key])
        )
        print("|", " | ".join([" ".join(key), *sizes]), "|")


if __name__ == "__main__":
    main(*sys.argv[1:])
