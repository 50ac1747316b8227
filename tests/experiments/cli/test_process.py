"""The command as a process: what it says when the system, a pipe or Ctrl-C gets in its way."""

import contextlib
import errno
import io
import os
import signal
import sqlite3
import subprocess
import sys
import time
from pathlib import Path

import pytest

import experiments
from experiments.cli.streams import guard_streams
from experiments.language import say, speaking
from sim.problems import system_reason
from tests.commands import BALLOON, balloon, refusal

posix = pytest.mark.skipif(os.name == "nt", reason="needs signals and /dev/full")


def through_streams(monkeypatch, raw, encoding="utf-8"):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(raw, encoding))
    monkeypatch.setattr(sys, "stderr", io.TextIOWrapper(io.BytesIO(), encoding))
    for name in ("__stdout__", "__stderr__"):
        monkeypatch.setattr(sys, name, getattr(sys, name))
    guard_streams()


@pytest.mark.parametrize(
    ("encoding", "shown"),
    [
        ("cp1252", "80,8 %, un écart de -6,2 pt >= 5 ; l’œil… ?"),
        ("cp850", "80,8 %, un écart de -6,2 pt >= 5 ; l'oeil... ?"),
        ("ascii", "80,8 %, un ecart de -6,2 pt >= 5 ; l'oeil... ?"),
    ],
)
def test_a_narrow_encoding_keeps_the_meaning(monkeypatch, encoding, shown):
    through_streams(monkeypatch, raw := io.BytesIO(), encoding)
    print("80,8\u202f%, un écart de −6,2 pt ≥ 5 ; l’œil… 龍")
    assert raw.getvalue().decode(encoding).strip() == shown


@pytest.mark.parametrize("number", [errno.EPIPE, errno.EINVAL])
def test_a_closed_pipe_ends_quietly_as_on_any_system(monkeypatch, number):
    from experiments.cli.main import main

    class Closed(io.FileIO):
        def write(self, data):
            raise OSError(number, "closed")

    through_streams(monkeypatch, Closed(os.devnull, "w"))
    assert main(["--version"]) == 1
    assert sys.stderr.buffer.getvalue() == b""


@posix
@pytest.mark.parametrize("words", [["--help"], ["settings"], ["settings", "--json"]])
def test_a_full_disk_on_standard_output(words):
    with Path("/dev/full").open("w") as full:
        french = os.environ | {"LC_ALL": "", "LANG": "fr_FR.UTF-8"}
        done = subprocess.run([*BALLOON, *words], stdout=full, stderr=subprocess.PIPE, env=french, text=True)
    assert (done.returncode, done.stderr) == (
        1,
        "La réponse ne peut pas être écrite (le disque est plein).\n",
    )


@posix
def test_a_full_disk_on_standard_error_loses_no_answer():
    with Path("/dev/full").open("w") as full:
        words = ["simulate", "--bots", "random", "--games", "10", "--json"]
        done = subprocess.run([*BALLOON, *words], stdout=subprocess.PIPE, stderr=full, text=True)
    assert done.returncode == 0 and '"outcomes"' in done.stdout


INTERRUPTING = """
import signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)
class Finaliser:
    def __del__(self):
        signal.raise_signal(signal.SIGINT)
def hook(event, arguments):
    if event == "import" and arguments[0] == {module!r}:
        {action}
sys.addaudithook(hook)
from experiments.cli.main import console
console()
"""


@pytest.mark.parametrize(
    "module", ["experiments.language", "typer", "numpy._core._multiarray_umath", "numba"]
)
@pytest.mark.parametrize("action", ["signal.raise_signal(signal.SIGINT)", "Finaliser()"])
def test_ctrl_c_while_starting(module, action):
    script = INTERRUPTING.format(module=module, action=action)
    command = [sys.executable, "-c", script, "simulate", "--games", "1000000000", "--workers", "1"]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert (done.returncode, done.stdout) == (130, "")
    assert "Traceback" not in done.stderr and "Exception" not in done.stderr


@posix
def test_time_suspended_is_not_counted():
    script = (
        "from experiments.running.clock import now; a = now(); print(flush=True); input(); print(now() - a)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as process:
        began = time.monotonic()
        process.stdout.readline()
        time.sleep(1.5)
        process.send_signal(signal.SIGSTOP)
        time.sleep(2)
        process.send_signal(signal.SIGCONT)
        counted = float(process.communicate("\n")[0])
    assert 0.5 < counted < time.monotonic() - began - 1.8


def raised(action):
    with pytest.raises((OSError, sqlite3.Error)) as caught:
        action()
    return caught.value


def test_the_systems_reasons_are_said_in_french(tmp_path):
    held = PermissionError(errno.EACCES, "")
    held.winerror = 32
    with contextlib.closing(sqlite3.connect(":memory:")) as database:
        database.execute("PRAGMA max_page_count = 1")
        full = raised(lambda: database.execute("CREATE TABLE t (c)"))
    errors = [raised((tmp_path / "absent").read_bytes), held, full, OSError(errno.EDOM, "English")]
    with speaking("fr"):
        assert [say(system_reason(error)) for error in errors] == [
            "ce fichier ou ce dossier n'existe pas",
            "un autre programme s'en sert",
            "le disque est plein",
            "erreur système EDOM",
        ]


@posix
def test_messages_end_in_french(tmp_path):
    (tmp_path / "file").touch()
    assert "(un fichier porte déjà" in refusal("simulate", "--out", tmp_path / "file/in", "--lang", "fr")
    assert "(c'est un dossier" in refusal("check-bot", f"{tmp_path}:bot", "--lang", "fr")
    assert "trop long" in balloon("report", "x" * 300, "--lang", "fr").err
    assert "ne prend pas de valeur" in refusal("simulate", "--json=oui", "--lang", "fr")


def test_no_message_quotes_the_system():
    root = Path(experiments.__file__).parents[1]
    files = [path for name in ("sim", "strategies", "experiments") for path in (root / name).rglob("*.py")]
    assert [path.name for path in files if ".strerror" in path.read_text("utf-8")] == []
