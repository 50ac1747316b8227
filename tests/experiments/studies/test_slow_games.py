import itertools
import time

from tests.commands import answer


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
