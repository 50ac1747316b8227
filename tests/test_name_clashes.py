"""A user's own `sim`, `strategies` or `experiments` does not hide the simulator's."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
THEIRS = ["sim.py", "strategies.py", "strategies/__init__.py"]


def python(folder, theirs, *words):
    for file in theirs:
        (folder / file).parent.mkdir(exist_ok=True)
        (folder / file).write_text("MINE = 1")
    own = {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(
        [sys.executable, *words], cwd=folder, env=os.environ | own, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done


def test_the_command_line_takes_no_notice(tmp_path):
    done = python(tmp_path, THEIRS, "-m", "experiments", "settings")
    assert ("spirit_hp" in done.stdout, done.stderr) == (True, "")


@pytest.mark.parametrize("theirs", THEIRS)
def test_a_script_gets_ours_keeps_what_it_had_imported_and_is_told(tmp_path, theirs):
    name = re.match("[a-z]+", theirs)[0]
    script = f"import {name} as mine, experiments, strategies.catalogue, sim.limits; print(mine.MINE)"
    done = python(tmp_path, [theirs], "-c", script)
    assert done.stdout == "1\n"
    assert f"Rename your {tmp_path / theirs}" in done.stderr


def test_a_bot_imports_its_api_beside_a_file_called_sim(tmp_path):
    assert python(tmp_path, ["sim.py"], "-c", "from strategies.api import *; print(NOBODY)").stdout == "-1\n"


def test_the_manuals_lines_get_past_a_file_called_experiments(tmp_path):
    lines = re.search(r"```py\n(.*?)```", (ROOT / "docs/python.md").read_text("utf-8"), re.DOTALL)[1]
    script = f"{lines}import experiments; print(experiments.__file__)"
    assert python(tmp_path, ["experiments.py"], "-c", script).stdout.startswith(str(ROOT))
