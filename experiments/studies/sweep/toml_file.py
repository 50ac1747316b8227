"""Reads a TOML file as people type it, and without losing a sign."""

import re
import tomllib
from pathlib import Path
from typing import Any

from experiments.files import read_file
from sim.problems import InputError, Message, at
from sim.text import as_text

MAX_BYTES = 1_000_000
MAX_WORD_LENGTH = 100
MAX_KEY_PARTS = 20

# A comment, or one of TOML's four kinds of string.
_TEXT = r"#[^\n]*" r'|"{3}(?:\\.|[^\\])*?"{3,5}' r"|'{3}.*?'{3,5}" r'|"(?:\\.|[^"\\\n])*"' r"|'[^'\n]*'"
_SIGNED = r"(?<![\w.:+-])[+−–-][0-9][0-9_]*(?:\.[0-9]+)?(?=\s*(?:[,\]}#\n]|$))"
_ACCENTED_KEY = r"(?<![\w-])[\w-]*[^\W\x00-\x7f][\w-]*(?=[ \t]*[=.\]])"
_REPEATED = Message("this is not valid TOML: a key or a [section] is given twice.")
_INVALID = Message(
    "this is not valid TOML. Write key = value, with ranges, words and decimal commas in straight "
    'quotes: "9..15".'
)


def read_toml(path: Path) -> dict[str, Any]:
    """A signed number comes back as text, since TOML reads +2 as 2. A bare key may have accents."""
    text = re.sub("[\u00a0\u202f]", " ", as_text(read_file(path, most=MAX_BYTES), path.name))
    _check_lengths(path.name, text)
    quoted = re.compile(rf"({_TEXT})|{_SIGNED}|{_ACCENTED_KEY}", re.DOTALL).sub(
        lambda found: found[1] or f'"{found[0]}"', text
    )
    try:
        return tomllib.loads(quoted)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        line = re.search(r"at line ([0-9]+)", str(error))
        place = _line(path.name, int(line[1]) if line else text.rstrip().count("\n") + 1)
        is_repeated = re.search("overwrite|twice|Duplicate", str(error))
        raise InputError(at(place, _REPEATED if is_repeated else _INVALID)) from None


def _line(name: str, number: int) -> Message:
    return Message("{file}, line {line}", file=name, line=str(number))


def _check_lengths(name: str, text: str) -> None:
    bare = re.compile(_TEXT, re.DOTALL).sub(lambda found: "s" + "\n" * found[0].count("\n"), text)
    too_long = Message("a number or a word has at most {most} characters.", most=MAX_WORD_LENGTH)
    too_deep = Message("a key has at most {most} parts.", most=MAX_KEY_PARTS)
    for pattern, problem in (
        (rf"[\w-]{{{MAX_WORD_LENGTH + 1}}}", too_long),
        (rf"(?:\.[ \t]*[\w-]+[ \t]*){{{MAX_KEY_PARTS}}}", too_deep),
    ):
        if found := re.search(pattern, bare):
            raise InputError(at(_line(name, bare.count("\n", 0, found.start()) + 1), problem))
