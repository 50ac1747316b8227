import pytest

from experiments.running import workers
from strategies.match import play


@pytest.fixture(autouse=True)
def cells_alone(request, monkeypatch):
    """These tests count a sweep's own games. One that asks for `with_choice` has the second opinions too."""
    if "with_choice" not in request.fixturenames:
        monkeypatch.setattr("experiments.studies.sweep.sweep.choose", lambda session: None)
        monkeypatch.setattr("experiments.studies.sweep.sweep.games_aside", lambda run, games: 0)
        monkeypatch.setattr("experiments.studies.sweep.sweep.OWN_SHARE", 1)


@pytest.fixture
def with_choice():
    pass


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

    def read(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    fake = FakeTime()

    def slow_play(match, first, games):
        fake.now += games * fake.seconds_a_game
        return play(match, first, games)

    monkeypatch.setattr("experiments.running.clock._stopwatch", fake)
    monkeypatch.setattr(workers, "play", slow_play)
    monkeypatch.setattr(workers.Threads, "chunk_seconds", 1.0)
    return fake
