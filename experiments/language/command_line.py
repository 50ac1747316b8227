"""How a question is typed in a terminal, for the messages and reports that tell a reader what to type."""

import re
import shlex

from sim.problems import Option

_TYPED = {"settings": "set", "targets": "target", "overwrite": "force"}


def flag_of(option: Option) -> str:
    return "--" + _TYPED.get(option.name, option.name).replace("_", "-")


def command_line(name: str, *arguments: object, **options: object) -> str:
    """A list repeats its option, True stands alone, and None or False is left out."""
    words = ["balloon", name, *map(str, arguments)]
    for key, given in options.items():
        for value in given if isinstance(given, list) else [given]:
            if value is not None and value is not False:
                words += [flag_of(Option(key))] if value is True else [flag_of(Option(key)), str(value)]
    return " ".join(map(_quoted, words))


def _quoted(word: str) -> str:
    """Double quotes where they are safe, since Windows knows no others."""
    if re.fullmatch(r"[\w@+=:,./-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!]|\\\\|\\$', word) else f'"{word}"'
