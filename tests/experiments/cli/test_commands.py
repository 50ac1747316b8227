"""The commands as a designer types them, and the JSON that scripts depend on."""

import os
import subprocess
import sys

import pytest

from strategies.tables import MIXED, TABLES
from tests.commands import BALLOON, answer, balloon, refusal

QUICK = ("--bots", "random", "--games", 300)
SHARE = {"count", "rate", "low", "high"}


def test_simulate_keeps_its_json():
    data = answer("simulate", "--players", 4, "--bots", "hunter,random", "--games", 1000, "--seed", 7)
    assert (data["games"], data["seed"], data["settings"]["players"], data["settings"]["spirit_hp"]) == (
        1000,
        7,
        4,
        15,
    )
    assert list(data["outcomes"]) == ["escape", "last_survivor", "wipe", "timeout"]
    shares = [*data["outcomes"].values(), data["spirit_killed"], *data["seats"], *data["bots"].values()]
    assert all(share.keys() == SHARE and share["low"] <= share["rate"] <= share["high"] for share in shares)
    counts = [share["count"] for share in data["outcomes"].values()]
    assert sum(counts) == 1000
    assert sum(seat["count"] for seat in data["seats"]) == counts[0] + counts[1]
    assert data["bots"]["hunter"]["rate"] == data["bots"]["hunter"]["count"] / 2000
    assert data["turns"]["p10"] <= data["turns"]["p50"] <= data["turns"]["p90"]
    assert data["decisions"] > 1000 * data["turns"]["mean"] > data["turns"]["sd"] > 0
    assert data["timing"]["play_seconds"] > 0
    assert data["stand_ins"] == {"action": 68, "effect": 26, "character": 20, "place": 20, "rule": 1}


def test_the_summary_says_what_it_rests_on(tmp_path):
    assert "rest on stand-ins" in balloon("simulate", *QUICK).out
    deck = tmp_path / "jeu.csv"
    deck.write_text("nom;type;texte\nMystère;Effet;Quelque chose arrive.\n", "utf-8")
    done = balloon("simulate", *QUICK, "--deck", deck, "--set", "rules.dodge=reactive")
    assert "Not simulated (dealt, and do nothing): Mystère." in done.out
    assert "rules.dodge=reactive" in done.out
    assert "Effets: 1 in the deck, 26 in the box" in done.err


def test_french_results_and_errors():
    assert (
        "1\u202f200 parties à 5 joueurs"
        in balloon("simulate", "--games", 1200, "--bots", "random", "--lang", "fr").out
    )
    assert "Vouliez-vous « tranchemoelle » ?" in refusal("--lang=fr", "simulate", "--spirit", "tranchemoel")


@pytest.mark.parametrize("name", ["jeu.xlsx", "jeu.csv"])
@pytest.mark.parametrize("language", ["fr", "en"])
def test_a_new_file_plays_as_the_built_in_deck(tmp_path, name, language):
    assert balloon("new", tmp_path / name, "--lang", language).code == 0
    ours, theirs = (answer("simulate", *QUICK, *deck) for deck in ((), ("--deck", tmp_path / name)))
    assert ours | {"timing": 0} == theirs | {"timing": 0}


def test_new_replaces_a_file_only_when_asked(tmp_path):
    file = tmp_path / "jeu.csv"
    file.write_text("mine")
    assert "already exists" in refusal("new", file)
    assert file.read_text() == "mine"
    assert balloon("new", file, "--force").code == 0
    assert "Exorcisme" in file.read_text("utf-8")


def test_options_override_the_settings_sheet(tmp_path):
    deck = tmp_path / "jeu.csv"
    deck.write_text("nom;type;valeur\nplayers;Réglage;3\nplayer_hp;Réglage;6\n", "utf-8")
    settings = answer("simulate", *QUICK, "--deck", deck, "--players", 7)["settings"]
    assert (settings["players"], settings["player_hp"]) == (7, 6)


def test_a_signed_count_is_a_change_and_thousands_may_be_spaced():
    data = answer(
        "simulate", "--bots=random", "--games", "1\u202f000", "--set", "actions.tir=+2", "actions.esquive=-1"
    )
    assert (data["games"], data["settings"]["actions.tir"], data["settings"]["actions.esquive"]) == (
        1000,
        13,
        8,
    )


def test_a_card_whose_name_holds_an_equals_sign_can_be_set(tmp_path):
    (tmp_path / "jeu.csv").write_text("nom;type\n=1+1;Effet\n", "utf-8")
    data = answer("simulate", *QUICK, "--deck", tmp_path / "jeu.csv", "--set", "effects.=1+1=3")
    assert data["settings"]["effects.=1+1"] == 3


def test_check_says_each_card_back(tmp_path):
    deck = tmp_path / "jeu.csv"
    deck.write_text(
        "nom;type;exemplaires;texte;cible;opération;valeur\nMiasmes;Effet;2;Tous perdent 1 PV.;tous;pv;-1\n"
        "Flou;Effet;1;On verra.;;;\n",
        "utf-8",
    )
    said = balloon("check", deck).out
    assert "Printed:    Tous perdent 1 PV.\n      Understood: Each player loses 1 PV." in said
    assert "NOT SIMULATED" in said
    keys = ("type", "copies", "simulated", "stand_in")
    cards = {card["name"]: [card[key] for key in keys] for card in answer("check", deck)["cards"]}
    assert cards["Miasmes"] == ["effect", 2, True, False]
    assert cards["Flou"] == ["effect", 1, False, False]
    assert cards["Tir"] == ["action", 11, True, True]


def test_settings_lists_what_set_accepts():
    listed = answer("settings")["settings"]
    assert listed["rules.dodge"]["value"] == "committed"
    given = [
        f"{key}={found['value']}"
        for key, found in listed.items()
        if found["value"] is not None and "<" not in key
    ]
    absent = tuple(f"bot.{name}." for name in ("search", "experts", *TABLES) if name != MIXED)
    ours = answer("simulate", "--games", 1, "--set", *(pair for pair in given if not pair.startswith(absent)))
    assert ours["decisions"] == answer("simulate", "--games", 1)["decisions"]


def test_check_bot_fails_a_cheat(tmp_path):
    assert answer("check-bot", "random")["passed"]
    (tmp_path / "bad.py").write_text("def bad(table, me):\n    return 40\n")
    done = balloon("check-bot", f"{tmp_path / 'bad.py'}:bad")
    assert done.code == 2
    assert "answered 40" in done.out


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("simulat", "Did you mean “simulate”?"),
        ("simulate --player 4", "Did you mean “--players”?"),
        ("simulate --players 9", "players: “9” is not a whole number from 3 to 8"),
        ("simulate --players", "--players: no value"),
        ("simulate --players 4 --players 5", "given twice"),
        ("simulate --players 4 --set players=5", "given twice"),
        ("simulate --seed 5 --set seed=3", "given twice"),
        ("simulate --deck=", "--deck: no value"),
        ("simulate --set spirit_hp=+2", "write the value itself"),
        ("check a.csv --deck b.csv", "given twice"),
        ("replay --game 0 --cell 3", "--cell"),
        ("simulate --games 0", "--games"),
        ("simulate --games beaucoup", "--games"),
        ("simulate --seed -1", "--seed"),
        ("simulate --workers 0", "--workers"),
        ("simulate --hours nan", "--hours"),
        ("simulate --lang de", "--lang"),
        ("simulate --json=yes", "--json: this option takes no value"),
        ("simulate --set spirit_hp", "KEY=VALUE"),
        ("simulate --set rules.doge=reactive", "Did you mean “rules.dodge”?"),
        ("simulate --set actions.tir=2", "each dealt one Tir"),
        ("simulate --bots huntr", "Did you mean “hunter”?"),
        ("simulate --deck nowhere.xlsx", "nowhere.xlsx"),
        ("simulate --deck mon jeu.xlsx", "one word too many"),
        ("sweep --vary spirit_hp=9..11", "--out is needed"),
        ("audit", "--out is needed"),
        ("audit --out x --turns 15..10", "--turns"),
        ("audit --out x --minutes-per-turn 0", "--minutes-per-turn"),
        ("audit --out x --search-games 0", "--search-games"),
        ("compare", "either --against"),
        ("compare a b --deck c", "not both"),
        ("replay", "--game is needed"),
        ("replay --game x", "--game"),
        ("report nowhere", "no stored results"),
        ("new", "FILE is needed"),
        ("new jeu.doc", ".xlsx"),
    ],
)
def test_bad_input_is_named_and_writes_nothing(tmp_path, monkeypatch, words, said):
    monkeypatch.chdir(tmp_path)
    assert said in refusal(*words.split())
    assert list(tmp_path.iterdir()) == []


def test_help_is_translated_and_loads_nothing_heavy():
    command = [sys.executable, "-X", "importtime", *BALLOON[1:], "sweep", "--help"]
    done = subprocess.run(
        command,
        capture_output=True,
        text=True,
        check=True,
        env=os.environ | {"LC_ALL": "fr_FR.UTF-8", "PYTHONUTF8": "1"},
    )
    assert "Parties par cellule" in done.stdout
    assert "typer" in done.stderr
    assert not any(heavy in done.stderr for heavy in ("numpy", "numba", "pandas", "matplotlib"))


def test_a_terminal_that_lacks_our_letters_still_gets_an_answer():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    done = subprocess.run(
        [*BALLOON, "simulate", *map(str, QUICK), "--lang", "fr"],
        capture_output=True,
        env=environment,
        check=True,
    )
    assert "Durée" in done.stdout.decode("cp1252")
