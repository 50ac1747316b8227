"""Real processes, stopped in real ways. The same command must then give an uninterrupted run's results."""

import contextlib
import os
import signal
import sqlite3
import time

import pytest

from sim.problems import InputError
from tests.commands import balloon, refusal, start
from tests.experiments.running.sweeps import stored

resource = pytest.importorskip("resource")

GAMES = 60_000
SWEEP = (
    f"sweep --vary spirit_hp=5..16 --players 4 --spirit tranchemoelle --bots random --games {GAMES}".split()
)


def command(folder):
    return [*SWEEP, "--workers", 2, "--out", folder]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    folder = tmp_path_factory.mktemp("whole")
    assert balloon(*command(folder)).code == 0
    return folder


def started(folder):
    """The sweep, once it has stored some games. A shell's background job would ignore Ctrl-C."""
    process = start(*command(folder), preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    while process.poll() is None:
        try:
            if stored(folder)[1].rows:
                return process
        except InputError:
            pass
        time.sleep(0.02)
    raise AssertionError(process.communicate())


def assert_resumes(folder, whole):
    done = balloon(*command(folder))
    assert done.code == 0, done.err
    assert (folder / "cells.csv").read_bytes() == (whole / "cells.csv").read_bytes()
    assert stored(folder)[1].tallies == stored(whole)[1].tallies
    assert "Partial run" not in (folder / "report.html").read_text("utf-8")
    return done


def test_ctrl_c(tmp_path, whole):
    process = started(tmp_path)
    process.send_signal(signal.SIGINT)
    _, err = process.communicate()
    assert process.returncode == 130
    assert "the same command resumes" in err and "Traceback" not in err
    partial = balloon("report", tmp_path)
    assert partial.code == 0 and "Partial run" in partial.out
    assert "Partial run" in (tmp_path / "report.html").read_text("utf-8")
    assert "Resuming" in assert_resumes(tmp_path, whole).err


def test_a_second_run_is_refused_then_kill_9(tmp_path, whole, played):
    process = started(tmp_path)
    process.send_signal(signal.SIGSTOP)
    try:
        assert "another run is using this folder" in refusal(*command(tmp_path))
    finally:
        process.kill()
        process.communicate()
    finished, found = stored(tmp_path)
    assert not finished
    assert_resumes(tmp_path, whole)
    assert sum(played) == 12 * GAMES - sum(found.games)


def fails_past(limit, *words):
    process = start(
        *words,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit)),
        env=os.environ | {"PYTHONDONTWRITEBYTECODE": "1"},  # Python would keep a .pyc that was cut short
    )
    _, err = process.communicate()
    assert process.returncode == 1
    assert "the disk is full" in err and "Traceback" not in err


def test_a_full_disk(tmp_path, tmp_path_factory, whole):
    """It fills up as the database is made, as games are stored, and as the report is written."""
    packed = tmp_path_factory.mktemp("packed") / "results.sqlite"  # the least room that all results can take
    with contextlib.closing(sqlite3.connect(whole / "results.sqlite")) as database:
        database.execute("VACUUM INTO ?", (str(packed),))
    fails_past(2000, *command(tmp_path))
    fails_past(packed.stat().st_size - 8192, *command(tmp_path))
    assert not stored(tmp_path)[0]
    assert not (tmp_path / "report.html").exists()
    assert_resumes(tmp_path, whole)
    report = (tmp_path / "report.html").read_bytes()
    (tmp_path / "report.html").unlink()
    fails_past(len(report) // 2, "report", tmp_path)
    assert not (tmp_path / "report.html").exists()
    assert_resumes(tmp_path, whole)
