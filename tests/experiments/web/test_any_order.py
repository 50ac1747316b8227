"""Whatever is done, in any order, what is listed, played and saved agree, and every screen opens."""

import os
import re
import tempfile
from dataclasses import replace
from pathlib import Path

from hypothesis import Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from experiments.decks.editing import PRINTED_KEYS, ROWS, cards_by_key, cells_of
from experiments.scenario import Scenario
from experiments.studies.live import LiveRun
from experiments.web.parts.card_form import CardForm
from experiments.web.parts.changes import lines_of
from experiments.web.workshop import changing
from experiments.web.workshop.card_settings import owners
from experiments.web.workshop.laid_cards import cards_of
from experiments.web.workshop.laid_settings import setting_in
from sim.cards.vocabulary import CardType
from sim.keys import house_keys
from strategies.match import play
from tests.experiments.web.conftest import Site, words

HEADER = "nom;type;exemplaires;quand;cible;opération;quoi;valeur;vélocité;gare;texte"
CARDS = {
    "Tir": "Action;{copies};;;;;;;",
    "Guet": "Action;{copies};;moi;piocher;;{value};Rituel;",
    "Brume": "Effet;{copies};;tous;pv;;-{value};;",
    "Rafle": "Effet;{copies};;tous;défausser;Guet;{value};;",
    "Pluie": "Effet;{copies};;;;;;;;Chaque joueur pioche {value} cartes.",
    "Veuve": "Personnage;{copies};mise_en_place;moi;piocher;;{value};;",
    "Quai": "Lieu;9;;;;;;;oui",
    "Croque": "Esprit;1;furie;victimes;pv;;-{value};;",
}
NAMES = ("Brume", "Guet", "Vigie", "Rosée d'été", "Dr. No", "Horde", "Croque")
SHEET = (
    "spirit_hp",
    "spirit_hp_offset.croque",
    "effects.brume",
    "card.brume.1.value",
    "card.pluie.1.value",
    "hand.guet",
    "player_hp",
)
SCREENS = ("/", "/cards", "/studies", "/playtests", "/texts", "/print")
small, any_one = st.integers(1, 3), st.integers(0, 999)


def games_of(scenario):
    """The same for two scenarios that play the same games in every case."""
    return [scenario.having({"players": players}).match.key for players in range(3, 9)]


def at_a_table(scenario):
    variant = scenario.variant
    played = (card for card in cards_by_key(variant.played).values() if card.copies)
    cards = [cells_of(replace(card, text="", plays_as="", from_text=False)) for card in played]
    lengths = [] if scenario.problems() else play(scenario.match, 0, 20).lengths.tolist()
    return cards, [variant.hp_of(spirit.id) for spirit in variant.spirits], variant.hand, lengths


def one_of(things, number):
    return list(things)[number % len(things)] if things else None


class Evenings(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.sheet = Path(tempfile.mkdtemp(dir=Path.cwd())), {}
        self.cards = {name: {"name": name, "copies": 9 if name == "Tir" else 2, "value": 1} for name in CARDS}
        self.write_workbook()
        self.site = Site(self.folder, "jeu.csv")
        for key in (
            "spirit_hp_offset.croque",
            "card.brume.1.value",
            "card.pluie.1.value",
            "actions.guet",
        ):  # for the rest to disturb
            self.site.post("/set", key=key, value=3)

    def write_workbook(self):
        rows = [f"{card['name']};{CARDS[own].format(**card)}" for own, card in self.cards.items()]
        rows += [f"{key};Réglage;;;;;;{value};;" for key, value in self.sheet.items()]
        text = "\n".join([HEADER, *rows]).replace(";Guet;", f";{self.cards['Guet']['name']};")
        (draft := self.folder / "draft").write_text(text)
        draft.replace(self.folder / "jeu.csv")

    def change_workbook(self, cards, sheet):
        """One that would not load is put back as it was."""
        before, self.cards, self.sheet = (self.cards, self.sheet), self.cards | cards, sheet
        self.write_workbook()
        self.site.catch_up()
        if self.site.workshop.state.is_broken:
            assert 'id="broken-deck"' in self.site.get("/")
            self.change_workbook(*before)

    def attempt(self, address, **form):
        before = self.site.versions.draft
        status = self.site.open(address, method="POST", data=form, headers={"X-Action": "1"}).status_code
        assert status == 303 or (status == 400 and self.site.versions.draft == before)
        return status == 303

    def form_of(self, number):
        versions = self.site.versions
        own = [key for key in versions.card_keys if key not in PRINTED_KEYS and "spirit.l" not in key]
        key = one_of(own, number)
        return CardForm(key, cells_of(cards_of(versions.as_file)[versions.card_keys[key]]))

    def lines(self, versions=None):
        with self.site.client.application.test_request_context():
            return lines_of(versions or self.site.versions)

    @rule(which=any_one, value=st.integers(0, 4))
    def move_a_slider(self, which, value):
        keys = [
            k for k in owners(self.site.played.file.deck) if re.search(r"(value|\.4|guet|^[^.]*\.[^.]*)$", k)
        ]
        self.attempt("/set", key=one_of([k for k in keys if not k.startswith("hand.")], which), value=value)

    @rule(
        key=st.sampled_from(["actions.tir", "spirit_hp.4", "spirit_hp", "effects.brume"]),
        value=st.integers(8, 10),
    )
    def move_a_usual_slider(self, key, value):
        self.attempt("/set", key=key, value=value)

    @rule(which=st.integers(0, 1), value=st.booleans())
    def try_a_house_rule(self, which, value):
        self.attempt("/set", key=one_of(house_keys(self.site.played.file.deck), which), value=value)

    @rule(keep=st.booleans())
    def keep_the_totals(self, keep):
        self.attempt("/totals", **{"keep": "on"} if keep else {})

    @rule(name=st.sampled_from(NAMES), action=any_one)
    def write_a_card(self, name, action):
        named = one_of(self.site.played.file.deck.action_names[7:], action)
        self.attempt("/cards/edit", type="effect", name=name, **{"0.operation": "défausser", "0.what": named})

    @rule(which=any_one, value=small, cell=st.sampled_from(["0.value", "copies", "text"]))
    def edit_a_card(self, which, value, cell):
        self.attempt("/cards/edit", **self.form_of(which).as_fields() | {cell: value})

    @rule(which=any_one, value=small, cell=st.sampled_from(["text", "plays_as"]))
    def reword_a_card(self, which, value, cell):
        form = self.form_of(which).having(rows=[], **{cell: f"Regagnez {value} PV."})
        self.attempt("/cards/edit", **form.as_fields())

    @rule(
        names=st.lists(st.sampled_from([*NAMES, "Pluie"]), min_size=1, max_size=3, unique=True),
        value=small,
        way=st.sampled_from(["", "reword", "replace"]),
    )
    def paste_a_list(self, names, value, way):
        typed = "\n".join(f"{name}\tEffet\tPerdez {value} PV." for name in names)
        if self.attempt("/texts", list=typed, way=way, take=""):
            played = {card.name: card for card in self.site.played.variant.played.of_type(CardType.EFFECT)}
            assert all(played[name].clauses[0].value.value == -value for name in names)

    @rule(which=any_one, name=st.sampled_from(NAMES), regrets=st.booleans())
    def rename_a_card(self, which, name, regrets):
        form, before = self.form_of(which), self.site.versions
        if before.aside or not self.attempt("/cards/edit", **form.having(name=name).as_fields()):
            return
        after = self.site.versions
        assert not after.aside
        assert [c.value for c in sorted(after.draft.settings.values(), key=lambda c: str(c.value))] == sorted(
            (c.value for c in before.draft.settings.values()), key=str
        )
        assert len(after.changed.file.deck.cards) == len(before.changed.file.deck.cards)
        if regrets and form.key not in before.draft.cards:
            self.attempt("/take-back", field="cards", key=form.key)
            assert games_of(self.site.played) == games_of(before.changed)

    @rule(which=any_one)
    def take_a_card_out(self, which):
        self.attempt("/cards/edit", **self.form_of(which).as_fields(), remove="")

    @rule(which=any_one)
    def take_back(self, which):
        if line := one_of([line for line in self.lines() if line.field], which):
            assert self.attempt("/take-back", field=line.field, key=line.key)
            assert (line.field, line.key) not in [(left.field, left.key) for left in self.lines()]

    @rule(which=any_one)
    def insist(self, which):
        if line := one_of([line for line in self.lines() if line.aside and line.aside.can_insist], which):
            assert self.attempt("/insist", field=line.field, key=line.key)
            assert repr(self.site.versions.aside.get((line.field, line.key))) != repr(line.aside)

    @rule(way=st.sampled_from(["/undo", "/undo", "/redo"]))
    def undo_or_redo(self, way):
        assert self.attempt(way)

    @rule(own=st.sampled_from(list(CARDS)), cell=st.sampled_from(["copies", "value"]), value=small)
    def edit_the_workbook(self, own, cell, value):
        self.change_workbook({own: self.cards[own] | {cell: value + 7 * (own == "Tir")}}, self.sheet)

    @rule(own=st.sampled_from(list(CARDS)[1:]), name=st.sampled_from(NAMES))
    def rename_in_the_workbook(self, own, name):
        self.change_workbook({own: self.cards[own] | {"name": name}}, self.sheet)

    @rule(key=st.sampled_from(SHEET), value=st.none() | small)
    def set_in_the_workbook(self, key, value):
        self.change_workbook({}, {k: v for k, v in (self.sheet | {key: value}).items() if v})

    @rule()
    def restart(self):
        self.site.catch_up()
        before, self.site = self.site.versions, Site(self.folder, "jeu.csv")
        assert repr(self.lines()) == repr(self.lines(before))
        assert games_of(self.site.played) == games_of(before.changed)

    @rule()
    def save(self):
        assert self.attempt("/save")
        saved, played = Scenario.build(self.folder / self.site.desk.saved[1]), self.site.played
        assert at_a_table(saved.having({"players": 4})) == at_a_table(played.having({"players": 4}))

    @rule()
    def look_at_every_screen(self):
        links = [line.address for line in self.lines()][-2:]
        for page in (self.site.open(address) for address in (*SCREENS, *links)):
            assert page.status_code == 200, page.text
            assert not re.search(
                r"(effects|actions|card|spirit_hp\w*)[._][a-z]", words(page.text.split('id="same-')[0])
            )

    @invariant()
    def every_line_is_played_or_set_aside(self):
        versions = self.site.versions
        for line in self.lines():
            assert not re.search(r"(\S+) in place of \1$", line.text)
            if line.field == "settings":
                without = versions.having(changing.taking_back(versions, line.field, line.key))
                is_idle = games_of(without.changed) == games_of(versions.changed)
                assert is_idle == bool(line.aside) or versions.draft.keep_size, line
                assert (
                    line.aside
                    or setting_in(versions.changed, line.key) == versions.draft.settings[line.key].value
                )
            elif line.field == "cards" and not line.aside:
                cells, key = versions.draft.cards[line.key].value, versions.card_keys.get(line.key)
                card = cards_of(versions.base.file).get(key)
                assert (card is None) == (cells is None)
                assert all(cells_of(card)[column] == cell for column, cell in (cells or {}).items())

    @invariant()
    def every_difference_is_listed(self):
        versions = self.site.versions
        listed = {line.key for line in self.lines() if not line.aside}
        settings = {*versions.changed.settings, *versions.base.settings}
        assert listed >= {
            k for k in settings if setting_in(versions.changed, k) != setting_in(versions.base, k)
        }
        saved, played = cards_of(versions.start.file), cards_of(versions.base.file)
        assert set(played) == set(versions.card_keys.values())
        for key in (saved.keys() | versions.card_keys.keys()) - listed:
            was, now = cells_of(saved[key]), cells_of(played[versions.card_keys[key]])
            unnamed = [[row | {"what": ""} for row in cells[ROWS]] for cells in (was, now)]
            assert (was | {ROWS: unnamed[0]}) == (now | {ROWS: unnamed[1]})


def test_what_is_listed_played_and_saved_agree(folder, monkeypatch):
    monkeypatch.setattr(LiveRun, "watch", lambda *_: None)
    examples = int(os.environ.get("BALLOON_EXAMPLES", "4"))
    quick = settings(max_examples=examples, stateful_step_count=30, phases=[Phase.generate])
    run_state_machine_as_test(Evenings, settings=quick)
