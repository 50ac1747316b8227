"""CSV and TSV as people and spreadsheets save them."""

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from sim.cards.vocabulary import Action, CardType
from sim.problems import InputError

PLAIN = "nom;type;exemplaires;opération;valeur\nTir;;13;;\nÉté brûlant;Effet;2;pv;-1\n"


@pytest.mark.parametrize(
    "encoding",
    ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "mac_roman", "cp850", "iso8859_15"],
)
def test_encodings(load_text, encoding):
    assert load_text(PLAIN.encode(encoding)).deck == load_text(PLAIN).deck


@pytest.mark.parametrize("encoding", ["cp1252", "mac_roman"])
def test_ligatures_and_dashes_of_older_encodings(load_text, encoding):
    text = "name;type;operation;value\nL’œil;effect;hp;–1"
    assert load_text(text.encode(encoding)).deck == load_text(text).deck


@pytest.mark.parametrize(
    "text",
    [
        PLAIN.replace(";", ","),
        PLAIN.replace(";", "\t"),
        PLAIN.replace(";", " ; "),
        PLAIN.replace("\n", "\r"),
        PLAIN.replace("\n", "\r\n;;;;\r\n"),
        "sep=;\n" + PLAIN,
        PLAIN + "\x1a",
        "Nos cartes, version 3, à relire\n\n" + PLAIN,
        "".join(f";{line};\n" for line in PLAIN.splitlines()),
        PLAIN + "TOTAL :;;15;;\n",
        PLAIN + ";;15;;\n",
        PLAIN.replace("Été", PLAIN.splitlines()[0] + "\nÉté"),
        PLAIN.replace("nom", "Titre").replace("exemplaires", "Qté"),
        PLAIN.replace("nom", "CARTE").replace("exemplaires", "Nombre (boîte)"),
        PLAIN.replace("Été brûlant", "E\u0301te\u0301\u00a0brûlant\u200b"),
        "valeur;opération;qty;type;nom\n;;x13;;Tir\n−1;pv;1,0;Effet;Été brûlant\n-1;pv;;Effet;Été brûlant",
        PLAIN + ";;;;\n" * 20_000,
    ],
    ids=lambda text: repr(text[:30]),
)
def test_layouts(load_text, text):
    assert load_text(text).deck == load_text(PLAIN).deck


def test_a_cell_may_span_lines_and_rows_keep_their_spreadsheet_numbers(load_text, errors_of):
    text = 'nom;texte;copies\nA;"un;\r\ndeux";1\n'
    assert load_text(text, "effets.csv").deck.of_type(CardType.EFFECT)[0].text == "un;\ndeux"
    assert "row 3, column copies" in errors_of(load_text, text + "B;;?", "effets.csv")[0]


def test_a_number_column_is_never_taken_for_the_count(load_text):
    loaded = load_text("ID;nom;Illustration\n7;Tir;a.png\n8;Tir;b.png")
    assert loaded.deck.actions[Action.SHOT] == 2
    assert [str(warning) for warning in loaded.warnings[:2]] == [
        "jeu.csv: columns ignored: ID, Illustration.",
        "jeu.csv: no column is called “copies”, so each row counts as one card.",
    ]


def test_a_designers_own_table_loads_as_cards_not_simulated(load_text):
    loaded = load_text("Carte;Type;Effet;Durée\nBrume;Météo;On ne voit rien.;longtemps", "Mes effets v2.csv")
    assert not loaded.deck.of_type(CardType.EFFECT)[0].simulated
    assert str(loaded.warnings[0]).endswith("columns ignored: Type, Durée.")


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("", "no card and no setting"),
        ("Tir;13\nEsquive;2", "no header row"),
        ("nom;exemplares\nTir;13", "Did you mean “exemplaires”?"),
        ("nom;qté;copies\nTir;13;12", "“qté” and “copies” say the same thing"),
        ("nom,texte,copies\nTir,Visez, 2,13", "row 2: this row has more cells"),
        ('nom;texte\nTir;"Visez\nEsquive;', "row 2: a quotation mark"),
        (PLAIN * 2 + "Fée;1\0\x33", "row 7: this text is damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\1\0", "neither text nor a workbook"),
        ("{\\rtf1 nom;copies}", "not an xlsx, xls, ods, CSV or TSV file"),
        ("nom\n" + "Tir\n" * 10_001, "at most 10000 rows"),
        ("nom" + ";x" * 300, "200 columns"),
        (b"x" * 20_000_001, "the limit is 20 MB"),
        (b"y" * 50_000_001, "the limit is 50 MB"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_refusals(load_text, errors_of, content, expected):
    assert expected in errors_of(load_text, content)[0]


PIECES = [
    *";;;;;;\n\"()<=-/'_",
    "Tir",
    "Effet",
    "Lieu",
    "Réglage",
    "spirit",
    "pv",
    "1",
    "non ",
    " et ",
    "total",
    "\u0301",
]


@settings(derandomize=True, max_examples=150, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.sampled_from(PIECES), max_size=40).map("".join))
def test_any_text_loads_or_is_refused_with_a_message(load_rows, text):
    try:
        assert load_rows(text).name == "jeu.csv"
    except InputError as error:
        assert "jeu.csv" in str(error)
