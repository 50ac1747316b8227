"""Faults are planted in a deck, and the audit must name them, and nothing that is not there."""

import json
import shlex

import pandas as pd
import pytest

from experiments.running.store import stored_run
from experiments.scenario.seating import at_table
from experiments.stats.intervals import Estimate
from experiments.studies.audit.evidence import Evidence
from experiments.studies.audit.faults import KINDS
from experiments.studies.audit.faults.fault import Gauge
from experiments.studies.audit.faults.shifts import AvoidedDeadlyEffect
from experiments.studies.audit.remedies import can_have_remedy
from sim.settings import READINGS
from tests.commands import answer, balloon, refusal

HEADER = "nom;type;exemplaires;quand;si;cible;opération;quoi;valeur"
TWINS = [f"Jumeau {n};Personnage;1;mise_en_place;;moi;piocher;;1" for n in range(20)]
PLANTED = [
    *TWINS[:18],
    "Le Titan;Personnage;1;mise_en_place;;moi;points;;12",
    "La Dormeuse;Personnage;1;début_tour;tour > 500;moi;piocher;;1",
    "Apocalypse;Effet;2;immédiat;;tous;pv;;-99",
    "Brise;Effet;24;immédiat;;moi;piocher;;1",
]
CASE = ("--players", 4, "--spirit", "languenoire")
PRINTED_FAULTS = ("no_chase", "idle_action", "rotting_action", "instant_hunt", "dominant_line")


def audited(folder, rows, *options):
    (folder / "jeu.csv").write_text("\n".join([HEADER, *rows]), "utf-8")
    return answer("audit", "--deck", folder / "jeu.csv", "--out", folder / "audit", *options)


def audited_planted(folder):
    """Remedies are searched for the planted cards, and not for what the printed game already has."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "experiments.studies.audit.audit.can_have_remedy",
            lambda found: can_have_remedy(found) and found.fault.kind not in PRINTED_FAULTS,
        )
        return audited(folder, PLANTED, *CASE, "--games", 400)


@pytest.fixture(scope="module")
def planted(tmp_path_factory):
    folder = tmp_path_factory.mktemp("planted")
    return folder, audited_planted(folder)


@pytest.fixture
def quick(monkeypatch):
    """One other table, and no training."""
    monkeypatch.setattr("experiments.studies.audit.audit.NAMED_TABLES", ["hunter,casual"])
    monkeypatch.setattr("experiments.studies.audit.audit.train", lambda schedule: None)


@pytest.fixture
def no_remedies(quick, monkeypatch):
    monkeypatch.setattr("experiments.studies.audit.audit.can_have_remedy", lambda finding: False)


def every(data):
    return data["findings"] + data["other_findings"]


def finding(data, kind):
    return next(found for found in every(data) if found["kind"] == kind)


def run(command):
    return answer(*shlex.split(command)[1:])


def unwary(*styles):
    """Such bots turn any Effet, and play much faster where many are deadly."""
    return [word for style in styles for word in ("--set", f"bot.{style}.foresight=0")]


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


def test_the_wipes_are_told_under_the_effect_and_share_its_remedy(planted):
    data = planted[1]
    effect, wipes = finding(data, "deadly_effect"), finding(data, "no_winner")
    assert effect in data["findings"]
    assert wipes in data["other_findings"]
    assert wipes["told_with"] == {"kind": "deadly_effect", "subject": "Apocalypse"}
    assert wipes["remedy"]["change"] == effect["remedy"]["change"]
    assert "apocalypse" in effect["remedy"]["change"]
    outcomes = answer(
        "simulate",
        "--deck",
        planted[0] / "jeu.csv",
        *CASE,
        "--set",
        effect["remedy"]["change"],
        "--games",
        2000,
    )["outcomes"]
    assert outcomes["wipe"]["rate"] < 0.05 < wipes["size"]["low"]


def test_a_remedy_takes_the_tests_of_its_finding(planted):
    effect = finding(planted[1], "deadly_effect")
    remedy = effect["remedy"]
    assert remedy["tests"].keys() == effect["tests"].keys() >= {"bots=novices", "bots=sharks"}
    for stage in remedy["tests"].keys() - {"bots=search"}:
        assert remedy["tests"][stage]["low"] > effect["tests"][stage]["value"]
    assert (effect["cases"], effect["retested"], remedy["retested"]) == (1, 1, 1)
    assert finding(planted[1], "never_fires")["remedy"]["change"].startswith("card.la_dormeuse.")


def test_a_finding_that_another_table_reverses_leaves_the_top_ten(tmp_path, no_remedies):
    """Those who hide never kill the Esprit; those who hunt do."""
    data = answer(
        "audit", *CASE, "--bots", "survivor", "--set", "max_turns=15", "--games", 100, "--out", tmp_path
    )
    survives = finding(data, "spirit_survives")
    assert survives in data["other_findings"]
    assert survives["depends_on"] == "bots"
    assert [survives["tests"][stage]["status"] for stage in ("fresh", "bots=hunter,casual")] == [
        "holding",
        "reversed",
    ]
    assert "reversed" not in [found["status"] for found in data["findings"]]
    assert "Findings that depend on the bots" in (tmp_path / "report.html").read_text("utf-8")
    assert "table" in [trial["kind"] for trial in data["playtest"]]


def test_one_table_that_disagrees_is_a_remark(tmp_path, no_remedies, monkeypatch):
    monkeypatch.setattr("experiments.studies.audit.audit.NAMED_TABLES", ["hunter,casual", "survivor,vulture"])
    options = ("--bots", "survivor", "--set", "max_turns=15", "--games", 100, "--out", tmp_path)
    data = answer("audit", *CASE, *options)
    survives = finding(data, "spirit_survives")
    assert (survives["depends_on"], survives["status"]) == (None, "holding")
    assert survives["dissent"] == ["hunter,casual"]
    assert "It does not show among" in survives["reach"]


def test_a_house_rule_is_offered_where_no_number_cures(tmp_path, quick, monkeypatch):
    monkeypatch.setattr(
        "experiments.studies.audit.audit.can_have_remedy", lambda found: found.fault.kind == "instant_hunt"
    )
    options = ("--players", 7, "--spirit", "languenoire", "--bots", "hunter", "--games", 200)
    hunt = finding(answer("audit", *options, "--lock", "cards", "effects", "--out", tmp_path), "instant_hunt")
    assert hunt["remedy"]["change"].startswith("house.")
    assert "a rule of ours" in hunt["advice"]
    assert run(hunt["remedy"]["command"])["story"]["found_at_once"]["high"] < 0.5 < hunt["size"]["low"]


def test_it_opens_with_its_answer_and_ends_with_the_playtest(planted):
    folder, data = planted
    assert len(data["answer"]) <= 5
    assert data["findings"][0]["text"] in data["answer"]
    assert data["findings"][0]["advice"] in " ".join(data["answer"])
    assert all(1 <= trial["games"] <= 50 for trial in data["playtest"])
    page = (folder / "audit" / "report.html").read_text("utf-8")
    assert page.rindex("What to try at the next playtest") > page.rindex("Languenoire, 4 players")
    assert data["playtest"][0]["kind"] == "remedy"


def test_every_chart_of_its_report_is_drawn_and_they_are_at_most_thirty(planted):
    page = (planted[0] / "audit" / "report.html").read_text("utf-8")
    assert 10 < page.count("<figure>") == page.count("<picture>") <= 30


def test_a_pact_and_a_trained_bot_are_tried(planted):
    folder, data = planted
    [pact], [line] = data["pacts"], data["lines"]
    assert 0.5 < pact["low"] < pact["high"] < 2
    bots = f"lone={folder / 'audit' / line['file']},mixed,mixed,mixed"
    again = answer("simulate", "--deck", folder / "jeu.csv", *CASE, "--bots", bots, "--games", 400)
    assert again["bots"]["lone"]["rate"] == pytest.approx(line["wins"]["value"])


def test_findings_are_stored_and_at_most_ten(planted):
    folder, data = planted
    assert json.loads((folder / "audit" / "findings.json").read_text("utf-8"))["findings"] == data["findings"]
    assert len(data["findings"]) <= 10


def test_a_findings_command_gives_its_figure(planted):
    effect, wipes = finding(planted[1], "deadly_effect"), finding(planted[1], "no_winner")
    differences = run(effect["command"])["differences"]
    assert differences["wipe"]["value"] + differences["timeout"]["value"] == pytest.approx(
        effect["size"]["value"]
    )
    outcomes = run(wipes["command"])["outcomes"]
    assert outcomes["wipe"]["rate"] + outcomes["timeout"]["rate"] == pytest.approx(wipes["size"]["value"])
    cured = run(wipes["remedy"]["command"])["outcomes"]
    assert cured["wipe"]["rate"] + cured["timeout"]["rate"] == pytest.approx(wipes["remedy"]["value"])
    assert run(wipes["replay"])["outcome"] == "wipe"
    assert "Apocalypse" in balloon(*shlex.split(effect["replay"])[1:]).out


def test_every_reading_and_the_horde_are_ranked(planted):
    folder, data = planted
    versions = [point["version"] for point in data["open_points"]]
    assert len({version.partition("=")[0] for version in versions if version.startswith("rules.")}) == len(
        READINGS
    )
    assert "deck=horde-none.csv" in versions
    assert balloon("check", folder / "audit" / "horde-none.csv").code == 0


def test_the_best_hp_bring_the_length_nearer_to_the_aim(tmp_path, no_remedies):
    answer("audit", *CASE, "--games", 200, "--turns", "4..6", "--bots", "hunter", "--out", tmp_path)
    (row,) = pd.read_csv(tmp_path / "tables" / "spirit-hp.csv").to_dict("records")
    assert 8 <= row["Best PV"] < row["PV today"] == 15
    assert abs(row["Turns then"] - 5) < abs(row["Turns today"] - 5)


def test_it_resumes_and_redraws_to_the_same_findings(planted):
    folder, data = planted
    assert audited_planted(folder) == data
    french = answer("report", folder / "audit", "--lang", "fr")["findings"]
    assert [found["size"] for found in french] == [found["size"] for found in data["findings"]]
    assert french[0]["text"].startswith("Contre Languenoire à 4 joueurs")


def test_identical_characters_give_no_finding(tmp_path, no_remedies):
    data = audited(tmp_path, TWINS, "--players", "3,8", "--spirit", "tranchemoelle", "--games", 300)
    assert data["findings"][0]["kind"] in ("no_winner", "spirit_survives")  # before the hiding that pays
    assert [found for found in every(data) if "Jumeau" in found["text"]] == []
    survives = finding(data, "spirit_survives")
    assert (survives["cases"], survives["retested"]) == (2, 2)
    assert survives["tests"]["no_stand_ins"]["status"] == "holding"
    assert data["open_points"][0]["version"] == "rules.fury_every=round"


def test_one_card_among_stand_ins_is_not_left_alone_in_its_pile(tmp_path, no_remedies):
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
    again = run(style["command"])["differences"]["bot_lone"]
    assert again["value"] == pytest.approx(style["size"]["value"])


def test_the_hordes_command_runs_where_the_audit_did(tmp_path, no_remedies, monkeypatch):
    monkeypatch.chdir(tmp_path)
    data = answer(
        "audit", "--players", 4, "--spirit", "voracharnel", "--games", 300, "--bots", "hunter", "--out", "a"
    )
    horde = next(found for found in every(data) if found["subject"] == "Horde")
    assert run(horde["command"])["any_difference"]


HUNT = ("--bots", "hunter", "--players", 5, "--spirit", "voracharnel", "--set", "characters=none")


def test_an_effect_that_does_nothing_is_not_blamed_for_the_others(tmp_path, quick):
    """Taking out either of the first two would make the third come up sooner."""
    rows = [
        "Calme;Effet;8",
        "Murmure;Effet;8;immédiat;tour > 400;moi;piocher;;1",
        "Raz;Effet;2;immédiat;;tous;pv;;-6",
    ]
    data = audited(tmp_path, rows, *HUNT, "--games", 300, "--lock", "raz")
    assert [f["subject"] for f in every(data) if f["kind"].endswith("_effect")] == ["Raz"]
    assert finding(data, "deadly_effect")["advice"].startswith("No single change")
    assert not [f for f in every(data) if f["remedy"] and "raz" in f["remedy"]["change"]]


def test_a_deadly_effect_is_named_though_its_twin_would_do_its_work_and_bots_avoid_both(
    tmp_path, no_remedies
):
    rows = ["Foudre;Effet;12;immédiat;;tous;pv;;-6", "Grêle;Effet;1;immédiat;;tous;pv;;-6"]
    data = audited(
        tmp_path, rows, *HUNT, "--games", 60, "--set", "max_turns=12", "--set", "rules.fury_every=round"
    )
    effect = finding(data, "deadly_effect")
    assert (effect["subject"], effect["status"]) == ("Foudre", "holding")
    with stored_run(tmp_path / "audit") as stored:
        avoided = AvoidedDeadlyEffect("no_winner", "card.foudre.blank=true", -1)
        assert "if nobody avoids that Effet" in avoided.observation(Evidence(stored).cases[0]).name
    differences = run(effect["command"])["differences"]
    assert differences["wipe"]["value"] + differences["timeout"]["value"] == pytest.approx(
        effect["size"]["value"]
    )


def test_no_remedy_lets_the_starting_hands_kill_the_esprit(tmp_path, quick):
    locks = [
        word for group in ("readings", "cards", "player_hp", "hand", "actions") for word in ("--lock", group)
    ]
    rows = ["Glouton;Esprit;1;furie;;victimes;pv;;-2"]
    data = audited(
        tmp_path, rows, "--bots", "hunter", *unwary("hunter"), "--players", 6, "--games", 200, *locks
    )
    remedy = finding(data, "spirit_survives")["remedy"]
    assert answer(*shlex.split(remedy["command"])[1:])["settings"]["spirit_hp"] > 6
    assert not remedy["cures"]
    assert pd.read_csv(tmp_path / "audit" / "tables" / "spirit-hp.csv")["Best PV"].min() > 6


def test_games_that_all_end_at_set_up_are_a_finding(tmp_path):
    data = audited(tmp_path, ["Peste;Règle;1;mise_en_place;;tous;pv;;-9"], *CASE, "--games", 60)
    assert finding(data, "no_winner")["size"]["value"] == 1
    assert finding(data, "too_short")["size"]["value"] == 0


def test_settled_questions_stop_early_and_the_findings_are_those_of_a_full_run(tmp_path, quick, monkeypatch):
    monkeypatch.setattr("experiments.studies.audit.audit.USUAL_GAMES", 3200)
    monkeypatch.setattr("experiments.studies.audit.audit._test_and_mend", lambda *_: None)
    options = ("audit", "--bots", "hunter", "--players", 3, "--spirit", "tranchemoelle")
    early = answer(*options, "--out", tmp_path)
    cells = pd.read_csv(tmp_path / "cells.csv").query("stage == 'first' and version != 'wide'")
    full = answer(*options, "--out", tmp_path, "--games", 3200)
    assert set(cells.games) == {200, 800, 3200}
    assert cells.games.mean() < 2000
    sizes = [{(f["kind"], f["subject"]): f["size"]["value"] for f in every(data)} for data in (early, full)]
    assert sizes[0] == sizes[1]
    assert "open_rule" in dict(sizes[0].keys())
    assert [f["size"] for f in every(early)] != [f["size"] for f in every(full)]  # early looks are paid for


def test_once_the_hours_are_up_no_more_remedies_are_searched(tmp_path, quick, monkeypatch):
    searched = []
    monkeypatch.setattr("experiments.studies.audit.audit.search_remedy", lambda *_: searched.append(1))
    monkeypatch.setattr("experiments.studies.audit.audit._REMEDIES_UNTIL", 0)
    monkeypatch.setattr("experiments.studies.audit.audit._test_with_search", lambda *_: None)
    options = ("--bots", "hunter", "--players", 3, "--spirit", "tranchemoelle", "--games", 100, "--hours", 1)
    data = answer("audit", *options, "--out", tmp_path)
    assert len(searched) == 1
    assert any("No time was left" in (found["advice"] or "") for found in data["findings"])


def test_with_hours_the_first_remedy_is_tried_among_experts(tmp_path, quick, monkeypatch):
    def briefly_taught(scenario, table):
        return at_table(scenario, table).having({"bot.experts.games": 200} if table == "experts" else {})

    monkeypatch.setattr("experiments.studies.audit.schedule.at_table", briefly_taught)
    monkeypatch.setattr("experiments.studies.audit.audit.search_remedy", lambda *_: "rules.fury_every=round")
    monkeypatch.setattr("experiments.studies.audit.audit._REMEDIES_UNTIL", 0)
    monkeypatch.setattr("experiments.studies.audit.audit._test_with_search", lambda *_: None)
    options = ("--bots", "hunter", "--players", 3, "--spirit", "tranchemoelle", "--games", 100, "--hours", 1)
    first, second, *_ = answer("audit", *options, "--out", tmp_path)["findings"]
    assert first["remedy"]["tests"]["bots=experts"]["value"] != first["tests"]["bots=experts"]["value"]
    assert (
        first["tests"]["bots=experts"]["status"] != "not_tested" == second["tests"]["bots=search"]["status"]
    )


def test_a_bad_bound_is_refused_before_any_game(tmp_path):
    assert "“card.tranchemoele” is unknown" in refusal(
        "audit", "--lock", "card.tranchemoele", "--out", tmp_path / "a"
    )
    assert not (tmp_path / "a").exists()


def test_findings_are_tested_with_search_when_asked(tmp_path, no_remedies):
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
    gauge = Gauge(Estimate(*interval), "2", line=1.25, severe=2, healthy=1)
    assert (gauge.side, gauge.is_fault) == (side, is_fault)


def test_the_manual_lists_every_kind(pytestconfig):
    manual = (pytestconfig.rootpath / "docs" / "audit.md").read_text("utf-8")
    assert [kind.kind for kind in KINDS if f"`{kind.kind}`" not in manual] == []
