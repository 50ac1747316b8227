"""French and English for everything that a designer reads.

Source text is English. `_` and `plural` translate at once; a `Message` is translated by `say` when shown.
In a template, `{n}` groups a whole number's digits, `{x:1}` keeps one decimal, `{x:%}` is a rate as a
percentage, and `{x:pt}` is a difference of rates in points. A leading `+` always shows the sign.
"""

import locale
import os
import re
import string
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from numbers import Integral, Real
from pathlib import Path
from typing import Any

from sim.problems import InputError, Message, Option, at, options_in, unknown_word

LANGUAGES = ("fr", "en")
CATALOGUES = Path(__file__).parent

_current: ContextVar[str] = ContextVar("language", default="en")
_name_option: ContextVar[Callable[[Option], str]] = ContextVar("name_option", default=str)


def current() -> str:
    return _current.get()


def system_language() -> str:
    """French if the user's locale is, else English."""
    names = [os.environ.get(name) for name in ("LC_ALL", "LC_MESSAGES", "LANGUAGE", "LANG")]
    name = next((name for name in names if name), None) or locale.getlocale()[0] or ""
    return "fr" if name.lower().startswith("fr") else "en"


@contextmanager
def speaking(language: str | None, name_option: Callable[[Option], str] | None = None) -> Iterator[None]:
    """Everything said inside is in this language, or the system's, and names options as this door does."""
    chosen = (language or system_language()).lower()
    if chosen not in LANGUAGES:
        raise InputError(at(Option("lang"), unknown_word(chosen, LANGUAGES)))
    token, naming = _current.set(chosen), _name_option.set(name_option or _name_option.get())
    try:
        yield
    finally:
        _current.reset(token)
        _name_option.reset(naming)


@cache
def _translations(language: str) -> dict[Any, Any]:
    if language == "en":
        return {}
    from babel.messages.pofile import read_po

    found: dict[Any, Any] = {}
    for path in sorted(CATALOGUES.glob(f"{language}*.po")):
        with path.open("rb") as file:
            found |= {entry.id: entry.string for entry in read_po(file) if entry.id and entry.string}
    return found


@cache
def _digits(decimals: int, language: str) -> Callable[[float], str]:
    from babel import Locale
    from babel.numbers import parse_pattern

    pattern = parse_pattern("#,##0" + ("." + "0" * decimals if decimals else ""))
    return partial(pattern.apply, locale=Locale.parse(language))


def number(value: float, spec: str = "") -> str:
    """A number in the local format; the specs are listed at the top of this module."""
    signed, spec = spec.startswith("+"), spec.removeprefix("+")
    decimals = int(spec) if spec.isdigit() else 1 if spec else 0 if isinstance(value, Integral) else 2
    if spec in ("%", "pt"):
        value *= 100
        while decimals < 4 and 0 < min(abs(value), abs(100 - value)) < 10**-decimals:
            decimals += 1  # a rare event must not read as never, nor a near-certain one as always
    digits = _digits(decimals, current())(abs(value))
    sign = "" if round(value, decimals) == 0 else "−" if value < 0 else "+" if signed else ""
    unit = {"%": "\u202f%" if current() == "fr" else "%", "pt": "\u00a0pt"}.get(spec, "")
    return f"{sign}{digits}{unit}"


class _Formatter(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, Message):
            return say(value)
        if isinstance(value, Option):
            return _name_option.get()(value)
        if isinstance(value, list | tuple):
            return ", ".join(self.format_field(item, format_spec) for item in value)
        if isinstance(value, Real) and not isinstance(value, bool):
            return number(value, format_spec)  # type: ignore[arg-type]
        return str(value)


def translated(template: str) -> str:
    return _translations(current()).get(template, template)


def _(template: str, /, **values: object) -> str:
    return _Formatter().vformat(translated(template), (), values | options_in(template))


def plural(one: str, many: str, n: int, /, **values: object) -> str:
    """The form that fits `n`, which the template may show as `{n}`. French counts 0 as singular."""
    forms = _translations(current()).get((one, many), (one, many))
    is_plural = abs(n) > 1 if current() == "fr" else abs(n) != 1
    return _Formatter().vformat(forms[is_plural], (), {"n": n, **values, **options_in(many)})


def say(message: Message) -> str:
    return _(message.template, **message.values)


def typeset(text: str) -> str:
    """For text that will be wrapped: French punctuation must stay beside its word."""
    return re.sub(r"(?<=«) | (?=[»:;?!%])", "\u00a0", text) if current() == "fr" else text
