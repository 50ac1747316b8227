"""run.py: the environment that it makes, and what it says when it cannot."""

import os
import shutil
import sys
from pathlib import Path

import pytest

import run

PROJECT = """
[project]
name = "toy"
dependencies = [{needs}]
optional-dependencies = {{ inner = ["pip>1"], outer = ["toy[inner]", "pip>2"] }}
"""
CONSOLE = "import sys\ndef console(): sys.exit(int(sys.argv[1]))"


@pytest.fixture
def project(tmp_path, monkeypatch):
    """A project that needs only pip, in a folder with accents. Nothing is downloaded."""
    root = tmp_path / "Été à Noël"
    (root / "experiments/cli").mkdir(parents=True)
    (root / "experiments/__init__.py").touch()
    (root / "experiments/cli/main.py").write_text(CONSOLE)
    (root / "pyproject.toml").write_text(PROJECT.format(needs='"pip"'))
    monkeypatch.setattr(run, "ROOT", root)
    monkeypatch.setattr(run, "LOAD_LIBRARIES", "import pip")
    monkeypatch.setattr(sys, "argv", ["run.py"])
    monkeypatch.setattr(run, "VERSIONS", ())
    monkeypatch.setattr(os, "environ", os.environ.copy())
    monkeypatch.setenv("BALLOON_ENV", str(tmp_path / "env"))
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    return root


def test_it_installs_once_mends_a_replaced_python_and_names_a_missing_wheel(project, capsys):
    before = sorted(project.rglob("*"))
    assert run.main(["7"]) == 7
    assert "Installing" in capsys.readouterr().err
    assert run.main(["8"]) == 8
    assert capsys.readouterr().err == ""
    assert sorted(project.rglob("*")) == before

    shutil.rmtree(run.prepared().parent)
    assert run.main(["9"]) == 9
    assert "Installing" in capsys.readouterr().err

    (project / "pyproject.toml").write_text(PROJECT.format(needs='"absent>=2"'))
    with pytest.raises(SystemExit, match=r"\nabsent has no ready-made version \(wheel\)"):
        run.main(["7"])


def test_the_project_is_never_asked_of_the_index_by_its_name(project):
    assert run.requirements("outer") == ["pip>1", "pip>2"]


def test_the_environment_is_in_the_users_home_and_never_replaces_other_files(project, monkeypatch):
    monkeypatch.setenv("BALLOON_ENV", str(project))
    with pytest.raises(SystemExit, match="holds other files"):
        run.prepared()
    monkeypatch.delenv("BALLOON_ENV")
    assert run.environment() == Path.home() / ".balloon-rouge" / "python"


NO_WHEEL = "ERROR: No matching distribution found for numba>=0.62.1"


@pytest.mark.parametrize(
    ("output", "said"),
    [
        (NO_WHEEL, "numba n'existe pas en version prête"),
        (f"WARNING: Retrying (Retry(total=4)) after connection broken by 'X'\n{NO_WHEEL}", "connexion"),
        ("ERROR: Failed building wheel for llvmlite", "llvmlite n'existe pas"),
        ("ImportError: DLL load failed while importing _typeconv: Le module est introuvable.", "Visual C++"),
        ("OSError: Could not find/load shared object file 'llvmlite.dll'", "Visual C++"),
        ("ERROR: Could not install packages due to an OSError: [Errno 28] No space left", "disque est plein"),
        ("The virtual environment was not created because ensurepip is not\navailable.", "python3-venv"),
        ("OSError: [WinError 32] Le processus ne peut pas accéder au fichier", "Fermez tout balloon"),
        ("something new", "pour la raison ci-dessus"),
    ],
)
def test_a_failed_install_is_blamed_on_its_cause(monkeypatch, output, said):
    monkeypatch.setattr(sys, "argv", ["run.py", "--lang", "fr"])
    assert said in run.diagnosis(output, Path(".venv"))


@pytest.mark.parametrize("words", ["--lang fr check jeu.xlsx", "--lang=fr settings", "--help", "simulate"])
def test_a_command_is_passed_on_as_typed(words):
    assert run.with_first_look(words.split()) == words.split()


@pytest.mark.parametrize("words", ["", "--lang fr", "--lang fr --out here"])
def test_options_alone_are_those_of_the_first_look(words):
    passed = run.with_first_look(words.split())
    assert (passed[0], passed.count("--out"), " ".join(passed).endswith(words)) == ("sweep", 1, True)


def test_a_python_that_has_wheels_is_found_once_it_is_installed_and_then_kept(project, monkeypatch):
    kinds, installs = {sys.executable: "3.99"}, []

    def captured(python, *words):
        if "venv" in words:
            run.environment().mkdir(exist_ok=True)
            kinds[str(run.environment() / "bin/python")] = kinds[python]
        kind = kinds.get(str(python))
        installs.extend([kind] * ("install" in words))
        return (kind == "3.13", NO_WHEEL) if "install" in words else (kind is not None, kind)

    monkeypatch.setattr(run, "captured", captured)
    monkeypatch.setattr(run, "VERSIONS", ("3.14", "3.13"))
    with pytest.raises(SystemExit, match="no ready-made version"):
        run.prepared()
    kinds["python3.13"] = "3.13"
    assert run.prepared() == run.prepared()
    assert installs == ["3.99", "3.99", "3.13"]
