"""What simulate, sweep and tournament tell a designer to do, on games whose right answer is plain.

Among `random` bots against Tranchemoelle, games last longer with each PV that the players start with.
"""

import shlex

import pytest

from experiments import api
from experiments.language import speaking
from experiments.reports.pages import page_of
from experiments.studies.simulate import simulating
from experiments.studies.sweep.sweep import sweeping
from experiments.studies.tournament import holding_tournament
from tests.commands import answer
from tests.experiments.running.sweeps import Listener, request, scenario

HARMLESS = "exorcisme+tir+roulette"


@pytest.fixture(autouse=True)
def quick_tables(monkeypatch):
    monkeypatch.setattr("experiments.studies.opinions.NAMED_TABLES", ("a=random", "b=random"))


def advised(vary, targets, base=None, games=1500, **options):
    with sweeping(request(base, games=games), Listener(), vary, targets=targets, **options) as run:
        return page_of(run)


def measured(measure="turns", games=1500, **settings):
    with simulating(request(scenario(**settings), games=games), Listener()) as run:
        return next(run.results())[1].estimate(measure).value


def around(turns, reach=0.7):
    return [f"turns={turns - reach:.2f}..{turns + reach:.2f}"]


def test_the_one_value_that_meets_the_targets_is_the_one_to_print():
    page = advised({"player_hp": "2..8"}, around(measured(player_hp=6)))
    assert (page.data["choice"]["conclusion"], page.data["choice"]["settings"]) == ("print", {"player_hp": 6})
    assert page.advice.startswith("To print: Starting PV: 6 in place of 4. This holds only for")
    assert page.by_table.startswith("This holds at every table tried")
    assert len(page.answer) <= 5 and page.chart


def test_of_several_that_meet_them_it_is_the_nearest_to_today_which_need_not_be_a_cell():
    page = advised({"player_hp": "9,6,8"}, [f"turns>={measured(player_hp=5):.2f}"])
    assert page.data["choice"]["settings"] == {"player_hp": 6}
    assert len(page.cells) == 3


def test_each_player_count_gets_its_own_pv_and_they_do_what_is_said():
    base, target = scenario("hunter", spirit="languenoire", effects="none"), ["turns=12..14"]
    page = advised({"players": "3,6", "spirit_hp_offset": "-6..14:2"}, target, base, games=300)
    printed = page.data["choice"]["settings"]
    assert page.data["choice"]["conclusion"] in ("print", "try")
    assert printed and set(printed) <= {"spirit_hp.3", "spirit_hp.6"}
    for players in (3, 6):
        same = {"bots": "hunter", "spirit": "languenoire", "effects": "none", "players": players, "seed": 1}
        assert 12 < measured(**same, **printed) < 14
    assert "for 3 and 6 players, in place of 11 and 23" in page.advice


def test_a_case_that_every_value_just_misses_does_not_hold_back_the_others():
    target = [f"turns>={1.06 * measured(players=3, player_hp=5):.2f}"]
    page = advised({"players": "3,8", "player_hp": "1,5"}, target, scenario(player_hp=1))
    assert (page.data["choice"]["conclusion"], page.data["choice"]["settings"]) == ("print", {"player_hp": 5})
    assert page.answer[2].startswith("No value tried meets them with 3 players")


def test_a_game_that_meets_its_targets_is_left_alone():
    page = advised({"player_hp": "2..6"}, around(measured(), reach=3))
    assert (page.data["choice"]["conclusion"], page.data["choice"]["settings"]) == ("keep", {})


def test_a_miss_is_never_given_as_something_to_print():
    page = advised({"player_hp": "3..6"}, ["turns=60..70"])
    assert page.data["choice"]["conclusion"] == "nearer"
    assert page.advice.startswith("Ask “balloon tune” for the rest before printing")


def test_more_games_are_not_asked_for_when_no_value_comes_near_in_most_cases():
    base = scenario("hunter", spirit="random")
    page = advised({"stations": "1,4"}, ["prime_moved>=45%"], base, games=300)
    assert page.advice.startswith("None of the values tried mends the game")


def test_a_setting_that_does_nothing_is_not_advised_whatever_the_luck():
    for seed in range(5):
        page = advised({"stations": "2..12"}, ["last_survivor>=99%"], scenario(seed=seed), games=200)
        assert page.data["choice"]["conclusion"] in ("keep", "unclear")


def test_a_few_games_give_no_clear_answer():
    page = advised({"player_hp": "4,5"}, around(measured(player_hp=5)), games=4)
    assert page.advice.startswith("There is no clear answer")


def test_a_sample_never_advises_dropping_a_kind_of_action():
    vary = {"actions.roulette": "0..1", "actions.bandage": "0..5"}
    with sweeping(request(games=300), Listener(), vary, samples=12, targets=["turns<=1"]) as run:
        (chosen,) = (run.cells[place] for place in run.spec.chosen)
        assert any(not all(cell.labels.values()) for cell in run.cells) and all(chosen.labels.values())


@pytest.mark.parametrize(
    ("vary", "design"),
    [
        ({"seed": "1,2"}, None),
        ({"bots": "random,x=random", "player_hp": "3,5"}, None),
        ({"bot.random.never": "none,tir", "player_hp": "3,5"}, "each"),
        ({"bot.random.never": "none,tir", "player_hp": "3,5"}, "sample"),
        ({"spirit": "*", "rules.heal_cap": "true,false"}, None),
        ({"spirit_hp_offset.tranchemoelle": "-2,2", "spirit_hp_offset": "0,1"}, None),
        ({"card.tranchemoelle.1.min_hp": "none,3"}, None),
    ],
)
def test_any_sweep_answers_in_french_without_a_key(vary, design):
    with speaking("fr"):
        page = advised(vary, [], games=20, design=design)
    assert 3 <= len(page.answer) <= 5 and page.advice and page.by_table and page.chart
    tables = [getattr(block, "table", block) for _section, block in page.exhibits()]
    shown = repr([page.title, page.answer, *((t.title, t.columns, t.rows) for t in tables)])
    assert not [word for word in ("_hp", "rules.", "bot.", "card.", "True", "None") if word in shown]


@pytest.mark.parametrize(
    ("target", "games", "advice"),
    [
        ("turns<=90", 200, "Change nothing"),
        ("turns>=90", 200, "Mend the game against Tranchemoelle"),
        ("turns>=9", 2, "There is no clear answer"),
    ],
)
def test_simulate_says_whether_to_mend_the_game(target, games, advice):
    with simulating(request(games=games), Listener(), [target]) as run:
        assert page_of(run).advice.startswith(advice)


def test_a_miss_that_other_tables_do_not_share_is_not_blamed_on_the_game():
    base = scenario(spirit_hp=1, **{"bot.random.never": "exorcisme"})
    with simulating(request(base, games=2000), Listener(), ["spirit_killed>=1%"]) as run:
        assert page_of(run).advice.startswith("Reprint nothing yet")


def test_second_opinions_are_stored_with_the_run_but_are_no_cells_of_it(tmp_path):
    played = answer("simulate", "--bots", "random", "--games", 300, "--workers", 1, "--out", tmp_path)
    assert "a=random" in played["answer"][-1]
    assert answer("report", tmp_path)["answer"] == played["answer"]
    assert api.load(tmp_path).games.tolist() == [300]


def test_the_printed_command_gives_the_figures_of_the_advice():
    base = scenario("a=random,b=random", seed=7, keep_size=True, **{"actions.tir": 14, "bot.a.never": "tir"})
    page = advised({"player_hp": "3,6"}, ["turns>=60"], base, games=700)
    line = next(block.line for block in page.sections[0].blocks if hasattr(block, "line"))
    again = answer(*shlex.split(line)[1:], "--workers", 1)
    assert (again["games"], again["turns"]["mean"]) == (700, page.cells[1]["turns"])


@pytest.mark.parametrize(
    ("bots", "lamed", "games", "advice"),
    [
        ("hunter=random,vulture=random", "hunter", 2000, "Make hunting pay"),
        ("hunter=random,vulture=random", "vulture", 2000, "Change nothing for this: the way"),
        ("a=random,b=random", "a", 2000, "Expect players to copy b"),
        ("a=random,b=random", None, 20, "There is no clear answer"),
        ("a=random,b=random", None, 20_000, "Change nothing for this: none"),
    ],
)
def test_a_tournament_says_what_to_do_about_the_style_that_wins(bots, lamed, games, advice):
    base = scenario(bots, spirit_hp=1, **({f"bot.{lamed}.never": HARMLESS} if lamed else {}))
    with holding_tournament(request(base, games=games), Listener(), "none") as run:
        assert page_of(run).advice.startswith(advice)
