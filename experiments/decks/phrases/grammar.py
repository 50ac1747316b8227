"""Fills in what a word `says`: see sim/cards/vocabulary/word.py for its brackets."""

import re

from experiments.language import _, current, translated
from sim.problems import Message

_CONTRACTIONS = {
    r"\bà le\b": "au",
    r"\bde le\b": "du",
    r"\b(d|qu)e (?=un\b|une\b|autant\b|[AEÉIOU])": r"\1'",
    r"^puis (si|pendant|jusqu)": r"puis, \1",
    r"\bsi il\b": "s'il",
    r"\bcartes parmi les cartes vues": "cartes vues",
    r"\b(le \w+|l'\w+) est vous\b": r"vous êtes \1",
}


def inflected(message: Message, you: bool = False, infinitive: bool = False, **values: object) -> str:
    def optional(group: re.Match[str]) -> str:
        return group[1] if all(values[name] for name in re.findall(r"\{(\w+)\}", group[1])) else ""

    text = re.sub(r"\(([ ,][^()]*\{[^()]*)\)", optional, translated(message.template))
    text = re.sub(r"<([^<>|]*)\|([^<>]*)>", lambda forms: forms[1 if you else 2], text)
    text = re.sub(r"\[([^\[\]]*)\]", lambda verb: verb[1].split("|")[-1 if infinitive else not you], text)
    return " ".join(text.format(**values).split())


def sentence(text: str) -> str:
    for apart, together in _CONTRACTIONS.items() if current() == "fr" else ():
        text = re.sub(apart, together, text)
    return f"{text[0].upper()}{text[1:]}."


def joined(parts: list[str]) -> str:
    return _("{first} and {last}", first=parts[:-1], last=parts[-1]) if len(parts) > 1 else "".join(parts)


def either(parts: list[str]) -> str:
    return _("{a} or {b}", a=parts[:-1], b=parts[-1]) if len(parts) > 1 else "".join(parts)
