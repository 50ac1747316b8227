"""Two decks, card by card; and several, as a history."""

import pytest

from experiments import api
from experiments.studies.compare.versions import date_in
from tests.commands import answer, balloon, refusal

TABLE = ("--players", 4, "--spirit", "tranchemoelle", "--bots", "random", "--workers", 1)
HEADER = "nom;type;exemplaires;texte;quand;cible;opération;quoi;valeur;approximation;vélocité"
PEOPLE = {f"Voisin {n}": "Personnage;1;;;;;;" for n in range(1, 8)}
CARDS = PEOPLE | {
    "Le Roc": "Personnage;1;Solide.;permanent;moi;modifier;pv_max;1",
    "Orage": "Effet;2;Tous perdent 1 PV.;immédiat;tous;pv;;-1",
    "Aubaine": "Effet;4;Piochez.;immédiat;moi;piocher;;1",
}
STRONG = {"Le Roc": "Personnage;1;Solide.;permanent;moi;modifier;pv_max;6"}
STORMY = {"Orage": "Effet;20;Tous perdent 1 PV.;immédiat;tous;pv;;-1"}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("experiments.studies.opinions.NAMED_TABLES", ("a=random", "b=random"))


def deck(name, changes=None):
    rows = [f"{card};{row}" for card, row in (CARDS | (changes or {})).items() if row]
    with open(name, "w", encoding="utf-8") as file:  # noqa: PTH123
        file.write("\n".join([HEADER, *rows]))
    return name


def compared(changes, *words, games=3000):
    return answer("compare", deck("old.csv"), deck("new.csv", changes), *TABLE, "--games", games, *words)


def test_each_kind_of_change_is_named_and_nothing_else():
    changes = STRONG | {
        "Orage": None,
        "Tempête": CARDS["Orage"],
        "Aubaine": "Effet;3;Prenez une carte.;immédiat;moi;piocher;;1",
        "Voisin 1": None,
        "La Nouvelle": "Personnage;1;;mise_en_place;moi;piocher;;2",
        "Tir": "Action;12;;;;;;",
    }
    cards = {card["name"]: card for card in compared(changes, games=10)["changed_cards"]}
    assert {name: (card["change"], card["fields"]) for name, card in cards.items()} == {
        "Le Roc": ("changed", ["understood"]),
        "Tempête": ("changed", ["name"]),
        "Aubaine": ("changed", ["copies", "text"]),
        "Voisin 1": ("removed", []),
        "La Nouvelle": ("added", []),
        "Tir": ("changed", ["copies"]),
    }
    assert cards["Aubaine"]["description"] == "×3 in place of ×4 and new text, but it is played as before"
    assert cards["Aubaine"]["wins"] is None and cards["La Nouvelle"]["wins"]["base"] is None


def test_the_same_cards_in_another_order_are_no_change():
    with open("new.csv", "w", encoding="utf-8") as file:  # noqa: PTH123
        file.write("\n".join([HEADER, *(f"{card};{row}" for card, row in reversed(CARDS.items()))]))
    found = answer("compare", "--deck", deck("old.csv"), "--against", "deck=new.csv", *TABLE, "--games", 3000)
    assert found["changed_cards"] == [] and found["judgement"]["verdict"] == "negligible"


def test_a_cards_wins_are_those_that_simulate_gives_and_an_unfair_card_is_sent_back():
    table = (*TABLE[4:], "--players", 4, "--spirit", "voracharnel", "--games", 2000)
    found = answer("compare", deck("old.csv"), deck("new.csv", STRONG), *table, "--target", "turns<=99")
    (card,) = found["changed_cards"]
    old, new = (
        answer("simulate", "--deck", name, *table)["characters"]["Le Roc"]["rate"]
        for name in ("old.csv", "new.csv")
    )
    assert (card["wins"]["base"], card["wins"]["changed"]) == (old, new)
    assert 0 < card["wins"]["low"] < new - old < card["wins"]["high"]
    assert found["judgement"]["verdict"] == "negligible"
    assert any(sentence.startswith("Rework Le Roc") for sentence in found["answer"])


@pytest.mark.parametrize(
    ("target", "games", "verdict"),
    [
        ("turns<=2", 2000, "better"),
        ("turns>=20", 2000, "worse"),
        ("turns<=99", 2000, "negligible"),
        ("no_winner<=1%", 3, "unclear"),
    ],
)
def test_the_same_change_is_judged_by_the_targets(target, games, verdict):
    assert compared(STORMY, "--target", target, games=games)["judgement"]["verdict"] == verdict


def test_of_two_changes_the_harmful_one_is_blamed():
    found = compared(STORMY | {"Voisin 1": "Personnage;2;;;;;;"}, "--target", "turns>=12", games=9000)
    assert {card["name"]: card["alone"]["verdict"] for card in found["changed_cards"]} == {
        "Orage": "worse",
        "Voisin 1": "negligible",
    }
    assert "first take back the change to Orage." in found["answer"][-2]


def test_a_setting_that_edits_a_card_names_the_card_and_another_esprit_names_none():
    base = ("compare", "--deck", deck("old.csv"), *TABLE, "--games", 10, "--against")
    found = answer(*base, "card.le_roc.1.value=2", "player_hp=5")
    assert [card["name"] for card in found["changed_cards"]] == ["Le Roc"]
    assert found["changed_settings"] == {"player_hp": {"base": 4, "changed": 5}}
    found = answer(*base, "spirit=languenoire")
    assert found["changed_cards"] == [] and "Print nothing from this" in found["answer"][-2]


def test_a_setting_that_only_one_deck_can_have_is_named(tmp_path):
    (tmp_path / "new").mkdir()
    deck("new/cartes.csv", {"Loa": "Esprit;1;;;;;;"})
    (tmp_path / "new" / "réglages.csv").write_text("réglage;valeur\nspirit_hp_offset.loa;-2", "utf-8")
    found = answer("compare", deck("old.csv"), "new", "--bots", "random", "--games", 30)
    assert found["changed_settings"] == {"spirit_hp_offset.loa": {"base": None, "changed": -2}}


def test_results_that_bear_on_an_approximate_card_say_so():
    rough = {"Le Roc": f"{STRONG['Le Roc']};devrait être une armure"}
    found = compared(rough, games=300)
    assert found["approximate"] == [{"name": "Le Roc", "note": "devrait être une armure"}]
    assert found["changed_cards"][0]["fields"] == ["understood", "approximation"]
    assert "Le Roc ≈" in found["answer"][2]
    played = ("simulate", "--deck", "new.csv", *TABLE, "--games", 10)
    assert "Le Roc (devrait être une armure)" in balloon(*played).out
    assert answer(*played, "--set", "characters.le_roc=0")["approximate"] == []


def test_a_new_kind_of_action_is_a_change_of_its_own():
    found = compared({"Anathème de poche": "Action;9;;immédiat;tous;pv;;-1;;2", "Tir": "Action;12;;;;;;"})
    alone = {card["name"]: card["alone"]["differences"]["turns"] for card in found["changed_cards"]}
    assert (
        alone["Anathème de poche"]["high"] < 0 and alone["Anathème de poche"]["value"] < alone["Tir"]["value"]
    )


def test_dated_versions_are_put_in_order_drawn_as_one_chart_and_the_better_one_recalled(tmp_path):
    names = [
        deck("jeu 02.03.2027.csv", STORMY),
        deck("jeu 15.01.2027.csv"),
        deck("jeu 1.02.2027.csv", STRONG),
    ]
    found = answer("compare", "jeu *.csv", *TABLE, "--games", 1500, "--target", "turns>=12", "--out", "out")
    assert [version["name"] for version in found["history"]] == [names[1], names[2], names[0]]
    assert [version["verdict"] for version in found["history"]] == [None, "better", "worse"]
    assert found["answer"][-2].startswith(f"Go back to {names[2]}")
    rows = (tmp_path / "out" / "tables" / "history.csv").read_text("utf-8-sig").splitlines()[1:]
    assert [row.split('"')[1] for row in rows] == ["Jan 15, 2027", "Feb 1, 2027", "Mar 2, 2027"]
    assert answer("report", "out")["answer"] == found["answer"]


@pytest.mark.filterwarnings("ignore:.*in the box")
def test_stored_runs_make_a_history_too():
    for name, changes in (("a", {}), ("b", STRONG), ("c", STORMY)):
        api.simulate(deck=deck("jeu.csv", changes), bots="random", games=200, workers=1, out=name)
    found = api.compare(["a", "b", "c"]).attrs
    assert [version["name"] for version in found["history"]] == ["a", "b", "c"]
    assert [card["name"] for card in found["changed_cards"]] == ["Orage"]


@pytest.mark.parametrize(
    ("name", "date"),
    [
        ("v2027-01-12.xlsx", "2027-01-12"),
        ("20270112", "2027-01-12"),
        ("12_01_2027", "2027-01-12"),
        ("v2", None),
        ("2027-13-40", None),
    ],
)
def test_the_date_in_a_name(name, date):
    assert (found.isoformat() if (found := date_in(name)) else None) == date


def test_the_terminal_fits_eighty_columns_in_french():
    long = {"Le Roc": None, "W" * 100: STRONG["Le Roc"]} | STORMY
    said = balloon("compare", deck("a.csv"), deck("b.csv", long), *TABLE, "--games", 200, "--lang", "fr").out
    tables = said[said.index("Cartes qui ont changé") : said.index("Avant. Joueurs")]
    assert max(map(len, tables.splitlines())) <= 80
    assert "Place 0" not in said


def test_one_deck_alone_is_refused():
    assert "Give 2 to 50 decks" in refusal("compare", deck("old.csv"))
