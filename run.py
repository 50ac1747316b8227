"""Installs what the project needs in an environment of its own, then runs it. Needs only Python.

python run.py                  which PV to print for the Esprit, as a report
python run.py simulate ...     any `balloon` command
python run.py test             the tests
python run.py lint             ruff, mypy and the import check

The project itself is not installed: it runs from this folder. An editable install rests on a `.pth` file,
which Python 3.11 misreads under an accented path on Windows, and skips once iCloud has hidden it.
"""

from __future__ import annotations  # so that an older Python gets as far as the message

import hashlib
import locale
import os
import platform
import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
FIRST_SWEEP = ["sweep", "--study", "spirit-hp"]
HOME = Path.home() / "balloon-rouge"  # for what cannot be written beside the project
LINTERS = ("ruff check .", "ruff format --check .", "mypy", "lint-imports")

# Programs for the environment's Python. Packages built for one kind of Python do not load in another.
KIND_OF_PYTHON = (
    "import os, sysconfig; "
    "print(sysconfig.get_config_var('EXT_SUFFIX'), os.uname().machine if os.name == 'posix' else '')"
)
LOAD_LIBRARIES = "import numba, matplotlib.ft2font"
START = "import sys; sys.path.insert(0, sys.argv.pop(1)); from experiments.cli.main import console; console()"

# Nothing is installed yet to read a catalogue, so each text has its French beside it.
TEXTS = {
    "old": ("Python 3.11 or later is needed.", "Il faut Python 3.11 ou plus récent."),
    "installing": ("Installing (a minute, once only)…", "Installation (une minute, une seule fois)…"),
    "replaced": (
        "The Python that {folder} was made with has been replaced, so that folder is made again.",
        "Le Python qui a servi à créer {folder} a été remplacé : ce dossier est donc refait.",
    ),
    "stopped": (
        "Stopped. The same command takes up from here.",
        "Arrêté. La même commande reprendra à partir d'ici.",
    ),
    "disk": (
        "The disk is full. Free about 1 GB, then run this again.",
        "Le disque est plein. Libérez environ 1 Go, puis relancez.",
    ),
    "long_path": (
        "The path of this folder is too long for Windows. Move it to C:\\balloon, then run this again.",
        "Le chemin de ce dossier est trop long pour Windows. Déplacez-le dans C:\\balloon, puis relancez.",
    ),
    "runtime": (
        "Windows lacks the Microsoft Visual C++ runtime. Install it, then run this again:\n{runtime}",
        "Il manque à Windows les bibliothèques Microsoft Visual C++. Installez-les, puis relancez :\n"
        "{runtime}",
    ),
    "venv": (
        "This Python lacks its venv module. Install the package python3-venv, then run this again.",
        "Il manque à ce Python son module venv. Installez le paquet python3-venv, puis relancez.",
    ),
    "connection": (
        "The packages could not be downloaded. Check the connection or the proxy, then run this again.",
        "Les paquets n'ont pas pu être téléchargés. Vérifiez la connexion ou le proxy, puis relancez.",
    ),
    "wheel": (
        "{package} has no ready-made version (wheel) for {python}. "
        "Install the 64-bit Python 3.13 from python.org, then run this again with it.",
        "{package} n'existe pas en version prête à l'emploi (wheel) pour {python}. "
        "Installez Python 3.13 en 64 bits depuis python.org, puis relancez avec lui.",
    ),
    "access": (
        "A file in {folder} cannot be written. Close any balloon that is running, then run this again.",
        "Un fichier de {folder} ne peut pas être écrit. Fermez tout balloon en cours, puis relancez.",
    ),
    "unknown": (
        "Installing failed, for the reason above. Delete {folder} to start afresh.",
        "L'installation a échoué, pour la raison ci-dessus. Supprimez {folder} pour repartir de zéro.",
    ),
}

# How venv, pip and the libraries word each cause. The first that matches is told: with no connection,
# pip goes on to say that it found no wheel.
CAUSES = {
    "disk": r"No space left|Errno 28\b|WinError 112\b|quota exceeded",
    "long_path": r"Long Path support|WinError 206\b",
    "runtime": r"DLL load failed|llvmlite\.dll",
    "venv": r"ensurepip is not|No module named (?:venv|ensurepip)",
    "connection": r"Retrying \(|connection broken|(?:Connection|Proxy|SSL|Timeout)Error|HTTP error|timed out",
    "wheel": r"(?:No matching distribution found for|Failed building wheel for|Cannot install"
    r"|available for your environment:)\s+(?P<package>[A-Za-z][\w.-]*)",
    "access": r"Errno (?:13|30)\b|WinError (?:5|32)\b",
}


def in_french(words: list[str]) -> bool:
    asked = " ".join(words).replace("=", " ").partition("--lang ")[2]
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "LANG")]
    return (asked or next(filter(None, names), locale.getlocale()[0]) or "").lower().startswith("fr")


def text(name: str, **values: object) -> str:
    return TEXTS[name][in_french(sys.argv)].format(**values)


def diagnosis(output: str, folder: Path) -> str:
    """What to do about a step of the installation that failed with this output."""
    bits = 64 if sys.maxsize > 2**32 else 32
    python = f"Python {platform.python_version()} ({platform.system()}, {platform.machine()}, {bits} bits)"
    runtime = "https://aka.ms/vs/17/release/vc_redist.x64.exe"
    for cause, pattern in CAUSES.items():
        found = re.search(pattern, output)
        if found:
            return text(cause, folder=folder, python=python, runtime=runtime, **found.groupdict())
    return text("unknown", folder=folder)


def captured(*command: str | Path) -> tuple[bool, str]:
    """Whether the command succeeded, and all that it wrote."""
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            env=os.environ | {"PYTHONIOENCODING": "utf-8", "PYTHONPATH": ""},
        )
    except OSError as error:
        return False, str(error)
    return done.returncode == 0, done.stdout.decode(errors="replace").strip()


def environment() -> Path:
    """Beside the project if an environment can be made there, else in the user's home."""
    elsewhere = HOME / hashlib.sha256(bytes(ROOT)).hexdigest()[:12]
    if os.pathsep in str(ROOT):  # venv refuses these, and the Finder stores a / in a name as a colon
        return elsewhere
    try:
        (ROOT / ".venv").mkdir(exist_ok=True)
        (ROOT / ".venv" / "installed.txt").touch()
    except OSError:
        return elsewhere
    return ROOT / ".venv"


def requirements(extra: str) -> list[str]:
    """Those of pyproject.toml: of one extra or, for "", of the product."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    listed: list[str] = []
    for line in project["optional-dependencies"][extra] if extra else project["dependencies"]:
        own = re.fullmatch(rf"{project['name']}\[(\w+)\]", line)
        listed += requirements(own[1]) if own else [line]
    return listed


def prepared(extra: str = "") -> Path:
    """The environment's Python, with all that is needed. Only a change of needs or of Python installs."""
    folder = environment()
    python = folder / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    stamp = folder / "installed.txt"

    def step(*command: str | Path) -> str:
        worked, output = captured(*command)
        if not worked:
            sys.exit("\n".join([*output.splitlines()[-15:], "", diagnosis(output, folder)]))
        return output

    # The stamp lists the kind of Python, then what is installed. An environment made by hand has none.
    done = stamp.read_text("utf-8", "replace").splitlines() if stamp.exists() else []
    needed = list(dict.fromkeys([*requirements(""), *requirements(extra)]))
    works, kind = captured(python, "-I", "-c", f"import pip; {KIND_OF_PYTHON}")
    if done and not set(requirements("")) <= set(done):  # the last Python may have had no wheels
        works = works and kind == captured(sys.executable, "-I", "-c", KIND_OF_PYTHON)[1]
    if not works or done[:1] not in ([], [kind]):
        if done:
            print(text("replaced", folder=folder), file=sys.stderr)
        step(sys.executable, "-I", "-m", "venv", "--clear", folder)
        kind = step(python, "-I", "-c", KIND_OF_PYTHON)
        done = [kind]
        stamp.write_text(kind, "utf-8")
    if not set(needed) <= set(done):
        print(text("installing"), file=sys.stderr, flush=True)
        # A designer's laptop cannot compile a package. Some tools for developers come only as source.
        wheels = "--prefer-binary" if extra else "--only-binary=:all:"
        pip = ["-P", "-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check"]
        step(python, *pip, wheels, *needed)
        step(python, "-I", "-c", LOAD_LIBRARIES)
        stamp.write_text("\n".join(dict.fromkeys([kind, *done, *needed])), "utf-8")
    return python


def run(*command: str | Path, folder: Path | None = None) -> int:
    """With the project on the path of the command and of the processes that it starts."""
    process = subprocess.Popen(command, cwd=folder, env=os.environ | {"PYTHONPATH": str(ROOT)})
    while True:
        try:
            code = process.wait()
        except KeyboardInterrupt:  # it got the same Ctrl-C, and is storing its games
            continue
        return code if code >= 0 else 128 - code


def with_first_look(words: list[str]) -> list[str]:
    """The words for `balloon`. With options alone, they are those of the first sweep."""
    rest = words[2:] if words[:1] == ["--lang"] else words[1:] if words and "--lang=" in words[0] else words
    if rest and (not rest[0].startswith("--") or rest[0] in ("--help", "--version")):
        return words
    given = {word.partition("=")[0] for word in words}
    out = (Path("out") if os.access(".", os.W_OK) else HOME) / "first-look"
    usual = [] if "--out" in given else ["--out", str(out)]
    return [*FIRST_SWEEP, *usual, *words]


def main(words: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(text("old"))
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the libraries are installed without their bytecode
    if words[:1] == ["test"]:
        pytest = ["-m", "pytest", "-n", "auto", "--maxprocesses", "4", "--dist", "worksteal"]
        return run(prepared("test"), *pytest, *words[1:], folder=ROOT)
    if words == ["lint"]:
        tools = prepared("lint").parent
        return max(run(tools / tool, *rest, folder=ROOT) for tool, *rest in map(str.split, LINTERS))
    python = prepared("dask" if any(word.startswith("--scheduler") for word in words) else "")
    return run(python, "-P", "-c", START, ROOT, *with_first_look(words))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print(text("stopped"), file=sys.stderr)
        sys.exit(130)
