"""Real games: noted, corrected and removed in the page, and kept through every version."""

import csv
import html
import re

import openpyxl
import pytest

from experiments.web.workshop.real_games import NOTED
from tests.commands import answer
from tests.experiments.web.conftest import DECK, chips, words

GAME = {"date": "2026-11-05", "players": "4", "spirit": "Languenoire", "turns": "13", "ending": "escape"}
ANNOTATED = """date,players,spirit,turns,ending,note,who came
2027-01-02,"Ana, Bo, Cy",Languenoire,12-14,escape,fine,one newcomer
idem,4,idem,9,all dead,,
,,,,,we changed the Horde from here on,
"""


def form(site, number=0):
    """The hidden fields of the screen, for the noted game of this number, latest first."""
    page = site.get("/playtests")
    games = re.findall('<button name="game" value="(.*?)"', page)
    return {"of": re.search('name="of" value="(.*?)"', page)[1], "game": games[number] if games else ""}


def note(site, **cells):
    site.post("/playtests", **GAME | cells, of=form(site)["of"])


def turns(site):
    site.get("/playtests")
    return sorted(game.turns for game in site.desk.real_games.counted)


def test_a_second_click_notes_and_removes_nothing_more_and_a_game_can_be_put_back(site):
    fields = GAME | {"of": form(site)["of"]}
    for _click in range(2):
        site.post("/playtests", **fields)
    note(site)  # the same again, on purpose
    note(site, turns="20")
    assert turns(site) == [13, 13, 20]
    fields = form(site, 2)
    for _click in range(2):
        site.post("/playtests/remove", **fields)
    assert turns(site) == [13, 20]
    for _click in range(2):
        site.post("/playtests/back")
    assert turns(site) == [13, 13, 20]


def test_a_note_stays_as_typed_and_the_evening_keeps_its_date(site, folder):
    for text in ("trop long", "idem", '=1+1; "oui"'):
        note(site, note=text)
    page = site.get("/playtests")
    assert [game.note for game in site.desk.real_games.counted] == ["trop long", "idem", '=1+1; "oui"']
    assert "'=1+1" in (folder / NOTED).read_text()
    assert 'name="date" value="2026-11-05"' in page


@pytest.mark.parametrize(
    ("cells", "said"),
    [({"spirit_killed": "no"}, "needs the Prime"), ({"turns": "", "ending": ""}, "at least")],
)
def test_a_game_that_cannot_have_been_is_refused(site, cells, said):
    assert said in site.refusal("/playtests", **GAME | cells)


def test_what_people_added_to_the_file_stays(site, folder):
    (folder / NOTED).write_text(ANNOTATED)
    note(site, minutes="35")
    first = form(site, 2)
    page = html.unescape(site.get("/playtests", game=first["game"]))
    assert "<option selected>Ana, Bo, Cy<" in page and 'name="turns" value="12-14"' in page
    typed = {
        "date": "2027-01-03",
        "players": "Ana, Bo, Cy",
        "turns": "12-14",
        "note": "fine",
        "spirit": "Voracharnel",
    }
    site.post("/playtests", **GAME | typed | first)
    assert list(csv.reader((folder / NOTED).read_text("utf-8-sig").splitlines())) == [
        ["date", "players", "spirit", "turns", "ending", "note", "who came", "minutes"],
        ["2027-01-03", "Ana, Bo, Cy", "Voracharnel", "12-14", "escape", "fine", "one newcomer", ""],
        ["2027-01-02", "4", "Languenoire", "9", "all dead", "", "", ""],
        ["", "", "", "", "", "we changed the Horde from here on", ""],
        ["2026-11-05", "4", "Languenoire", "13", "escape", "", "", "35"],
    ]
    assert "columns that are not read: who came" in words(site.get("/playtests"))


def test_a_layout_of_their_own_gets_its_game_or_is_left_alone(site, folder):
    (folder / NOTED).write_text("Jeu;Tours\nBalloon Rouge;11\nBelote;5\n")
    note(site)
    assert turns(site) == [11, 13]
    (folder / NOTED).write_text(boxes := "tours;fuite;dernier survivant;tous morts\n11;x;;\n")
    assert "would spoil it" in site.refusal("/playtests", **GAME)
    assert (folder / NOTED).read_text() == boxes


def test_another_log_of_the_folder_counts_while_it_is_ticked(site, folder):
    (folder / "réponses.csv").write_text("Combien de joueurs ?;Combien de tours ?\n4;17\n")
    assert turns(site) == []
    for ticked, counted in (({"counts": "on"}, [17]), ({}, [])):
        site.post("/playtests/log", name="réponses.csv", **ticked)
        assert turns(site) == counted


def test_a_game_against_an_esprit_of_another_version_is_kept_and_blocks_nothing(site):
    spirit = {
        "type": "spirit",
        "0.when": "furie",
        "0.target": "victimes",
        "0.operation": "pv",
        "0.value": "-1",
    }
    site.post("/cards/edit", name="Croque", **spirit)
    note(site, spirit="Croque")
    note(site, turns="20")
    site.post("/take-back", field="all")
    site.post("/cards/edit", card="spirit.languenoire", name="Zombi", **spirit)
    note(site, spirit="Zombi", turns="30")
    assert "3 games noted · 1 not counted" in words(site.get("/playtests"))
    assert {game.spirit for game in site.desk.real_games.counted} == {"zombi"}
    site.post("/playtests/remove", **form(site, 2))
    assert (turns(site), len(site.desk.real_games.games)) == ([20, 30], 2)


def test_the_parties_sheet_goes_with_every_version_and_each_game_counts_once(open_site, folder):
    def edit(name, change):
        change((book := openpyxl.load_workbook(folder / name))["Parties"])
        book.save(folder / name)

    site = open_site()
    site.post("/deck/new")
    edit("my-game.xlsx", lambda sheet: [sheet.append(["5/1", 4, "Languenoire", n]) for n in (11, 12, 12, 14)])
    site.post("/set", key="actions.tir", value="14")
    site.post("/save")
    site.post("/deck", name=(version := site.desk.saved[1]))
    assert turns(site) == [11, 12, 12, 14]
    edit(
        version, lambda sheet: (sheet.delete_rows(3), sheet.cell(2, 4, 21), sheet.append(["6/1", 5, "", 30]))
    )
    edit("my-game.xlsx", lambda sheet: sheet.cell(5, 4, 15))
    for name in ("", "my-game.xlsx", version):
        site.post("/deck", name=name)
        assert turns(site) == [12, 15, 21, 30]
    (folder / "my-game.xlsx").unlink()
    assert turns(site) == [12, 14, 21, 30]


def test_a_calibration_becomes_the_table_of_every_version_and_wipes_nothing(open_site, folder):
    (folder / "jeu").mkdir()
    (folder / "jeu" / "Cartes.csv").write_text(DECK)
    (folder / "jeu" / "Parties.csv").write_text("joueurs;esprit;tours;fin\n4;Languenoire;13;fuite\n")
    site = open_site("jeu")
    for length in (14, 16):
        note(site, turns=length)
    site.post("/set", key="actions.tir", value="14")
    site.post("/studies", kind="calibrate", games="1500")
    fitted = answer("report", name := site.finish_study())
    assert (fitted["games"], fitted["observed"]["turns"]["value"]) == (3, (13 + 14 + 16) / 3)
    site.post("/study/load", name=name, offer="table-1")
    assert chips(site) == ["Tir ×14 in place of ×11"]
    site.post("/deck", name="")
    assert site.versions.start.settings == site.played.settings == fitted["settings"]
