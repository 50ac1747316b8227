"""Reads one cell at a time. Each function raises InputError with a message that lacks only its place."""

import re
import unicodedata
from collections.abc import Mapping
from typing import TypeVar

from experiments.decks.spelling import words
from experiments.decks.spelling.words import Lexicon, excerpt
from sim.cards import meaning
from sim.cards.model import Condition
from sim.cards.vocabulary import About, Comparison, Duration, Operation, Period, Quantity, Stat, Thing
from sim.problems import InputError, Message, fold

T = TypeVar("T")

_MINUS_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒―﹣", "-"))
# Three zeros after the mark are refused: 1.000 is one in France and a thousand elsewhere.
_WHOLE = re.compile(r"([+-]?) ?([0-9]{1,12}|[0-9]{1,3}(?: [0-9]{3}){1,3})(?:[.,](?:0{1,2}|0{4,}))?")
_SCIENTIFIC = re.compile(r"[+-]?[0-9](?:[.,][0-9]{1,12})?[eE]\+0?[0-9]")
_TIMES = re.compile(r"^[x×] ?| ?(?:[x×]|ex\.?|exemplaires?|cop(?:y|ies?)|cartes?|cards?)$")
_CALL = re.compile(r"([^()]+?) ?\( ?([^()]*?) ?\)")
_ONE = {"un": "1", "une": "1", "one": "1", "once": "1", "ce": "1", "this": "1", "twice": "2"}
_COUNT = rf"([0-9]{{1,9}}|{'|'.join(_ONE)})"

SIGNS = {
    "=": Comparison.EQUAL,
    "!=": Comparison.DIFFERENT,
    "<": Comparison.BELOW,
    "<=": Comparison.AT_MOST,
    ">": Comparison.ABOVE,
    ">=": Comparison.AT_LEAST,
}
_OTHER_SIGNS = {"==": "=", "<>": "!=", "=<": "<=", "=>": ">="}
# Replaced before folding, which would strip the stroke of ≠ as if it were an accent.
_SYMBOLS = str.maketrans({"≠": "!=", "≤": "<=", "⩽": "<=", "≥": ">=", "⩾": ">=", "≮": ">=", "≯": "<="})
_OPPOSITES = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_NOT = r"(?:non|not|pas)\b[ -]?"
_CONDITION = re.compile(
    rf"(?P<before>{_NOT})?(?:(?P<about>{'|'.join(words.ABOUTS.meanings)})\b[ .:]*)?(?P<after>{_NOT})?"
    r"(?P<word>[^<>=!]+?) ?(?:(?P<sign><=|>=|==|!=|<>|=<|=>|<|>|=) ?(?P<number>[^<>=!]+))?"
)


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).split())


def find_number(text: str) -> int | None:
    plain = _plain(text)
    if _SCIENTIFIC.fullmatch(plain):
        value = float(plain.replace(",", "."))
        return int(value) if value.is_integer() else None
    match = _WHOLE.fullmatch(plain)
    return int(match[1] + match[2].replace(" ", "")) if match else None


def number(text: str) -> int:
    found = find_number(text)
    if found is None:
        raise InputError(Message("“{text}” is not a whole number.", text=excerpt(text)))
    return found


def count(text: str, low: int, high: int) -> int:
    """A number of copies or the like: 3, 3.0, x3."""
    found = find_number(_TIMES.sub("", _plain(text).lower()))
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


def call(text: str, lexicon: Lexicon[T], accepted: Mapping[T, tuple[Thing, ...]]) -> tuple[T, Thing]:
    """A word and what follows it in brackets: `subit(Tir)`, or `subit Tir`."""
    head, inside = _split_call(_plain(text), lexicon)
    word = lexicon.parse(head)
    return word, _thing(inside, accepted.get(word, (Thing.NOTHING,)), head)


def _split_call(text: str, lexicon: Lexicon[T]) -> tuple[str, str]:
    if match := _CALL.fullmatch(text):
        return match[1], match[2]
    head, _, rest = text.replace("_", " ").partition(" ")
    if lexicon.find(text) is None and lexicon.find(head) is not None and words.THINGS.find(rest) is not None:
        return head, rest
    return text, ""


def _thing(text: str, accepted: tuple[Thing, ...], after: str) -> Thing:
    named = [thing for thing in accepted if thing is not Thing.NOTHING]
    if text and not named:
        raise InputError(
            Message("“{word}” takes nothing more: remove “{text}”.", word=after, text=excerpt(text))
        )
    thing = words.THINGS.parse(text, named) if text else Thing.NOTHING
    if thing in accepted:
        return thing
    choices = [words.THINGS.spell(thing) for thing in named]
    if not text:
        raise InputError(Message("“{word}” needs one of: {choices}.", word=after, choices=choices))
    raise InputError(
        Message(
            "“{text}” does not go with “{word}”. Choose from: {choices}.",
            text=excerpt(text),
            word=after,
            choices=choices,
        )
    )


def what(text: str, operation: Operation) -> tuple[Stat, Thing]:
    """Column `quoi`, whose words depend on the operation."""
    verb = words.OPERATIONS.spell(operation)
    if operation is not Operation.MODIFY:
        return Stat.NOTHING, _thing(text, meaning.OPERATION_THINGS.get(operation, (Thing.NOTHING,)), verb)
    if not text:
        choices = [words.STATS.spell(stat) for stat in words.STATS.spellings]
        raise InputError(Message("“{word}” needs one of: {choices}.", word=verb, choices=choices))
    return call(text, words.STATS, meaning.STAT_THINGS)


def conditions(text: str) -> tuple[Condition, ...]:
    line = _plain(unicodedata.normalize("NFC", text).translate(_SYMBOLS)).replace("_", " ").lower()
    if re.search(r"\b(?:ou|or)\b|\|", line):
        raise InputError(Message("conditions cannot be joined by “or”: write one row for each case."))
    return tuple(_condition(part.strip()) for part in re.split(r"\b(?:et|and)\b|&&?", line))


def _condition(text: str) -> Condition:
    match = _CONDITION.fullmatch(text)
    if not match:
        raise InputError(
            Message(
                "“{text}” is not a condition. Write for example “hp <= 2 and not prime”.", text=excerpt(text)
            )
        )
    quantity, thing = call(match["word"], words.QUANTITIES, {Quantity.HOLDS: meaning.ACTIONS})
    about = words.ABOUTS.parse(match["about"]) if match["about"] else About.DEFAULT
    sign = _OTHER_SIGNS.get(match["sign"], match["sign"])
    negated = bool(match["before"]) != bool(match["after"])
    if quantity < Quantity.PRIME:
        if not sign:
            raise InputError(
                Message("“{word}” must be compared with a number, as in “{word} >= 2”.", word=match["word"])
            )
        comparison = SIGNS[_OPPOSITES[sign] if negated else sign]
        return Condition(quantity, comparison, number(match["number"]), about, thing)
    if sign not in (None, "=", "!="):
        raise InputError(
            Message("“{word}” is true or false: write it alone, or after “not”.", word=match["word"])
        )
    wanted = not sign or words.YES_NO.parse(match["number"]) == (sign == "=")
    return Condition(quantity, Comparison.EQUAL, int(wanted != negated), about, thing)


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


def limit(text: str) -> tuple[int, Period]:
    match = re.fullmatch(rf"{_COUNT}_?(?:x|×|fois|times?)?_?(?:/|par_|per_|a_)_?(.+)", fold(text))
    if not match:
        raise InputError(
            Message("“{text}” is not a limit. Write for example “1/turn” or “2/game”.", text=excerpt(text))
        )
    return int(_ONE.get(match[1], match[1])), words.PERIODS.parse(match[2])


def symbols(text: str) -> list[str]:
    """The Anathèmes of a Lieu, as they are spelt."""
    parts = re.split(r"[,;/|+&·•\n]|\s(?:et|and|[-–—])\s", text)
    return [" ".join(part.split()) for part in parts if fold(part)]
