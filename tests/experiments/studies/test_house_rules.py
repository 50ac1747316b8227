"""A house rule through each door, and a card that wins outright."""

from experiments import api
from experiments.decks.load import load_deck
from experiments.decks.write import write_deck
from experiments.scenario import Scenario
from experiments.scenario.printing import as_printed
from tests.commands import answer, balloon

CASE = ("--players", 4, "--spirit", "languenoire", "--games", 300)


def test_one_is_compared_in_french_and_stored(tmp_path):
    found = answer("compare", *CASE, "--against", "maison.longue_veillée=oui", "--out", tmp_path)
    at_once = found["differences"]["found_at_once"]
    assert at_once["changed"] == 0 < at_once["base"]
    assert answer("report", tmp_path)["differences"] == found["differences"]


def test_in_a_saved_version_it_is_a_card_that_plays_the_same(tmp_path):
    write_deck(tmp_path / "v2.csv", *as_printed(Scenario.build(settings={"house.troc": True})))
    saved = load_deck(tmp_path / "v2.csv")
    assert "Troc" in [card.name for card in saved.deck.cards]
    assert (saved.settings, [rule for rule in saved.deck.house_rules if rule.id == "troc"]) == ({}, [])
    by_setting, by_card = (
        answer("simulate", *CASE, *words)["turns"]
        for words in (("--set", "house.troc=true"), ("--deck", tmp_path / "v2.csv"))
    )
    assert by_setting == by_card != answer("simulate", *CASE)["turns"]


def test_tune_tries_them_when_asked():
    found = api.tune(["found_at_once<=1%"], only=["house"], players=4, spirit="languenoire", games=40)
    assert [key.partition(".")[0] for key in found.attrs["changes"]] == ["house"]


def test_bots_take_a_win_that_a_text_offers_and_only_such_a_deck_shows_that_ending(tmp_path):
    text = "Au début du tour, vous pouvez défausser 3 cartes. Dans ce cas, vous gagnez la partie."
    (tmp_path / "jeu.csv").write_text(f"nom;type;exemplaires;texte\nL'Élu;Personnage;8;{text}\n", "utf-8")
    options = ("--deck", tmp_path / "jeu.csv", "--bots", "hunter")
    assert answer("simulate", *CASE, *options)["outcomes"]["card_win"]["rate"] == 1
    assert "wins the game outright" in balloon("replay", *options, "--game", 0).out
    assert "card_win" not in answer("simulate", *CASE)["outcomes"]
