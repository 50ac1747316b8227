"""A card's numbers, one Esprit's PV and the starting hand are settings."""

import pytest

from experiments.decks.load import builtin_deck, load_deck
from experiments.decks.write import write_deck
from experiments.scenario import Scenario
from sim.cards.levers import levers_of, with_levers
from sim.problems import InputError
from sim.rules.set_up import set_up
from strategies.match import play
from tests.commands import answer, balloon, refusal
from tests.sim.games import check_cards, random_batch, results_of

HEADER = "nom;type;exemplaires;quand;si;cible;opération;quoi;valeur;durée;limite\n"


def deck_of(tmp_path, rows):
    (path := tmp_path / "jeu.csv").write_text(HEADER + rows + "\n", "utf-8")
    return path


def game(settings, deck=None):
    return Scenario.build(deck, "random", {"players": 4} | settings)


@pytest.mark.parametrize(
    ("before", "settings", "after"),
    [
        ("Effet;1;;;moi;pv;;-1;;", {"value": "+2"}, "Effet;1;;;moi;pv;;2;;"),
        ("Effet;1;;;tous;pv;;-1;;", {"min_hp": 3}, "Effet;1;;pv >= 3;tous;pv;;-1;;"),
        ("Effet;1;;;choisi;pv;;1;;", {"max_hp": 2}, "Effet;1;;cible pv <= 2;choisi;pv;;1;;"),
        ("Effet;1;;pv >= 3;tous;pv;;-1;;", {"min_hp": "aucun"}, "Effet;1;;;tous;pv;;-1;;"),
        (
            "Effet;1;;main > 2 et main < 6;moi;piocher;;1;;",
            {"if_hand2": 9},
            "Effet;1;;main > 2 et main < 9;moi;piocher;;1;;",
        ),
        (
            "Effet;1;permanent;;tous;interdire;Tir;;extraction;",
            {"duration": 3},
            "Effet;1;permanent;;tous;interdire;Tir;;3 tours;",
        ),
        ("Règle;1;fin_tour;;moi;pv;;1;;", {"limit": 2}, "Règle;1;fin_tour;;moi;pv;;1;;2/partie"),
        ("Règle;1;fin_tour;;moi;pv;;1;;1/tour", {"limit": 2}, "Règle;1;fin_tour;;moi;pv;;1;;2/tour"),
        ("Règle;1;fin_tour;;moi;pv;;1;;1/tour", {"limit": "none"}, "Règle;1;fin_tour;;moi;pv;;1;;"),
    ],
)
def test_a_setting_gives_the_card_that_the_designer_would_have_typed(tmp_path, before, settings, after):
    typed = game({}, deck_of(tmp_path, f"Dr. Œil;{after}"))
    keys = {f"card.Dr. Œil.1.{kind}": value for kind, value in settings.items()}
    changed = game(keys, deck_of(tmp_path, f"Dr. Œil;{before}"))
    assert changed.variant.deck == typed.variant.deck
    assert changed.match.key == typed.match.key
    assert with_levers(changed.variant.deck, changed.settings) == typed.variant.deck
    for name in ("again.xlsx", "again.csv"):
        write_deck(tmp_path / name, changed.file.deck, changed.settings)
        assert load_deck(tmp_path / name).settings == changed.settings


def test_every_listed_lever_takes_its_own_value_and_another():
    base = game({})
    for key, lever in levers_of(builtin_deck()).items():
        assert base.changed({key: lever.value}).match.key == base.match.key
        assert base.changed({key: (lever.value or 1) + 1}).checked().match.key != base.match.key


def test_a_threshold_on_the_furie_leaves_nobody_killed_by_it():
    calm = {"spirit": "tranchemoelle", "effects": "none", "actions.roulette": 0, "bot.random.never": "tir"}
    wipes = [
        answer(
            "simulate", "--bots=random", "--games=200", *(f"--set={k}={v}" for k, v in (calm | more).items())
        )
        for more in ({}, {"card.tranchemoelle.1.min_hp": 3})
    ]
    assert [bool(data["outcomes"]["wipe"]["count"]) for data in wipes] == [True, False]
    assert wipes[1]["settings"]["card.tranchemoelle.1.min_hp"] == 3


def test_check_and_settings_list_the_keys():
    cards = {card["id"]: card["levers"] for card in answer("check")["cards"]}
    assert {"key": "card.tranchemoelle.1.value", "value": -1} in cards["tranchemoelle"]
    assert {"key": "card.tranchemoelle.1.limit", "value": None} in cards["tranchemoelle"]
    keys, text = [lever["key"] for own in cards.values() for lever in own], balloon("check").out
    assert all(key in text for key in keys)
    assert {*keys, "hand.bandage", "spirit_hp.languenoire.4"} <= answer("settings")["settings"].keys()


def test_cards_of_one_name_are_told_apart(tmp_path):
    deck = deck_of(tmp_path, "Horde;Effet;1;;;moi;pv;;-1;;")
    assert game({"card.horde.effect.1.value": -2}, deck).value_of("card.horde.rule.1.value") == -1
    with pytest.raises(InputError, match="horde"):
        game({"card.horde.1.value": -2}, deck)


def test_a_blank_card_is_dealt_and_never_fires():
    blank = game({"card.accalmie.blank": "oui"})
    number = [card.id for card in blank.variant.deck.cards].index("accalmie")
    assert blank.variant.copies[number] and play(game({}).match, 0, 300).sums("acts.accalmie")[0]
    assert "acts.accalmie" not in play(blank.match, 0, 300).rows


def test_each_esprit_has_its_own_pv_when_it_is_drawn():
    settings = {"spirit_hp.4": 10, "spirit_hp.bladeclaw.4": 7, "spirit_hp_offset.languenoire": "+3"}
    variant = game(settings | {"spirit_hp_offset": 1}).variant
    dealt, found = random_batch(variant).game, set()
    for key in range(40):
        set_up(dealt, key)
        found.add(
            (variant.deck.cards[dealt.table.spirit].id, dealt.table.spirit_hp, dealt.table.rules.spirit_hp)
        )
    assert found == {("tranchemoelle", 8, 8), ("languenoire", 14, 14), ("voracharnel", 11, 11)}
    assert game({"spirit_hp.voracharnel.4": 7}).match.key != game({}).match.key


@pytest.mark.parametrize("hand", [{"bandage": 1, "tir": 2}, {"ravitaillement": 0}, {"ravitaillement": "+1"}])
def test_the_starting_hand_comes_out_of_the_deck(hand):
    changed = game({f"hand.{kind}": n for kind, n in hand.items()} | {"characters": "none"})
    dealt, hand = random_batch(changed.variant).game, list(changed.variant.hand)
    set_up(dealt, 1)
    assert dealt.seats[3].hand[: len(hand)].tolist() == hand != list(game({}).variant.hand)
    check_cards(dealt)
    assert len(results_of(changed.variant, 300)) == 300
    assert changed.match.key != game({"characters": "none"}).match.key


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (["--set", "hand.bandage=2"], "5 players are each dealt 2 of Bandage, but the deck has 5"),
        (["--set", "card.accalmie.1.limit=1"], "It has: card.accalmie.1.value"),
        (["--set", "card.accalmie.1.value=none"], "not a whole number"),
        (["--set", "card.la_lavandiere.1.limit=+1"], "write the value itself"),
        (["--set", "spirit_hp_offset.voracharnel=-19"], "leaves the Esprit 0 PV"),
        (["--spirit=languenoire", "--vary", "card.tranchemoelle.1.min_hp=none,3"], "changes nothing"),
        (["--vary", "spirit_hp.languenoire.4=5,6"], "without --players 4"),
    ],
)
def test_what_is_refused(tmp_path, words, said):
    command = ["sweep", "--out", tmp_path] if "--vary" in words else ["simulate"]
    assert said in refusal(*command, *words)
