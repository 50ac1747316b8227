"""--hours, --precision and the time announced, on a clock that only games move."""

import contextlib
import sqlite3
from types import SimpleNamespace

import pytest

from experiments.running.effort import looks
from experiments.stats.measures import OUTCOMES
from tests.commands import refusal
from tests.experiments.running.sweeps import Listener, interrupt_after, swept

HP = {"spirit_hp": "1,5,9"}
MINUTES_5 = 5 / 60


@pytest.fixture(autouse=True)
def wake_lock(monkeypatch):
    lock = SimpleNamespace(active=True, held=False, taken=0)

    @contextlib.contextmanager
    def running(on_fail):
        lock.held, lock.taken = True, lock.taken + 1
        yield lock
        lock.held = False

    monkeypatch.setattr("wakepy.keep.running", running)
    return lock


def test_the_announcement_gives_cells_games_and_time(clock):
    assert swept(HP, games=1000).said.lines == ["3 cells, 3,000 games: about 30 s."]


def test_a_resumed_run_announces_only_the_time_left(clock, tmp_path):
    swept(HP, games=1000, out=tmp_path)
    assert swept(HP, games=1500, out=tmp_path).said.lines == [
        "3 cells, 4,500 games: about 18 s.",
        "Resuming: 3,000 games are already stored.",
    ]


def test_hours_end_on_time_with_even_cover_and_games_gives_the_same(clock):
    timed = swept(HP, hours=MINUTES_5)
    assert 280 < clock.now <= 295  # the rest is for the report
    (games,) = set(timed.games)
    assert 3 * games * clock.seconds_a_game > 275
    assert timed.said.lines[-1] == f"`games` {games} gives these results again."
    assert swept(HP, games=games).tallies == timed.tallies


@pytest.mark.parametrize(
    ("vary", "effort"),
    [(HP, {"games": 3000}), (HP, {"precision": 0.02}), ({"max_turns": "1,2"}, {"precision": 0.002})],
)
def test_the_time_announced_is_within_a_factor_of_two(clock, with_choice, monkeypatch, vary, effort):
    """With `max_turns` so low nearly every game ends alike, and needs far fewer games than an even split."""
    announced = []
    monkeypatch.setattr("experiments.running.session.duration", announced.append)
    swept(vary, **effort)
    assert clock.now / 2 < announced[0] < clock.now * 2


def test_hours_leave_room_for_the_second_opinions_which_are_never_played_twice(
    clock, with_choice, tmp_path, played
):
    swept(HP, hours=MINUTES_5, out=tmp_path)
    assert 200 < clock.now < 300
    before = sum(played)
    swept(HP, hours=MINUTES_5, out=tmp_path)
    assert sum(played) == before


def test_hours_end_on_time_when_the_machine_slows_down(clock):
    def slow_down():
        clock.seconds_a_game *= 3

    timed = swept(HP, hours=MINUTES_5, said=Listener(slow_down))
    assert clock.now < 300
    assert len(set(timed.games)) == 1


def test_games_cap_hours(clock):
    assert swept(HP, hours=1, games=700).games == [700] * 3


def test_resumed_hours_get_what_was_left_and_finished_ones_nothing(clock, tmp_path, played):
    with pytest.raises(KeyboardInterrupt):
        swept(HP, hours=MINUTES_5, out=tmp_path, said=interrupt_after(2))
    assert 30 < clock.now < 200
    clock.now += 10_000
    resumed = swept(HP, hours=MINUTES_5, out=tmp_path)
    assert 275 < clock.now - 10_000 <= 295
    assert sum(played) == sum(resumed.games)
    assert swept(HP, hours=MINUTES_5, out=tmp_path).tallies == resumed.tallies
    assert sum(played) == sum(resumed.games)


def test_hours_add_to_a_long_run_of_games(clock, tmp_path, played):
    swept(HP, games=12_000, out=tmp_path)
    more = swept(HP, hours=MINUTES_5, out=tmp_path)
    assert min(more.games) > 20_000
    assert sum(played) == sum(more.games)


def test_a_cell_that_joins_finished_hours_catches_up(clock, tmp_path, played):
    first = swept(HP, hours=MINUTES_5, out=tmp_path)
    more = swept({"spirit_hp": "1,5,9,13"}, hours=MINUTES_5, out=tmp_path)
    assert len(set(more.games)) == 1 and more.games[0] > first.games[0]
    assert sum(played) == sum(more.games)


def test_hours_keep_one_total_for_each_cell(clock, tmp_path):
    swept(HP, hours=MINUTES_5, out=tmp_path)
    with contextlib.closing(sqlite3.connect(tmp_path / "results.sqlite")) as database:
        assert database.execute("SELECT COUNT(*) FROM tallies").fetchone() == (3,)


def widest(row):
    return max(row[f"{outcome}_high"] - row[f"{outcome}_low"] for outcome in OUTCOMES) / 2


def test_precision_stops_each_cell_at_its_first_precise_look(tmp_path):
    vary, counts = {"max_turns": "1,8"}, list(looks(0.01, 10**6))
    found = swept(vary, precision=0.01, workers=2)
    assert found.games[0] == counts[0] < found.games[1]
    assert max(map(widest, found.rows)) <= 0.01
    assert widest(swept({"max_turns": 8}, games=counts[counts.index(found.games[1]) - 1]).rows[0]) > 0.01
    swept(vary, games=20_000, out=tmp_path)
    assert swept(vary, precision=0.01, out=tmp_path).tallies == found.tallies


def test_a_precision_out_of_reach_is_said():
    found = swept(HP, precision=0.001, games=500)
    assert found.said.warnings == ["3 cells stopped at 500 games, short of the precision asked."]


@pytest.mark.parametrize("precision", [0.0001, 0.005])
def test_hours_cap_precision_and_games_gives_the_same(clock, precision):
    timed = swept(HP, hours=MINUTES_5, precision=precision)
    assert clock.now < 300
    games = int(timed.said.lines[-1].split()[1])
    assert swept(HP, games=games, precision=precision).tallies == timed.tallies


def test_a_long_run_keeps_the_machine_awake_and_a_short_one_does_not(clock, wake_lock):
    swept(HP, games=100)
    assert not wake_lock.taken
    held = []
    found = swept(HP, games=3000, said=Listener(lambda: held.append(wake_lock.held)))
    assert set(held) == {True} and not wake_lock.held
    assert found.said.warnings == []


def test_a_machine_that_may_sleep_is_warned_of_before_play(clock, wake_lock):
    wake_lock.active = False
    said = interrupt_after(1)
    with pytest.raises(KeyboardInterrupt):
        swept(HP, games=3000, said=said)
    assert said.warnings == ["This machine cannot be kept awake. Turn off its sleep, or resume later."]


@pytest.mark.parametrize(
    "words",
    [
        "--hours 0",
        "--hours nan",
        "--hours soon",
        "--precision 5",
        "--precision nan",
        "--games 0",
        "--workers 0",
    ],
)
def test_a_bad_effort_is_refused(words):
    assert words.split()[0] in refusal("simulate", *words.split())
