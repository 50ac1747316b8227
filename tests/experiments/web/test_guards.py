"""Another site can neither read nor drive the workshop, and nothing leads out of its folder or runs code."""

import io
import json
import sqlite3
import threading
from pathlib import Path

import pytest

from experiments.web.guards import stored_address
from sim.problems import InputError
from strategies.plugins import plugin
from strategies.roster import parse_roster
from tests.commands import answer, refusal
from tests.experiments.web.conftest import KEY, until

STRANGERS = [
    {"Host": "rebound.example"},
    {"Host": "localhost.example"},
    {"Host": "localhost:81"},
    {"Origin": "http://elsewhere.example"},
    {"Origin": "http://localhost:81"},
    {"Origin": "https://localhost"},
    {"Origin": "null"},
    {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    {"Sec-Fetch-Site": "same-site", "Sec-Fetch-Dest": "iframe"},
]


def test_strangers_are_refused_at_every_address(site):
    addresses = [rule.rule for rule in site.client.application.url_map.iter_rules() if not rule.arguments]
    assert {"/", "/set", "/studies"} <= set(addresses)
    for headers in STRANGERS:
        for address in [*addresses, "/static/main.js", "/undo", "/nowhere"]:
            for method in ("GET", "POST", "OPTIONS"):
                form = {"key": "player_hp", "value": "9"}
                response = site.open(address, method=method, headers=headers, data=form)
                assert (response.status_code, response.text) == (403, "403 Forbidden\n"), (address, headers)
    assert site.played.settings == {}


def test_without_the_key_nothing_is_shown_or_done(site, folder):
    door = site.client.get("/").text
    addresses = [rule.rule for rule in site.client.application.url_map.iter_rules() if not rule.arguments]
    for start in ("", f"/{KEY[:-1]}0", f"/{KEY[:8]}", f"/{KEY}x", "/é"):
        for address in [*addresses, "/static/main.js", "/undo", "/reports/a/report.html"]:
            for method in ("GET", "POST"):
                response = site.client.open(
                    start + address, method=method, data={"key": "player_hp", "value": 9}
                )
                assert (response.status_code, response.text) == (403, door)
    assert KEY not in door + site.client.get("/proof?1").text
    assert not site.workshop.state.memory.history.can_move(-1)
    assert "Set-Cookie" not in site.open("/").headers


def stored(site, name):
    with site.client.application.app_context():
        return stored_address(name)


def test_a_report_that_anyone_may_have_edited_is_never_told_the_key(site, folder):
    answer("simulate", "--games", 10, "--out", "reçu")
    address = stored(site, "reçu/report.html")
    listing = site.open("/studies")
    assert address in listing.text and KEY not in address
    assert listing.headers["Referrer-Policy"] == "strict-origin"
    with site.open(address) as report:
        assert report.status_code == 200
    with site.open(address.replace("report.html", "tables.xlsx")) as beside:
        assert beside.status_code == 200
    game = site.open(address.replace("report.html", "game?game=3"))
    assert game.location == "/game?game=3&run=re%C3%A7u"
    own_key = address[:33]
    for other in (f"{own_key}/", f"{own_key}/reports/autre/cells.csv", "/reports/reçu/report.html"):
        assert site.open(other).status_code == 403
    assert site.open("//reports/reçu/report.html").status_code == 403
    assert KEY not in site.open(stored(site, "gone/report.html")).text


def test_our_own_page_and_a_followed_link_are_let_in(site):
    own = {"Origin": "http://localhost", "Sec-Fetch-Site": "same-origin"}
    assert (
        site.open("/set", method="POST", data={"key": "player_hp", "value": "9"}, headers=own).status_code
        == 303
    )
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert site.open("/studies", headers=link).status_code == 200
    assert site.open("/undo", method="POST", headers=link).status_code == 403


def test_no_name_leads_out_of_the_working_folder(site, folder):
    outside = folder.parent / "outside"
    answer("simulate", "--games", 10, "--out", outside)
    (outside / "jeu.csv").write_text("nom;exemplaires\nTir;12\n")
    (folder / "link").symlink_to(outside)
    (folder / "link.csv").symlink_to(outside / "jeu.csv")
    (folder / "private.csv").write_text("not of a run")
    for run in ("../outside", str(outside), "link"):
        assert site.open("/study", query_string={"name": run}).status_code == 400
        assert site.open("/game", query_string={"run": run}).status_code == 400
        assert site.open(stored(site, f"{run.lstrip('/')}/report.html")).status_code in (400, 404)
    assert site.open(stored(site, "private.csv")).status_code == 404
    for deck in ("../outside/jeu.csv", str(outside / "jeu.csv"), "link.csv"):
        site.refusal("/deck", name=deck)
        site.refusal("/set", key="deck", value=deck)
    (outside / "a.bot").write_text("{}")
    (folder / "link.bot").symlink_to(outside / "a.bot")
    for bot in ("../outside/a.bot", str(outside / "a.bot"), "link.bot", "link/a.bot"):
        assert "not a trained bot" in site.refusal("/set", key="bots", value=f"mixed,{bot}")
    assert "link" not in site.workshop.folder.runs()

    site.post("/deck/copy", file=(io.BytesIO(b"nom;exemplaires\nTir;12\n"), "../../up.csv"))
    assert (folder / "up-copy.csv").is_file()
    assert sorted(path.name for path in folder.parent.iterdir()) == [folder.name, "outside"]


@pytest.fixture
def plug_in(folder):
    """A bot that leaves a mark when its file is run."""
    source = (Path(__file__).parents[2] / "released" / "plug_in.py").read_text()
    (folder / "mine.py").write_text(f"{source}\nopen('ran', 'w').close()\n1 / 0  # {folder.parent.name}\n")
    with pytest.raises(InputError):  # before its bots are compiled, which takes long
        parse_roster("mine.py:veteran")
    (folder / "ran").unlink()  # so it does leave one
    (folder / "mine.py").write_text((folder / "mine.py").read_text() + "# changed, since loading is cached\n")
    return "mine.py:veteran"


def test_no_form_runs_a_plug_in(site, folder, plug_in):
    site.refusal("/set", key="bots", value=plug_in)
    site.refusal("/deck/copy", file=(io.BytesIO(b"print()"), "mine.py"))
    (folder / "study.toml").write_text(f'bots = "{plug_in}"\n[vary]\nplayers = "3..4"\n')
    site.refusal("/studies", kind="sweep", study="study.toml")
    sheet = f"nom;type;valeur\nbots;réglage;{plug_in}\n"
    site.post("/deck/copy", file=(io.BytesIO(sheet.encode()), "jeu.csv"))
    assert 'id="broken-deck"' in site.get("/")
    assert not (folder / "ran").exists()


def test_a_serving_process_loads_no_plug_in_by_any_way(folder, plug_in, monkeypatch):
    monkeypatch.setattr(plugin, "REFUSED", threading.Event())
    plugin.REFUSED.set()
    assert "not run here" in refusal("simulate", "--bots", plug_in)
    assert not (folder / "ran").exists()


def test_a_stored_run_that_holds_a_plug_in_is_listed_but_never_loaded(site, folder, plug_in):
    answer("simulate", "--games", 10, "--bots", "hunter", "--out", "received")
    with sqlite3.connect(folder / "received" / "results.sqlite") as database:
        roster = [
            {
                "label": "hunter",
                "name": "veteran",
                "file": "mine.py",
                "source": (folder / "mine.py").read_text(),
            }
        ]
        database.execute("UPDATE notes SET json = ? WHERE name LIKE 'bots %'", [json.dumps(roster)])
    assert "/reports/received/report.html" in site.get("/studies")
    report = site.open(stored(site, "received/report.html"))
    assert report.headers["Content-Security-Policy"].startswith("sandbox ")
    report.close()
    site.get("/study", name="received")
    assert 'id="refused"' in until(
        lambda: "data-pending" not in (page := site.open("/game?run=received").text) and page
    )
    assert not (folder / "ran").exists()
