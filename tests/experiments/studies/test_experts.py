"""`experts` learn each version, are kept, and say how far their trainings differ."""

from dataclasses import replace

import numpy as np
import pytest

from experiments.running.progress import Cancelled, Progress
from experiments.running.teaching import teach_experts
from experiments.scenario import Scenario
from experiments.stats.paired import Paired
from experiments.stats.result import Result
from experiments.studies.opinions import NAMED_TABLES
from sim.batch import TRAININGS
from sim.limits import GROUPS
from strategies.match import play
from strategies.training import keeping
from strategies.training.school import school
from tests.commands import answer, balloon

CASE = ("--players", 3, "--spirit", "languenoire", "--set", "max_turns=30", "--workers", 1)
BRIEF = ("--bots", "experts", "--set", "bot.experts.games=200")
RIPOSTE = """nom;type;exemplaires;quand;cible;opération;valeur
Riposte;Règle;1;joue(Esquive);autres;pv;-1
"""


@pytest.fixture(scope="module", autouse=True)
def kept(tmp_path_factory):
    folder = tmp_path_factory.mktemp("learnt")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(keeping, "cache_folder", lambda *_: folder)
        yield folder


def experts(games, **settings):
    case = {"players": 3, "spirit": "languenoire", "max_turns": 30, "bot.experts.games": games}
    return Scenario.build(None, "experts", case | settings)


def test_they_learn_to_use_a_card_that_the_styles_overlook(tmp_path):
    (deck := tmp_path / "jeu.csv").write_text(RIPOSTE, "utf-8")
    tables = (experts(games, deck=deck) for games in (100, 3000))
    green, learnt = (Result(table, play(table.match, 0, 900)) for table in tables)
    assert learnt.estimate("unplayed.esquive").value < 0.7 * green.estimate("unplayed.esquive").value


def test_the_report_says_whether_hunting_pays_and_that_people_may_not_play_so():
    # A blow kills the Esprit, and no Tir a player: whoever never strikes cannot escape.
    easy = ("--set", "spirit_hp=1", "--set", "player_hp=30")
    found = answer("simulate", *CASE, *BRIEF, *easy, "--games", 2400)
    [hunt] = found["hunting"]
    assert hunt["pays"] and hunt["banned"]["high"] < hunt["free"]["low"]
    assert "hunting still pays" in found["answer"][1]
    # Nobody can kill this one.
    told = balloon("simulate", *CASE, *BRIEF, "--set", "spirit_hp=99", "--games", 800, "--lang", "fr")
    assert "Entre experts, la chasse ne paie plus" in told.out
    assert "Rien ne montre que de vrais joueurs jouent ainsi" in told.out


def test_each_version_is_learnt_once_whatever_the_seed_and_they_are_no_second_opinion(kept):
    before = set(kept.glob("*/*"))
    asked = ("compare", *CASE, *BRIEF, "--against", "spirit_hp=7", "--games", 60)
    first = answer(*asked)
    files = {file: file.stat().st_mtime_ns for file in set(kept.glob("*/*")) - before}
    assert len(files) == 2 * TRAININGS and len(first["hunting"]) == 2
    school.cache_clear()
    assert answer(*asked)["differences"] == first["differences"]
    answer(*asked, "--seed", 1)
    assert {file: file.stat().st_mtime_ns for file in set(kept.glob("*/*")) - before} == files
    assert "experts" not in NAMED_TABLES


class Impatient(Progress):
    def advance(self, units):
        self.cancel()


def test_a_stopped_training_ends_the_same_on_any_number_of_cores(kept):
    match = experts(300).match
    with pytest.raises(Cancelled):
        teach_experts([match], 2, Impatient())
    assert 0 < match.schools["experts"].games_left < TRAININGS * 300
    teach_experts([match], 2, Progress())
    first = [network.data.tobytes() for network in match.schools["experts"].networks(match.seat_lesson)]
    school.cache_clear()
    for file in kept.glob("*/*"):
        file.unlink()
    assert [n.data.tobytes() for n in match.schools["experts"].networks(match.seat_lesson)] == first
    assert len(set(first)) == TRAININGS


def test_a_sweep_says_first_how_long_they_will_learn(tmp_path, monkeypatch):
    monkeypatch.setattr("experiments.running.teaching._TIMED_SECONDS", 0)
    told = balloon("sweep", *CASE, *BRIEF, "--vary", "spirit_hp=4,5", "--games", 20, "--out", tmp_path)
    assert told.err.startswith("First the experts learn 2 versions of the game, three times each: ")


def test_intervals_hold_the_mean_of_all_trainings_95_times_in_100():
    random, held, luck_alone = np.random.default_rng(0), 0, 0
    games = np.full(GROUPS, 1000)
    for _ in range(1000):
        rates = random.normal(0.5, 0.05, TRAININGS)
        plain = Paired.ratio(random.binomial(games, rates[np.arange(GROUPS) % TRAININGS]), games)
        found = replace(plain, is_trained=True).estimate()
        held, luck_alone = held + (not found.side(0.5)), luck_alone + (not plain.estimate().side(0.5))
        assert np.ptp(rates) < 0.04 or (found.low < rates.min() and rates.max() < found.high)
    assert 930 < held < 990 and luck_alone < 500


def test_a_figure_spans_the_three_trainings():
    table = experts(4000)
    result = Result(table, play(table.match, 0, 6100))
    turns = result.tally.groups[0, result.tally.rows["turns"]].astype(float)
    own = [turns[0, n::TRAININGS].sum() / turns[1, n::TRAININGS].sum() for n in range(TRAININGS)]
    as_one = Result(table.with_bots("hunter"), result.tally).estimate("turns")
    for found in (result.estimate("turns"), result.paired("turns").estimate()):
        assert found.low < min(own) and max(own) < found.high
    assert min(own) < as_one.low or as_one.high < max(own)
