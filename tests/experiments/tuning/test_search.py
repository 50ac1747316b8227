"""The search and the pruning on made-up games, whose best deck is known."""

import itertools
import zlib

import numpy as np
import pytest

from experiments.stats.paired import Paired
from experiments.tuning.pruning import pruned
from experiments.tuning.search import search
from experiments.tuning.space import LEVERS, Space
from tests.experiments.running.sweeps import scenario

PLAYERS = (3, 8)
BASE = scenario()
SPACE = Space(BASE, PLAYERS, LEVERS)
TODAY = SPACE.today
TIR, ROULETTE = "actions.tir", "actions.roulette"


def judge_of(miss, noise=0.0, deals=0):
    """Like real games, the same deck on the same deals always gives the same answer."""

    def judge(design):
        found = {}
        for players in PLAYERS:
            own = [n for key, n in design.items() if key == f"spirit_hp.{players}" or "spirit_hp" not in key]
            luck = np.random.default_rng(zlib.crc32(repr((own, players, deals)).encode()))
            errors = luck.normal(0, noise / 61**0.5, 61)
            found[players] = Paired(miss(design, players) + errors.sum(), errors, 0.0, 61)
        return found

    return judge


def best_of(judge, seed, trials=400):
    return min(itertools.islice(search(SPACE, judge, seed), trials), key=lambda trial: trial.merit).design


def planted(design, players):
    return 0.02 * (abs(design[f"spirit_hp.{players}"] - 2 * players) + max(TODAY[TIR] + 3 - design[TIR], 0))


@pytest.mark.parametrize("seed", range(3))
def test_the_planted_deck_is_found_with_the_smallest_change(seed):
    design = pruned(best_of(judge_of(planted), seed), SPACE, judge_of(planted))
    assert (design["spirit_hp.3"], design["spirit_hp.8"], design[TIR]) == (6, 16, TODAY[TIR] + 3)
    assert SPACE.moved(design) == (5 + 15, 3)


def test_changes_that_won_by_luck_are_taken_back():
    def out_of_reach(design, players):
        return 1 + planted(design, players)

    idle = []
    for seed in range(5):
        found = best_of(judge_of(out_of_reach, 0.01, seed), seed)
        lean = pruned(found, SPACE, judge_of(out_of_reach, 0.005, seed + 100))
        assert sum(planted(lean, players) for players in PLAYERS) <= 0.1
        idle.append([SPACE.moved(design)[1] - (design[TIR] - TODAY[TIR]) for design in (found, lean)])
    before, after = np.sum(idle, axis=0)
    assert before >= 10 and after <= before / 5


def test_pruning_keeps_met_targets_met_and_goes_to_their_edge():
    def miss(design, players):
        return 1e-6 * (max(design[f"spirit_hp.{players}"] - 20, 0) + (design[TIR] <= TODAY[TIR]))

    needed = {TIR: TODAY[TIR] + 1, ROULETTE: TODAY[ROULETTE] - 1}
    design = pruned(TODAY | needed | {"spirit_hp.3": 2, "spirit_hp.8": 1}, SPACE, judge_of(miss))
    assert SPACE.changes(design) == needed | {"spirit_hp.8": 20}


def test_every_trial_keeps_the_totals_and_can_be_dealt():
    def ever_fewer(design, players):
        return 0.1 * (design[TIR] + design["actions.rituel"] + design[f"spirit_hp.{players}"])

    trials = list(itertools.islice(search(SPACE, judge_of(ever_fewer), 0), 300))
    for trial in trials:
        for group, total in (("actions", 68), ("effects", 26)):
            assert sum(trial.design[key] for key in SPACE.groups[group]) == total
        assert min(trial.design.values()) >= 0
        assert not any(BASE.having(trial.design | {"players": n}).problems() for n in PLAYERS)
    assert min(trial.design[TIR] for trial in trials) == 8
