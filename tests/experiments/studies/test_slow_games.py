import itertools
import time

from experiments.running.work import is_slow
from tests.commands import answer
from tests.experiments.running.sweeps import scenario, trapped


def test_a_case_is_slow_only_if_looking_ahead_makes_it_so(tmp_path):
    deck = trapped(tmp_path / "deck.csv")
    assert is_slow(scenario("mixed", deck))
    assert not is_slow(scenario("mixed")) and not is_slow(scenario("random", deck))


def test_a_machine_on_which_all_takes_long_gives_the_same_answer(tmp_path, monkeypatch):
    def tuned(folder):
        case = ("--players", 4, "--spirit", "languenoire", "--only", "player_hp", "--workers", 1)
        found = answer("tune", *case, "--games", 20, "--trials", 4, "--out", tmp_path / folder)
        return found["finalists"]

    usual = tuned("usual")
    ticks = itertools.count()
    for clock in ("perf_counter", "thread_time", "process_time"):
        monkeypatch.setattr(time, clock, lambda: next(ticks) / 2)
    assert tuned("slow") == usual
