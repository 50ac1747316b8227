"""From French texts to played cards, with no row."""

import html
import re

import pytest

from experiments.decks.load import builtin_deck
from experiments.decks.pasting import pasted_cards
from experiments.decks.reading.sheets import Log
from experiments.scenario import Scenario
from experiments.web.workshop.laid_cards import cards_of
from sim.cards.vocabulary import CardType
from tests.experiments.web.conftest import chips, words

DECK = """nom;type;exemplaires;texte;cible;opération;valeur
Brume;Effet;2;Tu perds un point de vie.;;;
Rosée;Effet;3;Regagnez 1 PV.;moi;pv;1
Givre;Effet;1;Le froid zinzinule vos 2 cartes.;moi;défausser;2
Colosse;Personnage;1;Commence la partie avec 6 PV.;;;
player_hp;Réglage;;;;;5
"""
LIST = """Effets
- Eau croupie (x2) : Perdez 1 PV.
- Sabbat : Chaque joueur <b>zinzinule</b> 2 cartes.

Personnages
La Veuve
Quand vous esquivez un Tir, piochez 1 carte.

Lieux
Hutte : Si vous terminez le tour ici, regagnez 1 PV.
Gare du Nord
"""


@pytest.fixture
def mine(open_site, folder):
    (folder / "jeu.csv").write_text(DECK, "utf-8")
    return open_site("jeu.csv")


def card(site, key):
    return cards_of(site.versions.as_file)[site.versions.card_keys.get(key, key)]


def value(site, key):
    return card(site, key).clauses[0].value.value


def form_of(page):
    """What the editor would send, if nothing were typed."""
    found = re.findall(
        r'<input type="(?:text|hidden)" name="(.*?)" value="(.*?)"', page.partition('id="card"')[2]
    )
    found += re.findall(r'<textarea name="(.*?)".*?>\n(.*?)</textarea>', page, re.DOTALL)
    found += re.findall(r'name="(type)".*?value="(\w+)" selected', page, re.DOTALL)
    return {name: html.unescape(cell) for name, cell in found}


def opened(site, key, **typed):
    return form_of(site.get("/cards/edit", card=key)) | typed


def buttons(page, label):
    """The cell that each fills, and with what."""
    found = re.findall(f'data-fills="(\\w+)" value="([^"]*)">{label}', page)
    return [{field: html.unescape(text)} for field, text in found]


def said(page):
    return [words(line) for line in re.findall('<p class="understood">(.*?)</p>', page)]


def test_a_text_is_completed_said_back_and_seen_to_act(site):
    endings = buttons(site.get("/cards/edit", type="effect", name="", text="Chaque joueur pe"), "… ")
    assert endings and all(one["text"].startswith("Chaque joueur pe") for one in endings)
    page = site.get("/cards/edit", type="effect", name="", text="La nuit tombe. Tout le monde perd deux PV.")
    assert said(page) == ["Each player loses 2 PV."] and 'id="moment"' in page
    assert re.search('class="flavour"[^>]*>La nuit tombe', page)
    assert not re.search('id="rows" open', page) and re.search('id="plays-as" hidden', page)


def test_an_unread_text_is_marked_and_can_be_mended_in_three_ways(site):
    typed = {"type": "effect", "name": "Sabbat", "text": "Piochez 2 crates."}
    page = site.get("/cards/edit", **typed)
    assert re.search("<mark>[^<]*crates", page) and not said(page) and 'id="plays-as" hidden' not in page
    for label in ("Take this text", "Play it, and print mine"):
        assert said(site.get("/cards/edit", **typed | buttons(page, label)[0])) == ["Draw 2 cards."]
    typed["text"] = "Trois corbeaux guettent le Rituel ! Perdez 1 PV."
    (declared,) = buttons(site.get("/cards/edit", **typed), "It is only flavour")
    assert declared == {"text": "« Trois corbeaux guettent le Rituel ! » Perdez 1 PV."}
    assert said(site.get("/cards/edit", **typed | declared)) == ["Lose 1 PV."]


def test_a_text_with_two_readings_is_a_question(site):
    typed = {
        "type": "effect",
        "name": "Troc",
        "text": "Le chasseur désigne un rival et lui donne une carte, puis il perd un point de vie.",
    }
    page = site.get("/cards/edit", **typed)
    assert "It reads in 2 ways" in page and not said(page)
    first, second = (said(site.get("/cards/edit", **typed | way)) for way in buttons(page, "Play it"))
    assert first and second and first != second


def test_to_change_a_text_that_says_the_rows_is_to_change_the_card(mine):
    mine.post("/cards/edit", **opened(mine, "effect.rosee"))
    assert chips(mine) == []
    mine.post("/cards/edit", **opened(mine, "effect.rosee", text="Regagnez 3 PV."))
    assert value(mine, "effect.rosee") == 3
    typed = opened(mine, "effect.givre", text="Défaussez 1 carte.")
    page = mine.get("/cards/edit", **typed)
    assert "but its rows are played" in page and re.search('name="0.value"[^>]*aria-invalid', page)
    assert said(mine.get("/cards/edit", **typed, drop="all")) == ["Discard 1 card."]
    assert form_of(mine.get("/cards/edit", **opened(mine, "effect.brume"), add=""))["0.value"] == "-1"


def test_a_text_follows_its_slider_and_keeps_that_number_when_it_is_reworded(mine):
    mine.post("/set", key="card.brume.1.value", value="-2")
    typed = opened(mine, "effect.brume")
    assert typed["text"] == "Tu perds deux points de vie."
    mine.post("/cards/edit", **typed | {"name": "Brouillard"})
    assert value(mine, "effect.brume") == -2
    mine.post("/cards/edit", **opened(mine, "effect.brume", text="Il fait froid. " + typed["text"]))
    assert value(mine, "effect.brume") == -2 and len(chips(mine)) == 1
    mine.post("/cards/edit", **opened(mine, "effect.brume", text="Perdez 3 PV."))
    assert value(mine, "effect.brume") == -3


def test_a_text_gains_a_sentence_for_a_boon_whether_or_not_it_reads(mine):
    for name, key, boon in (("brume", "cards", "Piochez 1 carte."), ("givre", "hp", "Regagnez 1 PV.")):
        before = card(mine, f"effect.{name}").text
        mine.post("/set", key=f"card.{name}.bonus.{key}", value="1")
        assert opened(mine, f"effect.{name}")["text"] == f"{before} {boon}"
    assert "3 cards to cut out" in mine.get("/print")


@pytest.mark.parametrize("name", ["Vigie", "Coup de feu"])
def test_a_text_keeps_its_rule_whatever_is_done_to_the_action_that_it_names(site, name):
    site.post(
        "/texts", list="Guet (Action, x4) : Piochez 1 carte.\nRafle : Défaussez tous vos Guets.", take=""
    )
    site.post("/cards/edit", **opened(site, "action.guet", name=name))
    assert name in card(site, "effect.rafle").text and card(site, "effect.rafle").clauses
    assert "Rafle" in site.refusal("/cards/edit", **opened(site, "action.guet", remove=""))


def test_starting_pv_are_counted_from_the_spreadsheets_whatever_else_is_edited(mine):
    before = card(mine, "character.colosse").clauses
    mine.post("/set", key="player_hp", value="3")
    mine.post("/cards/edit", **opened(mine, "effect.brume", text="Perdez 3 PV."))
    assert card(mine, "character.colosse").clauses == before


def test_a_pasted_list_becomes_a_workbook_that_plays_and_its_unread_texts_come_back_reworded(site, folder):
    site.post("/texts", list=LIST)
    assert "5 cards found" in site.get("/texts") and not list(folder.glob("*.xlsx"))
    site.post("/texts", list=LIST, take="")
    played = Scenario.build(folder / "my-game.xlsx")
    assert not played.problems() and site.played.file.deck == played.file.deck
    assert [(c.name, c.copies) for c in played.file.deck.of_type(CardType.EFFECT)] == [
        ("Eau croupie", 2),
        ("Sabbat", 1),
    ]
    places = played.file.deck.of_type(CardType.PLACE)
    assert len({c.anathemas for c in places}) == len(places) == 20 and sum(c.station for c in places) == 4
    assert "borrowed" in card(site, "place.hutte").approximation and card(site, "place.gare_du_nord").station
    page = site.get("/texts")
    assert "1 card needs a look" in page and "3 cards are played from their text" in page
    assert "<b>zinzinule" not in page and 'id="unread"' in site.get("/")
    copied = html.unescape(re.search('data-copies="(.*?)"', page, re.DOTALL)[1])
    assert "| Effet | Perdez 1 PV. |" in copied and "Sabbat (Effet) : Chaque joueur <b>zinzinule" in copied

    site.post("/texts", list="Sabbat (Effet) : Chaque joueur pioche 2 cartes.", way="reword", take="")
    assert "zinzinule" in card(site, "effect.sabbat").text and value(site, "effect.sabbat") == 2
    assert 'id="doubtful"' not in site.get("/texts") and 'id="unread"' not in site.get("/")


def test_a_card_that_is_named_as_a_stand_in_takes_nothing_of_it_unsaid(site):
    assert card(site, "effect.disette").copies > 1
    site.post("/texts", list="Disette : Perdez 1 PV.\nLe Colosse\n\nScierie (Lieu) : Aucun effet.", take="")
    assert (card(site, "effect.disette").copies, card(site, "character.le_colosse").clauses) == (1, ())
    assert "borrowed" in card(site, "place.scierie").approximation


def test_a_list_rewrites_known_cards_in_one_step_and_removes_others_only_if_asked(mine):
    before = mine.played.match.key
    mine.post("/texts", list="Colosse : Aucun effet.\nRosée : Regagnez 2 PV.\nTir x9", take="")
    assert not card(mine, "character.colosse").clauses and mine.played.value_of("actions.tir") == 9
    assert (value(mine, "effect.rosee"), card(mine, "effect.rosee").copies) == (2, 3)
    mine.post("/undo")
    assert mine.played.match.key == before
    assert "another card has this name" in mine.refusal(
        "/texts", list="A : Perdez 1 PV.\nA : Perdez 2 PV.", take=""
    )
    assert "Perdez 2 PV." in form_of('id="card"' + mine.get("/texts"))["list"]
    mine.post("/texts", list="Givre : Le froid zinzinule vos 2 cartes.", way="replace", take="")
    assert chips(mine) == ["Taken out: Brume", "Taken out: Rosée"]


@pytest.mark.parametrize(
    "text",
    [
        "Orage (Personnage, x2) : Perdez 1 PV.",
        "## Personnages\n\n1. **Orage** (2 ex.) : Perdez 1 PV.",
        "Les personnages :\n2x Orage — Perdez 1 PV.",
        "PERSONNAGES\n\nOrage x2\nPerdez 1 PV.\n",
        "Orage\tPersonnage\t2\tPerdez 1 PV.",
        "Texte\tNom\tRemarque\tQté\tType\r\nPerdez 1 PV.\tOrage\tà revoir\t2\tPersonnage\r\n",
        'nom;type;exemplaires;texte\nOrage;Personnage;2;"Perdez 1 PV."',
    ],
)
def test_a_list_is_read_as_people_lay_it_out(text):
    (found,) = pasted_cards(text, CardType.EFFECT, builtin_deck().cards, Log())
    expected = {"type": "character", "name": "Orage", "copies": "2", "text": "Perdez 1 PV."}
    assert found | {"rows": []} == expected | {"rows": []}


def test_a_card_keeps_all_the_lines_under_its_name_and_a_lieu_its_symbols():
    text = "Croque (Esprit)\nFurie : chacun perd 1 PV.\nBénédiction : piochez 2 cartes.\n\n"
    text += "Quai (Lieu, gare, Œil, Lune, Crâne)"
    spirit, place = pasted_cards(text, CardType.EFFECT, (), Log())
    assert spirit["text"].splitlines() == text.splitlines()[1:3]
    assert (place["anathemas"], place["station"], place["text"]) == ("Œil, Lune, Crâne", "yes", "")
