"""The questions know no terminal: any door can name their options, watch them and stop them."""

import re
import threading
from pathlib import Path

import pytest

from experiments.language import say, speaking
from experiments.running.progress import Cancelled, Progress
from experiments.studies.request import Request
from experiments.studies.simulate import simulating
from experiments.studies.sweep import sweeping
from sim.problems import InputError
from tests.commands import refusal
from tests.experiments.running.sweeps import contents, request, stored, swept

ROOT = Path(__file__).parents[3]


def test_no_flag_is_written_outside_the_command_line():
    files = [p for top in ("sim", "strategies", "experiments") for p in (ROOT / top).rglob("*.py")]
    outside = [path for path in files if "cli" not in path.relative_to(ROOT).parts]
    assert [
        path.name for path in outside if re.search(r"(?<![\w(-])--[a-z]{2}", path.read_text("utf-8"))
    ] == []


def test_each_door_names_an_option_in_its_own_way():
    crowded = {"keep_size": True, "settings": {"actions.tir": 60}}
    with pytest.raises(InputError, match="With `keep_size`, the") as caught:
        Request(**crowded).scenario(Progress()).checked()
    with speaking("fr", lambda option: option.name.upper()):
        assert say(caught.value.messages[0]).startswith("Avec KEEP_SIZE, les")
    assert "With --keep-size, the" in refusal("simulate", "--keep-size", "--set", "actions.tir=60")


class Watcher(Progress):
    live = True

    def __init__(self):
        self.seen, self.begun = [], threading.Event()

    def partial(self, run):
        self.seen.append([result.games for _cell, result in run.results()])
        self.begun.set()


def test_partial_results_grow_in_every_cell_and_end_as_the_usual_ones():
    watcher, vary = Watcher(), {"spirit_hp": [3, 4, 5]}
    with sweeping(request(games=1000), watcher, vary) as run:
        assert contents(run).tallies == swept(vary, games=1000).tallies
    assert [200] * 3 in watcher.seen
    assert watcher.seen[-1] == [1000] * 3


def test_another_thread_cancels_and_the_games_stay_stored(tmp_path):
    watcher = Watcher()
    threading.Thread(target=lambda: watcher.begun.wait() and watcher.cancel(), daemon=True).start()
    with pytest.raises(Cancelled), simulating(request(games=10**9, out=tmp_path), watcher):
        pass
    finished, found = stored(tmp_path)
    assert not finished
    assert 200 <= found.games[0] < 10**9
