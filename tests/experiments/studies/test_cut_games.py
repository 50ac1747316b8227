"""When games are cut short, answers name the card first, and advise nothing that those could overturn."""

import pytest

from tests.commands import answer

CASE = ("--players", 3, "--spirit", "languenoire", "--bots", "random", "--set", "max_turns=3", "--workers", 1)
ENDLESS = """nom;type;clause;quand;cible;opération;quoi;valeur
Écho;Règle;1;pioche;moi;défausser;;1
Écho;Règle;2;défausse;moi;piocher;;1
Écho;Règle;3;début de tour;moi;piocher;;1
"""


@pytest.fixture
def deck(tmp_path):
    (tmp_path / "jeu.csv").write_text(ENDLESS, "utf-8")
    return "--deck", tmp_path / "jeu.csv"


@pytest.mark.parametrize(
    "command",
    [
        ("simulate", "--target", "turns<=3"),
        ("sweep", "--vary", "player_hp=4,9", "--target", "no_winner>=90%"),
        ("compare", "--against", "spirit_hp=1"),
        ("tune", "--only", "player_hp", "--trials", 2),
    ],
    ids=lambda command: command[0],
)
def test_the_card_and_the_limit_come_first_and_nothing_is_advised(tmp_path, deck, command):
    found = answer(*command, *CASE, *deck, "--games", 10, "--out", tmp_path / "out")
    assert (
        found["games_cut_short"] and "“Écho” sets off a chain that does not end within" in found["answer"][0]
    )
    assert any(line.startswith("Mend that card first") for line in found["answer"])
    assert found.get("choice", {}).get("conclusion", "unclear") == "unclear" and not found.get("met")
    assert found.get("judgement", {}).get("verdict", "unclear") == "unclear"


def test_an_interval_has_room_for_every_game_that_was_cut(deck):
    found = answer("simulate", *CASE, *deck, "--games", 40)
    escape = found["outcomes"]["escape"]
    assert escape["high"] >= escape["rate"] + found["games_cut_short"] / 40 - 1e-9 > 0.5
