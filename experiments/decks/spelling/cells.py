"""Reads one cell at a time. Each function raises InputError with a message that lacks only its place."""

import re
import unicodedata
from typing import Any

from experiments.decks.spelling import words
from experiments.decks.spelling.words import excerpt, meanings_of, word_key
from sim.cards.model import PRINTED_VELOCITIES
from sim.cards.vocabulary import ACTION_NAMES, Action, Decider, Duration, Link, Period
from sim.problems import InputError, Message, fold, nearest, unknown_word

_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒―﹣", "-"))
# Three zeros after the mark are refused: 1.000 is one in France and a thousand elsewhere.
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,12}|[0-9]{1,3}(?: [0-9]{3}){1,3})(?:[.,](?:0{1,2}|0{4,}))?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,12})?[eE]\+0?[0-9]")
_TIMES = re.compile(r"^[x×] ?| ?(?:[x×]|ex\.?|exemplaires?|cop(?:y|ies?)|cartes?|cards?)$")
_ONE = {"un": "1", "une": "1", "one": "1", "once": "1", "ce": "1", "this": "1", "twice": "2"}
_COUNT = rf"([0-9]{{1,9}}|{'|'.join(_ONE)})"
_POOLED = r"(_(?:en_tout|in_all|au_total))?"


def plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).split())


def find_number(text: str) -> int | None:
    line = plain(text)
    if _SCIENTIFIC.fullmatch(line):
        value = float(line.replace(",", "."))
        return int(value) if value.is_integer() else None
    match = _WHOLE.fullmatch(line)
    return int(match[1] + match[2].replace(" ", "")) if match else None


def number(text: str) -> int:
    found = find_number(text)
    if found is None:
        raise InputError(Message("“{text}” is not a whole number.", text=excerpt(text)))
    return found


def count(text: str, low: int, high: int) -> int:
    """A number of copies or the like: 3, 3.0, x3."""
    found = find_number(_TIMES.sub("", plain(text).lower()))
    if found is None or not low <= found <= high:
        raise InputError(
            Message(
                "“{given}” is not a whole number from {low} to {high}.",
                given=excerpt(text),
                low=low,
                high=high,
            )
        )
    return found


def link(text: str) -> tuple[Link, bool, Decider]:
    """A link, `peut` and who decides, in any order."""
    found: dict[int, Any] = {}
    rest, lexicons = re.findall(r"[^\W_]+", text[:200]), (words.LINKS, words.MAY, words.DECIDERS)
    while rest:
        runs = ((size, " ".join(rest[:size])) for size in range(len(rest), 0, -1))
        fits = [
            (size, n, lexicon.find(run))
            for size, run in runs
            for n, lexicon in enumerate(lexicons)
            if n not in found and lexicon.find(run)
        ]
        if not fits:
            known = [(lexicon, word) for lexicon in lexicons for word in lexicon.spellings]
            guess = nearest(rest[0], [s for lexicon, word in known for s in lexicon.spellings[word][:2]])
            choices = [guess] if guess else [lexicon.spell(word) for lexicon, word in known]
            raise InputError(unknown_word(excerpt(rest[0]), choices))
        size, index, found_word = fits[0]
        found[index], rest = found_word, rest[size:]
    return found.get(0, Link.NONE), found.get(1, False), found.get(2, Decider.UNSAID)


def velocity(text: str) -> int:
    """An Action's name, alone or after `avant` or `après`; or a line as the rulebook numbers them, 2 to 7."""
    line = find_number(text)
    if line is not None and 2 * line - 2 in PRINTED_VELOCITIES:
        return 2 * line - 2
    parts = [
        part
        for part in word_key(text).split("_")
        if part not in ("velocite", "velocity", "comme", "celle", "like", "juste", "just")
    ]
    beside = words.BESIDE.find(parts[0]) if len(parts) > 1 else None
    for action in meanings_of(" ".join(parts[bool(beside) :])):
        if isinstance(action, Action):
            return PRINTED_VELOCITIES[action] + (beside or 0)
    raise InputError(
        Message(
            "“{text}” is not a Vélocité. Write one of {actions}, alone or after “before” or “after”.",
            text=excerpt(text),
            actions=ACTION_NAMES,
        )
    )


def duration(text: str) -> tuple[Duration, int]:
    if match := re.fullmatch(rf"{_COUNT}_?(?:tours?|turns?)", fold(text)):
        return Duration.TURNS, int(_ONE.get(match[1], match[1]))
    found = words.DURATIONS.find(text)
    if found is not None:
        return found, 0
    if re.search(r"[0-9]", text) or words.PERIODS.find(text) is Period.TURN:
        raise InputError(
            Message("“{text}” is not a duration. Write for example “2 turns”.", text=excerpt(text))
        )
    raise InputError(words.DURATIONS.unknown(text))


def limit(text: str) -> tuple[int, Period, bool]:
    """And whether the whole card shares it."""
    match = re.fullmatch(rf"{_COUNT}_?(?:x|×|fois|times?)?_?(?:/|par_|per_|a_)_?(.+?){_POOLED}", fold(text))
    if not match:
        raise InputError(
            Message("“{text}” is not a limit. Write for example “1/turn” or “2/game”.", text=excerpt(text))
        )
    return int(_ONE.get(match[1], match[1])), words.PERIODS.parse(match[2]), bool(match[3])


def symbols(text: str) -> list[str]:
    """The Anathèmes of a Lieu, as they are spelt."""
    parts = re.split(r"[,;/|+&·•\n]|\s(?:et|and|[-–—])\s", text)
    return [" ".join(part.split()) for part in parts if fold(part)]
