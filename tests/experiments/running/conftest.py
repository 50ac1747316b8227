import pytest

from experiments.running import workers
from strategies.match import play


@pytest.fixture
def played(monkeypatch):
    """The size of each chunk whose games were taken in. Trials for the time estimate are not among them."""
    sizes, hand_out = [], workers.Threads.play

    def counting(self, chunks):
        for chunk, result in hand_out(self, chunks):
            sizes.append(chunk.games)
            yield chunk, result

    monkeypatch.setattr(workers.Threads, "play", counting)
    return sizes


class FakeTime:
    """Time that passes only as games are played."""

    seconds_a_game = 0.01

    def __init__(self):
        self.now = 0.0

    def monotonic(self):
        return self.now

    perf_counter = monotonic


@pytest.fixture
def clock(monkeypatch):
    fake = FakeTime()

    def slow_play(match, first, games):
        fake.now += games * fake.seconds_a_game
        return play(match, first, games)

    for module in ("clock", "pacing", "runner", "session", "workers"):
        monkeypatch.setattr(f"experiments.running.{module}.time", fake)
    monkeypatch.setattr(workers, "play", slow_play)
    monkeypatch.setattr(workers.Threads, "chunk_seconds", 1.0)
    return fake
