"""Sets the project up in its own environment, then runs it. Needs only Python.

python run.py                  a first sweep, and its report
python run.py test             the tests
python run.py simulate ...     any `balloon` command
"""

from __future__ import annotations  # so that an older Python gets as far as the message

import hashlib
import locale
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
FIRST_SWEEP = ["sweep", "--vary", "spirit_hp=7..23:4", "--vary", "actions.exorcisme=10..26:4"]
HOME = Path.home() / "balloon-rouge"  # for what cannot be written beside the project


def in_french(words: list[str]) -> bool:
    asked = " ".join(words).replace("=", " ").partition("--lang ")[2]
    system = os.environ.get("LC_ALL") or os.environ.get("LANG") or locale.getlocale()[0] or ""
    return (asked or system).lower().startswith("fr")


def environment() -> Path:
    """Beside the project if that can be written to, else in the user's home."""
    try:
        (ROOT / ".venv").mkdir(exist_ok=True)
        (ROOT / ".venv" / "installed.txt").touch()
    except OSError:
        return HOME / hashlib.sha256(bytes(ROOT)).hexdigest()[:12]
    return ROOT / ".venv"


def prepared(extras: str, french: bool) -> Path:
    """The environment's Python, with the project installed in it. Only a change of needs installs again."""
    folder = environment()
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / "installed.txt"
    needs = hashlib.sha256(bytes(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    done = stamp.read_text().split() if stamp.exists() and python.exists() else []
    if needs + extras in done:
        return python
    waiting = "Installation (une minute, une seule fois)…" if french else "Installing (a minute, once only)…"
    print(waiting, file=sys.stderr, flush=True)
    pip = [str(python), "-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check"]
    steps = [] if done else [[sys.executable, "-m", "venv", str(folder)]]
    for step in [*steps, [*pip, "--editable", f"{ROOT}{extras}"]]:
        if subprocess.call(step, stdout=sys.stderr):
            sys.exit(
                "L'installation a échoué, pour la raison ci-dessus. Vérifiez la connexion, puis relancez."
                if french
                else "Installing failed, for the reason above. Check the connection, then run this again."
            )
    stamp.write_text("\n".join({*done, needs, needs + extras}))
    return python


def main(words: list[str]) -> int:
    french = in_french(words)
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("Il faut Python 3.11 ou plus récent." if french else "Python 3.11 or later is needed.")
    if words[:1] == ["test"]:
        pytest = [str(prepared("[test]", french)), "-m", "pytest", "-n", "auto", "--maxprocesses", "4"]
        return subprocess.call([*pytest, *words[1:]], cwd=ROOT)
    if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
        given = {word.partition("=")[0] for word in words}
        out = (Path("out") if os.access(".", os.W_OK) else HOME) / "first-look"
        usual = [
            word
            for pair in (("--games", "40000"), ("--out", str(out)))
            if pair[0] not in given
            for word in pair
        ]
        words = [*FIRST_SWEEP, *usual, *words]
    python = prepared("[dask]" if any(word.startswith("--scheduler") for word in words) else "", french)
    balloon = subprocess.Popen([str(python), "-P", "-m", "experiments", *words])
    while True:
        try:
            return balloon.wait()
        except KeyboardInterrupt:  # it got the same Ctrl-C, and is storing its games
            continue


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
