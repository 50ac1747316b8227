"""Each verdict on a planted card, and none on equal cards."""

import numpy as np
import pytest

from experiments import api
from experiments.scenario import Scenario
from experiments.scenario.special import played_as
from experiments.stats.result import Result
from experiments.studies.cards.worth import worths
from experiments.studies.edits.mending import Dealing
from experiments.studies.survey import Survey
from sim.tally import Tally
from strategies.match import play
from tests.commands import answer, balloon

pytestmark = pytest.mark.filterwarnings("ignore:.*in the box")

HEADER = "nom;type;exemplaires;lien;quand;si;cible;opération;quoi;valeur;durée;clause"
PLAIN = [f"Voisin {n};Personnage;1;;mise_en_place;;moi;piocher;;1;" for n in range(6)]
PLANTED = [
    *PLAIN,
    "Le Roc;Personnage;1;;permanent;;moi;modifier;pv_max;5;",
    "L'Entravé;Personnage;1;;permanent;;moi;interdire;fuite;;;1",
    "L'Entravé;Personnage;;;permanent;;moi;interdire;Tir;;;2",
    "Le Voyeur;Personnage;1;;début_tour;;moi;montrer;;;",
    "La Dormeuse;Personnage;1;;début_tour;tour > 900;moi;piocher;;1;",
    "Aubaine;Effet;12;;immédiat;;moi;piocher;;1;",
    "Foudre;Effet;2;;immédiat;;autres;pv;;-3;",
    "Blocus;Effet;2;;permanent;;tous;interdire;fuite;;partie",
]
TABLE = {"players": 4, "spirit": "languenoire", "bots": "hunter", "workers": 1}


def deck(folder, rows):
    (folder / "deck.csv").write_text("\n".join([HEADER, *rows]), "utf-8")
    return folder / "deck.csv"


def words(**options):
    return [word for name, value in (TABLE | options).items() for word in (f"--{name}", value)]


@pytest.fixture(scope="module", autouse=True)
def quick_tables():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("experiments.studies.opinions.NAMED_TABLES", ("a=random", "b=random"))
        yield


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cards")
    found = answer("cards", *words(deck=deck(folder, PLANTED), games=3000, out=folder / "out"))
    return folder, found, {card["name"]: card for card in found["cards"]}


@pytest.mark.parametrize(
    ("card", "verdict"),
    [
        ("Le Roc", "strong"),
        ("L'Entravé", "weak"),
        ("Le Voyeur", "information"),
        ("La Dormeuse", "dull"),
        ("Foudre", "strong"),
        ("Blocus", "swingy"),
        ("Aubaine", "fine"),
        ("Exorcisme", "fine"),
    ],
)
def test_each_planted_card_gets_its_verdict(planted, card, verdict):
    assert planted[2][card]["verdict"] == verdict


def test_a_card_that_never_acts_changes_no_game_and_an_action_has_no_wins(planted):
    cards = planted[2]
    assert cards["La Dormeuse"]["swing"]["value"] == cards["La Dormeuse"]["gain"]["value"] == 0
    assert cards["Blocus"]["changes"]["escape"]["high"] < -0.5
    assert cards["Tir"]["wins"] is None and cards["Tir"]["changes"].keys() == {"escape", "no_winner", "turns"}


def test_a_remedy_moves_the_cards_own_number_or_else_adds_a_bonus_and_does_what_it_says(planted):
    folder, found, cards = planted
    remedy = cards["Le Roc"]["remedy"]
    assert (
        remedy["changes"]["card.le_roc.1.value"] < 5
        and remedy["wins"]["high"] < cards["Le Roc"]["wins"]["low"]
    )
    assert (
        cards["Foudre"]["remedy"]["cures"] and "card.foudre.1.value" in cards["Foudre"]["remedy"]["changes"]
    )
    assert all(".bonus." in key for key in cards["L'Entravé"]["remedy"]["changes"])
    assert cards["Aubaine"]["remedy"] is None and "Try this at your next playtest" in " ".join(
        found["answer"]
    )
    again = api.simulate(
        deck=folder / "deck.csv", settings=remedy["changes"], games=1000, seed=1_000_000, **TABLE
    )
    story = again.attrs["story"]
    fair = (1 - story["no_winner"]["value"]) / 4
    assert story["character_le_roc"]["value"] / fair == pytest.approx(remedy["wins"]["value"])


def test_the_stored_study_gives_the_same_answer_and_opens_with_the_whole_deck(planted):
    folder, found, _cards = planted
    assert answer("report", folder / "out")["cards"] == found["cards"]
    assert (folder / "out" / "charts" / "answer.png").is_file()
    assert "Le Roc est trop forte" in balloon("report", folder / "out", "--lang", "fr").out


@pytest.mark.parametrize("games", [60, 3000])
def test_equal_cards_get_no_complaint(tmp_path, games):
    rows = [*PLAIN, *(f"Aubaine {n};Effet;2;;immédiat;;moi;piocher;;1;" for n in range(4))]
    found = api.cards(deck=deck(tmp_path, rows), games=games, **TABLE | {"players": "3,5"})
    verdicts = set(found[found["type"].isin(["character", "effect", "place"])]["verdict"])
    assert verdicts <= {"fine", "unclear"} and (games == 60 or "fine" in verdicts)
    assert found.attrs["pairs"] == [] and found["remedy"].isna().all()


def test_a_power_that_bots_waste_is_misplayed_and_never_weak(tmp_path):
    rows = [*PLAIN, "Le Fou;Personnage;1;peut;début_tour;;moi;pv;;-1;"]
    found = api.cards(deck=deck(tmp_path, rows), games=2000, **TABLE | {"bots": "random"}).set_index("name")
    assert (found.verdict["Le Fou"], found.remedy["Le Fou"]) == ("misplayed", None)
    assert found.wins_high["Le Fou"] < 0.7 and found.choices["Le Fou"][0]["low"] > 0.9


def test_two_cards_that_need_each_other_are_named(tmp_path):
    rows = [
        *PLAIN,
        "L'Immune;Personnage;1;;permanent;;moi;annuler;Horde;;",
        "Déluge;Effet;1;;immédiat;;moi;déclencher;Horde;1;",
        "Calme;Effet;8;;immédiat;;moi;montrer;;;",
        "Horde;Règle;1;;horde;;tous;pv;;-4;",
    ]
    blind = {"settings": {"bot.hunter.foresight": 0}, "lock": "cards"}
    found = api.cards(deck=deck(tmp_path, rows), games=3000, **blind, **TABLE)
    assert [pair["names"] for pair in found.attrs["pairs"]] == [["L'Immune", "Déluge"]]


def test_a_survey_is_the_same_in_any_chunks_and_agrees_with_a_whole_game_with_a_blank(tmp_path):
    base = Scenario.build(deck(tmp_path, PLANTED), "hunter", {"players": 4})
    survey = played_as(Survey, base).match
    whole = Tally.from_bytes(play(survey, 0, 64).to_bytes())
    assert (play(survey, 0, 20) + play(survey, 20, 44)).to_bytes() == whole.to_bytes()
    assert np.array_equal(whole.groups, play(base.match, 0, 64).groups)
    roc = next(worth for worth in worths([Result(base, whole)]) if worth.card.id == "le_roc")
    blank = play(base.having({"card.le_roc.blank": True}).match, 0, 64).sums("character_le_roc")
    won, seats = whole.sums("character_le_roc")[:2]
    assert roc["gain"].value * Result(base, whole).fair_share == pytest.approx((won - blank[0]) / seats)


def test_a_card_is_in_every_game_that_is_dealt_for_it(tmp_path):
    base = Scenario.build(deck(tmp_path, PLANTED), "random", {"players": 3})
    number = [card.id for card in base.variant.deck.cards].index("le_roc")
    assert play(played_as(Dealing, base, number).match, 0, 100).sums("character_le_roc")[1] == 100


def test_tune_mends_as_many_cards_as_need_it(tmp_path, monkeypatch):
    monkeypatch.setattr("experiments.studies.tune.tune._try_exploits", lambda *_: None)
    rows = [*PLAIN, *(f"Roc {n};Personnage;1;;permanent;;moi;modifier;dégâts(Exorcisme);2;" for n in "ab")]
    targets = ["strongest<=1.3", "weakest>=0.7", "turns>=3"]
    found = api.tune(targets, deck=deck(tmp_path, rows), games=300, **TABLE).attrs
    assert found["met"] and {key.split(".")[1] for key in found["changes"]} == {"roc_a", "roc_b"}
    assert "Roc a (" in found["answer"][0]
