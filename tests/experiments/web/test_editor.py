"""Cards written in the page."""

import html
import re

import pytest

from experiments.cardtext.say.sentences import describe_card
from experiments.decks.editing import FaultyCards, cards_by_key, cells_of, with_cards, words_that_fit
from experiments.decks.gallery import GALLERY
from experiments.decks.load import load_deck
from experiments.decks.spelling.words import Column
from experiments.scenario import Scenario
from experiments.web.parts.card_form import CardForm
from experiments.web.workshop.laid_cards import cards_of
from sim.cards.vocabulary import CardType
from strategies import match
from tests.experiments.web.conftest import CURSE, chips, set_aside, until, words

LINKED = """nom;type;exemplaires;texte;si;opération;quoi;valeur;vélocité
Guet;Action;4;;;piocher;;1;Rituel
Guet de nuit;Action;1;;;piocher;;2;Rituel
Brume;Effet;2;Défaussez un Guet.;a(Guet de nuit);défausser;Guet;1;
Rosée;Effet;3;;;pv;;1;
hand.guet;Réglage;;;;;;1;
actions.guet;Réglage;;;;;;9;
spirit_hp.languenoire.4;Réglage;;;;;;7;
"""


@pytest.fixture
def linked(open_site, folder):
    (folder / "jeu.csv").write_text(LINKED)
    return open_site("jeu.csv")


def rewrite(site, key, **cells):
    """As the editor opens it, with these cells typed over."""
    card = cards_of(site.versions.as_file)[site.versions.card_keys[key]]
    return CardForm(key, cells_of(card)).as_fields() | cells


def names(site):
    return {card.name for card in cards_by_key(site.played.variant.played).values() if card.copies}


def test_a_card_is_renamed_or_taken_out_but_never_put_over_another(site):
    before = names(site)
    site.post("/cards/edit", **CURSE, card="effect.accalmie")
    assert names(site) == before - {"Accalmie"} | {"Malédiction"}
    assert "another card has this name" in site.refusal("/cards/edit", **CURSE)
    site.post("/cards/edit", **rewrite(site, "spirit.voracharnel", remove=""))
    assert before - names(site) == {"Accalmie", "Voracharnel"}
    assert "keeps its name" in site.refusal(
        "/cards/edit", **rewrite(site, "action.bandage", name="Pansement")
    )
    site.post("/cards/edit", **rewrite(site, "action.tir", text="Pan !"))
    assert cards_of(site.played.file)["action.tir"].text == "Pan !"


def test_a_rename_is_one_change_that_carries_settings_and_mentions_there_and_back(linked):
    linked.post("/set", key="spirit_hp_offset.languenoire", value="-2")
    linked.post("/set", key="card.guet.1.value", value="3")
    before = linked.played.match.key
    linked.post("/cards/edit", **rewrite(linked, "spirit.languenoire", name="Zombi"))
    for name in ("Ronde", "Vigie"):
        linked.post("/cards/edit", **rewrite(linked, "action.guet", name=name))
    assert chips(linked)[:2] == ["“Languenoire” becomes “Zombi”", "“Guet” becomes “Vigie”"]
    assert linked.played.settings == {
        "card.vigie.1.value": 3,
        "hand.vigie": 1,
        "spirit_hp.zombi.4": 7,
        "spirit_hp_offset.zombi": -2,
    }
    assert linked.played.value_of("actions.vigie") == 9
    brume = cards_of(linked.played.file)["effect.brume"]
    assert brume.text == "Défaussez un Vigie." and re.search("Guet de nuit.*Vigie", describe_card(brume)[0])
    assert len(linked.versions.cases) == 18 and all(case.start for case in linked.versions.cases[:3])
    for key in ("action.guet", "spirit.languenoire"):
        linked.post("/take-back", field="cards", key=key)
    assert linked.played.match.key == before


def test_a_card_that_the_workbook_breaks_is_set_aside_alone_and_can_be_mended(linked, folder):
    linked.post("/cards/edit", type="effect", name="Rafle", **{"0.operation": "défausser", "0.what": "Guet"})
    linked.post("/cards/edit", **rewrite(linked, "effect.rosee", **{"0.value": "2"}))
    linked.post("/cards/edit", **rewrite(linked, "rule.horde", text="Aïe."))
    (folder / "jeu.csv").write_text(re.sub("[Gg]uet(?! de)", "Vigie", LINKED))
    assert re.search("New card: Rafle — .*Guet", set_aside(linked))
    assert chips(linked) == ["Changed card: Rosée", "Changed card: Horde"]
    linked.post("/save")
    saved = cards_by_key(Scenario.build(next(folder.glob("*.xlsx"))).file.deck)
    assert (cells_of(saved["effect.rosee"])["rows"][0]["value"], saved["rule.horde"].text) == ("2", "Aïe.")
    address = html.unescape(re.search('href="([^"]*)">Mend it', linked.get("/"))[1])
    assert re.search('name="0.what" value="Guet"[^>]*aria-invalid', linked.get(address))
    mended = {"type": "effect", "name": "Rafle", "0.operation": "défausser", "0.what": "Vigie"}
    linked.post("/cards/edit", card=address.partition("card=")[2], **mended)
    assert (set_aside(linked), chips(linked)[-1]) == ("", "New card: Rafle")


def test_a_card_that_another_names_is_not_taken_out(linked):
    assert words(linked.refusal("/cards/edit", **rewrite(linked, "action.guet", remove=""))).startswith(
        "Brume:"
    )


def test_a_card_is_duplicated_under_another_name(linked):
    page = linked.get("/cards/edit", **rewrite(linked, "effect.rosee", duplicate=""))
    assert 'name="card" value=""' in page and 'name="name" value="Rosée (copy)"' in page
    assert 'name="0.operation" value="pv"' in page


def test_every_card_of_the_gallery_passes_through_the_editors_form_unchanged():
    deck = load_deck(GALLERY).deck
    forms = {key: CardForm(key, cells_of(card, "en")) for key, card in cards_by_key(deck).items()}
    assert (
        with_cards(deck, {key: CardForm.of_fields(f.as_fields()).cells for key, f in forms.items()}) == deck
    )
    with pytest.raises(FaultyCards, match="another card"):
        with_cards(deck, {"action.guet": {"name": "tir"}})


def test_only_words_that_fit_are_offered():
    def offered(operation):
        return words_that_fit(CardType.EFFECT, [{"name": "X", "operation": operation}])[Column.WHAT]

    forbidden, triggered = offered("forbid"), offered("trigger")
    assert ("Tir" in forbidden, "Horde" in forbidden) == (True, False)
    assert ("Tir" in triggered, "Horde" in triggered) == (False, True)


def test_a_card_is_said_back_before_it_has_a_name_and_without_waiting_for_the_bots_to_learn(
    site, monkeypatch
):
    site.post("/set", key="rules.character", value="chosen")
    monkeypatch.setattr(match, "_reputations", lambda *_: pytest.fail("thousands of games for one key"))
    assert "aria-invalid" not in site.get("/cards/edit", type="action")
    cells = CURSE | {"name": ""}
    page = site.get("/cards/edit", **cells)
    assert '<p class="said">Each player loses 2 PV.</p>' in page
    assert 'id="moment"' in page
    assert "give the card a name" in site.refusal("/cards/edit", **cells)


def test_a_cell_that_reads_two_ways_says_so_as_it_is_typed(site):
    page = site.get("/cards/edit", **CURSE | {"0.if": "pv > 2", "0.target": "autres"})
    assert (
        re.search('name="0.if"[^>]*aria-invalid', page) and "reads two ways" in page and 'id="moment"' in page
    )


def test_a_card_that_stalls_the_games_is_named_before_any_figure(site):
    rows = {"0.when": "joue", "0.target": "moi", "0.operation": "jouer", "0.value": "2"}
    assert "sets off a chain" in site.get("/cards/edit", type="rule", name="Frénésie", **rows)
    site.post("/cards/edit", type="rule", name="Frénésie", **rows)
    page = until(lambda: 'id="cut"' in (page := site.get("/")) and page)
    assert 'data-games="0"' in page and re.search(r'card=new.\w+">Frénésie</a>” sets off a chain', page)


def test_the_moment_of_a_character_is_one_in_which_it_acts(site):
    def moment(key):
        return words(
            site.get("/cards/edit", card=key).partition('id="moment"')[2].partition('class="board"')[0]
        )

    assert re.search(r"turn \d+\. Watch this game Le Dynamiteur\W+acts", moment("character.le_dynamiteur"))
    assert "Le Colosse * applies" in moment("character.le_colosse")
