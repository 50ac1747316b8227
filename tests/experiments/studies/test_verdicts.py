"""What all the studies share: their advice, their second opinions and their choice of PV."""

import pytest

from experiments.judging import Advice
from experiments.judging.spirit_hp import choose_hp
from experiments.reports.advice import SENTENCES
from experiments.running.work import work_of
from experiments.studies.compare.compare import comparing
from experiments.studies.simulate import simulating
from experiments.studies.sweep.sweep import sweeping
from tests.experiments.running.sweeps import Listener, request, scenario


def test_every_piece_of_advice_has_its_sentence():
    assert SENTENCES.keys() == set(Advice)


@pytest.mark.parametrize("bots", ["random", "mixed"])
@pytest.mark.parametrize(
    ("question", "own"),
    [(simulating, ()), (comparing, [{"player_hp": 5}]), (sweeping, [{"player_hp": "3,5"}])],
)
def test_second_opinions_take_at_most_a_quarter_of_the_work(bots, question, own):
    def work(cells):
        return sum(cell.games * work_of(cell.scenario) for cell in cells)

    with question(request(scenario(bots), games=4000), Listener(), *own) as run:
        opinions = [cell for cell in run.aside if "table" in cell.labels]
    assert {cell.labels["table"] for cell in opinions} >= {"novices", "regulars", "sharks"}
    assert 0.05 < work(opinions) / work([*run.cells, *opinions]) <= 0.25


@pytest.mark.parametrize(
    ("costs", "chosen"),
    [
        ({3: {7: 0, 9: 0, 11: 0.2}}, {3: 9}),  # the nearest to today's of those that meet the goal
        ({3: {9: 0.12, 11: 0.3}}, {3: 9}),
        ({3: {11: 0}, 4: {10: 0, 21: 0}}, {3: 11, 4: 21}),  # more players do not get fewer PV
        ({3: {11: 0}, 4: {10: 0, 21: 0.2}}, {3: 11, 4: 10}),  # unless nothing else will do
    ],
)
def test_which_pv_are_chosen(costs, chosen):
    assert choose_hp(costs, {3: 11, 4: 15}) == chosen
