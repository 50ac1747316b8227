"""The formulas, against SciPy and against exact probabilities."""

from dataclasses import asdict
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from experiments.running.effort import is_precise, looks
from experiments.stats.intervals import critical, mean, share, wilson
from experiments.stats.paired import Paired


def sums(x, y):
    return [int(value.sum()) for value in (x, y, x * x, y * y, x * y)]


@pytest.mark.parametrize(("count", "games"), [(0, 1), (1, 1), (0, 50), (3, 10), (499, 1000), (7, 10**9)])
@pytest.mark.parametrize("confidence", [0.95, 0.999])
def test_wilson_is_scipys(count, games, confidence):
    found = wilson(count / games, games, confidence)
    expected = stats.binomtest(count, games).proportion_ci(confidence, "wilson")
    assert (found.low, found.high) == pytest.approx(tuple(expected), rel=1e-9)


@pytest.mark.parametrize("confidence", [0.8, 0.999, 1 - 1e-7])
@pytest.mark.parametrize("degrees", [1, 2, 3, 60, 199, 200, 10**6])
def test_the_critical_value_is_students(degrees, confidence):
    expected = stats.t.ppf((1 + confidence) / 2, degrees)
    assert critical(confidence, degrees) == pytest.approx(expected, rel=1e-7 if degrees < 200 else 2e-3)


def test_a_mean_has_students_interval():
    turns = np.random.default_rng(0).poisson(30, 150)
    found = mean(sums(turns, np.ones_like(turns)))
    expected = stats.ttest_1samp(turns, 0).confidence_interval()
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=1e-3)


def test_trials_that_always_go_together_count_as_one():
    won = np.arange(400) % 4 == 0
    assert asdict(share(sums(3 * won, np.full(400, 3)))) == pytest.approx(asdict(wilson(0.25, 400)))


def test_no_game_gives_no_estimate():
    assert not share([0] * 5).known and not mean([0] * 5).known


def test_a_rare_kind_of_game_is_covered_in_a_share_of_several_seats():
    """One bot holds all five seats, so its share moves only with the games that nobody wins."""
    games, lost = 10_000, np.arange(80)
    found = [share([games - n, 5 * games, games - n, 25 * games, 5 * (games - n)]) for n in lost.tolist()]
    for expected in np.arange(0.5, 30, 0.25):
        covers = [not estimate.side((1 - expected / games) / 5) for estimate in found]
        assert stats.poisson.pmf(lost, expected) @ covers > 0.93, expected


def test_a_difference_never_seen_is_bounded_by_the_rule_of_three():
    never = Paired.ratio(np.zeros(61), np.full(61, 100))
    assert 3 / 6100 < (never - never).estimate().high < 4 / 6100


@pytest.mark.parametrize("precision", [0.05, 0.02, 0.01])
def test_stopping_at_a_precision_keeps_the_coverage(precision):
    """Exactly, for a game with two endings: every path through the looks is weighed."""

    def stops(count, games):
        rates = {"escape": count / games, "wipe": 1 - count / games}
        return is_precise(SimpleNamespace(estimate=lambda name: wilson(rates.get(name, 0), games)), precision)

    plan = []
    for games in looks(precision, 10**9):
        found = [wilson(count / games, games) for count in range(games + 1)]
        stop = np.array([stops(count, games) for count in range(games + 1)])
        plan.append((games, stop, np.array([e.low for e in found]), np.array([e.high for e in found])))
        if stop.all():
            break

    def coverage(rate):
        going, covered = np.ones(1), 0.0
        for games, stop, low, high in plan:
            more = games + 1 - len(going)
            going = np.convolve(going, stats.binom.pmf(np.arange(more + 1), more, rate))
            covered += going[stop & (low <= rate) & (rate <= high)].sum()
            going[stop] = 0
        return covered

    coverages = [coverage(rate) for rate in np.geomspace(0.005, 0.5, 80)]
    assert min(coverages) > 0.925
    assert 0.945 < np.mean(coverages) < 0.956
