"""Wins and traps written with choices, costs, markers, new Actions and Lieux that are entered."""

import pytest

from experiments.decks.load import load_deck
from strategies.match import Match
from strategies.roster import parse_roster
from tests.sim.scene import variant_of
from tests.strategies.tables import deaths, results_of, wins_of_character

HEADER = "nom;type;exemplaires;lien;quand;si;cible;opération;quoi;valeur;vers;durée;anathèmes;gare;vélocité"
CALM = """Calme;Esprit;1
Trêve;Règle;1;;permanent;;tous;interdire;Tir, Roulette;;;partie
Tocsin;Règle;{tocsin};;mort(moi);;autres;pv;;-20"""


def lieu(*rows):
    """One of nine, never the lair, and no Gare."""
    symbols = ["A, B", "A, C", "A, D", "B, C", "B, D", "C, D", "A, E", "C, E"]
    first = rows[0] + ";" * (8 - rows[0].count(";"))
    others = [f"Rive {n};Lieu;1;;;;;;;;;;{s};{'oui' if n > 4 else 'non'}" for n, s in enumerate(symbols)]
    return "\n".join([f"Ici;Lieu;1;{first};A, B, C, D, E;non", *(f";;;{row}" for row in rows[1:]), *others])


def card(kind, *rows, copies=1):
    """A row is `lien;quand;si;cible;opération;quoi;valeur;vers;durée`."""
    first = rows[0] + ";" * (11 - rows[0].count(";")) + "Rituel" * (kind == "Action")
    return f"Atout;{kind};{copies};" + "\n;;;".join([first, *rows[1:]])


@pytest.fixture
def games_with(tmp_path):
    def play(cards, bots="mixed", tocsin=0, **settings):
        path = tmp_path / "deck.csv"
        path.write_text("\n".join([HEADER, CALM.format(tocsin=tocsin), cards]) + "\n", "utf-8")
        usual = {
            "players": 4,
            "spirit": "calme",
            "max_turns": 7,
            "effects": "all" if ";Effet;" in cards else "none",
            "characters": "all" if ";Personnage;" in cards else "none",
        }
        return results_of(Match(variant_of(load_deck(path).deck, usual | settings), parse_roster(bots)), 100)

    return play


OWN_WINS = {
    "a cost": ("peut;début_tour;;moi;pv;;-3", "alors;;;autres;pv;;-7"),
    "a cost after a card": ("peut;joue(Esquive);;moi;défausser;;3", "alors;;;autres;pv;;-7"),
    "the second of two ways": (";joue(Extraction);;moi;pv;;-7", "ou;;;autres;pv;;-7"),
    "declining": ("peut;fin_tour;;moi;piocher;;2", "sinon;;;autres;pv;;-7"),
    "the right card to discard": (";joue(Esquive);;moi;défausser;;1", "puis;;carte(Exorcisme);autres;pv;;-7"),
    "markers": (";joue(Ravitaillement);;;marqueur;;1", "puis;;marqueurs >= 4;autres;pv;;-7"),
    "markers that cost": (
        "peut;fin_tour;;moi;pv;;-1",
        "alors;;;;marqueur;;1",
        "puis;;marqueurs >= 3;autres;pv;;-7",
    ),
    "an offer to take three times": ("peut;début_tour;;moi;pv;;-1", ";fin_tour;pv(moi) = 1;autres;pv;;-7"),
    "staying on a Gare": (";reste;moi sur_gare;autres;pv;;-7",),
}
OPEN_WINS = {
    "a new Action": card("Action", ";;;autres;pv;;-7", copies=8),
    "a new Action on a Gare": card("Action", ";;moi sur_gare;autres;pv;;-7", copies=12),
    "a Lieu to enter": lieu(";entre;;autres;pv;;-7"),
    "a Lieu's offer": lieu("peut;entre;;moi;défausser;;2", "alors;;;autres;pv;;-7"),
    "one's own Effet to burn": card("Effet", ";brûlée;;autres;pv;;-7", copies=8),
    "an Effet's offer": card("Effet", "peut;;;moi;pv;;-2", "alors;;;autres;pv;;-7", copies=5),
}
TRAPS = {
    "a new Action": card("Action", ";;;moi;piocher;;3", ";;;moi;pv;;-7", copies=12),
    "a tempting offer": card("Personnage", "peut;début_tour;;moi;piocher;;5", "alors;;;moi;pv;;-main"),
    "an offer that kills later": card(
        "Personnage", "peut;début_tour;;moi;piocher;;5", "alors;fin_tour;tour >= 3;moi;pv;;-7;;partie"
    ),
    "a toll": card("Règle", "peut;fin_tour;tour = 2;moi;défausser;;2", "sinon;;tour = 2;moi;pv;;-7"),
    "markers": card(
        "Personnage", ";joue(Rituel, Exorcisme);;;marqueur;;1", "puis;;marqueurs >= 2;moi;pv;;-7"
    ),
    "a marker that kills later": card(
        "Personnage", ";joue(Rituel);;;marqueur;;1", ";début_tour;marqueurs >= 1 et tour >= 4;moi;pv;;-7"
    ),
    "a Lieu to enter": lieu(";entre;;moi;pv;;-7"),
    "a Lieu to leave": lieu(";quitte;tour >= 2;moi;pv;;-7"),
    "an Effet on a Lieu": card("Effet", ";;;moi;placer;cette_carte;;ici", ";entre;;moi;pv;;-7;;partie"),
}


@pytest.mark.parametrize("rows", OWN_WINS.values(), ids=OWN_WINS)
def test_a_personnage_s_own_win_is_taken(games_with, rows):
    assert wins_of_character(games_with(card("Personnage", *rows))) >= 0.9


@pytest.mark.parametrize("cards", OPEN_WINS.values(), ids=OPEN_WINS)
def test_a_win_that_is_open_to_all_is_soon_taken(games_with, cards):
    assert (games_with(cards, max_turns=4)["winner"] >= 0).mean() >= 0.9


@pytest.mark.parametrize("cards", TRAPS.values(), ids=TRAPS)
def test_a_trap_is_avoided(games_with, cards):
    assert deaths(games_with(cards, tocsin=1)) <= (0.1 if "Personnage" in cards else 0.25)
    assert deaths(games_with(cards, "random")) > 0.4


def test_harm_to_a_chosen_lieu_falls_on_rivals(games_with):
    bomb = card("Personnage", ";début_tour;;sur(lieu_choisi(partout));pv;;-2")
    games = games_with(bomb, "hunter", max_turns=1, player_hp=2)
    owners = (games["character"][:, :4] >= 0) @ (1, 2, 4, 8)
    assert deaths(games) == 1 and not (games["first_victims"] & owners).any()


def test_a_new_action_that_hurts_the_esprit_is_kept_for_its_lair(games_with):
    games = games_with(card("Action", ";;distance(esprit) = 0;esprit;pv;;-2", copies=12), "hunter")
    assert (
        games["played"][:, 8].mean() > 2 and games["useful"][:, 8].sum() > 0.9 * games["played"][:, 8].sum()
    )
