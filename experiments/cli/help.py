"""The pages of --help. Typer's own have English headings, and would not show the French names."""

import re
from typing import Any

from experiments.language import _
from experiments.language.typed import COMMANDS, OPTIONS, Names


def help_text(group: Any, name: str | None = None) -> str:
    command = group.commands[name] if name else group
    page = command.context_class(command).make_formatter()
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    options = [
        (p.opts[0], "" if p.is_flag else p.metavar, p.help) for p in command.params if p not in arguments
    ]
    usage = " ".join([name or _("COMMAND"), *(_placeholder(p.metavar) for p in arguments), "[OPTIONS]"])
    page.write_text(_("Usage: balloon {usage}", usage=usage))
    page.write_paragraph()
    with page.indentation():
        page.write_text(command.help)
    sections = {
        _("Arguments:"): [(_placeholder(p.metavar), p.help) for p in arguments],
        _("Options:"): [
            (f"{_named(flag[2:], OPTIONS, '--')} {_placeholder(value)}".strip(), text)
            for flag, value, text in [*options, ("--help", "", _("Show this help."))]
        ],
        _("Commands:"): [(_named(n, COMMANDS), c.help) for n, c in group.commands.items() if not name],
    }
    for title, rows in sections.items():
        if rows:
            page.write_paragraph()
            page.write_text(title)
            with page.indentation():
                page.write_dl(rows)
    return page.getvalue().rstrip()


def _named(english: str, names: Names, prefix: str = "") -> str:
    return ", ".join(prefix + name for name in dict.fromkeys((english, names.shown(english))))


def _placeholder(metavar: str) -> str:
    words = {
        "FILE": _("FILE"),
        "DIR": _("DIR"),
        "NAME": _("NAME"),
        "KEY": _("KEY"),
        "VALUE": _("VALUE"),
        "VALUES": _("VALUES"),
        "TARGET": _("TARGET"),
        "ADDRESS": _("ADDRESS"),
    }
    return re.sub("[A-Z]+", lambda word: words.get(word[0], word[0]), metavar)
