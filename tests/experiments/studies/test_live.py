"""Games played while someone watches."""

import pytest

from experiments.scenario import Scenario
from experiments.studies import live
from experiments.studies.live import LivePool, LiveRun
from strategies.match import play


def watched(scenarios, pool, levels):
    run = LiveRun(lambda: scenarios, pool, levels)
    while run.games != levels[-1]:
        run.watch(600)
        run.latest()
    return run.latest()


@pytest.fixture
def chunks(monkeypatch):
    played = []
    monkeypatch.setattr(live, "play", lambda match, *span: played.append(match.key) or play(match, *span))
    return played


def test_levels_add_up_to_the_games_of_one_run_and_nothing_is_played_twice(chunks):
    base, pool = Scenario.build(), LivePool(2)
    changed = base.changed({"actions.tir": 14})
    assert (
        watched([base], pool, (30, 700)).result(base).tally.to_bytes() == play(base.match, 0, 700).to_bytes()
    )
    chunks.clear()
    watched([base, changed], pool, (30, 700))
    assert set(chunks) == {changed.match.key}


def test_unknown_cards_begin_with_one_game_and_a_stopped_run_goes_on_from_there(monkeypatch):
    spans, base = [], Scenario.build()
    run = LiveRun(lambda: [base], LivePool(1), (50,))
    monkeypatch.setattr(
        live, "play", lambda match, *span: (spans.append(span), run.stop(), play(match, *span))[2]
    )
    run.watch(600)
    assert (spans, run.latest()) == ([(0, 1)], None)
    while not run.latest():
        run.watch(600)
    assert run.latest().result(base).tally.to_bytes() == play(base.match, 0, 50).to_bytes()
