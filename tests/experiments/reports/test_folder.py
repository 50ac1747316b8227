"""A report's files, among those that a user changed or holds open and those that a killed run left."""

import errno
import json
import os
from pathlib import Path

import pytest

from experiments.reports.output.folder import publish
from experiments.running.store import StorageError
from tests.commands import balloon


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.glob("[!.]*")}


@pytest.fixture
def open_in_excel(monkeypatch):
    """The names of files that, as on Windows, can be read but neither replaced, renamed nor removed."""
    names = set()
    monkeypatch.setattr("experiments.files.WAIT_SECONDS", 0)

    def refusing(usual):
        def call(*paths, **options):
            if names & {Path(path).name for path in paths}:
                raise PermissionError(errno.EACCES, "Access is denied")
            return usual(*paths, **options)

        return call

    for name in ("replace", "rename", "unlink"):
        monkeypatch.setattr(os, name, refusing(getattr(os, name)))
    return names


def test_a_file_that_the_user_changed_is_never_lost(tmp_path):
    publish(tmp_path, {"tables.xlsx": b"first", "old.png": b"stale"})
    (tmp_path / "tables.xlsx").write_bytes(b"with my notes")
    assert "kept as tables-edited-1.xlsx" in str(publish(tmp_path, {"tables.xlsx": b"second"}).warnings)
    assert files_in(tmp_path) == {"tables.xlsx": b"second", "tables-edited-1.xlsx": b"with my notes"}


def test_open_files_are_written_beside_and_tidied_once_closed(tmp_path, open_in_excel):
    publish(tmp_path, {"a.csv": b"1", "old.csv": b"1"})
    open_in_excel |= {"a.csv", "old.csv"}
    assert publish(tmp_path, {"a.csv": b"2"}).names == {"a.csv": "a-new-1.csv"}
    open_in_excel.add("a-new-1.csv")
    assert publish(tmp_path, {"a.csv": b"3"}).names == {"a.csv": "a-new-2.csv"}
    assert files_in(tmp_path) == {"a.csv": b"1", "old.csv": b"1", "a-new-1.csv": b"2", "a-new-2.csv": b"3"}
    open_in_excel.clear()
    assert publish(tmp_path, {"a.csv": b"4"}).warnings == []
    assert files_in(tmp_path) == {"a.csv": b"4"}


def test_notes_saved_in_a_file_that_is_still_open_are_kept(tmp_path, open_in_excel):
    publish(tmp_path, {"a.csv": b"1"})
    (tmp_path / "a.csv").write_bytes(b"notes")
    open_in_excel.add("a.csv")
    publish(tmp_path, {"a.csv": b"2"})
    open_in_excel.clear()
    publish(tmp_path, {"a.csv": b"2"})
    assert files_in(tmp_path) == {"a.csv": b"2", "a-edited-1.csv": b"notes"}


def test_a_folder_that_takes_no_new_file_is_an_error(tmp_path, open_in_excel):
    open_in_excel.add("a.csv")
    with pytest.raises(StorageError, match="access is refused"):
        publish(tmp_path, {"a.csv": b"1"})


def test_the_command_answers_and_says_where_the_new_files_are(tmp_path, open_in_excel):
    words = ("simulate", "--bots", "random", "--spirit", "languenoire", "--out", tmp_path, "--json")
    assert balloon(*words, "--games", 10).code == 0
    open_in_excel |= {"tables.xlsx", "report.html"}
    done = balloon(*words, "--games", 20, "--lang", "fr")
    assert done.code == 0
    assert "tables.xlsx est ouvert dans un autre programme" in done.err and "tables-new-1.xlsx" in done.err
    assert json.loads(done.out)["report"] == str(tmp_path / "report-new-1.html")


def test_drafts_of_a_killed_run_are_removed_and_nothing_else(tmp_path):
    (tmp_path / "charts").mkdir()
    for name in (f".balloon-{'a' * 32}.tmp", f"charts/.balloon-{'b' * 32}.tmp", ".mine.tmp"):
        (tmp_path / name).touch()
    publish(tmp_path, {"charts/a.png": b"1"})
    assert [path.name for path in tmp_path.rglob("*.tmp")] == [".mine.tmp"]
