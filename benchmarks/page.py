"""The real page in Chromium, with the real server on two cores. Times are in seconds, by the page's clock."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from playwright.sync_api import Page, sync_playwright

_PATIENCE = 3_600_000  # milliseconds
# Each is new to the server, and bears on all 18 cases.
_CHANGES = [("spirit_hp_offset", n) for n in (-2, 2, 3)] + [("actions.extraction", n) for n in (9, 10)]
_TEXTS = [f"Chaque joueur qui a au moins {n} PV pioche 2 cartes." for n in (2, 3, 4)]

# Gives the times of the first figures, and of those in which all 18 margins are within 2 points.
_FIGURES = """(start) => new Promise((done) => {
  let first = null;
  function look() {
    const cases = [...document.querySelectorAll("#grid .estimate[data-value]")];
    if (document.documentElement.matches(".stale") || cases.length !== 18) return;
    first ??= performance.now() - start;
    if (document.getElementById("games").dataset.games < 2401) return; // then any rate is as precise
    document.removeEventListener("shown", look);
    done([first, performance.now() - start]);
  }
  document.addEventListener("shown", look);
})"""
_SLIDE = f"""([key, value]) => {{
  const slider = document.getElementById(`knob-${{key}}`).querySelector("[type=range]");
  const figures = ({_FIGURES})(performance.now());
  slider.value = value;
  slider.dispatchEvent(new Event("input", {{ bubbles: true }}));
  return figures;
}}"""
_TYPE = """(text) => new Promise((done) => {
  const box = document.querySelector("[name=text]"), start = performance.now();
  document.addEventListener("shown", () => {
    if (document.getElementById("reading")?.textContent.includes("2")) done(performance.now() - start);
  });
  box.value = text;
  box.dispatchEvent(new Event("input", { bubbles: true }));
})"""


class Workshop:
    def __init__(self, page: Page, address: str) -> None:
        self.page, self.address = page, address.rstrip("/")
        page.set_default_timeout(_PATIENCE)

    def _open_balance(self) -> None:
        self.page.goto(self.address + "/")
        self.page.wait_for_selector('#games[data-games="2500"], #games[data-games="20000"]')

    def slider(self) -> tuple[float, float]:
        """To the first figures, and to all 18 cases within 2 points."""
        self._open_balance()
        return _medians([self.page.evaluate(_SLIDE, change) for change in _CHANGES])

    def edited_card(self) -> tuple[float, float]:
        """From a key to the card said back, and from keeping it to its first figures."""
        times = []
        for number, text in enumerate(_TEXTS):
            self.page.goto(f"{self.address}/cards/edit?type=effect&name=Essai {number}&text=Piochez 1 carte.")
            self.page.wait_for_selector("#reading")
            said, start = self.page.evaluate(_TYPE, text), time.perf_counter()
            self.page.click("#keep")
            self.page.wait_for_selector("#editor", state="detached")
            self.page.goto(self.address + "/")
            self.page.wait_for_selector("#grid .estimate[data-value]")
            times.append([said, 1000 * (time.perf_counter() - start)])
        return _medians(times)

    def screen(self, address: str) -> float:
        start = time.perf_counter()
        self.page.goto(self.address + address)
        self.page.wait_for_selector("#app:not([data-pending])")
        return time.perf_counter() - start

    def download(self, address: str) -> float:
        start = time.perf_counter()
        assert self.page.request.get(self.address + address, timeout=_PATIENCE).ok
        return time.perf_counter() - start

    def study(self, kind: str, screen: str = "/studies") -> float:
        """From its button to its answer."""
        self.page.goto(self.address + screen)
        start = time.perf_counter()
        self.page.click(f"form:has([name=kind][value={kind}]) button")
        self.page.wait_for_selector("#running")
        self.page.click("#finished a")
        return time.perf_counter() - start


def _medians(milliseconds: list[Any]) -> tuple[float, float]:
    first, second = (median(times) / 1000 for times in zip(*milliseconds, strict=True))
    return first, second


@contextmanager
def workshop_on(deck: Path) -> Iterator[Workshop]:
    command = [sys.executable, "-m", "experiments", "open", deck.name, "--port", "0", "--no-browser"]
    project = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        shutil.copy(deck, folder)
        with subprocess.Popen(command, cwd=folder, env=project, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                program = os.environ.get("BALLOON_CHROMIUM") or shutil.which("chromium")
                page = playwright.chromium.launch(executable_path=program).new_page()
                yield Workshop(page, server.stdout.readline().strip())
            finally:
                server.terminate()
