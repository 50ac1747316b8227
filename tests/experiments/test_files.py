"""Reading and replacing files that other programs hold, that are kept online, or whose disk is full."""

import errno
import os
import sys
import threading

import pytest

from experiments import files
from experiments.decks.load import load_deck
from experiments.files import FileBusy, FileError, files_in, lock, read_file, replace_file
from experiments.running.store import writing
from sim.problems import InputError


@pytest.fixture
def file(tmp_path):
    (tmp_path / "été.csv").write_bytes(b"nom;copies\nTir;13")
    return tmp_path / "été.csv"


def refuse(monkeypatch, module, name, number, times=1000, winerror=None):
    """Makes a function fail so many times, and gives the list of its calls."""
    usual, calls = getattr(module, name), []

    def call(*arguments):
        calls.append(arguments)
        if len(calls) > times:
            return usual(*arguments)
        error = OSError(number, "refused")
        error.winerror = winerror
        raise error

    monkeypatch.setattr(module, name, call)
    return calls


@pytest.mark.parametrize(("number", "winerror"), [(errno.EACCES, 32), (errno.EACCES, 5), (errno.EBUSY, None)])
def test_a_held_file_is_waited_for(file, monkeypatch, number, winerror):
    refuse(monkeypatch, os, "replace", number, 2, winerror)
    refuse(monkeypatch, files, "_open_shared", number, 2, winerror)
    replace_file(file, b"new")
    assert read_file(file) == b"new"
    assert os.listdir(file.parent) == [file.name]  # noqa: PTH208


def test_a_deck_that_stays_held_is_busy_and_not_damaged(file, monkeypatch):
    monkeypatch.setattr(files, "WAIT_SECONDS", 0)
    refuse(monkeypatch, files, "_open_shared", errno.EACCES)
    with pytest.raises(FileBusy, match="another program is using it"):
        load_deck(file.parent)


@pytest.mark.parametrize("number", [errno.EINVAL, errno.EDEADLK, errno.ETIMEDOUT])
def test_an_offline_file_is_named_so_at_once(file, monkeypatch, number):
    calls = refuse(monkeypatch, files, "_open_shared", number)
    with pytest.raises(FileBusy, match="kept online"):
        read_file(file)
    assert len(calls) == 1


def test_a_forbidden_name_is_not_taken_for_an_offline_file(tmp_path, monkeypatch):
    refuse(monkeypatch, os, "replace", errno.EINVAL)
    with pytest.raises(FileError, match="does not allow this name"):
        replace_file(tmp_path / "which.csv", b"", overwrite=True)


def test_a_file_that_icloud_took_away_is_neither_skipped_nor_written_over(file):
    for name in (".effets.csv.icloud", "~$jeu.xlsx", ".DS_Store"):
        file.with_name(name).touch()
    assert [path.name for path in files_in(file.parent)] == ["effets.csv", "été.csv"]
    with pytest.raises(FileBusy, match=r"effets\.csv: .*kept online"):
        load_deck(file.parent)
    with pytest.raises(FileError, match="already exists"):
        replace_file(file.with_name("effets.csv"), b"", overwrite=False)


def test_a_file_that_is_saved_while_it_is_read_is_read_again(file, monkeypatch):
    def saving(path, flags):
        monkeypatch.undo()
        file.write_bytes(b"a longer text, saved in place")
        return os.open(path, flags)

    monkeypatch.setattr(files, "_open_shared", saving)
    assert read_file(file) == b"a longer text, saved in place"


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_full_disk_loses_nothing_and_leaves_nothing(file, monkeypatch, step):
    before = file.read_bytes()
    refuse(monkeypatch, os, step, errno.ENOSPC)
    for path, overwrite in ((file, True), (file.with_name("new.csv"), False)):
        with pytest.raises(FileError, match="the disk is full"):
            replace_file(path, b"new", overwrite=overwrite)
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == {file: before}


def test_a_draft_that_another_run_removed_is_written_again(file, monkeypatch):
    def tidied(draft, path):
        monkeypatch.undo()
        files.remove_drafts(file.parent)
        draft.replace(path)

    monkeypatch.setattr(os, "replace", tidied)
    replace_file(file, b"new")
    assert file.read_bytes() == b"new"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664])
def test_a_replaced_file_keeps_its_rights(file, mode):
    file.chmod(mode)
    replace_file(file, b"new")
    assert file.stat().st_mode & 0o777 == mode


@pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks a file by opening it")
def test_a_file_that_is_really_open_on_windows(file):
    # O_TEMPORARY opens with DELETE access, as Excel does in OneDrive.
    held = os.open(file.with_name("ouvert é.csv"), os.O_CREAT | os.O_WRONLY | os.O_TEMPORARY)
    os.write(held, b"held")
    assert read_file(file.with_name("ouvert é.csv"), wait=0) == b"held"
    os.close(held)
    with file.open("rb") as indexer:
        with pytest.raises(FileBusy):
            replace_file(file, b"new", wait=0)
        threading.Timer(0.2, indexer.close).start()
        replace_file(file, b"new")
    assert read_file(file) == b"new"


def test_a_folder_that_holds_only_the_systems_files_takes_results(tmp_path):
    for name in (".DS_Store", "._.DS_Store", ".localized", "Thumbs.db", "Desktop.ini", ".lock"):
        (tmp_path / name).touch()
    with writing(tmp_path) as store:
        assert not store.has_games()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no flock")
@pytest.mark.parametrize("number", [errno.ENOTSUP, errno.ENOLCK])
def test_a_drive_that_locks_nothing_still_takes_one_run_at_a_time(tmp_path, monkeypatch, number):
    import fcntl

    usual, drive = fcntl.flock, tmp_path / "drive"

    def flock(handle, how):
        if any(os.path.samestat(os.fstat(handle), path.stat()) for path in drive.iterdir()):
            raise OSError(number, "no locks")
        usual(handle, how)

    monkeypatch.setattr(fcntl, "flock", flock)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path)
    with writing(drive), pytest.raises(InputError, match="another run is using"), writing(drive):
        pass
    with lock.acquired(drive):
        pass
