"""A bot that learns: its training repeats, its file is safe, and it plays by the rules."""

import base64
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from experiments.decks.gallery import gallery_deck
from experiments.running.progress import Progress
from experiments.scenario import DeckFile, Scenario
from experiments.stats.result import Result
from experiments.studies.grounds import caveats
from experiments.studies.train.learning import Training, in_one_seat, portrait_after
from sim.cards.model import Card
from sim.cards.vocabulary import CardType
from sim.problems import InputError
from sim.variant import Variant
from strategies.conformance import check_bot
from strategies.learning.features import Names, load_names
from strategies.match import play
from strategies.roster import Roster, parse_roster
from tests.experiments.running.sweeps import learnt_from

CASE = {"players": 3, "spirit": "languenoire"}


def scenario(bots="casual", seed=0, **settings):
    return Scenario.build(None, bots, CASE | settings, seed)


@pytest.fixture(scope="module")
def learnt():
    return learnt_from(scenario(), 2000)


@pytest.fixture
def file(learnt, tmp_path):
    (path := tmp_path / "rusé-1.bot").write_text(learnt.source)
    return path


def trained(trainer, for_each=map, until=None):
    while trainer.played < (until or trainer.games):
        trainer.play_round(for_each)
    return trainer


def test_the_bot_depends_on_the_seed_and_not_on_the_threads():
    alone = trained(Training(scenario(), 500).trainer).weights()
    with ThreadPoolExecutor(3) as pool:
        assert np.array_equal(trained(Training(scenario(), 500).trainer, pool.map).weights(), alone)
    assert not np.array_equal(trained(Training(scenario(seed=1), 500).trainer).weights(), alone)


def test_a_training_that_is_taken_up_again_gives_the_same_bot():
    first, second = (Training(scenario(), 500).trainer for _ in range(2))
    second.restore(trained(first, until=200).saved())
    assert 200 <= second.played < 500
    assert np.array_equal(trained(second).weights(), trained(first).weights())


def test_it_is_seated_under_the_name_of_its_file(file):
    roster = parse_roster(f"{file},other={file},hunter")
    assert roster.labels == ["rusé-1", "other", "hunter"]
    assert parse_roster(roster.typed) == roster


def test_it_passes_the_conformance_suite_with_the_gallerys_cards():
    deck = gallery_deck()
    table = Scenario.build(DeckFile(deck, {}, "gallery"), "random", {"players": 4})
    learnt = learnt_from(table, 600)
    seated = in_one_seat(table, learnt).fresh()
    result, habits = (
        Result(seated, play(seated.match, 0, 300)),
        portrait_after(table, learnt, 600, Progress()).habits,
    )
    assert result.estimate("bot_learnt").low > result.fair_share and all(habit.sentence() for habit in habits)
    assert [str(c.problem) for c in check_bot(Roster((learnt,)), [deck]) if c.problem] == []


def test_it_learns_to_take_a_cards_offer_that_pays_only_later(tmp_path):
    (deck := tmp_path / "jeu.csv").write_text(
        "nom;type;clause;lien;quand;si;cible;opération;valeur\n"
        "Pacte;Règle;1;cible peut;début_tour;tour = 1;tous;pv;-1\n"
        "Dû;Règle;1;;fin_tour;tour = 1;ceux(pv_manquants > 0);points;3\n",
        "utf-8",
    )
    table = Scenario.build(deck, "hunter", CASE)
    habits = portrait_after(table, learnt_from(table, 8000), 8000, Progress()).habits
    (habit,) = [habit for habit in habits if habit.card == "Pacte"]
    assert habit.conduct == "accepts" and habit.rate.low > 0.8 > 0.2 > habit.table_rate.high


def test_results_say_when_it_plays_away_from_where_it_learnt(learnt):
    def doubts(*played):
        return [line for line in caveats(played) if "trained" in line]

    home = in_one_seat(scenario(), learnt)
    deck = home.file.deck
    other = replace(home, file=replace(home.file, deck=replace(deck, cards=deck.cards[:-1])))
    assert doubts(home) == []
    assert doubts(other) == ["The bot “learnt” was trained on another deck, and may play this one badly."]
    assert doubts(home.changed({"player_hp": 6}), home.changed({"player_hp": 7, "players": 5})) == [
        "The bot “learnt” was trained with other settings (Starting PV, Players)."
    ]


def test_it_knows_a_card_by_its_name_and_not_by_its_number():
    deck = scenario().file.deck
    larger = replace(deck, cards=(*deck.cards, Card("Aaa", CardType.EFFECT)))

    def names_in(deck):
        load_names(names := Names(), Variant(deck, {}))
        return {card.id: names.cards[number] for number, card in enumerate(deck.cards)}

    assert names_in(deck).items() < names_in(larger).items()


def test_a_file_saved_again_by_an_editor_is_the_same_bot(file):
    before = parse_roster(str(file)).listed[0].source
    file.write_bytes(before.replace("\n", "\r\n").encode("utf-8-sig"))
    assert parse_roster(str(file)).listed[0].source == before


def flipped(data):
    rows = bytearray(base64.b64decode(data["rows"]))
    rows[100] ^= 1
    return json.dumps(data | {"rows": base64.b64encode(rows).decode()})


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda data: json.dumps(data)[:5000], "damaged"),
        (lambda data: "", "damaged"),
        (lambda data: "[" * 100_000, "damaged"),
        (lambda data: json.dumps(data | {"origin": []}), "damaged"),
        (flipped, "damaged"),
        (lambda data: json.dumps(data | {"version": 2}), "newer balloon"),
    ],
)
def test_a_bad_file_is_refused_by_name(file, spoil, message):
    file.write_text(spoil(json.loads(file.read_text())))
    with pytest.raises(InputError, match=f"rusé-1.bot: .*{message}"):
        parse_roster(str(file))


def test_a_run_without_a_learnt_bot_does_not_load_its_code():
    code = (
        "import sys; from experiments.cli.main import main\n"
        "main(['simulate', '--games', '1', '--bots', 'random'])\n"
        "assert not [name for name in sys.modules if name.startswith('strategies.learning')]"
    )
    subprocess.run([sys.executable, "-c", code], check=True, capture_output=True)
