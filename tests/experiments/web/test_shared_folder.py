"""Files that are busy, full, damaged, old, or written by someone else too. And games that are slow."""

import errno
import json
import shutil
import threading
from pathlib import Path

import pytest

from experiments import files
from experiments.studies import live
from experiments.web.parts import moment
from experiments.web.screens import deck, game
from experiments.web.workshop.folder import OWN, Folder
from experiments.web.workshop.memory import MemoryFile
from sim.problems import InputError
from tests.experiments.web.conftest import CURSE, DECK, chips, set_aside, until, words

MEMORY = f"{OWN}/workshop.json"


@pytest.fixture
def held(monkeypatch):
    """The names of the files that another program holds."""
    names = set()

    def unless_held(work):
        def attempt(path, *others):
            if path.name in names:
                raise OSError(errno.EBUSY, "held")
            return work(path, *others)

        return attempt

    monkeypatch.setattr(files, "WAIT_SECONDS", 0)
    monkeypatch.setattr("experiments.web.workshop.state._RETRY_SECONDS", 1e-6)
    for name in ("_read", "_replace"):
        monkeypatch.setattr(files, name, unless_held(getattr(files, name)))
    return names


def test_a_busy_spreadsheet_is_played_as_last_read_and_followed_once_it_is_free(open_site, folder, held):
    (folder / "jeu.csv").write_text(DECK)
    site = open_site("jeu.csv")
    held.add("jeu.csv")
    (folder / "jeu.csv").write_text(DECK.replace("Effet;2", "Effet;4"))
    for _look in range(3):
        assert 'id="busy"' in (page := site.get("/")) and 'id="balance"' in page
    assert 'id="busy"' in open_site().get("/")
    held.clear()
    assert 'id="busy"' not in site.get("/")
    assert site.played.value_of("effects.brume") == 4


def test_a_busy_memory_is_waited_for_and_never_called_damaged(site, open_site, folder, held):
    site.post("/set", key="actions.tir", value="14")
    held.add("workshop.json")
    site.post("/set", key="player_hp", value="3")
    assert "not kept yet" in site.get("/")
    again = open_site()
    assert "the workshop waits for it" in again.get("/")
    again.refusal("/set", key="player_hp", value="9")
    held.clear()
    assert 'id="unkept"' not in site.get("/") + again.get("/")
    assert again.played.settings == {"actions.tir": 14, "player_hp": 3}
    assert [path.name for path in (folder / OWN).iterdir()] == ["workshop.json"]


def test_a_full_disk_is_named_and_loses_nothing(site, folder, monkeypatch):
    def fill(*_):
        raise OSError(errno.ENOSPC, "full")

    site.post("/set", key="actions.tir", value="14")
    for writing in (
        "experiments.files._replace",
        "openpyxl.Workbook.save",
    ):  # the second writes drafts of its own
        with monkeypatch.context() as full:
            full.setattr(writing, fill)
            assert "the disk is full" in site.refusal("/save")
    site.post("/save")
    assert len(list(folder.glob("*.xlsx"))) == 1


def test_two_workshops_on_one_folder_keep_each_others_work(open_site, folder, held):
    (folder / "jeu.csv").write_text(DECK)
    hers, his = open_site("jeu.csv"), open_site("")
    hers.post("/set", key="effects.brume", value="5")
    held.add("workshop.json")
    his.post("/set", key="actions.tir", value="14")
    held.clear()
    hers.post("/targets", measure="escape", low="40")
    for site in (his, hers):
        site.catch_up()
    assert (his.played.settings, his.versions.draft.targets[0]) == ({"actions.tir": 14}, "escape>=40%")
    written = (folder / MEMORY).stat().st_mtime_ns
    assert (chips(hers), chips(his)) == (["Brume ×5 in place of ×2"], ["Tir ×14 in place of ×11"])
    assert (folder / MEMORY).stat().st_mtime_ns == written  # they do not answer each other for ever


def test_a_setting_that_the_bots_have_lost_is_set_aside(open_site, folder):
    shutil.copytree(Path(__file__).with_name("format_1"), folder, dirs_exist_ok=True)
    memory = folder / MEMORY
    memory.write_text(memory.read_text().replace('"bot.sharks.hunter": 50.0', '"bot.vulture.patience": 12'))
    site = open_site()
    assert "no longer have this setting" in set_aside(site)
    assert site.played.settings["effects.brouillard"] == 5


def test_the_folder_of_the_release_opens_whole(open_site, folder):
    shutil.copytree(Path(__file__).with_name("format_1"), folder, dirs_exist_ok=True)
    for site in (open_site(), open_site()):  # the second reads what the first wrote
        settings = {
            "bot.sharks.hunter": 50,
            "effects.brouillard": 5,
            "player_hp": 5,
            "spirit_hp.languenoire.4": 9,
        }
        assert (site.played.settings, site.versions.start.roster.typed, set_aside(site)) == (
            settings,
            "sharks",
            "",
        )
        effects = [
            (c.name, c.copies, c.text) for c in site.played.variant.played.cards if c.type.value == "effect"
        ]
        assert effects == [("Brouillard", 5, ""), ("Rosée", 3, "Regagnez 2 PV.")]
        assert site.versions.draft.targets == ["escape>=40%", "turns=12..20"]
        assert "1 game noted" in site.get("/playtests")
    assert json.loads((folder / MEMORY).read_text())["format"] == 2
    site.post("/redo")
    assert site.played.value_of("actions.tir") == 14
    while site.workshop.state.memory.history.can_move(-1):
        site.post("/undo")
    assert chips(site) == []
    site.post("/deck", name="")
    assert site.played.value_of("actions.bandage") == 7


def test_a_damaged_memory_is_kept_aside_and_a_newer_one_is_left_alone(open_site, folder):
    (folder / OWN).mkdir()
    (folder / MEMORY).write_text('{"format": 1, "histories": {"": {"drafts": [')
    assert "workshop-damaged.json" in open_site().get("/studies")
    assert (folder / OWN / "workshop-damaged.json").read_text().endswith("[")
    (folder / MEMORY).write_text(json.dumps({"format": 3}))
    with pytest.raises(InputError, match="newer"):
        open_site()
    assert json.loads((folder / MEMORY).read_text()) == {"format": 3}


@pytest.mark.parametrize(
    "fault",
    [
        {"settings": None},
        {"settings": {"player_hp": {"value": [3]}}},
        {"cards": {"effect.brume": {"value": {"name": None}}}},
        {"cards": {"effect.brume": {"value": {"text": ""}, "was": {}}}},
        {"cards": {"effect.brume": {"value": None, "was": {"type": "brume", "name": "Brume"}}}},
        {"table": {"bots": []}},
        {"seed": -1},
        {"targets": ["beaucoup"]},
        {"keep_size": "false"},
    ],
)
def test_changes_of_the_wrong_shape_are_kept_aside_too(folder, fault):
    (folder / OWN).mkdir()
    for draft, is_damaged in (({"seed": 3}, False), (fault, True)):
        histories = {"": {"drafts": [draft], "position": 0}}
        (folder / MEMORY).write_text(json.dumps({"format": 2, "histories": histories}))
        memory, notices = MemoryFile(Folder(folder)).read()
        assert (bool(notices), memory is None) == (is_damaged, is_damaged)


def test_a_spreadsheet_that_has_gone_since_the_last_time_is_named(open_site, folder):
    (folder / "jeu.csv").write_text(DECK)
    open_site("jeu.csv")
    (folder / "jeu.csv").unlink()
    assert "jeu.csv is no longer in this folder" in open_site().get("/studies")


def test_no_request_waits_for_a_game(site, monkeypatch):
    released = threading.Event()

    def slowly(play):
        return lambda *words, **options: released.wait(600) and play(*words, **options)

    slow = [(live, "play"), (moment, "play"), (game, "SteppedGame"), (deck, "findings")]
    for module, name in slow:
        monkeypatch.setattr(module, name, slowly(getattr(module, name)))
    monkeypatch.setattr("experiments.web.workshop.sitting.SteppedGame", game.SteppedGame)
    try:
        site.post("/cards/edit", **CURSE | {"name": "Lenteur"})
        site.post("/seat", players="4", spirit="random")
        screens = ("/", "/cards", "/cards/edit?card=effect.accalmie", "/game", "/seat", "/deck", "/studies")
        assert [site.open(screen).status_code for screen in screens] == [200] * len(screens)
        site.post("/undo")
    finally:
        released.set()
    assert "You are" in words(site.get("/seat"))
    until(lambda: 'data-games="0"' not in site.get("/"))
