"""A deck of names, counts and texts is played, and says so."""

from experiments.decks.check import check_deck
from experiments.decks.load import builtin_deck, load_deck
from experiments.decks.texts import differences
from experiments.decks.write import write_deck
from tests.commands import answer, balloon

DECK = """nom;type;texte;se joue;opération;valeur
Don;Effet;La boue paie. Piochez 2 cartes.
Danse;Effet;Piochez 2 cartes en dansant.
Conte;Effet;Il était une fois deux cartes…;Piochez 2 cartes.
Lignes;Effet;Perdez 1 PV.;Perdez 2 PV.;piocher;2
Tir;Action;Ciblez un personnage : il perd 1 PV.
"""


def own(loaded):
    return {card.name: card for card in loaded.deck.cards if not card.stand_in}


def test_rows_come_before_se_joue_and_that_before_the_text(load_text):
    cards = own(load_text(DECK))
    assert cards["Don"].clauses == cards["Conte"].clauses == cards["Lignes"].clauses != ()
    assert (cards["Danse"].clauses, cards["Danse"].simulated) == ((), False)


def test_a_printed_actions_text_is_not_played_again(load_text):
    assert own(load_text(DECK))["Tir"].clauses == ()
    added = load_text("nom;type;se joue\nTir;Action;Vos Tirs infligent 1 dégât de plus.")
    assert len(own(added)["Tir"].clauses) == 1
    other = load_text("nom;type;texte\nTir;Action;Ciblez un personnage : il perd 2 PV.")
    assert "played as in the rulebook" in str(other.warnings[0])


def test_check_gives_each_cards_source_and_the_words_that_stopped_it(load_text, tmp_path):
    said = [str(remark) for remark in check_deck(load_text(DECK))]
    assert any("row 3" in remark and "not understood: “dansant”" in remark for remark in said)
    cards = {
        card["name"]: (card["source"], card["unread"])
        for card in answer("check", tmp_path / "jeu.csv")["cards"]
    }
    assert [cards[name] for name in ("Don", "Danse", "Conte", "Lignes", "Tir")] == [
        ("text", None),
        (None, "dansant"),
        ("text", None),
        ("rows", None),
        (None, None),
    ]


def test_an_answer_counts_the_texts_and_its_run_keeps_their_rows(tmp_path, monkeypatch):
    (tmp_path / "jeu.csv").write_text(DECK, "utf-8")
    options = (
        "--games",
        20,
        "--players",
        3,
        "--set",
        "actions.tir=11",
        "--workers",
        1,
        "--out",
        tmp_path / "run",
    )
    assert (
        "2 cards are played from their text"
        in balloon("simulate", "--deck", tmp_path / "jeu.csv", *options).out
    )
    before = balloon("replay", tmp_path / "run").out
    (tmp_path / "jeu.csv").unlink()
    monkeypatch.delattr("experiments.decks.texts.read")
    assert balloon("replay", tmp_path / "run").out == before


def test_a_written_deck_keeps_its_texts_and_gains_no_row(load_text, tmp_path):
    deck = load_text(DECK).deck
    write_deck(tmp_path / "copie.csv", deck)
    assert load_deck(tmp_path / "copie.csv").deck == deck
    lines = (tmp_path / "copie.csv").read_text("utf-8").splitlines()
    assert [line.split(",")[0] for line in lines if ",Effet," in line and ",draw," in line] == ["Lignes"]


def test_our_own_texts_say_what_their_rows_do():
    loaded = load_deck(None)
    cards = (*builtin_deck().cards, *builtin_deck().house_rules)
    assert [str(said) for card in cards for *_, said in differences(card, loaded.names)] == []
