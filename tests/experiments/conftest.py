import os
import shutil
from dataclasses import replace

import pytest


@pytest.fixture(scope="session", autouse=True)
def each_kind_of_chart_is_drawn_once():
    """Drawing would take most of the time of the many tests that write a report and look at no picture."""
    from experiments.reports.output.html import Picture

    draw, drawn = Picture.of, {}

    def once(chart, file, with_png):
        kind = type(chart), chart.name.partition("-")[0], with_png
        drawn[kind] = drawn.get(kind) or draw(chart, file, with_png)
        return replace(drawn[kind], file=file)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Picture, "of", once)
        yield


@pytest.fixture(scope="session", autouse=True)
def no_chances_are_learnt():
    """Each would take seconds, in the many tests that tell a game. Those of the chances have a fixture."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("strategies.training.chances.GAMES", 0)
        yield


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    program = os.environ.get("BALLOON_CHROMIUM") or shutil.which("chromium") or shutil.which("google-chrome")
    if not program and not os.environ.get("CI"):
        pytest.skip("no Chromium on PATH or in BALLOON_CHROMIUM")
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
        yield playwright.chromium.launch(executable_path=program, args=quiet)
