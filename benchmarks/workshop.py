"""How soon the page answers a slider: python -m benchmarks.workshop

Chromium moves a slider of the real page, with the real server on two cores. Every change is new to the
server and bears on all 18 cases. The clock is the page's own, from the input to the figures on screen.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from statistics import median

from playwright.sync_api import sync_playwright

FIRST_TARGET, PRECISE_TARGET = 300, 3000  # milliseconds
CHANGES = [("spirit_hp_offset", n) for n in (-3, -2, 2, 3)] + [
    ("actions.tir", n) for n in (9, 13, 14, 15, 16)
]

# Gives the times of the first figures, and of those in which all 18 margins are within 2 points.
_MOVE = """([key, value]) => new Promise((done) => {
  const slider = document.getElementById(`knob-${key}`).querySelector("[type=range]");
  const start = performance.now();
  let first = null;
  document.addEventListener("shown", function look() {
    const cases = [...document.querySelectorAll("#grid .estimate[data-value]")];
    if (document.documentElement.matches(".stale") || cases.length !== 18) return;
    first ??= performance.now() - start;
    if (cases.some(({ dataset }) => dataset.high - dataset.low > 0.04)) return;
    if (document.getElementById("games").dataset.games < 2401) return; // then any rate is as precise
    document.removeEventListener("shown", look);
    done([first, performance.now() - start]);
  });
  slider.value = value;
  slider.dispatchEvent(new Event("input", { bubbles: true }));
})"""


def main() -> None:
    command = [sys.executable, "-m", "experiments", "open", "--port", "0", "--no-browser", "--workers", "2"]
    project = {"PYTHONPATH": os.pathsep.join(sys.path)}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(
            command, cwd=folder, env=os.environ | project, stdout=subprocess.PIPE, text=True
        ) as server,
        sync_playwright() as playwright,
    ):
        try:
            assert server.stdout
            program = os.environ.get("BALLOON_CHROMIUM") or shutil.which("chromium")
            page = playwright.chromium.launch(executable_path=program).new_page()
            page.goto(server.stdout.readline().strip())
            page.wait_for_selector('#games[data-games="2500"], #games[data-games="20000"]', timeout=600_000)
            times = [page.evaluate(_MOVE, change) for change in CHANGES]
        finally:
            server.terminate()
    for name, measured, target in zip(
        ("First estimate", "18 cases within 2 points"),
        zip(*times, strict=True),
        (FIRST_TARGET, PRECISE_TARGET),
        strict=True,
    ):
        print(f"{name}: median {median(measured):.0f} ms, slowest {max(measured):.0f} ms; target {target} ms")


if __name__ == "__main__":
    main()
