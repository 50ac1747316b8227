"""Faults are planted in a deck, and the audit must name them, and nothing that is not there."""

import json
import shlex

import pandas as pd
import pytest

from experiments.auditing.faults import KINDS
from experiments.auditing.faults.fault import Gauge
from experiments.stats.intervals import Estimate
from tests.commands import answer, balloon

HEADER = "nom;type;exemplaires;quand;si;cible;opération;quoi;valeur"
TWINS = [f"Jumeau {n};Personnage;1;mise_en_place;;moi;piocher;;1" for n in range(20)]
PLANTED = [
    *TWINS[:18],
    "Le Titan;Personnage;1;permanent;;moi;modifier;pv_max;12",
    "La Dormeuse;Personnage;1;début_tour;tour > 500;moi;piocher;;1",
    "Apocalypse;Effet;2;immédiat;;tous;pv;;-99",
    "Brise;Effet;24;immédiat;;moi;piocher;;1",
]
CASE = ("--players", 4, "--spirit", "languenoire")


def audited(folder, rows, *options):
    (folder / "jeu.csv").write_text("\n".join([HEADER, *rows]), "utf-8")
    return answer("audit", "--deck", folder / "jeu.csv", "--out", folder / "audit", *options)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    return folder, audited(folder, PLANTED, *CASE, "--games", 800)


def finding(data, kind):
    return next(found for found in data["findings"] if found["kind"] == kind)


@pytest.mark.parametrize(
    ("kind", "subject"),
    [("dominant_character", "Le Titan"), ("deadly_effect", "Apocalypse"), ("never_fires", "La Dormeuse")],
)
def test_a_planted_fault_is_named_and_holds(planted, kind, subject):
    found = finding(planted[1], kind)
    assert found["subject"] == subject
    assert subject in found["text"]
    assert found["tests"]["fresh"]["status"] == "holding"
    assert found["tests"]["fresh"]["value"] != found["size"]["value"] or kind == "never_fires"
    assert found["tests"]["bots=search"] == {"status": "not_tested"}


def test_the_remedy_for_wipes_is_to_take_the_effect_out(planted):
    remedy = finding(planted[1], "no_winner")["remedy"]
    assert (remedy["change"], remedy["cures"]) == ("effects.apocalypse=0", True)


def test_findings_are_stored_and_at_most_ten(planted):
    folder, data = planted
    assert json.loads((folder / "audit" / "findings.json").read_text("utf-8"))["findings"] == data["findings"]
    assert len(data["findings"]) <= 10


def test_a_findings_command_gives_its_figure(planted):
    effect, wipes = finding(planted[1], "deadly_effect"), finding(planted[1], "no_winner")
    differences = answer(*shlex.split(effect["command"])[1:])["differences"]
    assert differences["wipe"]["value"] + differences["timeout"]["value"] == pytest.approx(
        effect["size"]["value"]
    )
    outcomes = answer(*shlex.split(wipes["command"])[1:])["outcomes"]
    assert outcomes["wipe"]["rate"] + outcomes["timeout"]["rate"] == pytest.approx(wipes["size"]["value"])
    assert answer(*shlex.split(wipes["replay"])[1:])["outcome"] == "wipe"
    assert "Apocalypse" in balloon(*shlex.split(effect["replay"])[1:]).out


def test_every_reading_and_the_horde_are_ranked(planted):
    folder, data = planted
    versions = [point["version"] for point in data["open_points"]]
    assert len({version.partition("=")[0] for version in versions if version.startswith("rules.")}) == 16
    assert "deck=horde-none.csv" in versions
    assert balloon("check", folder / "audit" / "horde-none.csv").code == 0


@pytest.mark.parametrize("table", ["spirit-hp", "spirit-hp-other-bots"])
def test_the_best_hp_bring_the_length_nearer_to_the_aim(tmp_path, table):
    answer("audit", *CASE, "--games", 200, "--turns", "4..6", "--bots", "hunter", "--out", tmp_path)
    (row,) = pd.read_csv(tmp_path / "tables" / f"{table}.csv").to_dict("records")
    assert row["Best PV"] < row["PV today"] == 15
    assert abs(row["Turns then"] - 5) < abs(row["Turns today"] - 5)


def test_it_resumes_and_redraws_to_the_same_findings(planted):
    folder, data = planted
    assert audited(folder, PLANTED, *CASE, "--games", 800) == data
    french = answer("report", folder / "audit", "--lang", "fr")["findings"]
    assert [found["size"] for found in french] == [found["size"] for found in data["findings"]]
    assert french[0]["text"].startswith("Contre Languenoire à 4 joueurs")


def test_identical_characters_give_no_finding(tmp_path):
    data = audited(tmp_path, TWINS, "--players", "3,8", "--spirit", "tranchemoelle", "--games", 300)
    assert data["findings"]
    assert [found for found in data["findings"] + data["other_findings"] if "Jumeau" in found["text"]] == []
    survives = finding(data, "spirit_survives")
    assert survives["tests"]["no_stand_ins"]["status"] == "holding"
    assert data["open_points"][0]["version"] == "rules.fury_every=round"


def test_one_card_among_stand_ins_is_not_left_alone_in_its_pile(tmp_path):
    assert balloon("new", tmp_path / "jeu.csv", "--lang", "fr").code == 0
    text = (tmp_path / "jeu.csv").read_text("utf-8")
    (tmp_path / "jeu.csv").write_text(
        text.replace("Vapeurs du marais", "Miasmes").replace("pv >= 3", ""), "utf-8"
    )
    options = ("--deck", tmp_path / "jeu.csv", "--players", 4, "--spirit", "tranchemoelle", "--games", 500)
    data = answer("audit", *options, "--set", "bot.hunter.never=esquive", "--out", tmp_path / "audit")
    assert finding(data, "no_winner")["tests"]["no_stand_ins"]["value"] < 0.6
    style = finding(data, "dominant_style")
    assert style["tests"]["no_stand_ins"]["status"] == "holding"
    again = answer(*shlex.split(style["command"])[1:])["differences"]["bot_lone"]
    assert again["value"] == pytest.approx(style["size"]["value"])


def test_the_hordes_command_runs_where_the_audit_did(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = answer(
        "audit", "--players", 4, "--spirit", "voracharnel", "--games", 300, "--bots", "hunter", "--out", "a"
    )
    horde = next(found for found in data["findings"] + data["other_findings"] if found["subject"] == "Horde")
    assert answer(*shlex.split(horde["command"])[1:])["any_difference"]


def test_findings_are_tested_with_search_when_asked(tmp_path):
    options = ("--players", 3, "--spirit", "tranchemoelle", "--games", 100, "--search-games", 30)
    tested = finding(answer("audit", *options, "--out", tmp_path), "spirit_survives")["tests"]["bots=search"]
    assert tested["status"] != "not_tested"
    assert tested["high"] - tested["low"] > 0.1


@pytest.mark.parametrize(
    ("interval", "side", "is_fault"),
    [
        ((1.5, 1.4, 1.6), 1, True),
        ((1.5, 0.9, 2.1), 0, False),
        ((1.2, 1.19, 1.21), 1, False),
        ((1.0, 0.9, 1.1), -1, False),
    ],
)
def test_a_fault_must_be_clear_and_large(interval, side, is_fault):
    gauge = Gauge(Estimate(*interval), "2", line=1.25, glaring=2, healthy=1)
    assert (gauge.side, gauge.is_fault) == (side, is_fault)


def test_the_manual_lists_every_kind(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "audit.md").read_text("utf-8")
    assert [kind.kind for kind in KINDS if f"`{kind.kind}`" not in manual] == []
