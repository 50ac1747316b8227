"""The questions know no terminal: any door can name their options, watch them and stop them."""

import re
import threading
from pathlib import Path

import pytest

from experiments.language import say, speaking
from experiments.running.progress import Cancelled, Progress
from experiments.studies.request import Request
from experiments.studies.simulate import simulating
from sim.problems import InputError
from tests.commands import refusal
from tests.experiments.running.sweeps import Listener, request, stored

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


def test_another_thread_cancels_and_the_games_stay_stored(tmp_path):
    begun = threading.Event()
    watcher = Listener(begun.set)
    threading.Thread(target=lambda: begun.wait() and watcher.cancel(), daemon=True).start()
    with pytest.raises(Cancelled), simulating(request(games=10**9, out=tmp_path), watcher):
        pass
    finished, found = stored(tmp_path)
    assert not finished
    assert 0 < found.games[0] < 10**9
