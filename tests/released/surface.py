"""Describes the public surface as lines of text, using nothing but that surface.

To pin a release, run `python surface.py DOCS > VERSION.txt` with it installed. DOCS is its docs/ folder.
"""

import contextlib
import enum
import inspect
import io
import json
import re
import sys
import tempfile
from pathlib import Path

from experiments import api
from experiments.cli.main import main
from strategies import api as bot_api

PLUG_IN = f"{Path(__file__).with_name('plug_in.py')}:veteran"
CASE = "--players 4 --spirit tranchemoelle"
QUICK = f"{CASE} --games 300 --workers 1"
COMMANDS = [
    "simulate --games 600 --players 4 --bots hunter,casual --workers 1 --details",
    f"sweep --vary spirit_hp=3,5 --bots hunter {QUICK} --out sweep",
    "compare --against player_hp=8 --games 600 --players 4 --bots hunter --workers 1",
    f"tournament --bots hunter,random {QUICK}",
    f"tune --target turns<=6 --only spirit_hp --trials 10 --bots hunter {QUICK} --out tune",
    f"audit --bots random {QUICK} --out audit",
    f"replay --game 1 --bots hunter {CASE}",
    "check deck.csv",
]
# Objects whose keys are data, such as the names of cards or the settings that a search chose.
MAPS = (".breakdown", ".changes", ".characters", ".examples", ".spirits", ".tests")


def output(*words):
    out = io.StringIO()
    with contextlib.redirect_stdout(out):
        assert main(words) == 0, words
    return out.getvalue()


def options():
    for command in re.findall(r"^  ([a-z-]+)  ", output("--help").partition("Commands:")[2], re.MULTILINE):
        yield f"command {command}"
        for option, value in re.findall(r"^  (--[a-z-]+)( \S)?", output(command, "--help"), re.MULTILINE):
            yield f"option {command} {option}{' VALUE' * bool(value)}"


def paths(path, value):
    """Each key, then each with the type of its value, unless that is null."""
    yield path
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from paths(f"{path}.{'*' if path.endswith(MAPS) else key}", inner)
    elif isinstance(value, list):
        for inner in value:
            yield from paths(f"{path}[]", inner)
    elif value is not None:
        yield f"{path} is {'number' if type(value) in (int, float) else type(value).__name__}"


def json_keys():
    output("new", "deck.csv")
    for words in (*map(str.split, COMMANDS), ["check-bot", PLUG_IN]):
        yield from paths(f"json {words[0]} ", json.loads(output(*words, "--json")))
    for file in Path("sweep").glob("[!.]*"):
        yield f"file {file.name}"


def python_names():
    for module in (api, bot_api):
        for name in module.__all__:
            value, line = getattr(module, name), f"python {module.__name__}.{name}"
            yield f"{line} = {value}" if isinstance(value, int) else line
            if isinstance(value, enum.EnumType):
                yield from (f"{line}.{member.name} = {member.value}" for member in value)
            elif inspect.isfunction(inspect.unwrap(value)) or value is bot_api.Parameter:
                yield from arguments(line, value)


def arguments(line, function):
    """Each list of first arguments that is enough for a call has a line, so needing one more is a break."""
    named = [p for p in inspect.signature(function).parameters.values() if p.kind is not p.VAR_KEYWORD]
    named = [p for p in named if p.name != "typing"]  # numba's own first argument, which no caller gives
    required = [p.name for p in named if p.default is p.empty]
    for given in range(len(named) + 1):
        if set(required) <= set(names := [p.name for p in named[:given]]):
            yield f"{line} needs ({', '.join(names)})"
    for position, parameter in enumerate(named):
        place = "by name" if parameter.kind is parameter.KEYWORD_ONLY else f"at {position}"
        yield f"{line} takes {parameter.name} {place}"


def columns():
    """The tuning and the audit find their games stored by the commands."""
    quick = {"players": 4, "spirit": "tranchemoelle", "bots": "hunter", "games": 300, "workers": 1}
    others = {"deck": "deck.csv", "settings": {"player_hp": 6}, "keep_size": True, "seed": 1, "lang": "en"}
    others |= {"precision": 0.2, "hours": 1, "scheduler": None, "out": None}
    frames = {
        "simulate": api.simulate(**quick, **others),
        "sweep": api.sweep({"spirit_hp": [3, 5]}, **quick),
        "compare": api.compare({"player_hp": 8}, **quick),
        "tournament": api.tournament(**quick | {"bots": ["hunter", "random"]}),
        "tune": api.tune(["turns<=6"], only=["spirit_hp"], trials=10, out="tune", **quick),
        "audit": api.audit(**quick | {"bots": "random"}, out="audit"),
        "load": api.load("sweep", lang="en"),
    }
    for name, frame in frames.items():
        yield from (f"frame {name} column {column}" for column in frame.columns)
        yield from (f"frame {name} attribute {key}" for key in frame.attrs)
    yield from (f"frame simulate measure {measure}" for measure in frames["simulate"]["measure"])


def surface():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        return {*options(), *json_keys(), *python_names(), *columns()}


def shown(lines, docs):
    """Of the JSON keys, only those that the manual names are promised."""
    manual = " ".join(page.read_text("utf-8") for page in Path(docs).glob("*.md"))
    named = set(re.findall(r"\w+", " ".join(re.findall(r"`[^`\n]+`", manual))))
    return [
        line for line in lines if not line.startswith("json") or named >= set(re.findall(r"\.(\w+)", line))
    ]


if __name__ == "__main__":
    print(*sorted(shown(surface(), sys.argv[1])), sep="\n")
