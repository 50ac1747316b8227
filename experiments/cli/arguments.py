"""A look at the words typed before Typer parses them, to take their French and explain their mistakes."""

import re
from collections import deque
from itertools import pairwise
from typing import Any

from experiments.language import LANGUAGES
from experiments.language.typed import COMMANDS, OPTIONS, VALUES
from sim.problems import InputError, Message, at, given_twice

_SHORT = ("N", "K", "A..B", "A,B", "H", "P", "M")  # values that the shell may have cut at their spaces
_CONTINUES = re.compile(
    r"[0-9]+[,%]?|[-–+,%]|\.\.|à|au?|et|h|heures?|min(?:utes?)?|pts?|points?|mille|millions?"
)


def language_in(words: list[str]) -> str | None:
    found = None
    for word, following in pairwise([*words, ""]):
        name, equals, value = _dashed(word).partition("=")
        if name.startswith("--") and OPTIONS.find(name, ["lang"]):
            found = VALUES.find(value if equals else following, LANGUAGES)
    return found


def _dashed(word: str) -> str:
    """A word processor turns two hyphens into a dash, and one is easily left out."""
    return re.sub(r"^(?:[–—]-?|-)(?=[^\W\d]{2})", "--", word)


def _asks_help(word: str) -> bool:
    return word in ("-h", "-?") or (
        _dashed(word).startswith("--") and bool(OPTIONS.find(_dashed(word), ["help"]))
    )


def tidied(group: Any, words: list[str]) -> list[str]:
    """In English, with `--vary a=1 b=2` spelt out. Refuses what is unknown, left over or given twice."""
    first = _dashed(words[0])
    if first.startswith("--") and OPTIONS.find(first.partition("=")[0], ["lang"]):  # before the command
        size = 1 if "=" in first else 2
        return tidied(group, words[size:] + words[:size]) if words[size:] else ["--help"]
    if first == "--version":
        return [first]
    if _asks_help(first) or COMMANDS.find(first, ["help"]):
        topic = COMMANDS.find(words[1], group.commands) if words[1:] else None
        return [topic, "--help"] if topic else ["--help"]
    command = COMMANDS.parse(Message("Command"), first, group.commands)
    if any(map(_asks_help, words[1:])):
        return [command, "--help"]
    return [command, *_options(group.commands[command].params, words[1:])]


def _options(parameters: list[Any], words: list[str]) -> list[str]:
    options = {name[2:]: p for p in parameters for name in p.opts if name.startswith("--")}
    room = sum(len(words) if p.nargs < 0 else 1 for p in parameters if p.param_type_name == "argument")
    tidy: list[str] = []
    given: dict[str, str] = {}
    rest, name = deque(words), ""
    while rest:
        value = rest.popleft()
        if _dashed(value).startswith("--"):
            typed, equals, value = _dashed(value)[2:].partition("=")
            name = OPTIONS.parse(Message("Option"), typed, options, prefix="--")
            if options[name].is_flag and equals:
                raise InputError(at(f"--{typed}", Message("this option takes no value.")))
            if options[name].is_flag:
                tidy.append(f"--{name}")
                continue
            value = value if equals or not rest else rest.popleft()
            if (value.startswith("--") and not equals) or not value.strip():
                raise InputError(at(f"--{typed}", Message("no value is given.")))
        elif not (name and options[name].multiple and _is_another(value, rest, options[name], room)):
            if (room := room - 1) < 0:
                raise InputError(
                    Message(
                        "“{word}” is one word too many. Put quotes round a value with spaces.", word=value
                    )
                )
            tidy.append(value)
            continue
        value = (
            VALUES.parse("--lang", value, LANGUAGES) if name == "lang" else _whole(value, rest, options[name])
        )
        if not options[name].multiple and given.setdefault(name, value) != value:
            raise InputError(given_twice(f"--{name}"))
        tidy += [f"--{name}", value]
    return tidy


def _is_another(word: str, rest: deque[str], option: Any, room: int) -> bool:
    """Whether this word is one more value for an option that takes several, and not an argument."""
    is_pair = bool(re.search("[=<>≤≥]", word)) or (bool(rest) and rest[0].startswith("="))
    return is_pair or (not room and "=" not in option.metavar)


def _whole(value: str, rest: deque[str], option: Any) -> str:
    """A value with the words that can only continue it: `10 000`, `3 à 8`, `a, b`, `tir = 12`."""
    while rest and not _dashed(rest[0]).startswith("--") and (option.multiple or option.metavar in _SHORT):
        is_open = value.endswith("=") or (value.endswith(",") and not (option.multiple and "=" in rest[0]))
        if not (is_open or rest[0].startswith("=") or _CONTINUES.fullmatch(rest[0])):
            break
        value += " " + rest.popleft()
    return value.removesuffix(",") if option.multiple and rest and "=" in rest[0] else value


def needed(name: str) -> Message:
    return Message("{name} is needed. See --help.", name=name)


def usage_problem(error: Any) -> Message:
    if parameter := getattr(error, "param", None):
        name = parameter.opts[0] if parameter.opts[0].startswith("-") else parameter.metavar
        return needed(name)
    return Message("The command is not understood. See --help.")
