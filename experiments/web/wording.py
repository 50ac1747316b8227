"""How the page words things: what templates may call, and the name of each option in a message."""

import os
import re
import shutil
import sys
from collections.abc import Callable

from jinja2 import Environment

from experiments.cardtext.say.sentences import describe_card, describe_rows
from experiments.language import _, plural, say, typeset
from experiments.language.command_line import flag_of
from experiments.language.wording import card_label, duration, figure
from experiments.play.labels import player, square
from experiments.stats.intervals import bounds
from experiments.stats.measures import change_unit, measure_name, unit_of
from sim.problems import Option

_FOR_NUMBERS = (bounds, change_unit, duration, figure, measure_name, plural, unit_of)
_FOR_GAMES = (describe_card, describe_rows, player, square)


def add_wording(templates: Environment) -> None:
    templates.globals.update({words.__name__: words for words in (*_FOR_NUMBERS, *_FOR_GAMES)})
    templates.globals.update({words.__name__: _typesetting(words) for words in (_, say, card_label)})
    templates.filters.update(typeset=_typeset)


def _typeset(text: str) -> str:
    """The marks after a card's name stay on its line too."""
    return re.sub(r" (?=[*≈](?!\s*\w))", "\u00a0", typeset(text))


def _typesetting(words: Callable[..., str]) -> Callable[..., str]:
    return lambda subject, /, **values: _typeset(words(subject, **values))


def as_typed_here(command: str) -> str:
    """Starting as this workshop was started: run.py says how, since `balloon` is then on no path."""
    installed = "balloon" if shutil.which("balloon") else f'"{sys.executable}" -m experiments'
    return os.environ.get("BALLOON_COMMAND", installed) + command.removeprefix("balloon")


def option_label(option: Option) -> str:
    """The control that does its job, if the page has one."""
    if option.name == "within":  # a setting that a slider has moved is outside the tuner's bounds
        return _("a slider of the Balance screen")
    if option.name == "search_games":  # the page never asks for it, and is only told the count
        return _("games for each test:")
    controls = {
        "players": _("Players"),
        "spirit": "Esprit",
        "game": _("Game no."),
        "games": _("Games"),
        "hours": _("Time allowed"),
        "minutes_per_turn": _("Minutes a turn, at your table"),
        "seed": _("Seed of the deals"),
        "targets": _("Your targets"),
        "turns": _("Your targets"),
        "bots": _("The table of bots"),
        "only": _("What may change"),
        "keep_size": _("Keep the totals"),
    }
    if option.name in controls:
        return _("“{text}”", text=controls[option.name])
    return _("{flag} (in a terminal)", flag=flag_of(option))
