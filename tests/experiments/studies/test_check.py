"""What `check` finds by playing a deck."""

import pytest

from experiments.decks.check import check_deck
from experiments.decks.load import builtin_deck, load_deck
from experiments.decks.write import write_deck
from experiments.studies.check import findings

HEADER = "nom;type;exemplaires;lien;quand;si;cible;opération;quoi;valeur"


@pytest.fixture
def warned(tmp_path):
    def warnings(*rows):
        (tmp_path / "jeu.csv").write_text("\n".join([HEADER, *rows]), "utf-8")
        return [
            text for text in map(str, findings(load_deck(tmp_path / "jeu.csv"))) if "does nothing" in text
        ]

    return warnings


def test_a_row_that_never_acts_is_named_by_its_cell(warned):
    assert warned("A;Personnage;20;;fin_tour;;moi;points;;1", ";;;;fin_tour;pv > main + 50;moi;piocher") == [
        "jeu.csv, row 3, column opération: “A”, clause 2, does nothing: it never acted in 3000 games."
    ]


def test_a_new_workbook_has_no_idle_row(tmp_path):
    write_deck(tmp_path / "jeu.xlsx", builtin_deck())
    assert [text for text in map(str, findings(load_deck(tmp_path / "jeu.xlsx"))) if "nothing" in text] == []


def test_a_row_that_acts_in_vain_is_named(warned):
    [warning] = warned("A;Personnage;20;;fin_tour;pv_manquants = 0;moi;pv;;1")
    assert "changed nothing" in warning


def test_a_standing_rule_is_judged_by_playing_without_it(warned):
    assert warned("A;Personnage;20;;permanent;;moi;autoriser;diagonale") == []
    [warning] = warned("A;Personnage;20;;permanent;pv > main + 50;moi;autoriser;diagonale")
    assert "“A”, clause 1" in warning


def test_only_the_first_of_linked_rows_is_named(warned):
    assert len(warned("A;Effet;26;;;pv > main + 50;moi;pv;;-1", ";;;alors;;;moi;piocher")) == 1


@pytest.mark.parametrize(
    "row", ["mise_en_place;tour >= 3", "révélation;non révélé", "mort(moi);pv >= 2", "fin_tour;dé = 7"]
)
def test_a_condition_that_its_moment_rules_out(warned, row):
    [warning] = warned(f"A;Personnage;20;;{row};autres;piocher")
    assert (
        warning == "jeu.csv, row 2, column si: “A”, clause 1, does nothing: its conditions can never be met."
    )


def test_a_blessing_is_not_blamed_when_its_esprit_never_dies(warned):
    assert warned("Roc;Esprit;1;;furie;;tous;pv;;-9", ";;;;bénédiction;;moi;pv;;1") == []


def test_a_blessing_is_tried_on_a_frail_esprit(warned):
    rows = ("Roc;Esprit;1;;furie;;victimes;pv;;-1", ";;;;bénédiction;pv(esprit) = 0;moi;piocher")
    assert warned(*rows, "spirit_hp;Réglage;;;;;;;;900") == []


def test_an_action_that_guards_too_late(tmp_path):
    for velocity, is_late in (("Esquive", True), ("avant Tir", False)):
        (tmp_path / "jeu.csv").write_text(
            f"nom;type;vélocité;opération;quoi\nA;Action;{velocity};jouer;Esquive", "utf-8"
        )
        assert (
            any("have resolved by then" in str(m) for m in check_deck(load_deck(tmp_path / "jeu.csv")))
            == is_late
        )


def test_a_distance_to_nobody_else(warned):
    [warning] = warned("A;Personnage;20;;joue(Tir);distance = 0;moi;piocher")
    assert "from a player to that same player" in warning
