import mimetypes
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture
def double_click(tmp_path):
    """The macOS launcher beside a run.py that only says what it was asked, with an almost empty PATH."""
    (tools := tmp_path / "bin").mkdir()
    (tools / "dirname").symlink_to(shutil.which("dirname"))
    (folder := tmp_path / "jeu d'été").mkdir()
    (folder / "run.py").write_text("import sys; print(sys.argv)")
    launcher = shutil.copy(ROOT / "atelier-macos.command", folder)
    return lambda: (
        subprocess.run([launcher], env={"PATH": str(tools)}, capture_output=True, encoding="utf-8").stdout
    )


def test_it_opens_the_workshop(double_click, tmp_path):
    (tmp_path / "bin" / "python3").symlink_to(sys.executable)
    assert double_click() == "['run.py', 'open']\n"


def test_without_python_it_says_what_to_install(double_click):
    assert "Il faut Python 3.11" in double_click()


def test_the_windows_launcher_has_the_line_ends_that_its_labels_need():
    content = (ROOT / "atelier-windows.bat").read_bytes()
    assert content.count(b"\n") == content.count(b"\r\n") > 0


def test_scripts_are_served_as_scripts_whatever_the_registry_of_windows_says(open_site):
    mimetypes.add_type("text/plain", ".js")
    with open_site().open("/static/main.js") as response:
        assert response.mimetype == "text/javascript"
