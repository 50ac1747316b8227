"""A designer's workbook is theirs: its own columns, sheets and layout."""

import pytest

from experiments.decks.origins import sources_data, sources_text
from experiments.language import speaking
from sim.cards.vocabulary import Action, CardType
from tests.experiments.decks.workbooks import Formula, ods, xls, xlsb, xlsx

every_format = pytest.mark.parametrize("build", [xlsx, xls, xlsb, ods])
LETTERS = {CardType.EFFECT: "E", CardType.CHARACTER: "P", CardType.PLACE: "L"}


def own(loaded):
    return [card for card in loaded.deck.cards if not card.stand_in and card.type in LETTERS]


def cards(loaded):
    """As `E Brume 2, P Nemo 1`."""
    return ", ".join(f"{LETTERS[card.type]} {card.name} {card.copies}" for card in own(loaded))


def said(loaded):
    return "\n".join(map(str, loaded.warnings))


def grid(text):
    return [[int(cell) if cell.isdigit() else cell for cell in row.split(";")] for row in text.split("|")]


@pytest.fixture
def load_table(load_text):
    """Loads a CSV file whose rows are separated by bars."""
    return lambda text, name="Effets.csv": load_text(text.replace("|", "\n"), name)


@pytest.fixture
def load_book(load_text):
    return lambda **sheets: load_text(
        xlsx({k.replace("_", " "): grid(v) for k, v in sheets.items()}), "j.xlsx"
    )


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        *[
            (heading, "3")
            for heading in (
                "Coût",
                "Cost",
                "Mount",
                "Classe",
                "Voleur",
                "Valeur",
                "Montant",
                "Power",
                "Gare",
                "Clause",
            )
        ],
        *[
            (heading, "3")
            for heading in ("Nombre (dégâts)", "Nb (tours)", "Quantité [PV]", "Nombre de dégâts")
        ],
        *[
            (heading, "Météo")
            for heading in ("Type", "Catégorie", "Symbole", "Garde", "Test", "Type d'effet")
        ],
        *[
            (heading, "Il siffle entre les planches.")
            for heading in ("Citation", "Texte d'ambiance", "Notes")
        ],
    ],
)
def test_a_column_that_is_not_ours_is_named_and_changes_nothing(load_table, heading, cell):
    loaded = load_table(f"Nom;{heading}|Brume;{cell}")
    assert loaded.deck == load_table("Nom|Brume").deck
    assert f"columns ignored: {heading}." in said(loaded)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("Lien", "https://example.org/a"),
        ("Lien", "brume.png"),
        ("Verso", "bleu"),
        ("Rang", "2"),
        ("Portée", "2"),
    ],
)
def test_a_column_that_is_not_ours_may_stand_beside_clauses(load_table, heading, cell):
    loaded = load_table(f"Nom;Opération;Valeur;{heading}|Brume;perdre;1;{cell}")
    assert loaded.deck == load_table("Nom;Opération;Valeur|Brume;pv;-1").deck
    assert f"columns ignored: {heading}." in said(loaded)


def test_a_printed_value_is_no_clause_even_beside_a_setting(load_table):
    loaded = load_table("Nom;Type;Qté;Valeur|Sou;Effet;3;1|players;Réglage;;4")
    assert (cards(loaded), own(loaded)[0].clauses, loaded.settings) == ("E Sou 3", (), {"players": 4})


@pytest.mark.parametrize(
    ("table", "guess"),
    [
        ("nom;quantitée|A;2", "quantité"),
        ("nom;opératoin;valeur|A;pv;1", "opération"),
        ("nom;opérasion;valeur|A;perdre;1", "opération"),
        ("nom;cibel;opération;valeur|A;tous;pv;1", "cible"),
    ],
)
def test_a_slip_in_a_heading_is_refused(load_table, errors_of, table, guess):
    assert f"Did you mean “{guess}”?" in errors_of(load_table, table)[0]


@pytest.mark.parametrize(
    "heading",
    ["Effets", "Main Text", "Texte de l'effet", "Pouvoir spécial", "Règle", "Abilities", "Ce que ça fait"],
)
def test_text_is_found_under_other_headings(load_table, heading):
    (card,) = own(load_table(f"Nom;Qté;{heading}|Brume;2;Chacun défausse une carte."))
    assert (card.text, card.from_text) == ("Chacun défausse une carte.", True)


def test_several_columns_of_text_are_joined(load_table):
    assert own(load_table("Nom;Effet 1;Effet 2|Brume;Piochez.;Rejouez."))[0].text == "Piochez.\nRejouez."


def test_a_second_column_of_text_serves_the_rows_that_have_no_other(load_table):
    loaded = load_table("Nom;Texte;Pouvoir|Brume;Piochez.;fort|Vase;;Rejouez.")
    assert [card.text for card in own(loaded)] == ["Piochez.", "Rejouez."]


BOTH = "E Brume 2, E Vase 3, P Nemo 1"


@pytest.mark.parametrize(
    "table",
    [
        "Nom;Qté|EFFETS|Brume;2|Vase;3|PERSONNAGES|Nemo;1",
        "Nom;Qté|--- Cartes Effet (5) ---|Brume;2|Vase;3||Les personnages|Nemo;1",
        "Nom;Nb ex.|Effets|Brume;2|Vase;3|Personnages jouables|Nemo;1",
        "Nom;Type;Qté|Brume;Effet;2|Vase;Effet;3|Nemo;Personnage;1|"
        "Total;;6|Attendu;;26|Écart;;-20|NB : un effet à revoir",
        "Nom;Qté|Effets;5|Brume;2|Vase;3|Personnages;1|Nemo;1",
        "N°;Nom;Qté|EFFETS COMMUNS|1;Brume;2|RARES|2;Vase;3|2. PERSONNAGES|3;Nemo;1",
        "Nom;Type;Qté|Brume;Effet;2|Vase;Effet;3||Nom;Type;Qté;Texte|Nemo;Personnage;1;Rien.",
        "Nom;Type;Qté;Texte|Nemo;Personnage;1;Rien.|Qté;Type;Carte|2;Effet;Brume|3;Effet;Vase",
        "Personnages|Nom;Pouvoir|Nemo;Rien.||Nos effets de base|Nom;Qté|Brume;2|Vase;3",
        "Effets|Nom;Qté|Brume;2|Vase;3||Personnages||À relire|Nom;Pouvoir|Nemo;Rien.",
        "Effet;Qté|Brume;2|Vase;3||Personnage;Pouvoir|Nemo;Rien.",
        "Nom de l'effet;Qté|Brume;2|Vase;3||Nom du personnage;Qté|Nemo;1",
        "Effets;;;Personnages|Nom;Qté;;Nom;Qté|Brume;2;;Nemo;1|Vase;3",
        "Nom;Type;Qté;;Type;Total|Nemo;Personnage;1;;Effet;5|Brume;Effet;2;;Personnage;1|Vase;Effet;3",
        "Nom;Type;Qté|Brume;Effet;2|Vase;Effet;3|Nemo;Personnage;1||Type;Total|Effets;5|Personnages;1",
        "Nom;Type;Qté|Brume;Effet;2|Vase;Effet;3|Nemo;Personnage;1||Budget|Nom;Quantité;Prix|Boîtes;500;2",
        "Nom;Type;Famille;Qté|Brume;Météo;Effet;2|Vase;Sol;Effet;3|Nemo;Marin;Personnage;1",
        "Nom;Type;Qté|Brume;Effet;2|Vase;Effet;3|Total effets;;5|Nemo;Personnage;1|;;1|Nombre total;;6",
    ],
)
def test_banners_and_tables(load_table, table):
    assert cards(load_table(table, "jeu.csv")) == BOTH


def test_cards_that_look_like_headers_banners_or_totals_are_cards(load_table):
    rows = "Nom;Type;Qté;Texte|Carte;Effet|Effet 1|Esprit rouge|Gare;Lieu|Somme;;7;Dormez.|Total oubli;;9"
    assert (
        cards(load_table(rows))
        == "E Carte 1, E Effet 1 1, E Esprit rouge 1, E Somme 7, E Total oubli 9, L Gare 1"
    )


@pytest.mark.parametrize(
    "total", ["Total;5;2;;0", "TOTAL;5;;;0", ";5;2;;0", ";;;;0", "Sous-total météo;5;2;;0"]
)
def test_a_total_row_may_sum_the_clause_columns(load_table, total):
    loaded = load_table(f"nom;qté;clause;opération;valeur|Brume;2;1;pv;-1|Vase;3;1;pv;1|{total}")
    assert cards(loaded) == "E Brume 2, E Vase 3"
    assert "row 4: this row is taken for a total" in said(loaded)


def test_a_formula_under_the_counts_is_a_total_even_if_it_is_out_of_date(load_text):
    assert (
        cards(load_text(xlsx({"Effets": [*grid("Nom;Qté|Brume;2|Vase;3"), ["", Formula(4)]]})))
        == "E Brume 2, E Vase 3"
    )


def test_a_header_may_take_two_rows(load_table):
    two = load_table("Nom;Qté;Clause|;;cible;opération;valeur|Brume;2;tous;pv;-1")
    assert two.deck == load_table("Nom;Qté;cible;opération;valeur|Brume;2;tous;pv;-1").deck


@every_format
def test_merged_cells_serve_each_row(load_text, build):
    rows = grid("Type;Nom;Qté|Effet;Brume;3|;Vase;|Personnage;Nemo;1|;Zoé;1")
    loaded = load_text(build({"Effets": rows}, merged=[(1, 0, 2, 0), (3, 0, 4, 0), (1, 2, 2, 2)]))
    assert cards(loaded) == "E Brume 3, E Vase 3, P Nemo 1, P Zoé 1"
    assert "row 2, column Qté: the merged cells C2:C3 give 3 to each of Brume, Vase." in said(loaded)


def test_types_may_stand_in_the_margin(load_text):
    rows = grid(";Nom;Qté|EFFETS;Brume;2|;Vase;3|PERSONNAGES;Nemo;1")
    loaded = load_text(xlsx({"Effets": rows}, merged=[(1, 0, 2, 0)]))
    assert cards(loaded) == BOTH
    assert "taken for the cards' type: A." in said(loaded)


def test_a_card_merged_over_its_clauses_is_one_card(load_text, load_table):
    rows = grid("Nom;Qté;Texte;Cible;Opération;Valeur|Pacte;2;Un.;tous;pv;1|;;Deux.;;piocher;3")
    loaded = load_text(xlsx({"Effets": rows}, merged=[(1, 0, 2, 0), (1, 1, 2, 1), (1, 3, 2, 3)]))
    plain = "Nom;Qté;Texte;Cible;Opération;Valeur|Pacte;2;Un.;tous;pv;1|;;Deux.;tous;piocher;3"
    assert loaded.deck == load_table(plain).deck
    assert "merged" not in said(loaded)


def test_a_cell_merged_across_the_table_is_no_card(load_text):
    loaded = load_text(xlsx({"Effets": grid("Nom;Qté|Météo|Brume;2")}, merged=[(1, 0, 1, 1)]))
    assert cards(loaded) == "E Brume 2"
    assert "row 2: “Météo” is taken for a title" in said(loaded)


@every_format
def test_hidden_rows_are_read_and_named(load_text, build):
    loaded = load_text(build({"Effets": grid("Nom;Qté|Brume;2|Rame;5|Vase;3")}, hidden=[2]))
    assert cards(loaded) == "E Brume 2, E Rame 5, E Vase 3"
    assert "hidden rows are read like the others: 3 (Rame)." in said(loaded)


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        ("Nom;Type|Nemo;Personnage|Zoé;", "row 3, column Type: “Zoé” has no type, so it is read as Effet"),
        ("Nom;Qté|Brume;2||à revoir avec Anna", "rows with no count are one card each: 4"),
        ("Nom;Type;Qté|Brume;Effet;2|Tir;Action;", "rows with no count are one card each: 3 (Tir)."),
        ("Nom;Qté (lot)|Brume;2", "“Qté (lot)” is taken for the number of copies"),
    ],
)
def test_what_reads_two_ways_is_said(load_table, table, expected):
    assert expected in said(load_table(table))


@pytest.mark.parametrize(
    "repeat", ["Nom;Type;Qté|Brume;Effet;2", "Nom;Type;Qté|brume;Effet;10", "Nom;Type|Brume;Effet"]
)
def test_a_card_on_two_sheets_is_counted_on_its_own(load_book, repeat):
    loaded = load_book(À_imprimer=repeat, Effets="Nom;Qté;Opération;Valeur|Brume;2;pv;1")
    assert (cards(loaded), len(own(loaded)[0].clauses)) == ("E Brume 2", 1)
    assert "is also at Effets, row 2, and is counted only there (×2)" in said(loaded)


def test_a_print_run_gives_way_to_any_other_sheet(load_book):
    assert (
        cards(load_book(Print="Nom;Type;Qté|Brume;Effet;6", Cartes="Nom;Type;Qté|Brume;Effet;2"))
        == "E Brume 2"
    )


def test_an_action_on_two_sheets_is_counted_once(load_book):
    assert load_book(Actions="Nom;Qté|Tir;12", Commande="Nom;Qté|Shot;12").deck.actions[Action.SHOT] == 12


def test_two_counts_with_an_equal_claim_are_refused(load_book, errors_of):
    (error,) = errors_of(lambda: load_book(Effets_v1="Nom;Qté|Brume;2", Effets_v2="Nom;Qté|Brume;3"))
    assert error.startswith("Effets v2, row 2: “Brume” has 3 copies here, and 2 at Effets v1, row 2.")


@pytest.mark.parametrize(
    ("title", "table"),
    [
        ("Budget", "Nom;Quantité;Prix|Boîtes;500;2"),
        ("Matériel", "Nom;Type;Qté|Plateau;Carton;1|Pion;Bois;8"),
        ("Notes", "Sujet;Description;Qui;Quand|Dos;Choisir;atelier;demain"),
        ("Actions", "Action;Qui;Quand|Appeler l'imprimeur;Anna;demain"),
        ("Règles", "On joue chacun son tour."),
        ("Paramètres", "Paramètre;Valeur|Largeur de carte;63|Fond perdu;3"),
        ("Stats", "Personnage;Victoires;Nombre|Nemo;3;10"),
        ("Compta", "Libellé;Opération;Montant|Encre;débit;20"),
        ("Lieux de test", "Nom;Adresse|Chez Anna;3 rue Haute"),
        ("Règles", "Titre;Texte|Mise en place;Chacun prend 4 PV."),
        ("Récap", "Type;Total|Effets;26"),
        ("Anciens effets", "Nom;Type;Qté|Rame;Effet;5"),
        ("Dessins des effets", "Nom;Artiste|Brume;Anna"),
    ],
)
def test_a_sheet_that_is_not_ours_is_named_and_changes_nothing(load_book, title, table):
    loaded = load_book(Effets="Nom;Qté|Brume;2", **{title: table})
    assert loaded.deck == load_book(Effets="Nom;Qté|Brume;2").deck
    assert f"{title}: this sheet is ignored" in said(loaded)


def test_the_sheet_of_playtests_is_left_alone_in_silence(load_book):
    loaded = load_book(Effets="Nom;Qté|Brume;26", Parties="date;joueurs;esprit;tours|;4;Languenoire;13")
    assert (cards(loaded), loaded.warnings) == ("E Brume 26", ())


def test_check_says_what_it_took_from_where(load_book):
    loaded = load_book(
        Effets="Titre;Qté;Coût|Brume;2;1|Vase;3;1", Notes="À faire", Réglages="réglage;valeur|players;4"
    )
    with speaking("fr"):
        assert sources_text(loaded.name, loaded.sources) == [
            "Lu dans j.xlsx :",
            "  Effets, lignes 2 à 3 : Effets ×5 (2 cartes différentes)",
            "      Colonnes : Titre = nom, Qté = exemplaires",
            "  Réglages, ligne 2 : 1 réglage",
            "      Colonnes : réglage = nom, valeur",
            "",
            "Laissé de côté :",
            "  Effets : colonnes ignorées : Coût.",
            "  Notes : cette feuille est ignorée : il ne s'y trouve aucun tableau de cartes.",
            "",
        ]
    effects, notes, settings = sources_data(loaded.sources)
    assert (effects["rows"], effects["other_columns"]) == ([2, 3], ["Coût"])
    assert effects["cards"] == [{"type": "effect", "different": 2, "copies": 5}]
    assert (notes["sheet"], notes["read"], settings["settings"]) == ("Notes", False, 1)


@pytest.mark.parametrize(
    ("heading", "cell"), [("Lien", "https://a.example/b.png"), ("Origine", "Extension Bayou")]
)
def test_a_column_of_the_designers_may_share_a_heading_with_ours(load_text, heading, cell):
    loaded = load_text(f"nom;type;opération;valeur;{heading}\nA;Effet;pv;1;{cell}")
    assert loaded.deck == load_text("nom;type;opération;valeur\nA;Effet;pv;1").deck


def test_a_slip_in_the_only_link_is_refused(load_text, errors_of):
    assert "“alors”" in errors_of(load_text, "nom;type;lien;opération;valeur\nA;Effet;;pv;1\n;;alor;pv;1")[0]


@pytest.mark.parametrize(
    "header",
    [
        "Nom FR;Nom EN;Qté;Texte FR;Texte EN",
        "Nom (français);Name (English);Qté;Texte (français);Text (English)",
        "Nom;Nom en anglais;Qté;Texte;Texte en anglais",
        "nom_fr;nom_en;qté;effet_fr;effet_en",
        "Nom de l'effet VF;Nom de l'effet VO;Qté;Pouvoir [FR];Pouvoir [EN]",
    ],
)
def test_of_two_languages_the_french_is_read(load_table, header):
    loaded = load_table(f"{header}|Brume;Mist;2;Piochez.;Draw a card.")
    assert loaded.deck == load_table("Nom;Qté;Texte|Brume;2;Piochez.").deck
    assert f"columns ignored: {', '.join(header.split(';')[1::3])}." in said(loaded)


@pytest.mark.parametrize(
    ("heading", "cell"),
    [("Garde", "oui"), ("Anathèses", "deux"), ("Crible", "fin"), ("Limité à", "Paris"), ("Porté", "3")],
)
def test_a_column_close_to_ours_is_a_slip_only_if_we_would_read_it(load_table, errors_of, heading, cell):
    rows = "Nom;Type;Opération;Valeur;{}|Nemo;Personnage;pv;1;{}|Quai;Lieu"
    assert f"columns ignored: {heading}." in said(load_table(rows.format(heading, cell)))
    assert "Did you mean “gare”?" in errors_of(load_table, "Nom;Type;Garre|Quai;Lieu;oui")[0]
