"""Hundreds of small runs of real games. Their total stands for the truth."""

from functools import reduce
from operator import add

import numpy as np
import pytest

from experiments.judging import Comparison, Goal, Version
from experiments.stats.result import Result
from strategies.match import play
from tests.experiments.running.sweeps import scenario

RUNS, GAMES = 400, 600


def runs_of(spirit_hp, seed=0):
    played = scenario("a=random,b=random,b=random", seed=seed, spirit="random", spirit_hp=spirit_hp)
    return [Result(played, play(played.match, run * GAMES, GAMES)) for run in range(RUNS)]


def total(runs):
    return Result(runs[0].scenario, reduce(add, (run.tally for run in runs)))


@pytest.fixture(scope="module")
def runs():
    return runs_of(2)


@pytest.fixture(scope="module")
def changed():
    return runs_of(3)


def assert_about_95(covered):
    """By run and measure. With 400 runs, one measure's coverage is known to about a point."""
    coverages = np.mean(covered, axis=0)
    assert coverages.min() > 0.905
    assert 0.935 < coverages.mean() < 0.97


FAMILIES = {
    "rates": lambda r: [
        r.estimate(m) for m in ("escape", "last_survivor", "wipe", "spirit_killed", *r.measures("seat_"))
    ],
    "bots and starts": lambda r: [r.estimate(m) for m in r.measures("bot_", "start_")],
    "Personnages": lambda r: [r.estimate(m) for m in r.measures("character_")],
    "story and length": lambda r: [
        r.estimate(m)
        for m in r.measures("turns", "found_on", "sits_out", "prime_", "first_", "leader", "final_")
    ],
    "Actions": lambda r: [r.estimate(m) for m in r.measures("played.", "useful.", "unplayed.")],
}


@pytest.mark.parametrize("family", FAMILIES)
def test_intervals_cover_the_truth(runs, family):
    estimates = FAMILIES[family]
    truths = [estimate.value for estimate in estimates(total(runs))]
    assert_about_95(
        [[not e.side(truth) for e, truth in zip(estimates(run), truths, strict=True)] for run in runs]
    )


@pytest.mark.parametrize("percent", [10, 50, 90])
def test_quantiles_are_numpys_and_are_covered(runs, percent):
    lengths = total(runs).lengths
    truth = np.quantile(np.repeat(np.arange(len(lengths)), lengths), percent / 100, method="inverted_cdf")
    assert total(runs).length_quantile(percent).value == truth
    found = [run.length_quantile(percent) for run in runs]
    assert np.mean([not estimate.side(truth) for estimate in found]) > 0.93
    assert np.mean([estimate.half_width for estimate in found]) < 0.15 * truth


def test_paired_differences_cover_the_truth_and_gain_from_pairing(runs, changed):
    measures = ("escape", "last_survivor", "wipe", "spirit_killed", "turns", "seat_0", "bot_a")
    before, after = total(runs), total(changed)
    truths = {m: after.estimate(m).value - before.estimate(m).value for m in measures}

    def differences(olds, measure):
        return [
            (new.paired(measure) - old.paired(measure)).estimate()
            for old, new in zip(olds, changed, strict=True)
        ]

    assert_about_95(np.transpose([[not e.side(truths[m]) for e in differences(runs, m)] for m in measures]))
    paired, apart = (
        np.mean([e.half_width for e in differences(olds, "turns")]) for olds in (runs, runs[::-1])
    )
    assert paired < 0.8 * apart


def test_one_seed_against_another_seldom_shows_any_difference(runs):
    def differ(*results):
        comparison = Comparison(*(Version([result], Goal(())) for result in results))
        measures = comparison.after.measures
        return any(comparison.shift(measure, len(measures)).difference.side() for measure in measures)

    alarms = np.mean([differ(*pair) for pair in zip(runs, runs_of(2, seed=1), strict=True)])
    assert 0 < alarms < 0.075  # 5%, and what 400 comparisons leave to chance


def test_cells_that_share_their_deals_do_not_add_up_as_evidence(runs):
    for measure in ("seat_0", "bot_a"):
        two, ten = (Version(runs[:1] * copies, Goal(())).level(measure).half_width for copies in (2, 10))
        assert two == pytest.approx(ten) == pytest.approx(runs[0].estimate(measure).half_width, rel=0.3)
