"""Rare events and several comparisons, on drawn counts whose truth is known."""

from unittest.mock import Mock

import numpy as np
import pytest

from experiments.judging import Comparison, Goal, Judgement, Version
from experiments.stats.intervals import apart, wilson
from experiments.stats.paired import Paired
from experiments.stats.result import level
from experiments.studies.tournament import ladder_gains
from sim.limits import GROUPS

EACH, RUNS = 100, 1500
GAMES = np.full(GROUPS, EACH)
ALL = GROUPS * EACH


def coverage(draw, truth):
    random = np.random.default_rng(1)
    return np.mean([not draw(random).side(truth) for _ in range(RUNS)])


def seen(random, expected):
    return random.binomial(EACH, expected / ALL, GROUPS)


@pytest.mark.parametrize("expected", [2.5, 6, 10, 20, 40, 150])
def test_a_rare_rate_and_a_rare_difference_are_covered(expected):
    def difference(random):
        shared = seen(random, 60)
        return (Paired.ratio(shared + seen(random, expected), GAMES) - Paired.ratio(shared, GAMES)).estimate()

    assert coverage(difference, expected / ALL) > 0.945
    assert coverage(lambda r: level(Paired.ratio(seen(r, expected), GAMES), "wipe"), expected / ALL) > 0.945


@pytest.mark.parametrize("expected", [2, 5, 12, 40])
def test_a_length_that_changes_much_in_a_few_games_is_covered(expected):
    """Student's interval alone covers 72% to 93% of these."""

    def difference(random):
        turns = random.normal(12 * EACH, 6 * EACH**0.5, GROUPS)
        longer = [random.geometric(1 / 6, count).sum() for count in seen(random, expected)]
        return (Paired.ratio(turns + longer, GAMES) - Paired.ratio(turns, GAMES)).estimate()

    assert coverage(difference, 6 * expected / ALL) > 0.93


def test_a_common_difference_is_no_wider_than_it_need_be():
    def difference(random):
        return (Paired.ratio(seen(random, 2000), GAMES) - Paired.ratio(seen(random, 1500), GAMES)).estimate()

    assert 0.935 < coverage(difference, 500 / ALL) < 0.968


def test_two_rates_apart_give_newcombes_published_interval():
    """Statistics in Medicine 17 (1998), 873-890, method 10: 56/70 against 48/80."""
    found = apart(wilson(48 / 80, 80), wilson(56 / 70, 70))
    assert (found.low, found.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def games_at(random, rate):
    paired = Paired.ratio(random.binomial(EACH, rate, GROUPS), GAMES)
    case = Mock(spirits=[Mock(id="")], players=4, games=ALL, paired=lambda measure: paired)
    case.parts = lambda measure: {measure: paired}
    case.configure_mock(**{"tally.rows": ["escape"], "by_spirit.return_value": [(None, case)]})
    return case


def test_a_ladder_of_equal_rungs_seldom_says_that_skill_matters_however_many_they_are():
    """Judged one by one, some rung of eight would seem to gain in one ladder of seven."""
    random = np.random.default_rng(2)

    def claims(rates):
        ladders = ({n: games_at(random, rate) for n, rate in enumerate(rates)} for _ in range(400))
        return np.mean([any(gain.side() > 0 for gain in ladder_gains(rungs).values()) for rungs in ladders])

    assert claims([0.2] * 8) < 0.04
    assert claims([0.2, 0.2, 0.25, 0.2]) > 0.95


@pytest.mark.parametrize(
    ("before", "after", "closer"), [(0.5, 0.5, 0), (0.6, 0.6, 0), (0.5, 0.55, 0.05), (0.57, 0.7, 0.03)]
)
def test_how_much_nearer_the_targets_is_covered_even_at_their_edge(before, after, closer):
    random, goal = np.random.default_rng(3), Goal.parse(["escape>=60%"])
    pairs = ([Version([games_at(random, rate)], goal) for rate in (before, after)] for _ in range(300))
    found = [Comparison(*pair).closer for pair in pairs]
    assert np.mean([not estimate.side(closer) for estimate in found]) > 0.92
    better, worse = (list(map(Judgement.of, found)).count(way) for way in ("better", "worse"))
    assert better > 285 if closer else better + worse < 24
