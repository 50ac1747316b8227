"""What `check` points out in a deck that loads."""

import pytest

from experiments.decks.check import check_deck
from experiments.decks.gallery import gallery
from experiments.decks.load import load_deck
from experiments.decks.slips import likely_slips


def remarks(loaded):
    return [str(message) for message in check_deck(loaded)]


def test_the_builtin_deck_has_stand_ins_and_no_fault():
    assert remarks(load_deck(None)) == [
        "The split of the Actions is still the stand-in one.",
        "All the Effets are still stand-ins.",
        "All the Personnages are still stand-ins.",
        "All the Lieux are still stand-ins.",
        "Stand-ins among the Règles: Horde.",
    ]


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            ["Tir;;6"],
            "Cannot be dealt to 7, 8 players. 7 players are each dealt one Tir, but the deck has 6.",
        ),
        (["Tir;;6"], "Actions: 63 in the deck, 68 in the box."),
        (
            ["Morsure du mocassin;Effet;;;;;;pv;;-1", "Neuve;Effet"],
            "Stand-ins among the Effets: Morsure du mocassin.",
        ),
        (["Nemo;Personnage;9"], "Too few Personnages (9) to offer two each from 5 players up"),
        (["Ici;Lieu", "Là;Lieu"], "cannot tell these Lieux apart, so the lair is drawn among them: Ici, Là."),
        (["Ombre;Esprit;;;bénédiction;;;pv;;1"], "The Esprit “Ombre” has no Furie."),
        (["A;Personnage;;;;;;modifier;main_max;2"], "“A”, clause 1, does nothing: hands have no limit"),
        (["A;Effet;;;;;;pv;;0"], "its value is 0"),
        (["A;Effet;;;;dé > 6;;pv;;1"], "can never be met"),
        (["A;Effet;;;;pv > 2 et pv < 3;;pv;;1"], "can never be met"),
        (["Roulette;;0", "A;Personnage;;;joue(Roulette);;;pv;;1"], "the deck has no Roulette card"),
        (["A;Personnage;;;mort(moi);;;pv;;2"], "its target is already dead"),
        (["A;Personnage;;;subit(Furie);;source;pv;;-1"], "no player is the source"),
        (["A;Personnage;;;subit(Tir);;source;annuler;Tir"], "this shields the attacker"),
        (["Miroir;Action;2;;subit(Tir);;source;rediriger"], "whether or not the card is played"),
        (["Horde;Règle"], "sets off a Horde.” does nothing: no Règle says what a Horde does."),
    ],
)
def test_remarks(load_rows, rows, expected):
    assert sum(expected in remark for remark in remarks(load_rows(*rows))) == 1


def test_the_files_settings_count(load_rows):
    loaded = load_rows("A;Personnage;20;;;;;modifier;main_max;2", "rules.hand_limit;Réglage;;;;;;;;5")
    assert not any("does nothing" in remark for remark in remarks(loaded))


@pytest.mark.parametrize(
    ("slip", "meant", "advice"),
    [
        ("inflige(Tir);pv(cible) = 1", "inflige(Tir);pv(concerné) = 1", "write “subject”"),
        ("inflige(Exorcisme);pv(concerné) < 3", "inflige(Exorcisme);pv(esprit) < 3", "hp(spirit)"),
        ("fin_tour;dé + dé > 7", "fin_tour;dé + second_dé > 7", "second_die"),
    ],
)
def test_a_row_that_acts_but_hardly_as_meant_gets_a_warning(load_rows, slip, meant, advice):
    def warnings(cells):
        return " ".join(map(str, check_deck(load_rows(f"Essai;Personnage;;;{cells};moi;piocher"))))

    assert advice in warnings(slip)
    assert "“Essai”, clause" not in warnings(meant)


@pytest.mark.parametrize(
    ("card", "slip", "meant", "advice"),
    [
        ("Effet;;", ";;;pv;;-1 par tour", "fin_tour;;;pv;;-1", "number of the turn"),
        ("Lieu;;", "fin_tour;;tous;pv;;-1", "fin_tour;;moi;pv;;-1", "on the board"),
    ],
)
def test_a_row_that_is_seldom_meant_gets_a_warning(load_rows, card, slip, meant, advice):
    assert advice in " ".join(remarks(load_rows(f"Essai;{card};{slip}")))
    assert "“Essai”, clause" not in " ".join(remarks(load_rows(f"Essai;{card};{meant}")))


@pytest.mark.parametrize(
    ("card", "slip", "meant", "cell"),
    [
        (
            "Effet;;Si vous avez la Prime, piochez 1 carte.",
            ";porteur;;piocher",
            ";prime;;piocher",
            "si",
        ),
        (
            "Effet;;Les rivaux de votre Lieu perdent 1 PV.",
            ";;autres;pv;;-1",
            ";;même_lieu;pv;;-1",
            "cible",
        ),
        (
            "Personnage;;Quand un joueur meurt, piochez 1 carte.",
            "mort;;;piocher",
            "mort(rival);;;piocher",
            "quand",
        ),
        ("Effet;;Un rival perd 2 PV.", ";;choisi;pv;;2", ";;choisi;pv;;-2", "valeur"),
        ("Personnage;;Commence à 6 PV.", ";;;modifier;pv_max;6", ";;;modifier;pv_max;2", "valeur"),
        ("Effet;;Piochez 2 cartes.", ";;;défausser;;2", ";;;piocher;;2", "opération"),
    ],
)
def test_a_row_that_differs_from_its_text_is_reported_by_cell(load_rows, card, slip, meant, cell):
    def cells(row):
        found = check_deck(load_rows(f"Essai;{card};{row}"))
        return [(one.location.row, one.location.column) for one in found if "its text says" in str(one)]

    assert (2, cell) in cells(slip)
    assert cells(meant) == []


def test_no_card_of_the_gallery_looks_like_a_slip():
    assert [slip for card in gallery() for slip in likely_slips(card)] == []
