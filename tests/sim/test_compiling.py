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
from sim.settings import SETTINGS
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


@pytest.mark.parametrize("package", ["sim", "toy"])
def test_a_change_in_another_file_is_compiled_and_then_cached(tmp_path, package):
    shutil.copytree(Path(sim.__file__).parent, tmp_path / "sim", ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "toy").mkdir()
    (tmp_path / "toy/__init__.py").touch()
    (tmp_path / "toy/caller.py").write_text(CALLER.format(package=package))
    own = {"BALLOON_CACHE_DIR": str(tmp_path / "cache"), "PYTHONPATH": str(tmp_path)}

    def run(answer):
        (tmp_path / package / "callee.py").write_text(CALLEE.format(answer=answer))
        command = [sys.executable, "-B", "-c", RUN]
        return subprocess.check_output(command, cwd=tmp_path, env=os.environ | own, text=True).split()

    assert [run(1), run(2), run(2)] == [["compiled", "1"], ["compiled", "2"], ["2"]]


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
