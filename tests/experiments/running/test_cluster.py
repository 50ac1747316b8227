"""A real Dask scheduler with worker processes, all on 127.0.0.1."""

import logging
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

import sim
from experiments.running import cluster
from sim.problems import InputError
from tests.commands import refusal
from tests.experiments.running.sweeps import (
    PLUG_IN,
    Listener,
    learnt_from,
    scenario,
    stored,
    swept,
    write_deck,
)

distributed = pytest.importorskip("distributed")

HP = {"spirit_hp": "5..8"}
PATIENCE = 300


@contextmanager
def local_cluster(workers):
    with (
        distributed.LocalCluster(
            n_workers=workers,
            threads_per_worker=1,
            host="127.0.0.1",
            dashboard_address="127.0.0.1:0",
            worker_dashboard_address="127.0.0.1:0",
            silence_logs=logging.CRITICAL,
            scheduler_kwargs={"allowed_failures": 1},
        ) as local,
        distributed.Client(local, set_as_default=False) as client,
    ):
        yield client


@pytest.fixture(scope="module")
def client():
    swept(HP, games=1)  # compiled once, for the workers to load
    with local_cluster(2) as client:
        yield client


def once(action):
    """A listener that acts as the first games come in."""
    todo = [action]
    return Listener(lambda: todo and todo.pop()())


def test_a_plug_in_and_a_deck_give_the_local_results_without_their_files(client, tmp_path):
    (tmp_path / "bot.py").write_text(PLUG_IN)
    base = scenario(f"{tmp_path / 'bot.py'}:mine,random", write_deck(tmp_path / "deck.csv", 9))
    shutil.rmtree(tmp_path)
    remote = swept(HP, base, games=2000, scheduler=client.scheduler.address)
    assert remote.tallies == swept(HP, base, games=2000).tallies


def test_a_learnt_bot_gives_the_local_results_without_its_file(client, tmp_path):
    (file := tmp_path / "a.bot").write_text(learnt_from(scenario("random"), 200).source)
    base = scenario(f"{file},random")
    file.unlink()
    local = swept(HP, base, games=200)
    assert swept(HP, base, games=200, scheduler=client.scheduler.address).tallies == local.tallies


def test_a_lost_worker_changes_nothing(client, played):
    pids = list(client.run(os.getpid).values())
    said = once(lambda: os.kill(pids[0], getattr(signal, "SIGKILL", signal.SIGTERM)))
    remote = swept(HP, games=30_000, scheduler=client.scheduler.address, said=said)
    assert played == []
    assert remote.tallies == swept(HP, games=30_000).tallies
    client.wait_for_workers(2, PATIENCE)
    assert pids[0] not in client.run(os.getpid).values()


def test_a_worker_with_another_version_of_a_bot_is_refused(client, tmp_path):
    for package in ("sim", "strategies", "experiments"):
        shutil.copytree(Path(sim.__file__).parent.with_name(package), tmp_path / package)
    with (tmp_path / "strategies/bots/adaptive.py").open("a") as source:
        source.write("# edited")
    address = client.scheduler.address
    options = "--host 127.0.0.1 --dashboard-address 127.0.0.1:0 --no-dashboard --no-nanny --nthreads 1"
    client.wait_for_workers(2, PATIENCE)
    known = set(client.nthreads())
    worker = subprocess.Popen(
        [sys.executable, "-m", "dask", "worker", address, *options.split()],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path)},
        stderr=subprocess.DEVNULL,
    )
    try:
        client.wait_for_workers(3, PATIENCE)
        (stranger,) = client.nthreads().keys() - known
        message = refusal("simulate", "--bots", "random", "--scheduler", address)
        assert f"same version of balloon: {stranger}." in message
        late = client.submit(cluster.play_remotely, cluster.build(), b"", workers=[stranger])
        with pytest.raises(InputError, match="same version"):
            late.result()
    finally:
        worker.terminate()
        worker.wait()


class Failing(distributed.WorkerPlugin):
    name = "failing"

    def __init__(self, fatally):
        self.fatally = fatally

    def setup(self, worker):
        self.original = cluster.play_chunk
        cluster.play_chunk = lambda chunk: os._exit(1) if self.fatally else 1 / 0

    def teardown(self, worker):
        cluster.play_chunk = self.original


@pytest.mark.parametrize(("fatally", "reason"), [(False, "ZeroDivisionError"), (True, "KilledWorker")])
def test_a_task_that_keeps_failing_is_an_error(client, fatally, reason):
    client.register_plugin(Failing(fatally))
    try:
        message = refusal(
            "simulate", "--bots", "random", "--games", 1, "--scheduler", client.scheduler.address
        )
    finally:
        client.unregister_worker_plugin(Failing.name)
    assert f"a task keeps failing ({reason}" in message


def test_a_lost_scheduler_is_an_error_and_the_run_resumes_without_it(tmp_path):
    with local_cluster(1) as client, pytest.raises(InputError, match="the scheduler was lost"):
        said = once(client.cluster.close)
        swept(HP, games=5000, scheduler=client.scheduler.address, out=tmp_path, said=said)
    assert sum(stored(tmp_path)[1].games) > 0
    assert swept(HP, games=5000, out=tmp_path).tallies == swept(HP, games=5000).tallies


def test_a_scheduler_with_no_worker_is_an_error(monkeypatch):
    monkeypatch.setattr(cluster, "PATIENCE_SECONDS", 0.1)
    with local_cluster(0) as client:
        assert "has no worker" in refusal("simulate", "--scheduler", client.scheduler.address)


def test_an_unreachable_scheduler_is_an_error_and_makes_no_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.5)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        address = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        message = refusal("simulate", "--scheduler", address, "--out", tmp_path / "out")
    assert f"{address}: no Dask scheduler answers" in message
    assert not (tmp_path / "out").exists()
