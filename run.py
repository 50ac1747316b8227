"""Installs what the project needs in an environment of its own, then runs it. Needs only Python.

python run.py                  which PV to print for the Esprit, as a report
python run.py simulate ...     any `balloon` command
python run.py test             the tests
python run.py lint             ruff, mypy and the import check

The project itself is not installed: it runs from this folder. An editable install rests on a `.pth` file,
which Python 3.11 misreads under an accented path on Windows, and skips once iCloud has hidden it.
"""

from __future__ import annotations  # so that an older Python gets as far as the message

import contextlib
import locale
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
FIRST_SWEEP = ["sweep", "--study", "spirit-hp"]
VERSIONS = ("3.14", "3.13", "3.12", "3.11")
STAMP = "installed.txt"  # in the environment: its kind of Python, then what is installed
PIP_INSTALL = ("-P", "-m", "pip", "install", "--quiet", "--no-compile", "--disable-pip-version-check")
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
    "installing": (
        "Installing in {folder} (a minute, once only)…",
        "Installation dans {folder} (une minute, une seule fois)…",
    ),
    "taken": (
        "{folder} holds other files. Set BALLOON_ENV to a new or empty folder.",
        "{folder} contient d'autres fichiers. Donnez à BALLOON_ENV un dossier nouveau ou vide.",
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
        "The path {folder} is too long for Windows. Set BALLOON_ENV to C:\\balloon, then run this again.",
        "Le chemin {folder} est trop long pour Windows. Donnez à BALLOON_ENV la valeur C:\\balloon, "
        "puis relancez.",
    ),
    "runtime": (
        "Windows lacks the Microsoft Visual C++ runtime. Install it, then run this again:\n"
        "https://aka.ms/vs/17/release/vc_redist.x64.exe",
        "Il manque à Windows les bibliothèques Microsoft Visual C++. Installez-les, puis relancez :\n"
        "https://aka.ms/vs/17/release/vc_redist.x64.exe",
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
        "{package} has no ready-made version (wheel) for the Pythons of this computer. "
        "Install the 64-bit Python 3.13 from python.org, then run this again.",
        "{package} n'existe pas en version prête à l'emploi (wheel) pour les Python de cet ordinateur. "
        "Installez Python 3.13 en 64 bits depuis python.org, puis relancez.",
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
    r"|available for your environment:)\s+([A-Za-z][\w.-]*)",
    "access": r"Errno (?:13|30)\b|WinError (?:5|32)\b",
}


def in_french(words: list[str]) -> bool:
    asked = " ".join(words).replace("=", " ").partition("--lang ")[2]
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "LANG")]
    return (asked or next(filter(None, names), locale.getlocale()[0]) or "").lower().startswith("fr")


def text(name: str, **values: object) -> str:
    return TEXTS[name][in_french(sys.argv)].format(**values)


def cause_of(output: str) -> str:
    return next((cause for cause, pattern in CAUSES.items() if re.search(pattern, output)), "unknown")


def diagnosis(output: str, folder: Path) -> str:
    """What to do about a step of the installation that failed with this output."""
    package = re.search(CAUSES["wheel"], output)
    return text(cause_of(output), folder=folder, package=package and package[1])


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


def failure_of(*command: str | Path) -> str:
    worked, output = captured(*command)
    return "" if worked else output or "?"


def environment() -> Path:
    """Not beside the project, whose folder may be synced or shared, nor in AppData, which the Python of the
    Microsoft Store sees elsewhere than other programs do.
    """
    return Path(os.environ.get("BALLOON_ENV") or Path.home() / ".balloon-rouge" / "python").absolute()


def installed_pythons() -> list[list[str]]:
    """The command of this one, then of the others that there may be: the newest often has no wheels yet."""
    others = [["py", f"-{version}"] if os.name == "nt" else [f"python{version}"] for version in VERSIONS]
    return [[sys.executable], *others]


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
    stamp = folder / STAMP
    if any(folder.glob("*")) and not (stamp.exists() or (folder / "pyvenv.cfg").exists()):
        sys.exit(text("taken", folder=folder))
    done = stamp.read_text("utf-8", "replace").splitlines() if stamp.exists() else []
    needed = list(dict.fromkeys([*requirements(""), *requirements(extra)]))
    works, kind = captured(python, "-I", "-c", f"import pip; {KIND_OF_PYTHON}")
    is_sound = works and done[:1] in ([], [kind])  # one made by hand has no stamp
    if is_sound and set(needed) <= set(done):
        return python

    print(text("installing", folder=folder), file=sys.stderr, flush=True)
    # A designer's laptop cannot compile a package. Some tools for developers come only as source.
    install = [*PIP_INSTALL, "--prefer-binary" if extra else "--only-binary=:all:", *needed]
    failures: dict[str, str] = {}  # by kind of Python
    for maker in [[str(python)]] * is_sound + installed_pythons():
        works, kind = captured(*maker, "-I", "-c", KIND_OF_PYTHON)
        if not works or kind in failures:
            continue
        is_kept = maker == [str(python)] and is_sound
        failure = "" if is_kept else made(maker, folder, kind)
        failure = failure or failure_of(python, *install) or failure_of(python, "-I", "-c", LOAD_LIBRARIES)
        if not failure:
            # Another copy of the project may share the environment, and need other versions.
            others = done[1:] if is_kept and set(requirements("")) <= set(done) else []
            stamp.write_text("\n".join(dict.fromkeys([kind, *others, *needed])), "utf-8")
            return python
        failures[kind] = failure
        if cause_of(failure) != "wheel":
            break
    sys.exit("\n".join([*failure.splitlines()[-15:], "", diagnosis(failure, folder)]))


def made(maker: list[str], folder: Path, kind: str) -> str:
    """Makes the environment afresh, and gives what went wrong."""
    failure = failure_of(*maker, "-I", "-m", "venv", "--clear", folder)
    with contextlib.suppress(OSError):  # the failure then says why
        (folder / STAMP).write_text(kind, "utf-8")
    return failure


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
    out = (Path("out") if os.access(".", os.W_OK) else Path.home() / "balloon-rouge") / "first-look"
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
    # The first keeps bytecode out of the project's folder. The second is for commands shown to be copied.
    os.environ["PYTHONPYCACHEPREFIX"] = str(environment() / "bytecode")
    typed = "python3" if os.name != "nt" else "py" if shutil.which("py") else "python"
    os.environ["BALLOON_COMMAND"] = f'{typed} "{ROOT / "run.py"}"'
    return run(python, "-P", "-c", START, ROOT, *with_first_look(words))


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        print(text("stopped"), file=sys.stderr)
        sys.exit(130)
