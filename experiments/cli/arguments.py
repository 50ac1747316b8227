"""A look at the words typed before Typer parses them, to explain mistakes in the user's language."""

import re
from typing import Any

from experiments.language import LANGUAGES
from sim.problems import InputError, Message, at, given_twice, unknown_word


def language_in(words: list[str]) -> str | None:
    found = re.findall(r"\0--lang[=\0]([^\0]*)", "\0".join(["", *words]))
    return found[-1].lower() if found and found[-1].lower() in LANGUAGES else None


def tidied(group: Any, words: list[str]) -> list[str]:
    """Spells out `--vary a=1 b=2`, and refuses what is unknown, left over, or given two values."""
    if words[0] in ("--help", "-h", "--version"):
        return words
    if words[0].startswith("--lang"):  # it may come before the command
        size = 1 if "=" in words[0] else 2
        return tidied(group, words[size:] + words[:size]) if words[size:] else ["--help"]
    if words[0] not in group.commands:
        raise InputError(at(Message("Command"), unknown_word(words[0], group.commands)))
    parameters = group.commands[words[0]].params
    options = {name: p for p in parameters for name in p.opts if name.startswith("-")}
    room = sum(p.param_type_name == "argument" for p in parameters)
    tidy, rest, last = words[:1], iter(words[1:]), ""
    given: dict[str, str] = {}
    for word in rest:
        if word in ("--help", "-h"):
            return [words[0], "--help"]
        if not word.startswith("--"):
            if last and options[last].multiple and re.search("[=<>≤≥]", word):
                tidy.append(last)
            elif (room := room - 1) < 0:
                raise InputError(
                    Message("“{word}” is one word too many. Put quotes round a value with spaces.", word=word)
                )
            tidy.append(word)
            continue
        last, equals, value = word.partition("=")
        if last not in options:
            raise InputError(at(Message("Option"), unknown_word(last, options)))
        if options[last].is_flag:
            tidy.append(word)
            continue
        if (not equals and (value := next(rest, "")).startswith("--")) or not value.strip():
            raise InputError(at(last, Message("no value is given.")))
        if not options[last].multiple and given.setdefault(last, value) != value:
            raise InputError(given_twice(last))
        tidy += [last, value]
    if given.get("--lang", "en").lower() not in LANGUAGES:
        raise InputError(at("--lang", unknown_word(given["--lang"], LANGUAGES)))
    return tidy


def needed(name: str) -> Message:
    return Message("{name} is needed. See --help.", name=name)


def usage_problem(error: Any) -> Message:
    if parameter := getattr(error, "param", None):
        name = parameter.opts[0] if parameter.opts[0].startswith("-") else parameter.metavar
        return needed(name)
    return Message("The command is not understood: {reason}", reason=error.format_message())
