"""Changes made in the page: undone, laid over a changing file, played or set aside, and saved."""

import html
import io
import re
import shlex
import unicodedata

import pytest

from experiments.scenario import Scenario
from experiments.studies.live import LiveRun
from experiments.web.parts.offers import Loadable, loading
from sim.keys import house_keys
from strategies.match import play
from tests.commands import answer
from tests.experiments.web.conftest import CURSE, DECK, chips, set_aside, until, words


@pytest.fixture
def site(open_site, folder):
    (folder / "jeu.csv").write_text(DECK)
    return open_site("jeu.csv")


def test_a_drag_is_one_step_to_undo_and_a_knob_put_back_is_no_change(site, monkeypatch):
    monkeypatch.setattr("experiments.web.workshop.state._GESTURE_SECONDS", 1000)
    site.post("/set", key="player_hp", value="5")
    for copies in (12, 13, 14):
        site.post("/set", key="actions.tir", value=copies)
    site.post("/undo")
    assert site.played.settings == {"player_hp": 5}
    site.post("/redo")
    assert site.played.settings == {"actions.tir": 14, "player_hp": 5}
    site.post("/set", key="player_hp", value="4")
    assert chips(site) == ["Tir ×14 in place of ×11"]


def test_kept_totals_are_the_same_at_every_table_and_all_listed(site):
    site.post("/totals", keep="on")
    site.post("/set", key="actions.tir", value="20")
    site.post("/set", key="actions.exorcisme", value="18")  # its starting count, which it had given up
    (counts,) = {case.changed.variant.actions for case in site.versions.cases}
    assert (counts[:2], sum(counts)) == ((18, 20), 68)
    assert len(chips(site)) == 1 + sum(map(int.__ne__, counts, site.versions.start.variant.actions))


def test_totals_that_can_no_longer_be_kept_are_set_aside_and_every_screen_opens(site, folder):
    site.post("/totals", keep="on")
    site.post("/set", key="effects.brume", value="4")
    assert site.played.value_of("effects.rosee") == 1
    (folder / "jeu.csv").write_text(DECK.replace("Rosée;Effet;3", "Rosée;Effet;1"))
    assert "Keep the totals — the other cards cannot make room" in set_aside(site)
    for screen in ("/cards", "/game", "/studies", "/playtests", "/deck"):
        site.get(screen)
    site.post("/take-back", field="keep_size")
    assert (set_aside(site), site.played.settings) == ("", {"effects.brume": 4})


@pytest.mark.parametrize("value", ["-1", "1.5", "beaucoup", "3..5", "9" * 5000])
def test_a_bad_value_changes_nothing_and_is_refused_in_the_words_of_the_page(site, value):
    said = site.refusal("/set", key="effects.brume", value=value)
    assert re.search('knob=effects.brume">Copies of Brume</a>', said)
    assert not re.search(r"--|effects\.", words(said))
    assert not site.workshop.state.memory.history.can_move(-1)


def test_a_case_that_cannot_be_dealt_says_so_and_the_others_are_played(site):
    site.post("/set", key="actions.tir", value="6")
    assert site.get("/").count("Cannot be dealt</span>") == 2 * 3  # 7 and 8 players
    site.post("/set", key="spirit_hp_offset", value="-12")
    assert "spirit_hp_offset" not in words(site.get("/").partition('id="same-figures"')[0])


def test_a_house_rule_is_played_beside_a_changed_card_and_every_screen_opens(site):
    key, rule = next(iter(house_keys(site.played.file.deck).items()))
    site.post("/set", key=key, value="true")
    site.post("/cards/edit", **CURSE)
    assert len(chips(site)) == 2 and rule in site.played.variant.played.cards
    for screen in ("/", "/print", "/cards"):
        assert words(rule.name) in words(site.get(screen))
    assert 'id="texts"' in site.get("/texts")
    assert 'id="moment"' in site.get("/cards/edit", **CURSE | {"name": "Autre"})


def test_changes_survive_a_restart_and_are_saved_once_beside_the_file(site, open_site, folder):
    site.post("/cards/edit", **CURSE)
    edits = {"effects.malediction": 4, "card.brume.1.value": -3, "rules.fury_every": "round", "hand.tir": 0}
    for key, value in (
        edits | {"spirit_hp.languenoire.5": 9, "bots": "sharks", "bot.sharks.hunter": 50}
    ).items():
        site.post("/set", key=key, value=value)

    again = open_site()
    assert again.played.match.key == site.played.match.key != again.versions.start.match.key
    for _click in range(2):
        again.post("/save")
    (version,) = folder.glob("jeu-*.xlsx")
    assert (folder / "jeu.csv").read_text() == DECK
    assert (
        play(Scenario.build(version).match, 0, 200).to_bytes() == play(site.played.match, 0, 200).to_bytes()
    )


def test_a_setting_whose_card_is_gone_is_named_and_comes_back_with_it(site, folder):
    site.post("/set", key="effects.rosee", value="5")
    (folder / "jeu.csv").write_text(DECK.replace("Rosée", "Givre"))
    assert "A setting of Rosée: 5 — its card is no longer in the deck." in set_aside(site)
    assert (chips(site), site.played.settings) == ([], {})
    (folder / "jeu.csv").write_text(DECK)
    assert (set_aside(site), site.played.settings) == ("", {"effects.rosee": 5})


def test_a_value_copied_into_the_workbook_is_no_longer_a_change(site, folder):
    site.post("/set", key="effects.brume", value="5")
    site.post("/cards/edit", **CURSE | {"card": "effect.rosee", "name": "Givre", "copies": "3"})
    copied = DECK.replace("Brume;Effet;2", "Brume;Effet;5").replace(
        "Rosée;Effet;3;;pv;1", "Givre;Effet;3;tous;pv;-2"
    )
    (folder / "jeu.csv").write_text(copied)
    assert (chips(site), set_aside(site)) == ([], "")
    (folder / "jeu.csv").write_text(copied.replace("Brume;Effet;5", "Brume;Effet;6"))
    site.catch_up()
    assert site.played.value_of("effects.brume") == 6


def test_a_later_edit_of_the_same_cell_wins_until_the_designer_insists(site, folder):
    site.post("/set", key="effects.brume", value="5")
    site.post("/cards/edit", **CURSE | {"card": "effect.rosee", "name": "Rosée", "copies": "3"})
    (folder / "jeu.csv").write_text(DECK.replace("Brume;Effet;2", "Brume;Effet;1").replace("pv;1", "pv;2"))
    assert "has gone from “2” to “1”" in set_aside(site) and "Rosée has changed" in set_aside(site)
    assert site.played.match.key == site.versions.start.match.key
    site.post("/insist", field="settings", key="effects.brume")
    site.post("/insist", field="cards", key="effect.rosee")
    assert (chips(site), set_aside(site)) == (["Changed card: Rosée", "Brume ×5 in place of ×1"], "")


def test_pv_that_the_workbook_fixes_set_a_slider_aside(site, folder):
    site.post("/set", key="spirit_hp_offset.languenoire", value="-3")
    (folder / "jeu.csv").write_text(f"{DECK}spirit_hp;Réglage;;;;19\n")
    assert "every Esprit's PV are fixed at 19" in set_aside(site)
    site.post("/insist", field="settings", key="spirit_hp_offset.languenoire")
    assert (set_aside(site), site.played.variant.hp_of("languenoire")) == ("", 16)


def test_an_offer_joins_the_other_changes_and_plays_the_pv_that_it_promised(site, folder):
    studied = site.played
    (folder / "jeu.csv").write_text(f"{DECK}spirit_hp_offset;Réglage;;;;6\n")
    site.post("/set", key="actions.tir", value="14")
    site.post("/cards/edit", **CURSE | {"card": "effect.rosee"})
    for settings in ({"spirit_hp.languenoire.5": 13}, {"effects.rosee": "1"}):
        site.workshop.edit(lambda versions, offer=Loadable("", settings): loading(versions, studied, offer))  # noqa: B008
    assert site.played.variant.hp_of("languenoire") == 13
    assert (site.played.value_of("actions.tir"), site.played.value_of("effects.malediction")) == (14, 1)
    assert any(chip.endswith("13 in play") for chip in chips(site))


def test_targets_and_the_designers_table_survive_every_version(open_site, folder):
    site = open_site()
    site.post("/targets", measure="escape", low="40")
    site.post("/set", key="bots", value="sharks")
    site.post("/set", key="bot.sharks.hunter", value="50")
    site.post("/table")
    assert chips(site) == []
    site.post("/deck/new")
    (folder / "autre.csv").write_text(DECK)
    for name in ("autre.csv", "", "my-game.xlsx"):
        site.post("/deck", name=name)
        site = open_site()
        assert "escape>=40%" in site.versions.draft.targets
        assert site.versions.start.settings == site.played.settings == {"bot.sharks.hunter": 50}


def test_a_difference_never_mixes_another_table_with_another_game(site):
    def seated():
        return [(one.roster.typed, one.match.bot_settings) for one in site.versions.cases[0].scenarios]

    site.post("/set", key="bots", value="sharks")
    site.post("/set", key="bot.sharks.hunter", value="50")
    assert seated() == [("sharks", {"bot.sharks.hunter": 50}), ("mixed", {})]
    site.post("/set", key="actions.tir", value="14")
    assert seated() == [("sharks", {"bot.sharks.hunter": 50})] * 2


def test_a_target_is_changed_alone_and_crossed_ends_are_refused_in_words(site):
    assert "Turns: “At least” (18) is over “At most” (15)" in words(
        site.refusal("/targets", measure="turns", low=18, high=15)
    )
    site.post("/targets", measure="turns", low="18", high="25")
    assert site.versions.draft.targets == ["escape>=60%", "no_winner<=5%", "turns=18..25"]
    for measure in ("escape", "no_winner", "turns"):
        site.post("/targets", measure=measure)
    assert 'class="target"' not in site.get("/")


def with_figures(site, **query):
    return until(lambda: 'data-games="0"' not in (page := site.get("/", **query)) and page)


def test_any_measure_can_be_shown_and_aimed_at(site):
    site.post("/targets", measure="useful.tir", high="1")
    assert "useful.tir<=1%" in site.versions.draft.targets
    grid = re.search('id="grid".*?</section>', with_figures(site, measure="useful.tir"), re.DOTALL)[0]
    assert "“Tir” does its job, case by case" in words(grid) and "case missed" in grid


def test_a_chosen_case_shows_its_own_mark_and_the_command_runs_twice_with_the_targets(site):
    site.post("/targets", measure="escape", low="30")
    site.post("/cards/edit", **CURSE | {"0.value": "1"})
    tile = re.compile('id="tile-escape".*?</a>', re.DOTALL)
    page = with_figures(site)
    assert "✗" in tile.search(page)[0]
    assert "✓ target met" in words(tile.search(with_figures(site, case="languenoire.8"))[0])
    site.desk.stop_games()
    command = shlex.split(html.unescape(re.search('id="command">(.*?)<', page)[1]))
    assert "escape>=30%" in command
    assert answer(*command[command.index("sweep") :]) == answer(*command[command.index("sweep") :])


def test_a_changed_or_linked_knob_is_in_sight_when_the_screen_opens(site):
    def opened(**query):
        return set(re.findall(r'<details id="group-(\w+)" open>', site.get("/", **query)))

    assert opened() == {"spirit", "actions"}
    assert opened(knob="effects.brume") == {"spirit", "actions", "effects"}
    changes = {
        "spirit_hp.languenoire.4": 9,
        "rules.fury_every": "round",
        "card.rosee.1.value": 3,
        "stations": 2,
    }
    for key, value in changes.items():
        site.post("/set", key=key, value=value)
    assert opened() == {"spirit", "actions", "table", "readings", "numbers", "others"}
    assert all(f'id="knob-{key}"' in site.get("/") for key in changes)
    site.post("/language", language="fr")
    assert not re.search(r"au lieu de (à|d')", " ".join(chips(site)))


def test_the_count_of_games_is_that_of_the_figures_though_more_come_meanwhile(site, monkeypatch):
    monkeypatch.setattr(LiveRun, "watch", lambda *_: None)
    monkeypatch.setattr(LiveRun, "games", 400)
    assert 'id="games" data-games="0"' in site.get("/")


def test_versions_go_by_their_names_until_the_designer_moves_one_and_are_compared_so(site, folder):
    for name in ("jeu-v10.csv", "jeu-2026-03-01.csv", "jeu-v2.csv", "jeu 12.01.2026.csv"):
        (folder / name).write_text(f"{DECK}bot.mixed.casual;Réglage;;;;{len(name)}\n")
    site.post("/deck/earlier", name="jeu-2026-03-01.csv")
    order = ["jeu.csv", "jeu-v2.csv", "jeu-v10.csv", "jeu-2026-03-01.csv", "jeu 12.01.2026.csv"]
    assert re.findall('name="version" value="(.*?)"', site.get("/deck")) == ["", *order]
    site.post("/set", key="bot.mixed.hunter", value="7")
    site.post("/table")
    site.post("/studies", kind="versions", version=[order[4], order[3], ""], games="20")
    with site.opened(site.finish_study()) as run:
        assert run.spec.names == ["Built-in deck", *order[3:]]
        assert all(cell.scenario.match.bot_settings == {"bot.mixed.hunter": 7} for cell in run.cells)


@pytest.mark.parametrize(
    ("given", "kept"),
    [(unicodedata.normalize("NFD", "Règles de l'été, v1.2"), "Règles de l'été, v1.2"), (".a:b?", "-a-b-")],
)
def test_an_upload_keeps_its_name_as_far_as_every_system_allows(site, given, kept):
    site.post("/deck/copy", file=(io.BytesIO(DECK.encode()), f"{given}.csv"))
    assert site.played.file.name == f"{kept}-copy.csv"


def test_the_cards_screen_gives_each_cards_worth_and_starts_the_study_of_remedies(site):
    site.post("/set", key="bots", value="random")
    page = until(lambda: "Changes the winner" in (page := site.get("/cards")) and page)
    assert "Gain" in page and 'name="kind" value="cards"' in page
    site.post("/set", key="card.brume.1.value", value="-3")
    site.post("/studies", kind="cards", players="4", games="1500")
    name = site.finish_study()
    assert "Brume" in words(site.get("/study", name=name))
    site.post("/set", key="card.brume.bonus.cards", value="2")
    assert "draw 2 cards" in words(site.get("/cards")) and len(chips(site)) == 3
