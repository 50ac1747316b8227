"""Compiled code is kept between runs, is never stale, and does not depend on settings or cards."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from numba.core import event

import sim
from experiments.decks.load import builtin_deck
from sim.jit import compiler
from sim.jit.compiler import compiled
from sim.jit.memory import call
from sim.settings import SETTINGS
from sim.state.game import Seat
from sim.state.table import Table
from strategies.api import Parameter
from tests.sim.games import results_of
from tests.sim.scene import deck_of, effect, variant_of

CALLER = """
from sim.jit.compiler import compiled
from {package}.callee import callee

@compiled
def caller() -> int:
    return callee()
"""
CALLEE = """
from sim.jit.compiler import inlined

@inlined
def callee() -> int:
    return {answer}
"""
RUN = """
from sim.jit.compiler import on_first_compile
from toy.caller import caller

on_first_compile(lambda: print("compiled"))
print(caller())
"""


@pytest.fixture
def toy(tmp_path):
    """Runs a script in a new process, beside a copy of `sim` and a compiled function that gives `number`."""
    shutil.copytree(Path(sim.__file__).parent, tmp_path / "sim", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/__init__.py").touch()
    own = {"BALLOON_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": str(tmp_path)}

    def run(number, script=RUN, package="toy"):
        (tmp_path / "toy/caller.py").write_text(CALLER.format(package=package))
        (tmp_path / package / "callee.py").write_text(CALLEE.format(answer=number))
        command = [sys.executable, "-B", "-c", script]
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | own, text=True).split()

    return run


@pytest.mark.parametrize("package", ["sim", "toy"])
def test_a_change_in_another_file_is_compiled_and_then_cached(toy, package):
    runs = [toy(number, package=package) for number in (1, 2, 2)]
    assert runs == [["compiled", "1"], ["compiled", "2"], ["2"]]


def test_no_setting_or_deck_compiles_anything():
    results_of(variant_of(builtin_deck(), {}), 1)
    changes = [{key: value} for key, setting in SETTINGS.items() for value in setting.values]
    changes += [{key: setting.bounds[0]} for key, setting in SETTINGS.items() if setting.bounds]
    changes.remove({"spirit_hp_offset": SETTINGS["spirit_hp_offset"].bounds[0]})
    changes += [{"spirit_hp_offset": 5}, {"spirit": "languenoire"}, {"actions.tir": 500}]
    with event.install_recorder("numba:run_pass") as recorder:
        for change in changes:
            results_of(variant_of(builtin_deck(), change), 1)
        results_of(variant_of(deck_of(effect("fin_tour;dé > 3;autres;échanger;main")), {}), 1)
    assert recorder.buffer == []


@compiled
def _hp_of(table: Table, seat: int) -> int:
    return table.hp[seat]


@compiled
def _asks_by_address(table: Table, address: int, seat: int) -> int:
    return call(address, table, seat) * 0


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("seat", [-1, 8])
def test_an_index_out_of_bounds_fails_the_call_from_python_however_deep_it_is(seat, monkeypatch):
    monkeypatch.setattr(compiler, "cache_folder", lambda *_: None)
    assert _asks_by_address(Table(), _hp_of.address, 7) == 0
    with pytest.raises(RuntimeError, match="_asks_by_address met the error"):
        _asks_by_address(Table(), _hp_of.address, seat)


@pytest.mark.parametrize(
    ("suffix", "damage"),
    [
        ("nbc", lambda content: content[:100]),
        ("nbi", lambda content: content[:-1]),
        ("nbc", lambda content: content[:500] + bytes(500) + content[1000:]),
        ("sha256", lambda content: b""),
    ],
)
def test_a_damaged_cache_is_built_again_once(toy, tmp_path, suffix, damage):
    toy(7)
    (file,) = (tmp_path / "cache").rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [toy(7), toy(7)] == [["compiled", "7"], ["7"]]


MEANWHILE = """
import os, time
os.environ["BALLOON_CHECK_BOUNDS"] = "0"
from sim.jit.second_core import compile_meanwhile
from toy.caller import caller

os.sched_getaffinity = lambda process: {0, 1}
compile_meanwhile(caller, [caller])
began = time.monotonic()
while caller.awaits_caching and time.monotonic() < began + 120:
    time.sleep(0.05)
"""


def test_a_second_process_compiles_for_the_first(toy):
    assert toy(7, MEANWHILE + RUN) == ["7"]


def test_a_parameter_is_compiled_alike_before_its_bot_is_first_seated():
    """As in the second process, which seats none."""
    file, me = {"Parameter": Parameter}, Seat()
    exec("first = Parameter(1); second = Parameter(2)", file)
    me.player.params[:2] = 5, 6
    assert file["second"](me) == 6
