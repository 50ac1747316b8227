"""What was stored with `patience`, a setting of the bots of release 1.0, still opens."""

import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.commands import answer, balloon, refusal

KEY, GONE = "bot.vulture.patience", "the bots no longer have this setting"
FEW = ("--games", 20, "--workers", 1)


@pytest.mark.parametrize("key", [KEY, "robot.vautour.Patience"])
def test_a_deck_plays_without_it_and_says_so(tmp_path, key):
    (deck := tmp_path / "jeu.csv").write_text(f"nom;type;valeur\n{key};Réglage;12\n", "utf-8")
    done = balloon("simulate", "--deck", deck, *FEW, "--json")
    assert f"row 2, column nom: {key}: {GONE}" in done.err
    assert json.loads(done.out)["decisions"] == answer("simulate", *FEW)["decisions"]


def test_a_deck_may_have_set_it_for_a_bot_under_a_label(tmp_path):
    (deck := tmp_path / "jeu.csv").write_text("nom;type;valeur\nbot.moi.patience;Réglage;12\n", "utf-8")
    assert balloon("simulate", "--deck", deck, "--bots", "moi=vulture,hunter", *FEW).code == 0


def test_a_study_plays_without_it_but_cannot_vary_it(tmp_path):
    (study := tmp_path / "étude.toml").write_text(f'[set]\n"{KEY}" = 12\n[vary]\nplayer_hp = "3,4"\n')
    done = balloon("sweep", "--study", study, *FEW, "--out", tmp_path / "out")
    assert done.code == 0 and GONE in done.err
    assert GONE in refusal("sweep", "--vary", f"{KEY}=5,10", *FEW, "--out", tmp_path / "other")


def test_a_run_keeps_it_in_its_report(tmp_path):
    stored = Path(__file__).with_name("running") / "format_2" / "sweep.sqlite.xz"
    (path := tmp_path / "results.sqlite").write_bytes(lzma.decompress(stored.read_bytes()))
    with closing(sqlite3.connect(path)) as database, database:
        for table, column in (("cells", "json"), ("notes", "json")):
            for field in ("sheet", "options"):
                place = f'$.{"scenario" if table == "cells" else "base"}.{field}."bot.hunter.patience"'
                where = "name = 'run'" if table == "notes" else "1"
                database.execute(
                    f"UPDATE {table} SET {column} = json_set({column}, ?, 12) WHERE {where}", [place]
                )
    assert balloon("report", tmp_path).code == 0
    assert "Patience" in (tmp_path / "report.html").read_text("utf-8")
