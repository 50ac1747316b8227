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
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    return root


def test_it_installs_once_mends_a_replaced_python_and_names_a_missing_wheel(project, capsys):
    assert run.main(["7"]) == 7
    assert "Installing" in capsys.readouterr().err
    assert run.main(["8"]) == 8
    assert capsys.readouterr().err == ""
    assert not [path for path in project.rglob("*.pth") if "distutils" not in path.name]

    shutil.rmtree(run.prepared().parent)
    assert run.main(["9"]) == 9
    assert "has been replaced" in capsys.readouterr().err

    (project / "pyproject.toml").write_text(PROJECT.format(needs='"absent>=2"'))
    with pytest.raises(SystemExit, match=r"\nabsent has no ready-made version \(wheel\) for Python 3\."):
        run.main(["7"])


def test_the_project_is_never_asked_of_the_index_by_its_name(project):
    assert run.requirements("outer") == ["pip>1", "pip>2"]


def test_a_path_that_venv_refuses_gets_an_environment_elsewhere(monkeypatch, tmp_path):
    monkeypatch.setattr(run, "ROOT", tmp_path / f"jeu 12{os.pathsep}01")
    assert run.environment().parent == run.HOME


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


def test_after_a_failed_install_the_python_that_the_user_turns_to_is_used(project, monkeypatch):
    commands, usual = [], sys.executable

    def captured(python, *words):
        commands.append(words)
        if words[-1] == "pip":
            return sys.executable != usual, NO_WHEEL
        made_again = sum("venv" in command for command in commands) > 1
        is_other = python == "other" or made_again
        return len(commands) > 1, "3.13" if is_other else "3.99"

    monkeypatch.setattr(run, "captured", captured)
    with pytest.raises(SystemExit, match="no ready-made version"):
        run.prepared()
    monkeypatch.setattr(sys, "executable", "other")
    run.prepared()
    assert (project / ".venv/installed.txt").read_text().split() == ["3.13", "pip"]
