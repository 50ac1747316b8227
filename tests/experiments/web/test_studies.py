"""Studies started in the page are the command line's stored runs."""

import html
import lzma
import re
import shlex

import pytest

from experiments.language import _, speaking
from experiments.running.store import DATABASE
from experiments.scenario import DeckFile, Scenario
from experiments.web.parts.bot_tables import table_choices
from experiments.web.wording import option_label
from experiments.web.workshop.jobs import Job
from tests.commands import answer
from tests.experiments.running.sweeps import learnt_from
from tests.experiments.running.test_stored import FORMAT_1
from tests.experiments.web.conftest import set_aside, words

SMALL = {"players": "4", "spirit": "tranchemoelle"}


def test_a_study_that_is_stopped_resumes_after_a_restart_with_the_cards_that_it_began_with(open_site, folder):
    (folder / "jeu.csv").write_text("nom;exemplaires\nTir;12\n")
    site = open_site("jeu.csv")
    site.post("/set", key="player_hp", value="3")
    site.post("/studies", kind="sweep", study="stations", games="300", players="4")
    assert "A study is running" in site.refusal("/studies", kind="audit")
    site.post("/studies/stop")
    name = site.finish_study()
    assert answer("report", name)["finished"] is False
    assert "Sweep · stopped, with its games kept Resume" in words(site.get("/studies"))
    assert "unfinished Resume" in words(site.get("/study", name=name))

    (folder / "jeu.csv").write_text("nom;exemplaires\nTir;20\n")
    site = open_site()
    site.post("/studies/resume", name=name)
    site.finish_study()
    stored = (folder / name / "cells.csv").read_text()
    (folder / "jeu.csv").write_text("nom;exemplaires\nTir;12\n")
    answer(
        "sweep",
        "--deck",
        "jeu.csv",
        "--study",
        "stations",
        "--set",
        "player_hp=3",
        "--games",
        300,
        "--players",
        4,
        "--out",
        "typed",
    )
    assert stored == (folder / "typed" / "cells.csv").read_text()
    site.post("/studies", kind="runs", version=["typed", name])
    assert "typed" in html.unescape(site.get("/study", name=site.finish_study()))


def test_a_proposal_loads_into_the_sliders(site):
    site.post("/targets", measure="escape", low="30")
    for measure in ("turns", "no_winner"):
        site.post("/targets", measure=measure)
    site.post("/studies", kind="tune", only=["spirit_hp", "readings"], games="200", **SMALL)
    name = site.finish_study()
    changes = answer("report", name)["proposal"]["changes"]
    assert changes
    assert 'value="proposal-1"' in site.get("/study", name=name)
    assert "4 players · Tranchemoelle" in words(site.get("/studies"))
    workbook = next(
        link for link in links(site.get("/study", name=name), "/reports/") if link.endswith(".xlsx")
    )
    with site.open(workbook) as proposal:
        assert proposal.data.startswith(b"PK")
    to_print = words(site.get(links(site.get("/study", name=name), "/print?name=")[0]))
    printed = answer("print", f"{name}/proposal.xlsx", "--out", "typed.pdf")
    assert " ".join(["Tranchemoelle", *map(str, printed["spirit_hp"]["Tranchemoelle"].values())]) in to_print
    assert all(words(rule) in to_print for rule in printed["rules"])
    site.post("/study/load", name=name, offer="proposal-1")
    assert site.played.settings == changes


def links(page, start):
    return [html.unescape(link) for link in re.findall(rf'href="(/[0-9a-f]+{re.escape(start)}[^"]*)"', page)]


def test_a_finding_says_how_sure_it_is_and_leads_to_its_game(site, monkeypatch):
    monkeypatch.setattr("experiments.studies.audit.audit.NAMED_TABLES", ["adaptive", "hunter,casual"])
    site.post("/studies", kind="audit", games="300", players="8", spirit="voracharnel")
    name = site.finish_study()
    findings, shown = answer("report", name)["findings"], words(site.get("/study", name=name))
    assert {"holding", "undecided"} <= {finding["status"] for finding in findings}
    for finding in findings:
        doubt = "" if finding["status"] == "holding" else f"[{finding['status']}]"
        assert words(f"{finding['text']} {doubt} {finding['reach']}") in shown
    finding = next(finding for finding in findings if finding["replay"])
    ending = answer(*shlex.split(finding["replay"])[1:])["lines"][-1]
    report = site.get(links(site.get("/study", name=name), "/reports/")[0])
    in_report = html.unescape(re.search('href="(game[?].*?)"', report)[1])
    for address in (links(site.get("/study", name=name), "/game?")[0], f"/{in_report}&run={name}"):
        assert words(f"What to watch for: {finding['text']}") in (watched := words(site.get(address)))
        assert ending in watched


def test_a_trained_bot_is_seated_gives_the_figures_of_its_command_and_stays_out_of_a_workbook(site, folder):
    site.post("/set", key="bots", value="regulars")
    site.post("/set", key="bot.regulars.hunter", value="7")
    (folder / "essai").mkdir()
    (file := folder / "essai" / "learnt.bot").write_text(
        learnt_from(Scenario.build(bots="random"), 200).source
    )
    among = "essai/learnt.bot,regulars,regulars,regulars"
    assert table_choices(site.versions)[among] == "trained bot “essai”, among: regulars"
    site.post("/set", key="bots", value=among)
    assert site.played.settings == {"bot.regulars.hunter": 7}
    assert "trained bot" in site.get("/game", players=4)
    page = site.get("/", case="tranchemoelle.4")
    while 'data-games="0"' in page:
        page = site.get("/", case="tranchemoelle.4")
    site.desk.stop_games()
    command = html.unescape(re.search(r'id="command">.*? (simulate .*?)<', page)[1])
    shown = re.search(r'id="tile-escape".*?data-value="(.*?)"', page, re.DOTALL)[1]
    assert answer(*shlex.split(command))["outcomes"]["escape"]["rate"] == float(shown)

    site.post("/studies", kind="train", games="200", **SMALL)
    assert "guest" in site.get("/study", name=site.finish_study())
    site.post("/save")
    assert "saved without it" in site.get("/studies")
    (saved,) = folder.glob("*.xlsx")
    assert DeckFile.load(saved).settings == {"bots": "regulars", "bot.regulars.hunter": 7}
    file.unlink()
    site.post("/set", key="player_hp", value="3")
    assert "not a trained bot" in set_aside(site)


def test_the_audit_counts_minutes_at_the_pace_given_and_draws_no_chart_that_nobody_opens(site, folder):
    site.post("/studies", kind="audit", pace="61", games="300", **SMALL)
    assert site.desk.jobs.latest.over.wait(600)
    assert "“Minutes a turn, at your table”: give a time above 0" in words(site.get("/studies"))
    site.post("/studies", kind="audit", pace="3.5", games="300", **SMALL)
    name = site.finish_study()
    report = site.get(links(site.get("/study", name=name), "/reports/")[0])
    assert "A turn is taken to last 3.5 minutes" in report
    assert "<img" in report and not list((folder / name).rglob("*.png"))
    assert not re.search(
        r"--(minutes-per-turn|turns|hours|within)", words(re.sub("<code.*?</code>", "", report))
    )


def test_advice_names_the_screens_and_controls_of_the_page(site):
    site.post("/studies", kind="sweep", study="stations", games="5000", **SMALL)
    assert "“Studies → Tuning”" in words(site.get("/study", name=site.finish_study()))
    site.post("/studies", kind="tune", only=["hand"], games="200", **SMALL)
    advice = words(site.get("/study", name=site.finish_study()))
    assert "allow more with a slider of the Balance screen or “What may change”" in advice
    assert "--" not in advice


def test_a_tip_about_an_option_that_the_page_lacks_is_not_shown():
    job = Job("tune", "tuned")
    with speaking("en", option_label):
        job.inform(
            _("{@trials} {trials} {@games} {games} gives these results again.", trials="9", games="50")
        )
        job.inform(_("{@games} {games} gives these results again.", games="50"))
    assert job.lines == ["“Games” 50 gives these results again."]


def test_a_warning_is_still_shown_when_the_answer_is_ready(site):
    for name, players in (("before", "3..4"), ("after", "3..5")):
        answer("sweep", "--vary", f"players={players}", "--games", 100, "--out", name)
    site.post("/studies", kind="runs", version=["after", "before"])
    site.finish_study()
    assert "1 cell is in one run only, and is left out." in site.get("/studies")


@pytest.mark.parametrize("kind", ["audit", "tune"])
def test_a_study_of_release_1_is_marked_and_offers_no_game_to_watch(site, folder, kind):
    (folder / "old").mkdir()
    (folder / "old" / DATABASE).write_bytes(lzma.decompress((FORMAT_1 / f"{kind}.sqlite.xz").read_bytes()))
    assert "other rules or bots" in site.get("/studies")
    page = site.get("/study", name="old")
    assert 'id="outdated"' in page
    assert links(page, "/game?") == []
