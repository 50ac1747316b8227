"""`train` finds a planted exploit, says it, and keeps its bot safely."""

import json
import shlex

import pytest

from experiments import api
from experiments.reports.pages import page_of
from experiments.running.progress import Cancelled, Progress
from experiments.running.store import stored_run
from experiments.scenario import Scenario
from experiments.studies.request import Request
from experiments.studies.train.learning import pilot
from experiments.studies.train.train import training
from sim.cards.vocabulary import Action
from strategies.match import play
from strategies.watching import Ban, Conduct, play_without
from tests.commands import answer, balloon, refusal

CASE = ("--players", 3, "--spirit", "languenoire", "--bots", "hunter")
BRIEF = (*CASE, "--games", 200)
# An Esquive wounds every rival, which hunters without foresight do not see.
PLANTED = """nom;type;exemplaires;quand;cible;opération;valeur
Contre;Règle;1;joue(Esquive);autres;pv;-2
"""


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    (deck := folder / "jeu.csv").write_text(PLANTED, "utf-8")
    blind = ("--set", "bot.hunter.foresight=0")
    return answer("train", *CASE, *blind, "--deck", deck, "--games", 3000, "--out", folder / "rusé.bot")


def test_it_learns_to_beat_every_style():
    found = answer("train", "--players", 3, "--spirit", "voracharnel", "--games", 20_000)
    assert found["wins"]["rate"] > 1.15 * max(style["rate"] for style in found["styles"].values())
    assert found["lead"]["low"] > 0 and "adopt its habits" in found["answer"][3]


def test_it_names_a_planted_exploit(planted):
    assert planted["wins"]["low"] > planted["fair_share"] > 0.3
    dodges = [
        habit for habit in planted["habits"] if (habit["conduct"], habit["thing"]) == ("plays", "Esquive")
    ]
    assert dodges[0]["rate"]["low"] > dodges[0]["table_rate"]["high"] + 0.1


def test_it_leads_with_the_habit_that_earns_the_wins(planted):
    first, *others = planted["habits"]
    assert first["thing"] == "Esquive" and first["earns"]["low"] > 0.05
    assert all(other["earns"]["value"] <= first["earns"]["value"] for other in others)
    assert "earns it most" in planted["answer"][2] and "Esquive" in planted["answer"][2]


def test_a_whole_ban_ends_a_habit_and_no_ban_changes_nothing():
    table = Scenario.build(None, "hunter", {"players": 3})
    ban = Ban()
    ban.habit.conduct, ban.habit.thing, ban.habit.done, ban.share = Conduct.PLAYS, Action.EXORCISM, 1, 1
    assert play_without(ban, table.match, 0, 50).sums("played.exorcisme")[0] == 0
    ban.share = 0
    assert play_without(ban, table.match, 0, 50).to_bytes() == play(table.match, 0, 50).to_bytes()


def test_a_habit_is_seen_in_the_game_that_it_names(planted):
    habit = next(habit for habit in planted["habits"] if habit["thing"] == "Esquive")
    told = answer(*shlex.split(habit["replay"])[1:])
    assert told["winner"] == -habit["game"] % 3  # the bot's seat turns with each game
    assert any("Esquive" in line and f"{told['winner'] + 1}" in line for line in told["lines"])


def test_the_file_plays_as_the_trial_said_and_warns_on_another_deck(planted):
    habit = planted["habits"][0]
    words = shlex.split(habit["replay"])[2:-2]
    played = answer("simulate", *words, "--games", planted["games"])
    assert played["bots"]["rusé"] == planted["wins"]
    elsewhere = balloon("simulate", "--bots", f"{planted['bot']},hunter", "--games", 10, "--json")
    assert "“rusé” was trained on another deck" in elsewhere.err


def test_the_default_budget_allows_for_rivals_who_think():
    def cost(rollouts):
        table = Scenario.build(
            None, "search", {"players": 3, "max_turns": 3, "bot.search.rollouts": rollouts}
        )
        return pilot(table, Progress())[0]

    assert cost(100) == cost(100) > 10 * cost(0)


def test_only_the_same_training_replaces_a_file(tmp_path):
    file = tmp_path / "a.bot"
    answer("train", *BRIEF, "--workers", 1, "--out", file)
    first = file.read_bytes()
    answer("train", *BRIEF, "--workers", 2, "--out", file)
    assert "already exists" in refusal("train", *BRIEF, "--seed", 1, "--out", file)
    assert file.read_bytes() == first
    answer("train", *BRIEF, "--seed", 1, "--out", file, "--force")
    assert json.loads(file.read_bytes())["origin"]["seed"] == 1
    assert [path.name for path in tmp_path.iterdir()] == ["a.bot"]


class Impatient(Progress):
    """Cancels half-way through the learning, which comes after the styles' 1,200 games."""

    done = total = 0

    def begin(self, total):
        self.done, self.total = 0, total

    def advance(self, units):
        self.done += units
        if self.total <= 200 and self.done >= 100:
            self.cancel()


def test_a_stopped_training_goes_on_to_the_same_bot_and_its_folder_holds_it(tmp_path):
    request = Request(players=3, spirit="languenoire", bots="hunter", games=200, out=tmp_path / "run")
    with pytest.raises(Cancelled), training(request, Impatient()):
        pass
    with stored_run(request.folder) as run:
        assert "not finished" in page_of(run).answer[0]
    assert "a training of 200 games" in refusal("train", *CASE, "--games", 300, "--out", request.out)
    resumed = balloon("train", *BRIEF, "--out", request.out, "--lang", "fr")
    assert "Reprise" in resumed.err and "a appris à gagner" in resumed.out
    frame = api.train(players=3, spirit="languenoire", bots="hunter", games=200, out=tmp_path / "b.bot")
    assert (request.folder / "learnt.bot").read_bytes() == (tmp_path / "b.bot").read_bytes()
    with stored_run(request.folder) as run:
        assert page_of(run).data["wins"]["rate"] == frame.set_index("bot").rate["learnt"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (("--players", 3, "--bots", "hunter,casual,vulture"), "only 2 seats"),
        (("--out", "hunter.bot"), "is called “hunter”"),
        (("--games", 0), "--games"),
    ],
)
def test_refusals(words, message):
    assert message in refusal("train", *words)


def test_a_bot_named_after_a_table_is_refused_before_it_is_trained(tmp_path):
    done = balloon("train", "--games", 100, "--out", tmp_path / "mixed.bot")
    assert done.code == 2 and "Choose another name" in done.err and not list(tmp_path.iterdir())
