"""Intervals stay true when play stops early, and playtest plans err as seldom as they say."""

import numpy as np
import pytest
from scipy.stats import binom

from experiments.stats.intervals import wilson
from experiments.stats.paired import Paired
from experiments.stats.sample_size import RISK, plan_for_means, plan_for_rates
from experiments.stats.sequential import Looks


def coverage(looks, rate, confidence_at):
    """Exact, under the worst rule: stop as soon as the interval misses the truth."""
    alive, before = np.array([1.0]), 0
    for games in looks.counts:
        alive = np.convolve(alive, binom.pmf(np.arange(games - before + 1), games - before, rate))
        alive *= [wilson(k / games, games, confidence_at(games)).side(rate) == 0 for k in range(games + 1)]
        before = games
    return alive.sum()


@pytest.mark.parametrize("rate", [0.03, 0.2, 0.5])
def test_coverage_holds_under_the_worst_stopping_rule(rate):
    looks = Looks(4800)
    assert looks.counts == [300, 1200, 4800]
    assert 0.945 < coverage(looks, rate, lambda games: looks.confidence(0.95, games)) < 0.96
    assert coverage(looks, rate, lambda games: 0.95) < 0.9


def test_coverage_of_a_paired_change_holds_too():
    """A card that is drawn in a fifth of games, and then turns a tenth of them: a change of 2 points."""
    rng, looks, misses = np.random.default_rng(1), Looks(61 * 64), 0
    for _run in range(1500):
        before, turned = np.zeros(61), np.zeros(61)
        for earlier, games in zip([0, *looks.counts], looks.counts, strict=False):
            drawn = rng.multinomial((games - earlier) // 61, [0.4, 0.02, 0.58], 61)
            before, turned, played = before + drawn[:, 0], turned + drawn[:, 1], np.full(61, games // 61)
            change = Paired.ratio(before + turned, played) - Paired.ratio(before, played)
            if change.estimate(looks.confidence(0.95, games)).side(0.02):
                misses += 1
                break
    assert misses / 1500 < 0.06


@pytest.mark.parametrize(("looks", "games"), [(Looks(700), 700), (Looks(9000, False), 9000)])
def test_a_count_that_was_fixed_pays_nothing(looks, games):
    assert looks.confidence(0.95, games) == 0.95


@pytest.mark.parametrize(("low", "high"), [(0.0, 0.3), (0.1, 0.9), (0.25, 0.5), (0.25, 0.4), (0.95, 1.0)])
def test_a_plan_for_rates_is_the_shortest_that_errs_seldom_enough(low, high, monkeypatch):
    monkeypatch.setattr("experiments.stats.sample_size.MOST_GAMES", 100)

    def risk(games, line):
        return max(binom.sf(line - 1, games, low), binom.cdf(line - 1, games, high))

    games, line = plan_for_rates(low, high)
    assert risk(games, line) <= RISK + 1e-12
    assert all(risk(fewer, k) > RISK for fewer in range(1, games) for k in range(fewer + 2))


def test_seven_games_show_a_thing_that_happens_three_times_in_ten():
    assert plan_for_rates(0, 0.3) == (7, 1)  # 0.7 ** 7 is the first power under a tenth


def test_a_plan_for_lengths_errs_one_time_in_ten_though_they_are_skewed():
    games, line = plan_for_means(12, 5, 18, 10)
    rng = np.random.default_rng(0)
    short, long = (
        rng.gamma((m / sd) ** 2, sd**2 / m, (20_000, games)).mean(1) for m, sd in ((12, 5), (18, 10))
    )
    assert 0.07 < (short >= line).mean() < 0.115
    assert 0.07 < (long < line).mean() < 0.115


def test_predictions_too_close_for_a_playtest_get_no_plan():
    assert plan_for_rates(0.5, 0.53) is None
    assert plan_for_rates(0.25, 0.4) is None  # the normal curve asks for 62 games
    assert plan_for_means(12, 5, 12.5, 5) is None
