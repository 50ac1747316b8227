"""Edits made in the page: undone, kept across a restart, laid over a changing file, and saved."""

import json
import re

import pytest

from experiments.decks.editing import card_key, errors_in, rows_by_card, type_in, with_cards, words_that_fit
from experiments.decks.gallery import GALLERY
from experiments.decks.load import load_deck
from experiments.decks.spelling.words import Column
from experiments.scenario import Scenario
from experiments.studies.live import LiveRun
from experiments.web.parts.card_form import CardForm
from experiments.web.workshop.folder import OWN, Folder
from experiments.web.workshop.memory import Memory
from sim.cards.levers import levers_of
from sim.cards.vocabulary import CardType
from sim.problems import InputError
from strategies import match
from strategies.match import play

DECK = "nom;type;exemplaires;opération;valeur\nBrume;Effet;2;pv;-1\nRosée;Effet;3;pv;1\n"
CURSE = {
    "type": "effect",
    "name": "Malédiction",
    "copies": "2",
    "0.target": "tous",
    "0.operation": "pv",
    "0.value": "-2",
}


def played(site):
    return site.workshop.versions.changed


def test_a_drag_is_one_step_to_undo_and_a_knob_put_back_is_no_change(site, monkeypatch):
    monkeypatch.setattr("experiments.web.workshop.draft._GESTURE_SECONDS", 1000)
    site.post("/set", key="player_hp", value="5")
    for copies in (12, 13, 14):
        site.post("/set", key="actions.tir", value=copies)
    site.post("/undo")
    assert played(site).settings == {"player_hp": 5}
    site.post("/redo")
    assert played(site).settings == {"actions.tir": 14, "player_hp": 5}
    site.post("/set", key="player_hp", value="4")
    assert played(site).settings == {"actions.tir": 14}


def test_kept_totals_are_those_of_keep_size(site):
    site.post("/totals", keep="on")
    site.post("/set", key="actions.tir", value="20")
    assert sum(played(site).variant.actions) == 68
    assert played(site).match.key == Scenario.build(settings={"actions.tir": 20}, keep_size=True).match.key
    site.post("/set", key="actions.exorcisme", value="18")  # its starting count, which it had given up
    assert (played(site).value_of("actions.exorcisme"), sum(played(site).variant.actions)) == (18, 68)
    site.refusal("/set", key="actions.tir", value="60")
    assert played(site).value_of("actions.tir") == 20


@pytest.mark.parametrize("value", ["-1", "1.5", "beaucoup", "9" * 5000])
def test_a_bad_value_changes_nothing(site, value):
    site.refusal("/set", key="player_hp", value=value)
    assert not site.workshop.history.can_move(-1)


def test_a_case_that_cannot_be_dealt_says_so_and_the_others_are_played(site):
    site.post("/set", key="actions.tir", value="6")
    assert site.get("/").count("Cannot be dealt</span>") == 2 * 3  # 7 and 8 players


def test_edits_survive_a_restart_and_are_saved_beside_the_file(open_site, folder):
    (folder / "jeu.csv").write_text(DECK)
    site = open_site("jeu.csv")
    site.post("/cards/edit", **CURSE)
    edits = {"effects.malediction": 4, "card.brume.1.value": -3, "rules.fury_every": "round", "hand.tir": 0}
    for key, value in (edits | {"spirit_hp.languenoire.5": 9}).items():
        site.post("/set", key=key, value=value)
    site.post("/table", bots="sharks")
    site.post("/set", key="bot.sharks.hunter", value=50)

    again = open_site()
    assert played(again).match.key == played(site).match.key != again.workshop.versions.start.match.key
    again.post("/save")
    again.post("/save")
    versions = sorted(folder.glob("jeu-*.xlsx"))
    assert len(versions) == 2
    assert (folder / "jeu.csv").read_text() == DECK
    saved, shown = play(Scenario.build(versions[0]).match, 0, 200), play(played(site).match, 0, 200)
    assert saved.to_bytes() == shown.to_bytes()


def test_an_edit_that_no_longer_fits_the_file_is_named_and_comes_back_with_its_card(open_site, folder):
    (folder / "jeu.csv").write_text(DECK)
    site = open_site("jeu.csv")
    site.post("/set", key="effects.brume", value="5")
    (folder / "jeu.csv").write_text(DECK.replace("Brume", "Brouillard"))
    assert 'id="set-aside"' in site.get("/")
    assert played(site).settings == {}
    (folder / "jeu.csv").write_text(DECK)
    assert 'id="set-aside"' not in site.get("/")
    assert played(site).settings == {"effects.brume": 5}


def test_a_card_is_renamed_or_taken_out_but_never_put_over_another(site):
    def names():
        return {card.name for card in played(site).variant.played.cards if card.copies}

    before = names()
    site.post("/cards/edit", **CURSE, card="effect.accalmie")
    assert names() == before - {"Accalmie"} | {"Malédiction"}
    assert "another card has this name" in site.refusal("/cards/edit", **CURSE)
    site.post("/cards/edit", card="spirit.voracharnel", type="spirit", name="Voracharnel", remove="")
    assert before - names() == {"Accalmie", "Voracharnel"}


def test_every_card_of_the_gallery_passes_through_the_editors_form_unchanged():
    deck, edits = load_deck(GALLERY).deck, {}
    for key, rows in rows_by_card(deck).items():
        form = CardForm.of_rows(key, type_in(key), rows)
        edits[key] = CardForm.of_fields(form.type, form.as_fields()).rows
    assert with_cards(deck, {}, edits).deck == deck


def test_a_card_starts_from_the_nearest_of_the_gallery(site):
    typed = {"type": "effect", "name": "Soupe", "text": "Regagnez 3 PV."}
    nearest = re.search(r'name="model" value="([^"]+)"', site.get("/cards/edit", **typed))[1]
    page = site.get("/cards/edit", model=nearest, **typed)
    assert 'name="name" value="Soupe"' in page
    assert 'name="0.operation" value="hp"' in page


def test_a_change_that_breaks_another_card_names_it():
    deck = load_deck(GALLERY).deck
    own = deck.action_names[-1]
    ban = [{"name": "Tabou", "when": "always", "target": "all", "operation": "forbid", "what": own}]
    deck = with_cards(deck, {}, {"effect.tabou": ban}).deck
    errors = errors_in(deck, {card_key(CardType.ACTION, own): []}, "")
    assert [(row, str(cause).partition(":")[0]) for row, _column, cause in errors] == [(None, "Tabou")]


def test_only_words_that_fit_are_offered():
    def offered(operation):
        return words_that_fit(CardType.EFFECT, [{"name": "X", "operation": operation}])[Column.WHAT]

    forbidden, triggered = offered("forbid"), offered("trigger")
    assert ("Tir" in forbidden, "Horde" in forbidden) == (True, False)
    assert ("Tir" in triggered, "Horde" in triggered) == (False, True)


def test_a_damaged_memory_is_kept_aside_and_a_newer_one_is_left_alone(open_site, folder):
    (folder / OWN).mkdir()
    (folder / OWN / "workshop.json").write_text('{"format": 1, "histories": {"": {"drafts": [')
    assert "workshop-damaged.json" in open_site().get("/studies")
    assert (folder / OWN / "workshop-damaged.json").read_text().endswith("[")
    (folder / OWN / "workshop.json").write_text(json.dumps({"format": 2}))
    with pytest.raises(InputError, match="newer"):
        open_site()
    assert json.loads((folder / OWN / "workshop.json").read_text()) == {"format": 2}


@pytest.mark.parametrize(
    "fault",
    [
        {"settings": None},
        {"settings": {"player_hp": [3]}},
        {"cards": {"effect.brume": [{"name": None}]}},
        {"cards": {"brume": []}},
        {"bots": 3},
        {"seed": -1},
        {"targets": ["beaucoup"]},
        {"keep_size": "false"},
    ],
)
def test_edits_of_the_wrong_shape_are_kept_aside_too(folder, fault):
    (folder / OWN).mkdir()
    stored = {"format": 1, "deck": "", "language": "FR.", "studies": {}}
    for draft, is_damaged in (({"seed": 3}, False), (fault, True)):
        histories = {"histories": {"": {"drafts": [draft], "position": 0}}}
        (folder / OWN / "workshop.json").write_text(json.dumps(stored | histories))
        memory = Memory(Folder(folder))
        assert (bool(memory.notices), not memory.histories, memory.language) == (is_damaged, is_damaged, None)


def test_a_spreadsheet_that_has_gone_since_the_last_time_is_named(open_site, folder):
    (folder / "jeu.csv").write_text("nom;exemplaires\nTir;12\n")
    open_site("jeu.csv")
    (folder / "jeu.csv").unlink()
    assert "jeu.csv is no longer in this folder" in open_site().get("/studies")


def test_a_card_is_said_back_before_it_has_a_name_and_without_waiting_for_the_bots_to_learn(
    site, monkeypatch
):
    site.post("/set", key="rules.character", value="chosen")
    monkeypatch.setattr(match, "_reputations", lambda *_: pytest.fail("thousands of games for one key"))
    assert "aria-invalid" not in site.get("/cards/edit", type="action")
    cells = {"type": "effect", "name": "", "0.target": "tous", "0.operation": "pv", "0.value": "-2"}
    page = site.get("/cards/edit", **cells)
    assert '<p class="said">Each player loses 2 PV.</p>' in page
    assert 'id="moment"' in page
    assert "give the card a name" in site.refusal("/cards/edit", **cells)


def test_the_knobs_that_were_changed_are_in_sight_when_the_screen_opens(site):
    def opened():
        return set(re.findall(r'<details id="group-(\w+)" open>', site.get("/")))

    assert opened() == {"spirit", "actions"}
    number = next(
        key for key, lever in levers_of(load_deck(None).deck).items() if lever.card.id == "sangsues"
    )
    for key, value in (("spirit_hp.languenoire.4", 9), ("rules.fury_hidden", "false"), (number, 3)):
        site.post("/set", key=key, value=value)
    assert opened() == {"spirit", "actions", "table", "readings", "numbers"}
    assert f'id="knob-{number}"' in site.get("/")
    assert "3 changes from the start" in site.get("/")


def test_the_count_of_games_is_that_of_the_figures_though_more_come_meanwhile(site, monkeypatch):
    monkeypatch.setattr(LiveRun, "_climb", lambda _run: None)
    monkeypatch.setattr(LiveRun, "games", 400)
    assert 'id="games" data-games="0"' in site.get("/")
