import pytest

from experiments.reports.pages import page_of
from experiments.studies.tournament import Tournament, holding_tournament, ladder_gains
from tests.commands import refusal
from tests.experiments.running.sweeps import Listener, request, scenario

HARMLESS = "exorcisme+tir+roulette"


def held(bots, games=3000, **settings):
    base = scenario(bots, spirit_hp=1, **settings)
    with holding_tournament(request(base, games=games), Listener(), "none", None) as run:
        return Tournament(run).data()


def sides(found):
    return {(match["bot"], match["field"]): match["side"] for match in found["matches"]}


def test_equal_bots_win_their_fair_share_and_none_dominates():
    found = held("a=random,b=random", spirit="random")
    for scope in (found, *found["spirits"].values()):
        assert scope["dominant"] is None and set(sides(scope).values()) == {0}
    for match in found["matches"]:
        assert match["wins"]["rate"] == pytest.approx(match["fair_share"], abs=0.03)
        assert match["fair_share"] < 1 / 4  # some games have no winner


def test_a_bot_that_beats_every_field_dominates():
    found = held("a=random,b=random", **{"bot.a.never": HARMLESS})
    assert sides(found) == {("a", "b"): -1, ("b", "a"): 1}
    assert found["dominant"] == "b"


def test_beating_one_field_of_two_is_not_dominating():
    found = held("a=random,b=random,c=random", **{"bot.a.never": HARMLESS})
    assert sides(found)["b", "a"] == sides(found)["c", "a"] == 1
    assert found["dominant"] is None


def test_the_ladder_plays_each_budget_and_claims_nothing_from_a_few_games():
    base = scenario("a=random,b=random")
    with holding_tournament(request(base, games=10), Listener(), "2,0", 3) as run:
        rungs, page = Tournament(run).rungs, page_of(run)
    assert [(n, r.games, r.scenario.settings["bot.lone.rollouts"]) for n, r in rungs.items()] == [
        (0, 3, 0),
        (2, 3, 2),
    ]
    assert any(line.startswith("No gain from thinking harder shows") for line in page.summary)


def test_a_ladder_shows_a_gain_and_a_loss():
    base = scenario("a=random,b=random", spirit_hp=1, **{"bot.a.never": HARMLESS})
    with holding_tournament(request(base, games=2000), Listener(), "none", None) as run:
        weak, strong = (result for _, result in run.results())
    assert ladder_gains({0: weak, 100: strong})[100].side() == 1
    assert ladder_gains({0: strong, 100: weak})[100].side() == -1


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--bots random", "at least two bots"),
        ("--bots lone=random,random", "called lone"),
        ("--ladder 5,many", "many"),
        ("--ladder-games 0", "--ladder-games"),
    ],
)
def test_a_bad_tournament_is_refused(words, cause):
    assert cause in refusal("tournament", *words.split())
